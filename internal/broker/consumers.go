package broker

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/pkg/jobs"
)

// Queue is an alias's two consumers.
type Queue struct{ Jobs, Upgrades *jetstream.ConsumerInfo }

// EnsureQueue lets jobs be queued for an alias. steps names a pipeline's models.
func (b *Broker) EnsureQueue(ctx context.Context, alias string, steps []string, lease time.Duration) (q Queue, err error) {
	err = b.Persist(ctx, func(ctx context.Context) (err error) {
		if q.Jobs, err = b.ensureConsumer(ctx, jobs.JobStream, jobs.JobPrefix, alias, steps, lease); err != nil {
			return err
		}
		if q.Upgrades, err = b.ensureConsumer(ctx, jobs.UpgradeStream, jobs.UpgradePrefix, alias, steps, lease); err != nil {
			return err
		}
		return b.captureSubjects(ctx)
	})
	return q, err
}

func (b *Broker) ensureConsumer(ctx context.Context, stream, prefix, alias string, steps []string, lease time.Duration) (*jetstream.ConsumerInfo, error) {
	js := b.Client.JetStream()
	cfg := jetstream.ConsumerConfig{
		Durable: alias, FilterSubject: prefix + alias, AckPolicy: jetstream.AckExplicitPolicy,
		// Workers bound what is pending, and end poison jobs themselves: past
		// MaxDeliver the server would strand them unseen.
		MaxAckPending: -1, MaxDeliver: -1, MaxWaiting: 4096,
	}
	models := strings.Join(steps, ",")
	consumer, err := js.Consumer(ctx, stream, alias)
	if err == nil {
		if cfg = consumer.CachedInfo().Config; cfg.AckWait == lease && cfg.Metadata[jobs.StepsKey] == models {
			return consumer.CachedInfo(), nil
		}
	} else if !errors.Is(err, jetstream.ErrConsumerNotFound) {
		return nil, err
	}
	cfg.AckWait, cfg.Metadata = lease, map[string]string{jobs.StepsKey: models}
	if consumer, err = js.CreateOrUpdateConsumer(ctx, stream, cfg); err != nil {
		return nil, err
	}
	return consumer.CachedInfo(), nil
}

// captureSubjects makes the job stream take one subject for each of its
// consumers. It has no wildcard, so a job for a mistyped alias is refused
// instead of waiting for ever. A stream update has no compare-and-set, so every
// writer looks again after writing, and the last of them sees all consumers.
func (b *Broker) captureSubjects(ctx context.Context) error {
	js := b.Client.JetStream()
	for {
		stream, err := js.Stream(ctx, jobs.JobStream)
		if err != nil {
			return err
		}
		cfg := stream.CachedInfo().Config
		// A stream created with no subject takes its own name; an operator's may have a wildcard.
		subjects := slices.DeleteFunc(slices.Clone(cfg.Subjects), func(s string) bool {
			return s == jobs.JobStream || s == jobs.JobPrefix+"*" || s == jobs.JobPrefix+">"
		})
		names := stream.ConsumerNames(ctx)
		for name := range names.Name() {
			if !slices.Contains(subjects, jobs.JobPrefix+name) {
				subjects = append(subjects, jobs.JobPrefix+name)
			}
		}
		if names.Err() != nil || len(subjects) == 0 || slices.Equal(subjects, cfg.Subjects) {
			return names.Err()
		}
		cfg.Subjects = subjects
		if _, err := js.UpdateStream(ctx, cfg); err != nil {
			return err
		}
	}
}
