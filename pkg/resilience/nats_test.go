package resilience

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

func natsFleet(t *testing.T) NATS {
	t.Helper()
	broker, err := server.NewServer(&server.Options{DontListen: true, JetStream: true, StoreDir: t.TempDir(), NoSigs: true})
	if err != nil {
		t.Fatal(err)
	}
	broker.Start()
	t.Cleanup(broker.WaitForShutdown)
	t.Cleanup(broker.Shutdown)
	if !broker.ReadyForConnections(time.Minute) {
		t.Fatal("the server did not start")
	}
	nc, err := nats.Connect("", nats.InProcessServer(broker))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(nc.Close)
	js, err := jetstream.New(nc)
	if err == nil {
		_, err = js.CreateKeyValue(t.Context(), jetstream.KeyValueConfig{Bucket: BreakerBucket})
	}
	if err != nil {
		t.Fatal(err)
	}
	return NATS{JS: js}
}

func TestNATSRefusesAStaleSwap(t *testing.T) {
	fleet := natsFleet(t)
	for _, next := range []string{"first", "second"} {
		_, revision, err := fleet.Load(t.Context(), BreakerBucket, "m")
		if err = errors.Join(err, fleet.Swap(t.Context(), BreakerBucket, "m", []byte(next), revision)); err != nil {
			t.Fatal(err)
		}
		if err := fleet.Swap(t.Context(), BreakerBucket, "m", []byte("late"), revision); !errors.Is(err, ErrStale) {
			t.Errorf("a stale swap: %v", err)
		}
		if value, _, err := fleet.Load(t.Context(), BreakerBucket, "m"); string(value) != next {
			t.Errorf("loaded %q, %v; want %q", value, err, next)
		}
	}
}

func TestFailuresAddUpOverNATS(t *testing.T) {
	fleet, model := natsFleet(t), Model{Alias: "m", Policy: DefaultPolicy()}
	model.Policy.Retry.Max, model.Policy.Breaker.Open, model.Policy.Breaker.MaxOpen = 0, time.Hour, time.Hour
	guards, opened := make([]*Guard, model.Policy.Breaker.Failures), make(chan Cause, model.Policy.Breaker.Failures)
	for i := range guards {
		var err error
		guards[i], err = Start(t.Context(), fleet, model, Hooks{Changed: func(_, to Status) {
			if to.State == Open {
				opened <- to.Reason
			}
		}})
		if err != nil {
			t.Fatal(err)
		}
		defer guards[i].Stop()
	}
	for _, g := range guards {
		Do(t.Context(), g, Call[int]{Run: func(context.Context) (int, Tokens, error) { return 0, Tokens{}, errors.New("reset") }})
	}
	for range guards {
		select {
		case cause := <-opened:
			if cause != CauseFailures {
				t.Errorf("opened for %s", cause)
			}
		case <-time.After(time.Minute):
			t.Fatal("a guard never saw the breaker open")
		}
	}
}
