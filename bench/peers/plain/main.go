// Command plain is a JetStream worker as the NATS documentation would have it:
// consume, call, publish the result and wait for the server, then acknowledge.
package main

import (
	"context"
	"encoding/json"
	"log"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/bench/peers/call"
	"example.com/reqfuse/pkg/jobs"
)

func main() { call.Main(run) }

func run(ctx context.Context, url string, model *call.Client, concurrency int) error {
	nc, err := nats.Connect(url)
	if err != nil {
		return err
	}
	defer nc.Close()
	js, err := jetstream.New(nc)
	if err != nil {
		return err
	}
	consumer, err := provision(ctx, js)
	if err != nil {
		return err
	}
	slots := make(chan struct{}, concurrency)
	consuming, err := consumer.Consume(func(msg jetstream.Msg) {
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			// A lost verdict only brings the job again.
			if err := work(js, model, msg.Data()); err != nil {
				_ = msg.NakWithDelay(time.Second)
			} else {
				_ = msg.Ack()
			}
		}()
	}, jetstream.PullMaxMessages(max(concurrency, jetstream.DefaultMaxMessages)))
	if err != nil {
		return err
	}
	log.Print(call.Ready)
	<-ctx.Done()
	consuming.Stop()
	return nil
}

// provision uses reqfuse's names, so that one client loads and counts for both.
func provision(ctx context.Context, js jetstream.JetStream) (jetstream.Consumer, error) {
	for _, stream := range []jetstream.StreamConfig{
		{Name: jobs.JobStream, Subjects: []string{jobs.JobPrefix + jobs.Default}, Retention: jetstream.WorkQueuePolicy},
		{Name: jobs.ResultStream, Subjects: []string{jobs.ResultPrefix + ">"}, AllowDirect: true},
	} {
		if _, err := js.CreateOrUpdateStream(ctx, stream); err != nil {
			return nil, err
		}
	}
	return js.CreateOrUpdateConsumer(ctx, jobs.JobStream, jetstream.ConsumerConfig{
		Durable: jobs.Default, AckPolicy: jetstream.AckExplicitPolicy, MaxAckPending: -1,
	})
}

func work(js jetstream.JetStream, model *call.Client, data []byte) error {
	ctx := context.Background()
	var job call.Job
	if err := json.Unmarshal(data, &job); err != nil {
		return err
	}
	result, err := model.Analyse(ctx, job)
	if err != nil {
		return err
	}
	body, err := json.Marshal(result)
	if err != nil {
		return err
	}
	_, err = js.Publish(ctx, jobs.ResultSubject(job.Batch, job.ID), body)
	return err
}
