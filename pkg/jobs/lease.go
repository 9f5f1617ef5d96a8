package jobs

import (
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// Message is a queued job as it was published.
type Message struct {
	Body   []byte
	Header nats.Header
	// Seq and Time are the message's place in its stream. Together they identify it for good.
	Seq  uint64
	Time time.Time
	// Deliveries counts this one too.
	Deliveries uint64
}

// Lease is a message that this process holds. Its Puller renews it until Ack
// or Nak, one of which must be called once.
type Lease struct {
	Message
	ack    string
	behind uint64 // messages waiting after this one
	puller *Puller
}

// newLease reads a delivery. It returns nil for a server's status message,
// which has no acknowledgement subject. The client library goes by the Status
// header instead, which a publisher can forge.
func newLease(msg *nats.Msg, p *Puller) *Lease {
	if !strings.HasPrefix(msg.Reply, "$JS.ACK.") {
		return nil
	}
	meta, err := msg.Metadata()
	if err != nil {
		return nil
	}
	return &Lease{
		Message: Message{Body: msg.Data, Header: msg.Header, Seq: meta.Sequence.Stream, Time: meta.Timestamp, Deliveries: meta.NumDelivered},
		ack:     msg.Reply, behind: meta.NumPending, puller: p,
	}
}

// Ack removes the message from its queue. If the acknowledgement is lost the
// message comes again, and finds its result stored.
func (l *Lease) Ack() error { return l.puller.release(l, nil) }

// Nak hands the message back, for any worker to take after delay.
func (l *Lease) Nak(delay time.Duration) error {
	if delay == 0 {
		return l.puller.release(l, []byte("-NAK"))
	}
	return l.puller.release(l, []byte(`-NAK {"delay":`+strconv.FormatInt(int64(delay), 10)+`}`))
}
