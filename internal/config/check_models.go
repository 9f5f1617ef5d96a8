package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/reqfuse/internal/provider"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

func (m *mistakes) checkModel(c *Config, alias string, needKeys bool) {
	model, key := c.Models[alias], "models."+alias+"."
	m.alias("models", alias)
	p := &model.Provider
	oneOf(m, key+"api", p.API, provider.OpenAI, provider.Anthropic)
	m.httpURL(key+"url", p.URL, "https://api.openai.com/v1")
	if p.Model == "" {
		m.add(key+"model", "", "write the provider's own name for the model")
	}
	m.secret(key+"key_env", p.KeyEnv, needKeys)
	atLeast(m, key+"max_tokens", p.MaxTokens, 1)
	if t := p.Temperature; t != nil {
		m.between(key+"temperature", *t, 0, 2)
	}
	if p.JSONMode != "" {
		oneOf(m, key+"json_mode", p.JSONMode, provider.JSONObject, provider.JSONSchema, provider.JSONOff)
	}
	if p.TokenField != "" {
		oneOf(m, key+"token_field", p.TokenField, provider.FieldMaxTokens, provider.FieldMaxCompletionTokens)
	}
	for i, backup := range model.Backups {
		backupKey := fmt.Sprintf("%sbackups[%d]", key, i)
		if m.knownModel(c, backupKey, backup); backup == alias || slices.Index(model.Backups, backup) < i {
			m.add(backupKey, backup, "list other models, each once")
		}
	}
	atLeast(m, key+"max_asks", model.MaxAsks, 0)
	m.checkPolicy(key, &model.Policy)
	m.checkBreaker(key+"breaker.", &model.Policy.Breaker)
}

func (m *mistakes) checkPolicy(key string, p *resilience.Policy) {
	atLeast(m, key+"timeout", p.Timeout, time.Millisecond)
	m.between(key+"concurrency", float64(p.Concurrency), 1, 100_000)
	atLeast(m, key+"max_pause", p.MaxPause, 0)
	atLeast(m, key+"retry.max", p.Retry.Max, 0)
	atLeast(m, key+"retry.delay", p.Retry.Delay, 0)
	atLeast(m, key+"retry.jitter", p.Retry.Jitter, 0)
	m.between(key+"retry.budget", p.Retry.Budget, 0, 1)
	atLeast(m, key+"limits.rpm", p.Limits.RPM, 0)
	atLeast(m, key+"limits.tpm", p.Limits.TPM, 0)
	atLeast(m, key+"limits.daily_cost", p.Limits.DailyCost, 0)
	atLeast(m, key+"price.input", p.Price.Input, 0)
	atLeast(m, key+"price.output", p.Price.Output, 0)
	if p.Limits.DailyCost > 0 && p.Price == (resilience.Price{}) {
		m.add(key+"limits.daily_cost", p.Limits.DailyCost, "calls cost nothing without a price; set price.input and price.output")
	}
}

func (m *mistakes) checkBreaker(key string, b *resilience.Breaker) {
	atLeast(m, key+"failures", b.Failures, 1)
	m.between(key+"rate", b.Rate, 0, 1)
	atLeast(m, key+"window", b.Window, 10*time.Millisecond)
	atLeast(m, key+"min_calls", b.MinCalls, 1)
	atLeast(m, key+"open", b.Open, time.Millisecond)
	atLeast(m, key+"probes", b.Probes, 1)
	atLeast(m, key+"successes", b.Successes, 1)
	atLeast(m, key+"latency", b.Latency, 0)
	atLeast(m, key+"waiting", b.Waiting, 0)
	if b.MaxOpen < b.Open {
		m.add(key+"max_open", b.MaxOpen, "write at least breaker.open, which is "+b.Open.String())
	}
	for i, gauge := range b.Gauges {
		gaugeKey := fmt.Sprintf("%sgauges[%d].", key, i)
		m.httpURL(gaugeKey+"url", gauge.URL, "http://127.0.0.1:9400/metrics")
		if m.given != nil && !m.given[gaugeKey+"above"] {
			m.add(gaugeKey+"above", "", "write the reading above which the breaker opens")
		}
		if gauge.Metric == "" {
			m.add(gaugeKey+"metric", "", "name the metric, such as DCGM_FI_DEV_GPU_UTIL")
		}
	}
	for i, period := range b.Schedule {
		periodKey := fmt.Sprintf("%sschedule[%d].", key, i)
		atLeast(m, periodKey+"failures", period.Failures, 1)
		if period.From == period.To {
			m.add(periodKey+"to", "", `write from and to as different times, such as "08:00" and "18:00"`)
		}
	}
}

func (m *mistakes) checkPipeline(c *Config, alias string) {
	p, key := c.Pipelines[alias], "pipelines."+alias+"."
	m.alias("pipelines", alias)
	if _, taken := c.Models[alias]; taken {
		m.add("pipelines."+alias, "", "a model has this alias too; rename one")
	}
	m.knownModel(c, key+"classify", p.Classify)
	m.knownModel(c, key+"extract", p.Extract)
	if p.Draft != "" {
		m.knownModel(c, key+"draft", p.Draft)
	}
	atLeast(m, key+"shed.backlog", p.Shed.Backlog, 0)
	atLeast(m, key+"shed.asks", p.Shed.Asks, 0)
	atLeast(m, key+"max_asks", p.MaxAsks, 0)
}

func (m *mistakes) alias(section, alias string) {
	if !jobs.ValidAlias(alias) {
		m.add(section+"."+alias, "", "an alias is 1 to 64 letters, digits, _ or -; the provider's own name goes in model")
	}
}

func (m *mistakes) knownModel(c *Config, key, alias string) {
	if _, ok := c.Models[alias]; !ok {
		m.add(key, alias, "write an alias from models: "+strings.Join(slices.Sorted(maps.Keys(c.Models)), ", "))
	}
}

func (m *mistakes) between(key string, value, least, most float64) {
	if inside := value >= least && value <= most; !inside {
		m.add(key, value, fmt.Sprintf("write a number from %g to %g", least, most))
	}
}
