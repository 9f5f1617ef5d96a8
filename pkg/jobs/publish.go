package jobs

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nuid"
)

// The reasons for a refused write that callers act on.
var (
	// ErrConflict means that another revision was stored first.
	ErrConflict = errors.New("another result was stored first")
	// ErrFull means that a stream is at its limit and refuses more.
	ErrFull = errors.New("the stream is full")
)

const (
	// A commit costs the server about as much as this many synced writes.
	commitFewest = 16
	// commitMost is the server's default limit for an atomic batch.
	commitMost = 1000
)

// written is a stream's answer to one message.
type written struct {
	seq uint64
	err error
}

// commits reports whether writes to a stream should be grouped. On a server
// that syncs each write, an atomic batch takes one sync for all its messages.
// A replicated stream groups its syncs by itself.
func commits(cfg *jetstream.StreamConfig) bool {
	return cfg.AllowAtomicPublish && cfg.Replicas <= 1
}

// Publish stores msg in the stream that takes its subject. A full one gives ErrFull.
func (c *Client) Publish(ctx context.Context, msg *nats.Msg) error {
	return c.publish(ctx, msg).err
}

func (c *Client) publish(ctx context.Context, msg *nats.Msg) written {
	ack, err := c.js.PublishMsgAsync(msg)
	if err != nil {
		return written{err: err}
	}
	return confirm(ctx, ack)
}

// publishEach writes every message on its own, and all at once.
func (c *Client) publishEach(ctx context.Context, msgs []*nats.Msg) []written {
	acks, all := make([]jetstream.PubAckFuture, len(msgs)), make([]written, len(msgs))
	for i, msg := range msgs {
		// A copy, since the library owns the reply subject of one that it has sent.
		acks[i], all[i].err = c.js.PublishMsgAsync(&nats.Msg{Subject: msg.Subject, Header: msg.Header, Data: msg.Data})
	}
	for i, ack := range acks {
		if all[i].err == nil {
			all[i] = confirm(ctx, ack)
		}
	}
	return all
}

// publishGroup has the effect of publishEach, for at most commitMost messages
// of a stream that commits. The server refuses a whole batch for one conflict,
// duplicate or message too many, so each is then sent for an answer of its own.
func (c *Client) publishGroup(ctx context.Context, msgs []*nats.Msg) []written {
	if len(msgs) < commitFewest {
		return c.publishEach(ctx, msgs)
	}
	last := c.commit(ctx, msgs)
	if last.err != nil && !errors.Is(last.err, jetstream.ErrAsyncPublishTimeout) && ctx.Err() == nil {
		return c.publishEach(ctx, msgs)
	}
	all := slices.Repeat([]written{last}, len(msgs))
	for i := 0; i < len(all) && last.err == nil; i++ {
		all[i].seq -= uint64(len(all) - 1 - i)
	}
	return all
}

// commit stores all of msgs, in a row, or none. It returns the last one's answer.
func (c *Client) commit(ctx context.Context, msgs []*nats.Msg) written {
	part := &nats.Msg{Header: nats.Header{}}
	id := []string{nuid.Next()}
	for i, msg := range msgs {
		part.Subject, part.Data = msg.Subject, msg.Data
		clear(part.Header)
		maps.Copy(part.Header, msg.Header)
		part.Header["Nats-Batch-Id"], part.Header["Nats-Batch-Sequence"] = id, []string{strconv.Itoa(i + 1)}
		if i == len(msgs)-1 {
			break
		}
		if err := c.nc.PublishMsg(part); err != nil {
			return written{err: err}
		}
	}
	part.Header.Set("Nats-Batch-Commit", "1")
	return c.publish(ctx, part)
}

// confirm waits for a stream's answer to a publish.
func confirm(ctx context.Context, ack jetstream.PubAckFuture) written {
	select {
	case ok := <-ack.Ok():
		return written{seq: ok.Sequence}
	case err := <-ack.Err():
		return written{err: refusal(err)}
	case <-ctx.Done():
		return written{err: context.Cause(ctx)}
	}
}

// refusal maps the server's codes to this package's errors.
func refusal(err error) error {
	const accountFull, serverFull, storeFailed = 10002, 10023, 10077
	api, ok := errors.AsType[*jetstream.APIError](err)
	if !ok {
		return err
	}
	switch api.ErrorCode {
	case jetstream.JSErrCodeStreamWrongLastSequence:
		return ErrConflict
	case accountFull, serverFull, storeFailed:
		return fmt.Errorf("%w: %s", ErrFull, api.Description)
	default:
		return err
	}
}
