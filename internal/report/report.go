// Package report writes the results of a batch for people and for programs: a
// terminal table, JSON lines, the user's own spreadsheet with columns added, a
// draft requirements document and a self-contained HTML report.
package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/jobs"
)

// Report is a backlog and the results that it has so far.
type Report struct {
	// Batch names the batch.
	Batch string
	// Backlog is the input as read.
	Backlog *backlog.Backlog
	// Results is parallel to Backlog.Rows. It holds nil for a row that was
	// skipped, could not be read or is still waiting. Rows with the same text
	// share one result.
	Results []*jobs.Result
}

// Formats lists the formats that Write knows. Each is also a file extension.
func Formats() []string {
	return []string{"jsonl", "json", "csv", "tsv", "xlsx", "html", "md"}
}

// Write writes the report in one of Formats.
func (r *Report) Write(w io.Writer, format string) error {
	return buffered(w, func(w *bufio.Writer) error {
		switch strings.ToLower(format) {
		case "jsonl":
			return r.writeJSONL(w)
		case "json":
			return r.writeJSON(w)
		case "csv":
			return r.writeCSV(w, ',')
		case "tsv":
			return r.writeCSV(w, '\t')
		case "xlsx":
			return r.writeXLSX(w)
		case "html":
			return r.writeHTML(w)
		case "md":
			return r.writeMarkdown(w)
		default:
			return fmt.Errorf("unknown format %q: use one of %s", format, strings.Join(Formats(), ", "))
		}
	})
}

// buffered runs write on a buffer. The buffer keeps its first error for Flush,
// so write need not check each call.
func buffered(w io.Writer, write func(*bufio.Writer) error) error {
	buf := bufio.NewWriterSize(w, 64<<10)
	if err := write(buf); err != nil {
		return err
	}
	return buf.Flush()
}

// The states of a row that has no result, beside the statuses of those that do.
const (
	statusPending jobs.Status = "pending"
	statusSkipped jobs.Status = "skipped"
)

// entry is a row with its outcome. Every format reads rows through it, so that
// all of them account for a row in the same way.
type entry struct {
	*backlog.Row
	// Result is never nil: a row without one gets a stand-in that says why.
	*jobs.Result
}

func (r *Report) entry(i int) entry {
	row := &r.Backlog.Rows[i]
	if i < len(r.Results) && r.Results[i] != nil {
		return entry{row, r.Results[i]}
	}
	res := &jobs.Result{Batch: r.Batch, Status: statusPending}
	switch {
	case row.Skipped != "":
		res.Status, res.Message = statusSkipped, row.Skipped
	case row.Failed != "":
		res.Status, res.Tier, res.Reason, res.Message = jobs.StatusFailed, jobs.TierNone, jobs.ReasonBadJob, row.Failed
	}
	return entry{row, res}
}

// entries yields every row in order, with its index.
func (r *Report) entries(yield func(int, entry) bool) {
	for i := range r.Backlog.Rows {
		if !yield(i, r.entry(i)) {
			return
		}
	}
}

// label is how the user finds the row: by its own id, or else by its line or,
// if it came from no file, by its job's id.
func (e entry) label() string {
	if e.Ref != "" || e.Line == 0 {
		return cmp.Or(e.Ref, e.ID)
	}
	return "#" + strconv.Itoa(e.Line)
}

// gist is the requirement without its blank lines or, for a job whose text was
// not kept, the functions that its analysis names.
func (e entry) gist() string {
	if e.Text == "" && e.Analysis != nil {
		return strings.Join(e.Analysis.Functions, "; ")
	}
	return strings.ReplaceAll(e.Text, "\n\n", "\n")
}

// headline is the gist for a place with no line breaks, where a title would
// otherwise run into its description.
func (e entry) headline() string {
	title, rest, found := strings.Cut(e.gist(), "\n")
	if last, _ := utf8.DecodeLastRuneInString(title); found && !unicode.IsPunct(last) {
		return title + " · " + rest
	}
	return e.gist()
}

// faults are the findings that lower the score; the others are only hints.
func faults(a *analysis.Analysis) []analysis.Finding {
	return slices.DeleteFunc(slices.Clone(a.Findings), func(f analysis.Finding) bool {
		return slices.ContainsFunc(rules(), func(r analysis.Rule) bool { return r.Name == f.Rule && !r.Counts })
	})
}

var rules = sync.OnceValue(analysis.Rules)

// describe puts a finding on one line.
func describe(f analysis.Finding) string {
	if f.Words == "" {
		return f.Rule + ": " + f.Hint
	}
	return f.Rule + ` "` + f.Words + `": ` + f.Hint
}

// each maps a list to strings.
func each[T any](list []T, text func(T) string) []string {
	out := make([]string, len(list))
	for i, v := range list {
		out[i] = text(v)
	}
	return out
}

func qualityNames(an *analysis.Analysis) []string {
	return each(an.Qualities, func(q analysis.Quality) string { return string(q) })
}
