# promtool test rules alerts_test.yaml
rule_files: [alerts.yaml]
evaluation_interval: 1m
tests:
  - name: an outage fires once for the fleet, through its probes, and a blip does not
    interval: 1m
    input_series:
      - {series: 'reqfuse_breaker_state{model="default", instance="a"}', values: 0 2 1 2 2 0}
      - {series: 'reqfuse_breaker_state{model="default", instance="b"}', values: 0 2 1 2 2 0}
      - {series: 'reqfuse_breaker_state{model="fast", instance="a"}', values: 0 0 0 2 0 0}
    alert_rule_test:
      - {alertname: ReqfuseBreakerOpen, eval_time: 2m}
      - {alertname: ReqfuseBreakerOpen, eval_time: 5m}
      - alertname: ReqfuseBreakerOpen
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, model: default}
            exp_annotations:
              summary: default has been out of service for 2 minutes
              description: The dashboard and GET /breakers give the reason and the provider's error.

  - name: retries fire for a busy model, not a healthy or a nearly idle one
    interval: 1m
    input_series:
      - {series: 'reqfuse_calls_total{model="default", class="ok"}', values: 0+100x20}
      - {series: 'reqfuse_retries_total{model="default"}', values: 0+15x20}
      - {series: 'reqfuse_calls_total{model="fast", class="ok"}', values: 0+100x20}
      - {series: 'reqfuse_retries_total{model="fast"}', values: 0+5x20}
      - {series: 'reqfuse_calls_total{model="idle", class="ok"}', values: 0+2x20}
      - {series: 'reqfuse_retries_total{model="idle"}', values: 0+1x20}
    alert_rule_test:
      - {alertname: ReqfuseRetryRateHigh, eval_time: 9m}
      - alertname: ReqfuseRetryRateHigh
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, model: default}
            exp_annotations:
              summary: 15% of calls to default are retries
              description: The classes of reqfuse_calls_total say how calls fail.

  - name: fallbacks fire, and bad jobs do not
    interval: 1m
    input_series:
      - {series: 'reqfuse_results_total{model="default", tier="model"}', values: 0+75x20}
      - {series: 'reqfuse_results_total{model="default", tier="template", reason="timeout"}', values: 0+25x20}
      - {series: 'reqfuse_results_total{model="fast", tier="model"}', values: 0+10x20}
      - {series: 'reqfuse_results_total{model="fast", tier="none", reason="bad_job"}', values: 0+90x20}
    alert_rule_test:
      - {alertname: ReqfuseFallbackRateHigh, eval_time: 9m}
      - alertname: ReqfuseFallbackRateHigh
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, model: default}
            exp_annotations:
              summary: 25% of jobs for default do not get the model's answer
              description: The reasons of reqfuse_results_total say why.

  - name: an ageing backlog fires
    interval: 1m
    input_series:
      - {series: 'reqfuse_queue_age_seconds{model="default"}', values: 0+60x30}
      - {series: 'reqfuse_queue_age_seconds{model="fast"}', values: 30x30}
    alert_rule_test:
      - {alertname: ReqfuseBacklogOld, eval_time: 20m}
      - alertname: ReqfuseBacklogOld
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning, model: default}
            exp_annotations:
              summary: The oldest job for default has waited 25m 0s
              description: Add workers, or raise the model's concurrency or limits.

  - name: spend adds up over workers
    interval: 1m
    input_series:
      - {series: 'reqfuse_cost_total{model="default", instance="a"}', values: 0+0.1x90}
      - {series: 'reqfuse_cost_total{model="default", instance="b"}', values: 0+0.1x90}
      - {series: 'reqfuse_cost_total{model="fast", instance="a"}', values: 0+0.1x90}
    alert_rule_test:
      - {alertname: ReqfuseSpendHigh, eval_time: 30m}
      - alertname: ReqfuseSpendHigh
        eval_time: 80m
        exp_alerts:
          - exp_labels: {severity: warning, model: default}
            exp_annotations:
              summary: default has cost 12.00 in the last hour
              description: limits.daily_cost caps a model's spending.

  - name: a forgotten hold fires
    interval: 1m
    input_series:
      - {series: 'reqfuse_breaker_forced{model="default"}', values: 1x70}
    alert_rule_test:
      - {alertname: ReqfuseBreakerForced, eval_time: 59m}
      - alertname: ReqfuseBreakerForced
        eval_time: 61m
        exp_alerts:
          - exp_labels: {severity: warning, model: default}
            exp_annotations:
              summary: An operator has held the breaker of default for an hour
              description: Release it from the dashboard if it was forgotten.

  - name: a full store fires
    interval: 1m
    input_series:
      - {series: 'reqfuse_store_full', values: 0 0 1 1 0}
    alert_rule_test:
      - {alertname: ReqfuseStoreFull, eval_time: 1m}
      - {alertname: ReqfuseStoreFull, eval_time: 4m}
      - alertname: ReqfuseStoreFull
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: The result store is full, so model calls are stopped
              description: Raise the limit of the stream REQFUSE_RESULTS, or purge old batches.

  - name: one worker with a server is enough, and none is not
    interval: 1m
    input_series:
      - {series: 'reqfuse_nats_up{instance="a"}', values: 1 1 1 1 stale}
      - {series: 'reqfuse_nats_up{instance="b"}', values: 0 0 0 0 stale}
    alert_rule_test:
      - {alertname: ReqfuseDown, eval_time: 3m}
      - alertname: ReqfuseDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No worker is running with a NATS server
              description: Check the workers, the NATS server, and that Prometheus can scrape the workers.
