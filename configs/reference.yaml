# Every key of a worker's config, with its default unless the comment says otherwise.
# Check a file with: worker check --config FILE

nats:
  url: ""                   # empty: run an embedded server; else one or more URLs, with commas between
  listen: 127.0.0.1:4222    # embedded only; port 0 picks one; off loopback it needs token_env, or user and password_env
  data: .reqfuse            # embedded only; locked against a second process
  sync: always              # embedded only; "interval" is faster and can lose 2 minutes on power loss
  group_writes: false       # external only; true if the server has sync_interval: always, so that results share syncs
  replicas: 1               # of the streams and buckets that this worker creates; 3 on a cluster
  token_env: ""             # name of the variable that holds the server's token
  user: ""                  # or a user,
  password_env: ""          # with the name of the variable that holds its password
  creds: ""                 # or a credentials file; external only
  inbox: ""                 # prefix of this process's own inboxes, in place of _INBOX
  tls: {ca: "", cert: "", key: ""}   # PEM files; external only

http: 127.0.0.1:8080        # API, dashboard and metrics; "off" for none
http_token_env: ""          # name of the variable that holds a bearer token; required off loopback
traces: ""                  # an OTLP/HTTP endpoint, such as http://127.0.0.1:4318; empty for none
log_level: info             # debug, info, warn or error

lease: 30s                  # how long a dead worker keeps its jobs; a live one renews
reply_prefixes: [_INBOX., reqfuse.replies.]   # results are sent nowhere else
fallback: [cache, backup, template]           # the tiers to try, in order; [] for none
keep: {results: 168h, cache: 720h}
capacity:                   # most messages in each stream
  jobs: 2000000             # a full queue refuses new jobs; the upgrade queue has the same limit
  results: 10000000         # a full result store stops model calls, and drops nothing
  cache: 1000000            # a full cache drops its oldest answers

analysis:
  disable: []               # wording rules to switch off
  words: []                 # files that extend the word lists, relative to this one

models:
  default:                  # the alias that jobs name: 1 to 64 letters, digits, _ or -
    api: openai             # or anthropic
    url: https://api.example.com/v1   # required; /chat/completions or /messages is appended
    model: some-model       # required; the provider's own name
    key_env: ""             # name of the variable that holds the key; nothing else is read from the environment for it
    max_tokens: 2048
    temperature:            # unset: not sent, since many models refuse any value
    json_mode: ""           # object, schema or off; unset: schema for anthropic and llama.cpp, else object
    token_field: ""         # max_tokens or max_completion_tokens; unset: the latter for OpenAI and Azure

    timeout: 30s            # for each attempt, body included
    concurrency: 16         # most calls in flight, for each worker
    adaptive: true          # stay below that when the provider throttles or queues
    max_asks: 1000          # asks waiting on one worker beyond this get the fallback, reason overloaded
    backups: []             # other aliases, tried in order; their own backups are not
    max_pause: 2m           # how long the queue waits out an outage; 0s: fall back at once
    time_zone: UTC          # for breaker.schedule and the day of limits.daily_cost

    retry:
      max: 3                # not counting the first call
      delay: 1s             # doubles each time
      jitter: 500ms
      budget: 0.2           # share of the calls in flight that may be retries; 3 always may

    breaker:                # one for the whole fleet
      failures: 5           # opens at this many in a row,
      rate: 0.5             # or when more than this share
      min_calls: 10         # of at least this many calls
      window: 10s           # failed within this time
      open: 30s             # until the first probe; each failed probe doubles it,
      max_open: 2m          # up to this, which also caps a wait that the provider names
      probes: 1             # at a time, in the whole fleet
      successes: 1          # probes that must pass
      # Each of the rest is off until it is set.
      latency: 0s           # opens when the mean over the window is higher, such as 5s
      waiting: 0            # opens when more calls than this wait on the model, such as 100
      gauges: []            # opens when a Prometheus metric reads above its limit:
      #  - {url: "http://127.0.0.1:9400/metrics", metric: DCGM_FI_DEV_GPU_UTIL, labels: {gpu: "0"}, above: 95}
      schedule: []          # another number of failures at some times of day:
      #  - {from: "08:00", to: "18:00", failures: 3}
      predict: false        # forecast failures, and slow down or open early
      learn_open: false     # time the first probe from the length of past outages

    limits:                 # for the whole fleet; 0 is none
      rpm: 0                # calls a minute, evenly spaced; one worker may use them all
      tpm: 0                # tokens a minute, likewise
      daily_cost: 0         # when it is spent the model is out, reason budget; needs a price
    price: {input: 0, output: 0}      # for a million tokens

# There is no pipeline by default. Jobs name one as they would a model.
pipelines:
  staged:
    classify: default       # required: the model for kind, type, qualities and domain
    extract: default        # required: for functions, users, scenarios, suggestions and questions
    draft: default          # for a requirements document; leave it out for no such step
    shed: {backlog: 10000, asks: 100}   # past either, the draft is put off; 0 is never
    max_asks: 1000
