package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/bytedance/sonic"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nuid"

	"example.com/reqfuse/internal/pool"
	"example.com/reqfuse/pkg/jobs"
)

const (
	// serverTime bounds a request that only reads or writes on the NATS server.
	serverTime = 10 * time.Second
	// travelTime is allowed for an answer beyond its job's timeout.
	travelTime = 2 * time.Second
)

// Queued says where the result of a queued job will be.
type Queued struct {
	ID    string `json:"id"`
	Batch string `json:"batch"`
	// Result is the path that serves it.
	Result string `json:"result"`
}

func resultPath(batch, id string) string { return "/results/" + batch + "/" + id }

// modelOf is the alias that a request names.
func modelOf(r *http.Request) (string, error) {
	model := cmp.Or(r.URL.Query().Get("model"), jobs.Default)
	if !jobs.ValidAlias(model) {
		return "", fmt.Errorf("%w: %.80q is not an alias", jobs.ErrUnknownModel, model)
	}
	return model, nil
}

// message addresses a request's body, whatever its Content-Type: plain `curl -d` calls JSON a form.
func message(w http.ResponseWriter, r *http.Request, prefix string) (msg *nats.Msg, model string, err error) {
	if model, err = modelOf(r); err != nil {
		return nil, "", err
	}
	msg = nats.NewMsg(prefix + model)
	for _, name := range []string{"traceparent", "tracestate"} {
		if value := r.Header.Get(name); value != "" {
			msg.Header.Set(name, value)
		}
	}
	msg.Data, err = readBody(w, r, jobs.MaxJobBytes)
	return msg, model, err
}

// analyze answers with a result even when no worker could be asked.
func (s *Server) analyze(w http.ResponseWriter, r *http.Request) error {
	body, err := s.ask(w, r)
	var result jobs.Result
	if err == nil {
		err = sonic.Unmarshal(body, &result)
	}
	status := resultStatus(&result)
	if err != nil {
		status, result = statusOf(err), unanswered(err)
		if body, err = sonic.Marshal(result); err != nil {
			return err
		}
	}
	if result.RetryAfterS > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(result.RetryAfterS))
	}
	if result.Revision > 0 {
		w.Header().Set("Content-Location", resultPath(result.Batch, result.ID))
	}
	sendJSON(w, status, body)
	return nil
}

func resultStatus(r *jobs.Result) int {
	switch {
	case r.Status != jobs.StatusFailed:
		return http.StatusOK
	case r.RetryAfterS > 0:
		return http.StatusServiceUnavailable
	case r.Reason == jobs.ReasonBadJob:
		return http.StatusBadRequest
	case r.Reason == jobs.ReasonIDConflict:
		return http.StatusConflict
	default:
		return http.StatusUnprocessableEntity
	}
}

// unanswered is the result of an ask that reached no worker.
func unanswered(err error) jobs.Result {
	r := jobs.Result{Status: jobs.StatusFailed, Tier: jobs.TierNone, Reason: jobs.ReasonBadJob, Message: err.Error()}
	switch statusOf(err) {
	case http.StatusNotFound:
		r.Reason = jobs.ReasonUnknownModel
	case http.StatusServiceUnavailable:
		r.Reason, r.RetryAfterS = jobs.ReasonOverloaded, retryAfterS
		if errors.Is(err, context.DeadlineExceeded) {
			r.Reason = jobs.ReasonTimeout
		}
	}
	return r
}

// ask forwards the body untouched, so that the worker alone judges it.
func (s *Server) ask(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	msg, model, err := message(w, r, jobs.AskPrefix)
	if err != nil {
		return nil, err
	}
	timeout := jobs.DefaultTimeout
	if job, err := jobs.Decode(msg.Data, nil, s.ReplyPrefixes()); err == nil {
		timeout = job.AskTimeout()
	}
	allow(w, timeout)
	ctx, cancel := context.WithTimeout(r.Context(), timeout+travelTime)
	defer cancel()
	reply, err := s.request(ctx, msg)
	if errors.Is(err, nats.ErrNoResponders) {
		return nil, cmp.Or(s.Client.CheckModel(ctx, model), fmt.Errorf("no worker serves %s at the moment; try again later", model))
	} else if err != nil {
		return nil, fmt.Errorf("no worker answered: %w", err)
	}
	return reply.Data, nil
}

// request waits on the connection's own inbox, or, if the config forbids
// workers to reply there, on a subject that they keep for the purpose.
func (s *Server) request(ctx context.Context, msg *nats.Msg) (*nats.Msg, error) {
	nc := s.Client.JetStream().Conn()
	if !nc.IsConnected() {
		return nil, nats.ErrDisconnected
	}
	if jobs.CheckReply(nc.NewInbox(), s.ReplyPrefixes()) == nil {
		return nc.RequestMsgWithContext(ctx, msg)
	}
	msg.Reply = pool.FrontInbox + nuid.Next()
	sub, err := nc.SubscribeSync(msg.Reply)
	if err != nil {
		return nil, err
	}
	defer sub.Unsubscribe() //nolint:errcheck // fails only on a closed connection
	if err := nc.PublishMsg(msg); err != nil {
		return nil, err
	}
	return sub.NextMsgWithContext(ctx)
}

// queueJob checks the job first, since the caller is here to be told.
func (s *Server) queueJob(w http.ResponseWriter, r *http.Request) error {
	msg, model, err := message(w, r, jobs.JobPrefix)
	if err != nil {
		return err
	}
	job, err := jobs.Decode(msg.Data, nil, s.ReplyPrefixes())
	if err != nil {
		return failf(http.StatusBadRequest, "%s: %w", jobs.ReasonBadJob, err)
	}
	job.ID = cmp.Or(job.ID, nuid.Next())
	if msg.Data, err = sonic.Marshal(job); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(r.Context(), serverTime)
	defer cancel()
	if err := s.Client.Publish(ctx, msg); errors.Is(err, jetstream.ErrNoStreamResponse) {
		return cmp.Or(s.Client.CheckModel(ctx, model), err)
	} else if err != nil {
		return fmt.Errorf("queueing the job: %w", err)
	}
	queued := Queued{job.ID, job.Batch, resultPath(job.Batch, job.ID)}
	w.Header().Set("Location", queued.Result)
	return send(w, http.StatusAccepted, queued)
}
