// Package leader reads a JetStream stream at its leader. The client library
// prefers direct gets, which any replica may answer with an old value; a
// decision to pay for a call or to move a breaker cannot rest on one.
package leader

import (
	"context"
	"encoding/json"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const timeout = 2 * time.Second

// Last returns the last message on subject, or nil if there is none.
func Last(ctx context.Context, nc *nats.Conn, stream, subject string) (*jetstream.RawStreamMsg, error) {
	return get(ctx, nc, stream, query{Last: subject})
}

// Next returns the first message that filter matches from sequence seq on, or nil if there is none.
func Next(ctx context.Context, nc *nats.Conn, stream, filter string, seq uint64) (*jetstream.RawStreamMsg, error) {
	return get(ctx, nc, stream, query{Next: filter, Seq: seq})
}

type query struct {
	Last string `json:"last_by_subj,omitempty"`
	Next string `json:"next_by_subj,omitempty"`
	Seq  uint64 `json:"seq,omitempty"`
}

func get(ctx context.Context, nc *nats.Conn, stream string, q query) (*jetstream.RawStreamMsg, error) {
	request, err := json.Marshal(q)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	reply, err := nc.RequestWithContext(ctx, jetstream.DefaultAPIPrefix+"STREAM.MSG.GET."+stream, request)
	if err != nil {
		return nil, err
	}
	var got struct {
		Error   *jetstream.APIError
		Message struct {
			Subject    string
			Seq        uint64
			Time       time.Time
			Hdrs, Data []byte
		}
	}
	switch err := json.Unmarshal(reply.Data, &got); {
	case err != nil:
		return nil, err
	case got.Error != nil && got.Error.ErrorCode == jetstream.JSErrCodeMessageNotFound:
		return nil, nil
	case got.Error != nil:
		return nil, got.Error
	}
	msg := &jetstream.RawStreamMsg{Subject: got.Message.Subject, Sequence: got.Message.Seq, Time: got.Message.Time, Data: got.Message.Data}
	if len(got.Message.Hdrs) > 0 {
		msg.Header, err = nats.DecodeHeadersMsg(got.Message.Hdrs)
	}
	return msg, err
}
