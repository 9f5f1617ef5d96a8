package jobs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/bytedance/sonic"
	"github.com/nats-io/nats.go"
)

// The bounds of an ask's timeout.
const (
	DefaultTimeout = 30 * time.Second
	MaxTimeout     = time.Hour
)

const maxTokens = 1_000_000

// wire encodes and decodes on the job's path. It leaves meta byte for byte.
var (
	wire       = sonic.Config{CopyString: true}.Froze()
	strictWire = sonic.Config{CopyString: true, ValidateString: true, DisallowUnknownFields: true}.Froze()
)

type wireJob struct {
	Job
	Prompt string `json:"prompt"`
}

// Decode reads a job from a message and checks every rule. The job that it
// returns with an error keeps whichever of id, batch, reply and meta are
// usable, so that the refusal can be addressed.
func Decode(body []byte, header nats.Header, replyPrefixes []string) (Job, error) {
	job, err := parse(body)
	job.Reply = cmp.Or(job.Reply, header.Get(ReplyHeader))
	job.Batch = cmp.Or(job.Batch, Default)
	if _, ok := header["Status"]; ok {
		err = errors.New("the Status header is reserved for the NATS server")
	}
	if job.Reply != "" {
		if replyErr := CheckReply(job.Reply, replyPrefixes); replyErr != nil {
			job.Reply, err = "", cmp.Or(err, fmt.Errorf("reply %w", replyErr))
		}
	}
	if err = cmp.Or(err, job.Validate()); err == nil {
		return job, nil
	}
	if !ValidID(job.ID) {
		job.ID = ""
	}
	if !ValidID(job.Batch) {
		job.Batch = Default
	}
	if checkMeta(job.Meta) != nil {
		job.Meta = nil
	}
	return job, err
}

func parse(body []byte) (Job, error) {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	isJSON := bytes.HasPrefix(body, []byte("{"))
	var err error
	switch {
	case len(body) > MaxJobBytes:
		err = fmt.Errorf("the job is %d bytes long; the limit for its text is 64 KiB", len(body))
	case !utf8.Valid(body):
		err = errors.New("the job is not UTF-8")
	case !isJSON:
		return Job{Text: string(body)}, nil
	case depth(body) > MaxDepth:
		err = errTooDeep
	default:
		var w wireJob
		if strictWire.Unmarshal(body, &w) != nil {
			err = explainJSON(body)
			break
		}
		if w.Text != "" && w.Prompt != "" && w.Text != w.Prompt {
			return w.Job, errors.New("text and prompt are two names for one field; send one")
		}
		w.Text = cmp.Or(w.Text, w.Prompt)
		return w.Job, nil
	}
	return salvage(body), err
}

var errTooDeep = fmt.Errorf("the JSON is nested more than %d levels deep", MaxDepth)

// explainJSON words a decoding failure. The fast decoder's own errors quote
// the body, and requirement text must stay out of logs.
func explainJSON(body []byte) error {
	dec := json.NewDecoder(bytes.NewReader(body))
	dec.DisallowUnknownFields()
	err := dec.Decode(new(wireJob))
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		want := map[reflect.Kind]string{
			reflect.String: "a string", reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Float64: "a number",
		}
		return fmt.Errorf("%s must be %s", strings.TrimPrefix(wrong.Field, "Job."), want[wrong.Type.Kind()])
	}
	if err == nil {
		err = errors.New("more follows the object")
	}
	if field, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return fmt.Errorf("unknown field %.80s; put your own data in meta", field)
	}
	return fmt.Errorf("a job that starts with { must be valid JSON: %w", err)
}

// salvage reads the addressing fields of a broken job, up to its first syntax error.
func salvage(body []byte) Job {
	var job Job
	dec := json.NewDecoder(bytes.NewReader(body))
	if open, _ := dec.Token(); open != json.Delim('{') {
		return job
	}
	texts := map[json.Token]*string{"id": &job.ID, "batch": &job.Batch, "reply": &job.Reply, "text": &job.Text, "prompt": &job.Text}
	for dec.More() {
		var value json.RawMessage
		key, err := dec.Token()
		if err != nil || dec.Decode(&value) != nil {
			break
		}
		if field := texts[key]; field != nil {
			_ = json.Unmarshal(value, field) // a value of the wrong type leaves the field empty
		} else if key == "meta" {
			job.Meta = value
		}
	}
	return job
}

// depth is the deepest nesting in a JSON text.
func depth(text []byte) int {
	level, deepest, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				i++
			}
		case c == '{' || c == '[':
			level++
			deepest = max(deepest, level)
		case c == '}' || c == ']':
			level--
		}
	}
	return deepest
}

// Validate says which rule the job breaks, or returns nil. The reply subject
// is left to the worker, which knows the allowed prefixes.
func (j *Job) Validate() error {
	const nameRule = "must be 1 to 128 letters, digits, _ or -"
	switch {
	case j.ID != "" && !ValidID(j.ID):
		return errors.New("id " + nameRule)
	case j.Batch != "" && !ValidID(j.Batch):
		return errors.New("batch " + nameRule)
	case strings.TrimSpace(j.Text) == "":
		return errors.New("text is empty")
	case len(j.Text) > MaxTextBytes:
		return fmt.Errorf("text is %d bytes long; the limit is 64 KiB", len(j.Text))
	case !utf8.ValidString(j.Text):
		return errors.New("text is not UTF-8")
	case j.AskTimeout() <= 0 || j.AskTimeout() > MaxTimeout:
		return errors.New(`timeout must be a duration such as "30s", at most "1h"`)
	case j.Temperature != nil && (*j.Temperature < 0 || *j.Temperature > 2):
		return errors.New("temperature must be from 0 to 2")
	case j.MaxTokens < 0 || j.MaxTokens > maxTokens:
		return fmt.Errorf("max_tokens must be from 1 to %d", maxTokens)
	}
	return checkMeta(j.Meta)
}

func checkMeta(meta json.RawMessage) error {
	switch {
	case len(meta) == 0:
		return nil
	case len(meta) > MaxMetaBytes:
		return fmt.Errorf("meta is %d bytes long; the limit is 8 KiB", len(meta))
	case depth(meta) >= MaxDepth:
		return errTooDeep
	case !utf8.Valid(meta) || !json.Valid(meta):
		return errors.New("meta is not valid JSON")
	}
	return nil
}

// AskTimeout is the job's timeout or the default; 0 if it is not a duration.
func (j *Job) AskTimeout() time.Duration {
	if j.Timeout == "" {
		return DefaultTimeout
	}
	d, _ := time.ParseDuration(j.Timeout)
	return d
}
