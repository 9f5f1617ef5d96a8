# An Alertmanager config for alerts.yaml. Put in your own receivers.
route:
  receiver: chat
  group_by: [model]
  routes:
    - matchers: ['severity="critical"']
      receiver: pager

# An open breaker explains its model's retries, fallbacks and backlog. Spend is never silenced.
inhibit_rules:
  - source_matchers: ['alertname="ReqfuseBreakerOpen"']
    target_matchers: ['alertname=~"ReqfuseRetryRateHigh|ReqfuseFallbackRateHigh|ReqfuseBacklogOld"']
    equal: [model]

receivers:
  - name: chat
    webhook_configs:
      - url: https://chat.example.com/hooks/reqfuse
  - name: pager
    webhook_configs:
      - url: https://pager.example.com/hooks/reqfuse
