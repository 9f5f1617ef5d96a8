package jobs

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// Follow yields every stored revision of every result in a batch, oldest
// first, and then each new one as it is stored. It reads the stream, not
// replies, so it misses nothing over a lost connection. It ends with an error,
// which is ctx's when ctx is done.
func (c *Client) Follow(ctx context.Context, batch string) iter.Seq2[*Stored, error] {
	return c.FollowAfter(ctx, batch, 0)
}

// FollowAfter is Follow for the revisions stored after stream sequence seq.
func (c *Client) FollowAfter(ctx context.Context, batch string, seq uint64) iter.Seq2[*Stored, error] {
	return c.read(ctx, batch, "*", seq, true)
}

// StoredAfter is FollowAfter that ends with the last revision stored so far.
func (c *Client) StoredAfter(ctx context.Context, batch string, seq uint64) iter.Seq2[*Stored, error] {
	return c.read(ctx, batch, "*", seq, false)
}

// Results returns the current result of each job in a batch that has one, in
// the order of their first revisions.
func (c *Client) Results(ctx context.Context, batch string) ([]*Stored, error) {
	var all []*Stored
	place := map[string]int{}
	for s, err := range c.read(ctx, batch, "*", 0, false) {
		if err != nil {
			return nil, err
		}
		if i, ok := place[s.ID]; ok {
			all[i] = s
		} else {
			place[s.ID], all = len(all), append(all, s)
		}
	}
	return all, nil
}

// Await returns a job's current result, waiting for the first if need be.
func (c *Client) Await(ctx context.Context, batch, id string) (*Result, error) {
	return c.await(ctx, batch, id, false)
}

// AwaitFinal is Await for a result that is not provisional.
func (c *Client) AwaitFinal(ctx context.Context, batch, id string) (*Result, error) {
	return c.await(ctx, batch, id, true)
}

func (c *Client) await(ctx context.Context, batch, id string, final bool) (*Result, error) {
	s, err := c.Lookup(ctx, batch, id)
	if err != nil {
		return nil, err
	}
	var after uint64
	if s != nil {
		if !final || !s.Provisional {
			return &s.Result, nil
		}
		after = s.Seq
	}
	for s, err = range c.read(ctx, batch, id, after, true) {
		if err == nil && (!final || !s.Provisional) {
			return &s.Result, nil
		}
	}
	return nil, err
}

// read yields the results after a sequence; unless live, only those stored so far.
func (c *Client) read(ctx context.Context, batch, id string, after uint64, live bool) iter.Seq2[*Stored, error] {
	return func(yield func(*Stored, error) bool) {
		if !ValidID(batch) {
			yield(nil, fmt.Errorf("%q is not a batch name", batch))
			return
		}
		if err := c.consume(ctx, ResultSubject(batch, id), after, live, yield); err != nil {
			yield(nil, err)
		}
	}
}

func (c *Client) consume(ctx context.Context, filter string, after uint64, live bool, yield func(*Stored, error) bool) error {
	stream, err := c.stream(ctx, ResultStream)
	if err != nil {
		return err
	}
	consumer, err := stream.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{
		FilterSubjects: []string{filter}, DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: after + 1,
		InactiveThreshold: 30 * time.Second,
	})
	if err != nil {
		return err
	}
	defer func() {
		// A stream takes 1,000 consumers, so a busy server must not wait for them to expire.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		if info := consumer.CachedInfo(); info != nil {
			_ = stream.DeleteConsumer(ctx, info.Name) // it expires anyway
		}
	}()
	if !live && consumer.CachedInfo().NumPending == 0 {
		return nil
	}
	// Short heartbeats, since their absence is how a restarted server is noticed.
	msgs, err := consumer.Messages(jetstream.PullMaxBytes(16<<20), jetstream.PullExpiry(5*time.Second), jetstream.PullHeartbeat(time.Second))
	if err != nil {
		return err
	}
	defer msgs.Stop()
	defer context.AfterFunc(ctx, msgs.Stop)()
	for {
		msg, err := msgs.Next()
		if ctx.Err() != nil {
			return context.Cause(ctx)
		} else if err != nil {
			return err
		}
		meta, err := msg.Metadata()
		if err != nil {
			return err
		}
		if !yield(decodeStored(msg.Subject(), msg.Data(), msg.Headers(), meta.Sequence.Stream), nil) || !live && meta.NumPending == 0 {
			return nil
		}
	}
}
