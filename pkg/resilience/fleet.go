package resilience

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/pkg/leader"
)

// The KV buckets. The key in each is a model's alias.
const (
	// BreakerBucket holds each model's Status.
	BreakerBucket = "reqfuse_breakers"
	// LedgerBucket holds what each model has used of its Limits.
	LedgerBucket = "reqfuse_limits"
)

const gossipPrefix = "reqfuse.fleet.gossip."

// ErrStale means that a value changed between Load and Swap.
var ErrStale = errors.New("the value has changed")

// Fleet is what the guards of one model share.
type Fleet interface {
	// Load returns the latest value of a key, never an old one. A missing key has no value.
	Load(ctx context.Context, bucket, key string) (value []byte, revision uint64, err error)
	// Swap writes a key if it is still at revision, or returns ErrStale.
	Swap(ctx context.Context, bucket, key string, value []byte, revision uint64) error
	// Tell sends msg to the listeners on a model, at most once.
	Tell(model string, msg []byte)
	// Listen calls hear with each message about a model, one at a time.
	Listen(model string, hear func(msg []byte)) (stop func(), err error)
}

// NATS is the Fleet of workers on one JetStream server or cluster.
type NATS struct{ JS jetstream.JetStream }

// Load implements Fleet.
func (n NATS) Load(ctx context.Context, bucket, key string) ([]byte, uint64, error) {
	msg, err := leader.Last(ctx, n.JS.Conn(), "KV_"+bucket, "$KV."+bucket+"."+key)
	if msg == nil {
		return nil, 0, err
	}
	return msg.Data, msg.Sequence, nil
}

// Swap implements Fleet.
func (n NATS) Swap(ctx context.Context, bucket, key string, value []byte, revision uint64) error {
	const otherWriteInFlight = 10164 // a replicated stream's answer to a race
	_, err := n.JS.Publish(ctx, "$KV."+bucket+"."+key, value, jetstream.WithExpectLastSequencePerSubject(revision))
	if api, ok := errors.AsType[*jetstream.APIError](err); ok &&
		(api.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence || api.ErrorCode == otherWriteInFlight) {
		return ErrStale
	}
	return err
}

// Tell implements Fleet.
func (n NATS) Tell(model string, msg []byte) {
	// Old news misleads, so nothing is buffered for a reconnect.
	if nc := n.JS.Conn(); nc.IsConnected() {
		_ = nc.Publish(gossipPrefix+model, msg)
	}
}

// Listen implements Fleet.
func (n NATS) Listen(model string, hear func([]byte)) (func(), error) {
	sub, err := n.JS.Conn().Subscribe(gossipPrefix+model, func(msg *nats.Msg) { hear(msg.Data) })
	return func() { _ = sub.Unsubscribe() }, err
}
