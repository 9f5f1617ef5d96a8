apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: reqfuse
spec:
  scaleTargetRef: {name: reqfuse}
  # Never zero: asks pass no queue, so none would wake a worker.
  minReplicaCount: 2
  # An outage deepens the queue too. Keep this times `concurrency` within what the provider allows.
  maxReplicaCount: 10
  triggers:
    # One trigger for each model: its alias is the consumer's name.
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats-headless.nats.svc:8222
        account: REQFUSE
        stream: REQFUSE_JOBS
        consumer: default
        lagThreshold: "200"
