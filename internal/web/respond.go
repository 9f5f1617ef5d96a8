package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"time"

	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// retryAfterS is the wait that a 503 suggests when nothing names a better one.
const retryAfterS = 1

// Problem is the body of every refusal that is not a job's result.
type Problem struct {
	// Error names the cause.
	Error string `json:"error"`
}

// statusError is a refusal that knows its HTTP status.
type statusError struct {
	error
	status int
}

func failf(status int, format string, args ...any) error {
	return statusError{fmt.Errorf(format, args...), status}
}

// statusOf takes any fault that is not the caller's to be a passing one of the NATS server.
func statusOf(err error) int {
	if p, ok := errors.AsType[statusError](err); ok {
		return p.status
	}
	if errors.Is(err, jobs.ErrUnknownModel) || errors.Is(err, resilience.ErrNoBreaker) || errors.Is(err, batch.ErrNotFound) {
		return http.StatusNotFound
	}
	return http.StatusServiceUnavailable
}

func (s *Server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	status := statusOf(err)
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", strconv.Itoa(retryAfterS))
	}
	s.Log.Debug().Str("route", r.Pattern).Int("status", status).Msg("request refused")
	_ = send(w, status, Problem{Error: err.Error()}) // a string always encodes
}

func send(w http.ResponseWriter, status int, value any) error {
	body, err := json.Marshal(value)
	if err == nil {
		sendJSON(w, status, body)
	}
	return err
}

// sendJSON ignores a failed write, which means that nobody is left to tell.
func sendJSON(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body)
	_, _ = io.WriteString(w, "\n")
}

// allow gives a request more time before its answer is due.
func allow(w http.ResponseWriter, d time.Duration) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(d + answerTime)) // fails only on a closed connection
}

func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	return body, bodyError(err)
}

// bodyError blames the caller for a body that could not be read.
func bodyError(err error) error {
	tooLarge, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil:
		return nil
	case isTooLarge:
		return failf(http.StatusRequestEntityTooLarge, "the body is larger than %d KiB", tooLarge.Limit>>10)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return failf(http.StatusRequestTimeout, "the body came too slowly")
	default:
		return failf(http.StatusBadRequest, "%v", err)
	}
}
