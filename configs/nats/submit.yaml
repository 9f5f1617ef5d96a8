# For `submit --config`, on the server of server.conf.
nats:
  url: nats://127.0.0.1:4222
  user: analyst
  password_env: NATS_ANALYST_PASSWORD
  inbox: reqfuse.replies.analyst
