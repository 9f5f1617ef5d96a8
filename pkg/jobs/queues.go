package jobs

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// Queue is the state of one model's or pipeline's queue.
type Queue struct {
	// Model is the alias.
	Model string `json:"model"`
	// Waiting counts the jobs that no worker has taken.
	Waiting uint64 `json:"waiting"`
	// Held counts the jobs that workers have taken and not yet answered.
	Held int `json:"held"`
	// Upgrades counts the provisional answers that await their final revision.
	Upgrades uint64 `json:"upgrades"`
	// Paused is how much longer the queue stays paused at most; 0 if it runs.
	Paused time.Duration `json:"paused_ns,omitempty"`
	// Steps names the models that a pipeline calls; empty for a plain model.
	Steps []string `json:"steps,omitempty"`
}

// StepsKey is the consumer metadata that lists a pipeline's models, with commas between.
const StepsKey = "reqfuse.steps"

// StepsOf names the models of a pipeline's queue; nil for a plain model's.
func StepsOf(info *jetstream.ConsumerInfo) []string {
	if steps := info.Config.Metadata[StepsKey]; steps != "" {
		return strings.Split(steps, ",")
	}
	return nil
}

// Queues lists every queue, by alias.
func (c *Client) Queues(ctx context.Context) ([]Queue, error) {
	fresh, err := c.consumers(ctx, JobStream)
	if err != nil {
		return nil, err
	}
	upgrades, err := c.consumers(ctx, UpgradeStream)
	if err != nil {
		return nil, err
	}
	queues := make([]Queue, 0, len(fresh))
	for name, info := range fresh {
		q := Queue{Model: name, Waiting: info.NumPending, Held: info.NumAckPending, Steps: StepsOf(info)}
		if info.Paused {
			q.Paused = info.PauseRemaining
		}
		if up := upgrades[name]; up != nil {
			q.Upgrades = up.NumPending + uint64(up.NumAckPending)
		}
		queues = append(queues, q)
	}
	slices.SortFunc(queues, func(a, b Queue) int { return cmp.Compare(a.Model, b.Model) })
	return queues, nil
}

func (c *Client) consumers(ctx context.Context, name string) (map[string]*jetstream.ConsumerInfo, error) {
	stream, err := c.stream(ctx, name)
	if err != nil {
		return nil, err
	}
	all := map[string]*jetstream.ConsumerInfo{}
	list := stream.ListConsumers(ctx)
	for info := range list.Info() {
		all[info.Name] = info
	}
	return all, list.Err()
}

// CheckModel returns ErrUnknownModel, with the aliases that exist, unless
// jobs can be queued for model.
func (c *Client) CheckModel(ctx context.Context, model string) error {
	_, err := c.queueFor(ctx, model)
	return err
}

func (c *Client) queueFor(ctx context.Context, model string) (*jetstream.StreamConfig, error) {
	stream, err := c.stream(ctx, JobStream)
	if err != nil {
		return nil, err
	}
	model = cmp.Or(model, Default)
	queue := &stream.CachedInfo().Config
	if slices.Contains(queue.Subjects, JobPrefix+model) {
		return queue, nil
	}
	known := strings.ReplaceAll(strings.Join(queue.Subjects, ", "), JobPrefix, "")
	return nil, fmt.Errorf("%w: %q; the server has %s", ErrUnknownModel, model, known)
}
