package metrics

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/pkg/jobs"
)

// Queue is a queue with the age of its backlog.
type Queue struct {
	jobs.Queue
	// AgeS is the seconds since the oldest unanswered job was queued; 0 if there is none.
	AgeS float64 `json:"age_s"`
}

// ReadQueues asks the server for every queue. It reads one job from each, however long they are.
func ReadQueues(ctx context.Context, client *jobs.Client) ([]Queue, error) {
	plain, err := client.Queues(ctx)
	if err != nil {
		return nil, err
	}
	stream, err := client.JetStream().Stream(ctx, jobs.JobStream)
	if err != nil {
		return nil, err
	}
	info := stream.CachedInfo()
	queues := make([]Queue, len(plain))
	for i, q := range plain {
		if queues[i].Queue = q; q.Waiting == 0 && q.Held == 0 {
			continue
		}
		// An answered job leaves the stream, so the first on a subject is the oldest unanswered.
		oldest, err := stream.GetMsg(ctx, max(1, info.State.FirstSeq), jetstream.WithGetMsgSubject(jobs.JobPrefix+q.Model))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		// Both times are the server's, so this machine's clock does not matter.
		queues[i].AgeS = max(0, info.TimeStamp.Sub(oldest.Time).Seconds())
	}
	return queues, nil
}
