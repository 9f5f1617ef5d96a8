package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nuid"
)

// The errors of a client whose server is not ready for it.
var (
	// ErrUnknownModel means that no worker serves the alias.
	ErrUnknownModel = errors.New("no worker serves this model")
	// ErrNoFleet means that the server lacks the streams that a worker creates.
	ErrNoFleet = errors.New("no reqfuse worker has run on this server")
)

// Client submits jobs and reads results. It is safe for concurrent use, and
// lives as long as its connection.
type Client struct {
	nc      *nats.Conn
	js      jetstream.JetStream
	direct  atomic.Bool // results are read through lookups
	grouped atomic.Bool // and written through writes
	synced  atomic.Bool // see GroupResults
	lookups gatherer[string, lookedUp]
	writes  gatherer[*nats.Msg, []written]
}

// NewClient returns a client on nc. It does not contact the server.
func NewClient(nc *nats.Conn) (*Client, error) {
	// Callers bound their own publishes, so the library's limit is set out of reach.
	js, err := jetstream.New(nc, jetstream.WithPublishAsyncTimeout(requestTimeout), jetstream.WithPublishAsyncMaxPending(1<<20))
	if err != nil {
		return nil, err
	}
	c := &Client{nc: nc, js: js}
	c.lookups.most, c.lookups.send = lookupBatch, func(subjects []string) (l lookedUp) {
		l.found, l.err = c.directGet(subjects)
		return l
	}
	c.writes.most, c.writes.send = commitMost, func(msgs []*nats.Msg) []written {
		return c.publishGroup(context.Background(), msgs)
	}
	return c, nil
}

// JetStream is the client's JetStream context.
func (c *Client) JetStream() jetstream.JetStream { return c.js }

func (c *Client) stream(ctx context.Context, name string) (jetstream.Stream, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := c.js.Stream(ctx, name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil, ErrNoFleet
	}
	return stream, err
}

// message checks a job and addresses it.
func message(prefix, model string, job *Job) (*nats.Msg, error) {
	model = cmp.Or(model, Default)
	if !ValidAlias(model) {
		return nil, fmt.Errorf("%w: %q is not an alias", ErrUnknownModel, model)
	}
	if err := job.Validate(); err != nil {
		return nil, err
	}
	body, err := wire.Marshal(job)
	return &nats.Msg{Subject: prefix + model, Data: body}, err
}

// Submit queues a job for a model ("" is the default) and returns its id,
// which it makes up if the job has none. Once it returns nil the job is
// stored. A full queue gives ErrFull.
func (c *Client) Submit(ctx context.Context, model string, job Job) (string, error) {
	job.ID = cmp.Or(job.ID, nuid.Next())
	msg, err := message(JobPrefix, model, &job)
	if err != nil {
		return "", err
	}
	_, err = c.js.PublishMsg(ctx, msg)
	if errors.Is(err, jetstream.ErrNoStreamResponse) {
		err = fmt.Errorf("%w: %s", ErrUnknownModel, cmp.Or(model, Default))
	}
	return job.ID, refusal(err)
}

// Ask sends a job past the queue and waits for its result, which comes within
// the job's timeout. A degraded or failed result is not an error.
func (c *Client) Ask(ctx context.Context, model string, job Job) (*Result, error) {
	msg, err := message(AskPrefix, model, &job)
	if err != nil {
		return nil, err
	}
	const travel = 2 * time.Second
	ctx, cancel := context.WithTimeout(ctx, job.AskTimeout()+travel)
	defer cancel()
	reply, err := c.nc.RequestMsgWithContext(ctx, msg)
	if errors.Is(err, nats.ErrNoResponders) {
		return nil, fmt.Errorf("%w: %s", ErrUnknownModel, cmp.Or(model, Default))
	} else if err != nil {
		return nil, err
	}
	result := new(Result)
	return result, wire.Unmarshal(reply.Data, result)
}
