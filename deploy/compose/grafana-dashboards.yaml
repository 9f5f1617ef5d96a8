apiVersion: 1
providers:
  - {name: reqfuse, type: file, options: {path: /etc/reqfuse/dashboards}}
