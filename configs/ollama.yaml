# A local model, with no key:
#   ollama pull qwen2.5:7b
#   worker --config configs/ollama.yaml
models:
  default:
    url: http://127.0.0.1:11434/v1
    model: qwen2.5:7b
    json_mode: schema       # a small model keeps to the format only when held to it
    temperature: 0
    timeout: 3m             # the first call waits for the model to load
    concurrency: 2          # Ollama queues whatever it cannot run at once
    breaker: {failures: 2, open: 10s, max_open: 1m}   # no more failures than concurrency, since a job counts once
