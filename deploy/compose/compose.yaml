# Three NATS nodes, workers, Prometheus and Grafana. docs/deploy.md has the steps.
name: reqfuse

x-nats: &nats
  image: nats:2.15
  restart: unless-stopped
  environment:
    NATS_ROUTE_PASSWORD: ${NATS_ROUTE_PASSWORD:?}
    NATS_WORKER_PASSWORD: ${NATS_WORKER_PASSWORD:?}
    NATS_ADMIN_PASSWORD: ${NATS_ADMIN_PASSWORD:?}
    NATS_APP_PASSWORD: ${NATS_APP_PASSWORD:?}
    NATS_ANALYST_PASSWORD: ${NATS_ANALYST_PASSWORD:?}

x-routes: &routes --routes=nats://route:${NATS_ROUTE_PASSWORD}@nats1:6222,nats://route:${NATS_ROUTE_PASSWORD}@nats2:6222,nats://route:${NATS_ROUTE_PASSWORD}@nats3:6222

services:
  nats1:
    <<: *nats
    command: [--config=/etc/reqfuse/cluster.conf, --name=nats1, --store_dir=/data, *routes]
    volumes: [../../configs/nats:/etc/reqfuse:ro, nats1:/data]
    ports: ["127.0.0.1:4222:4222"]
  nats2:
    <<: *nats
    command: [--config=/etc/reqfuse/cluster.conf, --name=nats2, --store_dir=/data, *routes]
    volumes: [../../configs/nats:/etc/reqfuse:ro, nats2:/data]
    ports: ["127.0.0.1:4223:4222"]
  nats3:
    <<: *nats
    command: [--config=/etc/reqfuse/cluster.conf, --name=nats3, --store_dir=/data, *routes]
    volumes: [../../configs/nats:/etc/reqfuse:ro, nats3:/data]
    ports: ["127.0.0.1:4224:4222"]

  worker:
    build: ../..
    command: [--config, /etc/reqfuse/worker.yaml]
    restart: unless-stopped
    depends_on: [nats1, nats2, nats3]
    deploy: {replicas: 2}
    # Longer than a model's timeout, so that a call in flight keeps its answer.
    stop_grace_period: 60s
    environment:
      NATS_WORKER_PASSWORD: ${NATS_WORKER_PASSWORD:?}
      REQFUSE_TOKEN: ${REQFUSE_TOKEN:?}
      MODEL_KEY: ${MODEL_KEY:?}
    volumes: [./worker.yaml:/etc/reqfuse/worker.yaml:ro]
    # Each worker gets a free port: `docker compose port worker 8080` prints one.
    ports: ["127.0.0.1::8080"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    secrets: [reqfuse_token]
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../../configs/monitoring/alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?}
    volumes:
      - ./grafana-datasource.yaml:/etc/grafana/provisioning/datasources/reqfuse.yaml:ro
      - ./grafana-dashboards.yaml:/etc/grafana/provisioning/dashboards/reqfuse.yaml:ro
      - ../../configs/monitoring/grafana.json:/etc/reqfuse/dashboards/reqfuse.json:ro
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:3000:3000"]

secrets:
  reqfuse_token: {environment: REQFUSE_TOKEN}

volumes: {nats1: {}, nats2: {}, nats3: {}, prometheus: {}, grafana: {}}
