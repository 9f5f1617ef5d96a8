package web

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/bytedance/sonic"

	"example.com/reqfuse/internal/pool"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/leader"
	"example.com/reqfuse/pkg/sleep"
)

const (
	maxWait      = 5 * time.Minute
	firstPause   = 5 * time.Millisecond
	longestPause = 200 * time.Millisecond
)

// Timing places a result in time, on the NATS server's clock.
type Timing struct {
	// Queued is when the job joined its queue; absent for an ask.
	Queued time.Time `json:"queued,omitzero"`
	// Stored is when its current result was stored.
	Stored time.Time `json:"stored"`
}

// lookUp finds the result that a request names. With ?wait= it waits for the first.
func (s *Server) lookUp(w http.ResponseWriter, r *http.Request) (*jobs.Stored, error) {
	batch, id := r.PathValue("batch"), r.PathValue("id")
	if !jobs.ValidID(batch) || !jobs.ValidID(id) {
		return nil, failf(http.StatusBadRequest, "a batch and an id are each 1 to 128 letters, digits, _ or -")
	}
	wait, err := time.ParseDuration(cmp.Or(r.URL.Query().Get("wait"), "0s"))
	if err != nil || wait < 0 || wait > maxWait {
		return nil, failf(http.StatusBadRequest, "wait must be a duration such as 30s, at most 5m")
	}
	allow(w, wait)
	ctx, cancel := context.WithTimeout(r.Context(), wait+serverTime)
	defer cancel()
	// Look-ups share round trips, whereas each follower would take one of the stream's 1,000 consumers.
	for end, pause := time.Now().Add(wait), firstPause; ; pause = min(2*pause, longestPause) {
		if stored, err := s.Client.Lookup(ctx, batch, id); stored != nil || err != nil {
			return stored, err
		}
		if !time.Now().Before(end) {
			return nil, failf(http.StatusNotFound, "job %s of batch %s has no result: it is still queued, was never submitted, or has expired", id, batch)
		}
		if !sleep.For(ctx, min(pause, time.Until(end))) {
			return nil, context.Cause(ctx)
		}
	}
}

func (s *Server) result(w http.ResponseWriter, r *http.Request) error {
	stored, err := s.lookUp(w, r)
	if err != nil {
		return err
	}
	// Not the stored bytes, which a stray publisher may have written. This encoder leaves meta as it is.
	body, err := sonic.Marshal(&stored.Result)
	if err == nil {
		sendJSON(w, http.StatusOK, body)
	}
	return err
}

func (s *Server) timing(w http.ResponseWriter, r *http.Request) error {
	stored, err := s.lookUp(w, r)
	if err != nil {
		return err
	}
	msg, err := leader.Next(r.Context(), s.Client.JetStream().Conn(), jobs.ResultStream, jobs.ResultSubject(stored.Batch, stored.ID), stored.Seq)
	if msg == nil {
		return cmp.Or(err, failf(http.StatusNotFound, "the result has just expired"))
	}
	return send(w, http.StatusOK, Timing{pool.QueuedAt(stored.Source), msg.Time})
}
