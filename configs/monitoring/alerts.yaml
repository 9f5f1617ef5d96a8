# Prometheus alert rules. Every worker reports the fleet's breakers and queues,
# so those take max; calls and results are each worker's own, so those take sum.
groups:
  - name: reqfuse
    rules:
      - alert: ReqfuseBreakerOpen
        # Half-open counts too, or each probe would restart the wait.
        expr: max by (model) (reqfuse_breaker_state) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.model }} has been out of service for 2 minutes"
          description: The dashboard and GET /breakers give the reason and the provider's error.

      - alert: ReqfuseRetryRateHigh
        # Below the default retry budget of a fifth, which this share could not pass.
        expr: |
          sum by (model) (rate(reqfuse_retries_total[5m])) / sum by (model) (rate(reqfuse_calls_total[5m])) > 0.1
          and sum by (model) (increase(reqfuse_calls_total[5m])) >= 20
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls to {{ $labels.model }} are retries"
          description: The classes of reqfuse_calls_total say how calls fail.

      - alert: ReqfuseFallbackRateHigh
        # A client's own mistakes and cancellations are left out.
        expr: |
          sum by (model) (rate(reqfuse_results_total{tier!="model", reason!~"bad_job|id_conflict|cancelled"}[5m]))
          / sum by (model) (rate(reqfuse_results_total{reason!~"bad_job|id_conflict|cancelled"}[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of jobs for {{ $labels.model }} do not get the model's answer"
          description: The reasons of reqfuse_results_total say why.

      - alert: ReqfuseBacklogOld
        expr: max by (model) (reqfuse_queue_age_seconds) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The oldest job for {{ $labels.model }} has waited {{ $value | humanizeDuration }}"
          description: Add workers, or raise the model's concurrency or limits.

      - alert: ReqfuseSpendHigh
        # In the currency of your prices. Set your own figure.
        expr: sum by (model) (increase(reqfuse_cost_total[1h])) > 10
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.model }} has cost {{ $value | printf "%.2f" }} in the last hour'
          description: limits.daily_cost caps a model's spending.

      - alert: ReqfuseBreakerForced
        expr: max by (model) (reqfuse_breaker_forced) == 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "An operator has held the breaker of {{ $labels.model }} for an hour"
          description: Release it from the dashboard if it was forgotten.

      - alert: ReqfuseStoreFull
        expr: max(reqfuse_store_full) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The result store is full, so model calls are stopped
          description: Raise the limit of the stream REQFUSE_RESULTS, or purge old batches.

      - alert: ReqfuseDown
        expr: (max(reqfuse_nats_up) or vector(0)) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No worker is running with a NATS server
          description: Check the workers, the NATS server, and that Prometheus can scrape the workers.
