package jobs

import (
	"encoding/json"
	"strconv"

	"example.com/reqfuse/pkg/analysis"
)

// Result is the answer to a job, as stored and as sent to its reply subject.
type Result struct {
	// ID is the job's id.
	ID string `json:"id"`
	// Batch is the job's batch.
	Batch string `json:"batch"`
	// Revision is 1, then higher each time a result is replaced. It is 0 on a
	// result that was sent but not stored.
	Revision int `json:"revision"`
	// Status says whether the requested model, a fallback or nothing answered.
	Status Status `json:"status"`
	// Tier says what answered. For a pipeline it is the lowest tier of any step.
	Tier Tier `json:"tier"`
	// Model is the alias that really wrote the analysis.
	Model string `json:"model,omitempty"`
	// ProviderModel is the provider's own name for that model.
	ProviderModel string `json:"provider_model,omitempty"`
	// Reason says why the status is not ok.
	Reason Reason `json:"reason,omitempty"`
	// Message is the reason for a person, in the requirement's language.
	Message string `json:"message,omitempty"`
	// RetryAfterS is set on a failure that time may cure: seconds to wait.
	RetryAfterS int `json:"retry_after_s,omitempty"`
	// Provisional promises a later, final revision on the same reply subject.
	Provisional bool `json:"provisional,omitempty"`
	// Analysis is absent when the status is failed.
	Analysis *analysis.Analysis `json:"analysis,omitempty"`
	// Steps says what answered each step of a pipeline.
	Steps []StepResult `json:"steps,omitempty"`
	// Attempts counts the calls made to the requested model, less those that
	// were throttled.
	Attempts int `json:"attempts"`
	// DurationMS is the time from a worker taking the job to its answer.
	DurationMS int64 `json:"duration_ms"`
	// WaitedMS is the part of that time spent waiting for a breaker or a limit.
	WaitedMS int64 `json:"waited_ms,omitempty"`
	// Breaker is the state of the requested model's breaker at the answer.
	Breaker string `json:"breaker,omitempty"`
	// Usage adds up every call made for this revision, backups included.
	Usage Usage `json:"usage"`
	// Meta is the job's meta, untouched.
	Meta json.RawMessage `json:"meta,omitempty"`
	// Job is kept on a result that is not ok, so that it can be run again.
	Job *Rerun `json:"job,omitempty"`
}

// StepResult says what answered one step of a pipeline.
type StepResult struct {
	// Step names the step.
	Step analysis.Step `json:"step"`
	// Tier says what answered it.
	Tier Tier `json:"tier"`
	// Model is the alias that wrote it.
	Model string `json:"model,omitempty"`
	// ProviderModel is the provider's own name for that model.
	ProviderModel string `json:"provider_model,omitempty"`
	// Reason says why the step's own model did not.
	Reason Reason `json:"reason,omitempty"`
}

// Rerun is what it takes to submit a job again.
type Rerun struct {
	// Model is the alias that the job was sent to.
	Model string `json:"model"`
	Job
}

// Usage is what model calls consumed.
type Usage struct {
	// InputTokens is the provider's count of prompt tokens.
	InputTokens int `json:"input_tokens"`
	// OutputTokens is the provider's count of answer tokens, reasoning included.
	OutputTokens int `json:"output_tokens"`
	// Cost is in the currency of the configured prices.
	Cost float64 `json:"cost"`
}

// Add adds v to u.
func (u *Usage) Add(v Usage) {
	u.InputTokens += v.InputTokens
	u.OutputTokens += v.OutputTokens
	u.Cost += v.Cost
}

type (
	// Status is the outcome of a job.
	Status string
	// Tier is the source of an answer.
	Tier string
	// Reason is why a result is not ok.
	Reason string
)

// The statuses.
const (
	StatusOK       Status = "ok"
	StatusDegraded Status = "degraded"
	StatusFailed   Status = "failed"
)

// The tiers.
const (
	TierModel    Tier = "model"
	TierCache    Tier = "cache"
	TierBackup   Tier = "backup"
	TierTemplate Tier = "template"
	TierNone     Tier = "none"
)

// The reasons.
const (
	ReasonBreakerOpen      Reason = "breaker_open"
	ReasonRetriesExhausted Reason = "retries_exhausted"
	ReasonTooLong          Reason = "too_long"
	ReasonRefused          Reason = "refused"
	ReasonRejected         Reason = "rejected"
	ReasonTimeout          Reason = "timeout"
	ReasonOverloaded       Reason = "overloaded"
	ReasonNoModel          Reason = "no_model"
	ReasonBudget           Reason = "budget"
	ReasonCancelled        Reason = "cancelled"
	ReasonBadJob           Reason = "bad_job"
	ReasonIDConflict       Reason = "id_conflict"
	ReasonUnknownModel     Reason = "unknown_model"
)

// The closed vocabularies. Tiers runs from best to worst.
var (
	Statuses = []Status{StatusOK, StatusDegraded, StatusFailed}
	Tiers    = []Tier{TierModel, TierCache, TierBackup, TierTemplate, TierNone}
	Reasons  = []Reason{
		ReasonBreakerOpen, ReasonRetriesExhausted, ReasonTooLong, ReasonRefused, ReasonRejected,
		ReasonTimeout, ReasonOverloaded, ReasonNoModel, ReasonBudget, ReasonCancelled,
		ReasonBadJob, ReasonIDConflict, ReasonUnknownModel,
	}
)

// Passing reports whether time may cure the reason.
func (r Reason) Passing() bool {
	switch r {
	case ReasonBreakerOpen, ReasonRetriesExhausted, ReasonTimeout, ReasonOverloaded, ReasonBudget:
		return true
	default:
		return false
	}
}

// MsgID is the Nats-Msg-Id of the result's reply.
func (r *Result) MsgID() string {
	return r.Batch + "." + r.ID + "." + strconv.Itoa(r.Revision)
}
