package resilience_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"example.com/reqfuse/pkg/resilience"
)

func ExampleDo() {
	ctx := context.Background()
	policy := resilience.DefaultPolicy()
	policy.Retry.Delay = time.Millisecond
	probe := func(context.Context) (resilience.Tokens, error) { return resilience.Tokens{}, nil }
	// Workers share a resilience.NATS; this fleet lives in memory.
	guard, err := resilience.Start(ctx, resilience.MemoryFleet(), resilience.Model{Alias: "default", Policy: policy, Probe: probe}, resilience.Hooks{})
	if err != nil {
		log.Fatal(err)
	}
	defer guard.Stop()

	replies := []error{
		&resilience.Failure{Class: resilience.Transient, Detail: "HTTP 503"},
		nil,
		&resilience.Failure{Class: resilience.Unavailable, Detail: "no credit"},
	}
	call := resilience.Call[string]{Run: func(context.Context) (answer string, _ resilience.Tokens, err error) {
		if err, replies = replies[0], replies[1:]; err == nil {
			answer = "hello"
		}
		return answer, resilience.Tokens{}, err
	}}
	for range 3 {
		answer, outcome := resilience.Do(ctx, guard, call)
		fmt.Printf("%q attempts=%d stop=%q breaker=%s\n", answer, outcome.Attempts, outcome.Stop, outcome.State)
	}
	// Output:
	// "hello" attempts=2 stop="" breaker=closed
	// "" attempts=1 stop="breaker_open" breaker=open
	// "" attempts=0 stop="breaker_open" breaker=open
}
