// Package batch runs a backlog as a batch of jobs, and keeps the backlog on the
// server, so that its results can be read or retried later from anywhere.
package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/pkg/jobs"
)

// ErrNotFound means that the server has neither a manifest nor a result under a name.
var ErrNotFound = errors.New("no such batch")

// Manifest is what was submitted as a batch.
type Manifest struct {
	// Batch is the name. If it is empty, Plan and Submit choose one and set it.
	Batch string `json:"batch"`
	// Model is the alias; empty is the default.
	Model string `json:"model"`
	// Backlog is the input as read.
	Backlog *backlog.Backlog `json:"backlog"`
	// Origin tells files of one name apart, as a host and a path do. It is empty
	// for an upload. Only its hash is stored.
	Origin string `json:"-"`
	// Unnamed marks input that is no file, whose batch is named by its content.
	Unnamed bool `json:"-"`
	// NoFallback asks for the model's answers or explicit failures.
	NoFallback bool `json:"no_fallback,omitempty"`
}

// Info describes a batch that has a manifest.
type Info struct {
	// Name is the batch.
	Name string `json:"name"`
	// Model is the alias.
	Model string `json:"model"`
	// Source is the name of the input.
	Source string `json:"source"`
	// Jobs counts the distinct texts.
	Jobs int `json:"jobs"`
	// Submitted is the time of the latest submission.
	Submitted time.Time `json:"submitted"`

	format string
	origin string
	// stale is the end of the result stream when all rows were last ordered
	// redone. It lets an interrupted redo resume without paying twice.
	stale uint64
}

// format is the version of a stored manifest; see save.
const format = "1"

func (i *Info) metadata() map[string]string {
	return map[string]string{
		"format": format, "model": i.Model, "source": i.Source, "origin": i.origin,
		"jobs": strconv.Itoa(i.Jobs), "stale": strconv.FormatUint(i.stale, 10),
	}
}

func infoOf(object *jetstream.ObjectInfo) Info {
	m := object.Metadata
	i := Info{Name: object.Name, Model: m["model"], Source: m["source"], Submitted: object.ModTime, format: m["format"], origin: m["origin"]}
	i.Jobs, _ = strconv.Atoi(m["jobs"])
	i.stale, _ = strconv.ParseUint(m["stale"], 10, 64)
	return i
}

// Batches is the batches on one server. It is safe for concurrent use.
type Batches struct {
	client *jobs.Client
}

// New does not contact the server.
func New(client *jobs.Client) *Batches { return &Batches{client} }

func (b *Batches) bucket(ctx context.Context) (jetstream.ObjectStore, error) {
	bucket, err := b.client.JetStream().ObjectStore(ctx, broker.BatchBucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		return nil, jobs.ErrNoFleet
	}
	return bucket, err
}

// List returns the batches that have a manifest, newest first.
func (b *Batches) List(ctx context.Context) ([]Info, error) {
	bucket, err := b.bucket(ctx)
	if err != nil {
		return nil, err
	}
	objects, err := bucket.List(ctx)
	if err != nil && !errors.Is(err, jetstream.ErrNoObjectsFound) {
		return nil, err
	}
	all := make([]Info, len(objects))
	for i, object := range objects {
		all[i] = infoOf(object)
	}
	slices.SortFunc(all, func(a, b Info) int { return cmp.Or(b.Submitted.Compare(a.Submitted), cmp.Compare(a.Name, b.Name)) })
	return all, nil
}

// Info describes a batch, or returns nil if it has no manifest.
func (b *Batches) Info(ctx context.Context, name string) (*Info, error) {
	if !jobs.ValidID(name) {
		return nil, fmt.Errorf("%w: %.140q; a name is 1 to 128 letters, digits, _ or -", ErrNotFound, name)
	}
	bucket, err := b.bucket(ctx)
	if err != nil {
		return nil, err
	}
	object, err := bucket.GetInfo(ctx, name)
	if errors.Is(err, jetstream.ErrObjectNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	info := infoOf(object)
	return &info, nil
}
