global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: reqfuse
    authorization: {credentials_file: /run/secrets/reqfuse_token}
    # Compose gives the service's name one address for each worker.
    dns_sd_configs:
      - {names: [worker], type: A, port: 8080, refresh_interval: 15s}
