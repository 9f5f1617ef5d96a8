package batch

import (
	"context"
	"fmt"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/internal/report"
	"example.com/reqfuse/pkg/jobs"
)

// item is one job of a batch.
type item struct {
	model string // empty if the job is not known well enough to run again
	job   jobs.Job
	// result is the latest revision seen, or nil.
	result *jobs.Stored
	// due is set from the decision to send the job until its answer comes.
	due bool
}

// contents is a batch's rows, with the job of each.
type contents struct {
	name    string
	backlog *backlog.Backlog
	rows    []*item // parallel to backlog.Rows; nil for a row with no job
	items   []*item
	byID    map[string]*item
	stale   uint64 // see Info
}

func contentsOf(m *Manifest) *contents {
	rows := m.Backlog.Rows
	c := &contents{name: m.Batch, backlog: m.Backlog, rows: make([]*item, len(rows)), byID: make(map[string]*item, len(rows))}
	var fallback *bool
	if m.NoFallback {
		fallback = new(false)
	}
	for i := range rows {
		if rows[i].Text == "" {
			continue
		}
		id := jobID(m.Model, rows[i].Text)
		if c.byID[id] == nil {
			c.add(&item{model: m.Model, job: jobs.Job{ID: id, Text: rows[i].Text, Fallback: fallback}})
		}
		c.rows[i] = c.byID[id]
	}
	return c
}

// contentsOfResults stands in for the manifest of a batch that a plain NATS
// client made. It knows only the jobs that have a result.
func contentsOfResults(name string, results []*jobs.Stored) *contents {
	c := &contents{name: name, backlog: &backlog.Backlog{Name: name, Columns: []string{"id", "text"}}, byID: map[string]*item{}}
	for _, s := range results {
		it := new(item)
		if s.Job != nil {
			it.model, it.job = s.Job.Model, s.Job.Job
		}
		it.job.ID, it.job.Meta = s.ID, s.Meta
		it.see(s)
		c.add(it)
		c.backlog.Rows = append(c.backlog.Rows, backlog.Row{Ref: s.ID, Text: it.job.Text, Cells: []string{s.ID, it.job.Text}})
	}
	c.rows = c.items
	return c
}

func (c *contents) add(it *item) {
	c.items, c.byID[it.job.ID] = append(c.items, it), it
}

// see keeps a result without its copies of itself and of its job, which would
// double a large batch's memory.
func (it *item) see(s *jobs.Stored) {
	if it.result = s; s != nil {
		s.Body, s.Job = nil, nil
	}
}

func idsOf(items []*item) []string {
	ids := make([]string, len(items))
	for i, it := range items {
		ids[i] = it.job.ID
	}
	return ids
}

// lookUp gives each job its stored result.
func (b *Batches) lookUp(ctx context.Context, c *contents) error {
	found, err := b.client.LookupAll(ctx, c.name, idsOf(c.items))
	if err != nil {
		return fmt.Errorf("reading the results of batch %s: %w", c.name, err)
	}
	for i, s := range found {
		c.items[i].see(s)
	}
	return nil
}

// read returns a stored batch with its current results.
func (b *Batches) read(ctx context.Context, name string) (*contents, error) {
	info, err := b.Info(ctx, name)
	if err != nil {
		return nil, err
	}
	if info == nil {
		results, err := b.client.Results(ctx, name)
		if err == nil && len(results) == 0 {
			err = fmt.Errorf("%w: %s", ErrNotFound, name)
		}
		return contentsOfResults(name, results), err
	}
	m, err := b.load(ctx, info)
	if err != nil {
		return nil, err
	}
	c := contentsOf(m)
	c.stale = info.stale
	return c, b.lookUp(ctx, c)
}

// Report returns a batch with the results that it has so far. A row that is
// being redone shows its earlier result.
func (b *Batches) Report(ctx context.Context, name string) (*report.Report, error) {
	c, err := b.read(ctx, name)
	if err != nil {
		return nil, err
	}
	return c.report(), nil
}

func (c *contents) report() *report.Report {
	results := make([]*jobs.Result, len(c.rows))
	for i, it := range c.rows {
		if it != nil && it.result != nil {
			results[i] = &it.result.Result
		}
	}
	return &report.Report{Batch: c.name, Backlog: c.backlog, Results: results}
}
