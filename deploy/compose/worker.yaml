nats:
  url: nats://nats1:4222,nats://nats2:4222,nats://nats3:4222
  replicas: 3
  user: worker
  password_env: NATS_WORKER_PASSWORD
reply_prefixes: [_INBOX., _R_., reqfuse.replies.]
http: 0.0.0.0:8080
http_token_env: REQFUSE_TOKEN
models:
  default:
    url: https://api.example.com/v1   # your provider's
    model: some-model
    key_env: MODEL_KEY
