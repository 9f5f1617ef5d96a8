package report

import (
	"bufio"
	"encoding/json"
	"fmt"

	"example.com/reqfuse/pkg/jobs"
)

// record is a requirement with its result.
type record struct {
	Ref  string `json:"ref,omitempty"`
	Line int    `json:"line,omitempty"`
	Text string `json:"text"`
	jobs.Result
}

func (r *Report) writeJSONL(w *bufio.Writer) error {
	return r.writeRecords(w, "")
}

func (r *Report) writeJSON(w *bufio.Writer) error {
	_, _ = w.WriteString("[\n")
	if err := r.writeRecords(w, ","); err != nil {
		return err
	}
	_, err := w.WriteString("]\n")
	return err
}

// writeRecords writes a line for each row that holds a requirement.
func (r *Report) writeRecords(w *bufio.Writer, separator string) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	before := ""
	for _, e := range r.entries {
		if e.Status == statusSkipped {
			continue
		}
		rec := record{Ref: e.Ref, Line: e.Line, Text: e.Text, Result: *e.Result}
		rec.Job = nil
		_, _ = w.WriteString(before)
		if err := enc.Encode(&rec); err != nil {
			return fmt.Errorf("row %s: %w", e.label(), err)
		}
		before = separator
	}
	return nil
}
