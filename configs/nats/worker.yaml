# A worker for the server of server.conf.
nats:
  url: nats://127.0.0.1:4222
  group_writes: true
  user: worker
  password_env: NATS_WORKER_PASSWORD
# The server gives a request from another account a reply subject under _R_.
reply_prefixes: [_INBOX., _R_., reqfuse.replies.]
models:
  default:
    url: https://api.example.com/v1
    model: some-model
    key_env: MODEL_KEY
