package pool

import (
	"context"

	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/provider"
	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/fallback"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// model is one configured model with its client and guard.
type model struct {
	alias   string
	cfg     config.Model
	client  *provider.Client
	guard   *resilience.Guard
	backups []*model
	routes  []*route // those that it is a step of
}

func newModel(alias string, cfg config.Model) *model {
	client := provider.New(cfg.Provider, config.Secret(cfg.Provider.KeyEnv), cfg.Policy.Concurrency)
	return &model{alias: alias, cfg: cfg, client: client}
}

// Probe makes the breaker's fixed small call to a model once, outside any policy but its timeout.
func Probe(ctx context.Context, cfg config.Model) (resilience.Tokens, error) {
	m := newModel("", cfg)
	defer m.stop()
	ctx, cancel := context.WithTimeout(ctx, cfg.Policy.Timeout)
	defer cancel()
	return m.probe(ctx)
}

func probeRequest() *provider.Request {
	return request(analysis.StepAnalyse, &jobs.Job{Text: analysis.ProbeText}, nil)
}

func (m *model) probe(ctx context.Context) (resilience.Tokens, error) {
	_, tokens, err := m.ask(ctx, analysis.StepAnalyse, probeRequest())
	return tokens, err
}

func request(step analysis.Step, job *jobs.Job, soFar *analysis.Analysis) *provider.Request {
	prompt := analysis.NewPrompt(step, job.Text, soFar)
	return &provider.Request{
		System: prompt.System, User: prompt.User, Schema: prompt.Schema, Temperature: job.Temperature, MaxTokens: job.MaxTokens,
	}
}

// size is needed only under a limit, and reading the whole prompt is not free.
func (m *model) size(req *provider.Request) (size resilience.Tokens) {
	if m.cfg.Policy.Limits == (resilience.Limits{}) {
		return size
	}
	size.Input = analysis.EstimateTokens(req.System) + analysis.EstimateTokens(req.User)
	if size.Output = req.MaxTokens; size.Output == 0 {
		size.Output = m.cfg.Provider.MaxTokens
	}
	return size
}

// ask is one attempt.
func (m *model) ask(ctx context.Context, step analysis.Step, req *provider.Request) (fallback.Answer, resilience.Tokens, error) {
	answer := fallback.Answer{Model: m.alias, ProviderModel: m.cfg.Provider.Model}
	reply, err := m.client.Complete(ctx, *req)
	if err != nil {
		return answer, reply.Tokens, err
	}
	answer.Analysis, err = parse(step, reply.Text)
	return answer, reply.Tokens, err
}

func parse(step analysis.Step, reply string) (*analysis.Analysis, error) {
	parsed, err := analysis.Parse(step, reply)
	if err != nil {
		return nil, &resilience.Failure{Class: resilience.Garbled, Detail: err.Error()}
	}
	return &parsed, nil
}

// call asks m for one step of a task, under its guard. Only the step's own
// model is waited for through an outage; a backup that is out is skipped.
func (p *Pool) call(ctx context.Context, t *task, m *model, step analysis.Step, soFar *analysis.Analysis, own bool) (fallback.Answer, resilience.Outcome) {
	req := request(step, &t.job, soFar)
	urgency := resilience.Normal
	if t.lane == Ask {
		urgency = resilience.Urgent
	} else if t.lane == Upgrade && own {
		urgency = resilience.Deferred
	}
	return resilience.Do(ctx, m.guard, resilience.Call[fallback.Answer]{
		Urgency: urgency, Patient: own && t.lane != Ask, Size: m.size(req),
		Run: func(attempt context.Context) (fallback.Answer, resilience.Tokens, error) {
			_, span := p.startSpan(ctx, "attempt")
			answer, tokens, err := m.ask(attempt, step, req)
			endAttempt(span, m, step, tokens, err)
			if err == nil {
				// Here, so that an answer is kept even if its ask has given up.
				p.chain.Cache.Put(step, t.job.Text, answer)
			}
			return answer, tokens, err
		},
	})
}

func (p *Pool) startGuard(ctx context.Context, m *model) (err error) {
	log := p.Log.With().Str("model", m.alias).Logger()
	hooks := resilience.Hooks{
		Changed: func(from, to resilience.Status) {
			logBreaker(&log, from, to)
			if p.Observer != nil {
				p.Observer.Changed(m.alias, from, to)
			}
			for _, r := range m.routes {
				r.tendNow()
			}
		},
		Roomier: func() {
			for _, r := range m.routes {
				r.fresh.Wake()
				r.upgrades.Wake()
			}
		},
		Trouble: func(what string, err error) { log.Warn().Err(err).Msg(what) },
	}
	if p.Observer != nil {
		hooks.Called = func(call resilience.CallEvent) { p.Observer.Called(m.alias, call) }
	}
	m.guard, err = resilience.Start(ctx, resilience.NATS{JS: p.client.JetStream()}, resilience.Model{
		Alias: m.alias, Name: m.cfg.Provider.Model, Policy: m.cfg.Policy, Probe: m.probe, ProbeSize: m.size(probeRequest()),
	}, hooks)
	return err
}

func (m *model) stop() {
	if m.guard != nil {
		m.guard.Stop()
	}
	m.client.Close()
}
