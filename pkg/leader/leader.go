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
	request, err := json.Marshal(map[string]string{"last_by_subj": subject})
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
			Seq        uint64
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
	msg := &jetstream.RawStreamMsg{Subject: subject, Sequence: got.Message.Seq, Data: got.Message.Data}
	if len(got.Message.Hdrs) > 0 {
		msg.Header, err = nats.DecodeHeadersMsg(got.Message.Hdrs)
	}
	return msg, err
}
