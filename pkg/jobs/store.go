package jobs

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// requestTimeout bounds one exchange with the server.
const requestTimeout = 5 * time.Second

// originHeader is on every stored result: its Input and Source, with a space between.
const originHeader = "Reqfuse-Origin"

// Stored is a result with what the store knows of it.
type Stored struct {
	Result
	// Input fingerprints the job's text and model. It tells a repeat from a conflict.
	Input string
	// Source identifies the message that led to this revision. It tells a
	// redelivery, which must not run again, from a new request to redo.
	Source string
	// Seq is the place in the result stream.
	Seq uint64
	// Body is the result as stored. Replies send these same bytes.
	Body []byte
}

// Encode fills Body from the result.
func (s *Stored) Encode() (err error) {
	s.Body, err = wire.Marshal(&s.Result)
	return err
}

// decodeStored reads anything that is not a result as a bad_job, which the
// next valid job replaces. One stray message then blocks nothing.
func decodeStored(subject string, body []byte, header nats.Header, seq uint64) *Stored {
	s := &Stored{Seq: seq, Body: body}
	s.Input, s.Source, _ = strings.Cut(header.Get(originHeader), " ")
	if wire.Unmarshal(body, &s.Result) != nil || s.Status == "" {
		s.Result = Result{Status: StatusFailed, Tier: TierNone, Reason: ReasonBadJob, Message: "The stored message is not a result."}
		s.Batch, s.ID, _ = strings.Cut(strings.TrimPrefix(subject, ResultPrefix), ".")
	}
	return s
}

// Put stores s as the revision after the one at stream sequence after, which
// is 0 for the first. Of several writers that read the same revision, one wins
// and the others get ErrConflict. After any other error the write may or may
// not have happened; repeating it is safe.
func (c *Client) Put(ctx context.Context, s *Stored, after uint64) error {
	if err := s.Encode(); err != nil {
		return err
	}
	values := []string{s.Input + " " + s.Source, strconv.FormatUint(after, 10)}
	answer := c.writeResult(ctx, &nats.Msg{
		Subject: ResultSubject(s.Batch, s.ID),
		Header:  nats.Header{originHeader: values[:1], jetstream.ExpectedLastSubjSeqHeader: values[1:]},
		Data:    s.Body,
	})
	s.Seq = answer.seq
	return answer.err
}

// GroupResults has concurrent calls of Put share one sync, from the next
// ResultInfo on. It pays only on a server that syncs each write.
func (c *Client) GroupResults() { c.synced.Store(true) }

func (c *Client) writeResult(ctx context.Context, msg *nats.Msg) written {
	if !c.grouped.Load() {
		return c.publish(ctx, msg)
	}
	all, place, err := c.writes.do(ctx, msg)
	if err != nil {
		return written{err: err}
	}
	return all[place]
}

// Reply sends s to a subject that has passed CheckReply.
func (c *Client) Reply(subject string, s *Stored) error {
	return c.nc.PublishMsg(&nats.Msg{Subject: subject, Header: nats.Header{jetstream.MsgIDHeader: {s.MsgID()}}, Data: s.Body})
}
