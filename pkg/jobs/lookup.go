package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"example.com/reqfuse/pkg/leader"
)

// lookupBatch is the most subjects in one direct get. The server allows 1,024.
const lookupBatch = 256

// lookedUp is the answer to one direct get.
type lookedUp struct {
	found map[string]*Stored
	err   error
}

// Lookup returns the current result of a job, or nil if it has none. It is
// never stale. Concurrent calls share round trips.
func (c *Client) Lookup(ctx context.Context, batch, id string) (*Stored, error) {
	if !ValidID(batch) || !ValidID(id) {
		return nil, fmt.Errorf("%q and %q are not a batch and an id", batch, id)
	}
	subject := ResultSubject(batch, id)
	if !c.direct.Load() {
		return c.fromLeader(ctx, subject)
	}
	l, _, err := c.lookups.do(ctx, subject)
	if err != nil {
		return nil, err
	}
	if s := l.found[subject]; s != nil {
		return new(*s), l.err // a copy, since another caller may have asked for the same job
	}
	return nil, l.err
}

// LookupAll is Lookup for many ids of one batch, in their order.
func (c *Client) LookupAll(ctx context.Context, batch string, ids []string) ([]*Stored, error) {
	if _, err := c.ResultInfo(ctx); err != nil {
		return nil, err
	}
	found := make([]*Stored, len(ids))
	group, ctx := errgroup.WithContext(ctx)
	readers := min(len(ids), 2*lookupBatch)
	for first := range readers {
		group.Go(func() (err error) {
			for i := first; i < len(ids) && err == nil; i += readers {
				found[i], err = c.Lookup(ctx, batch, ids[i])
			}
			return err
		})
	}
	return found, group.Wait()
}

// ResultInfo describes the result stream. It also teaches the client whether
// reads and writes may be grouped: a batched read goes to any replica, so it
// is exact only when there is one.
func (c *Client) ResultInfo(ctx context.Context) (*jetstream.StreamInfo, error) {
	stream, err := c.stream(ctx, ResultStream)
	if err != nil {
		return nil, err
	}
	info := stream.CachedInfo()
	c.direct.Store(info.Config.AllowDirect && info.Config.Replicas <= 1)
	c.grouped.Store(c.synced.Load() && commits(&info.Config))
	return info, nil
}

func (c *Client) fromLeader(ctx context.Context, subject string) (*Stored, error) {
	msg, err := leader.Last(ctx, c.nc, ResultStream, subject)
	if msg == nil {
		return nil, err
	}
	return decodeStored(subject, msg.Data, msg.Header, msg.Sequence), err
}

func (c *Client) directGet(subjects []string) (map[string]*Stored, error) {
	request, err := wire.Marshal(struct {
		Subjects []string `json:"multi_last"`
		MaxBytes int      `json:"max_bytes"`
	}{subjects, 8 << 20})
	if err != nil {
		return nil, err
	}
	// Each subject yields one message at most, and a status ends the answer.
	inbox := make(chan *nats.Msg, len(subjects)+1)
	sub, err := c.nc.ChanSubscribe(c.nc.NewInbox(), inbox)
	if err != nil {
		return nil, err
	}
	defer sub.Unsubscribe() //nolint:errcheck // fails only on a closed connection
	if err := c.nc.PublishRequest(jetstream.DefaultAPIPrefix+"DIRECT.GET."+ResultStream, sub.Subject, request); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	found := map[string]*Stored{}
	for {
		select {
		case <-ctx.Done():
			return nil, nats.ErrTimeout
		case msg := <-inbox:
			subject := msg.Header.Get(jetstream.SubjectHeader)
			if !strings.HasPrefix(subject, ResultPrefix) {
				return found, c.endOfGet(msg.Header, subjects, found)
			}
			seq, _ := strconv.ParseUint(msg.Header.Get(jetstream.SequenceHeader), 10, 64)
			found[subject] = decodeStored(subject, msg.Data, msg.Header, seq)
		}
	}
}

// endOfGet reads the status that ends a direct get, and fetches what the
// server held back for size.
func (c *Client) endOfGet(status nats.Header, subjects []string, found map[string]*Stored) error {
	code, text := status.Get("Status"), status.Get("Description")
	switch {
	case code == "404" && text == "No Results", code == "204" && status.Get("Nats-Num-Pending") == "0":
		return nil
	case code == "204" && len(found) > 0:
		rest, err := c.directGet(slices.DeleteFunc(subjects, func(s string) bool { return found[s] != nil }))
		for subject, s := range rest {
			found[subject] = s
		}
		return err
	default:
		return errors.New("reading " + ResultStream + ": status " + code + " " + text)
	}
}
