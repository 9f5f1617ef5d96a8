# Four hosted models that back each other up. Each key variable must be set.
# Add each model's price to see costs and to use limits.daily_cost.
models:
  default:
    url: https://api.openai.com/v1
    model: gpt-4.1
    key_env: OPENAI_API_KEY
    json_mode: schema
    backups: [claude, gemini]
    breaker: {failures: 5, open: 60s, successes: 3, probes: 3}
  claude:
    api: anthropic
    url: https://api.anthropic.com/v1
    model: claude-sonnet-4-5        # claude-sonnet-4.5, as Anthropic's API spells it
    key_env: ANTHROPIC_API_KEY
    backups: [default, deepseek]
    breaker: {failures: 3, open: 90s, successes: 2, probes: 3}
  gemini:
    url: https://generativelanguage.googleapis.com/v1beta/openai
    model: gemini-2.5-flash
    key_env: GEMINI_API_KEY
    max_tokens: 8192                # its reasoning counts against the limit
    backups: [deepseek, default]
    breaker: {failures: 5, open: 30s, successes: 2, probes: 3}
  deepseek:
    url: https://dashscope.aliyuncs.com/compatible-mode/v1   # Alibaba Cloud Model Studio, Beijing region
    model: deepseek-v3.2
    key_env: DASHSCOPE_API_KEY
    backups: [gemini, default]
    breaker: {failures: 5, open: 30s, successes: 2, probes: 3}

pipelines:
  # Cheap models sort and extract; a strong one writes the document.
  thorough: {classify: gemini, extract: deepseek, draft: claude}
