// Package jobs is the reqfuse wire format and its Go client: jobs, results,
// the streams that hold them, and the leases under which workers take them.
package jobs

import "encoding/json"

// The limits of one job.
const (
	MaxTextBytes  = 64 << 10
	MaxMetaBytes  = 8 << 10
	MaxReplyBytes = 256
	MaxIDLen      = 128
	MaxAliasLen   = 64
	// MaxDepth is the deepest nesting of a job's JSON.
	MaxDepth = 64
	// MaxJobBytes leaves room for a text of MaxTextBytes in which every
	// character is escaped.
	MaxJobBytes = 512 << 10
)

// Default is the batch of a job that names none, and the model of a client
// that names none.
const Default = "default"

// Job is one requirement to analyse. Only Text is required.
type Job struct {
	// Text is the requirement, at most 64 KiB.
	Text string `json:"text"`
	// ID is the idempotency key within the batch.
	ID string `json:"id,omitempty"`
	// Batch groups jobs.
	Batch string `json:"batch,omitempty"`
	// Reply is the subject that results are sent to.
	Reply string `json:"reply,omitempty"`
	// Fallback set to false asks for the model's answer or an explicit failure.
	Fallback *bool `json:"fallback,omitempty"`
	// Redo runs the job again if its stored result is not ok.
	Redo bool `json:"redo,omitempty"`
	// Force runs the job again whatever its stored result is.
	Force bool `json:"force,omitempty"`
	// Seen, with Force, is the revision to replace. A later one that is ok is the
	// answer, so sending the job twice pays once.
	Seen int `json:"seen,omitempty"`
	// Timeout bounds an ask, as a duration such as "30s".
	Timeout string `json:"timeout,omitempty"`
	// Temperature is passed to the provider.
	Temperature *float64 `json:"temperature,omitempty"`
	// MaxTokens is passed to the provider.
	MaxTokens int `json:"max_tokens,omitempty"`
	// Meta is any JSON up to 8 KiB, returned untouched and never sent to a model.
	Meta json.RawMessage `json:"meta,omitempty"`
}

// AllowsFallback reports whether a substitute may answer.
func (j *Job) AllowsFallback() bool { return j.Fallback == nil || *j.Fallback }
