package sim

import (
	"bytes"
	"cmp"
	"context"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"example.com/reqfuse/pkg/sleep"
)

const dripEvery = 20 * time.Millisecond

var jsonType = []string{"application/json"}

// serve answers one request. Errors from writing are dropped throughout: they
// only mean that the caller hung up.
func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	path := r.URL.Path
	if !strings.HasSuffix(path, "/chat/completions") && !strings.HasSuffix(path, "/messages") {
		http.NotFound(w, r)
		return
	}
	call, err := readCall(w, r)
	if err != nil {
		http.Error(w, "not a chat request with a user message", http.StatusBadRequest)
		return
	}
	script := s.arrive(&call)
	defer s.leave()
	reply := script(call)
	if reply.Wait != nil {
		select {
		case <-reply.Wait:
		case <-r.Context().Done():
			return
		}
	}
	if !sleep.For(r.Context(), reply.Delay) {
		return
	}
	w.Header()["Content-Type"] = jsonType
	for name, values := range reply.Header {
		w.Header()[http.CanonicalHeaderKey(name)] = values
	}
	if reply.Fault != "" {
		misbehave(r.Context(), w, call, reply)
		return
	}
	answer(w, call, reply)
}

func answer(w http.ResponseWriter, call Call, reply Reply) {
	reply.Status = cmp.Or(reply.Status, http.StatusOK)
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	buf.Reset()
	w.WriteHeader(reply.Status)
	_, _ = w.Write(appendBody(buf.AvailableBuffer(), call, reply))
}

func misbehave(ctx context.Context, w http.ResponseWriter, call Call, reply Reply) {
	control := http.NewResponseController(w)
	switch reply.Fault {
	case Silence:
		<-ctx.Done()
	case Drip:
		for ok := true; ok; ok = sleep.For(ctx, dripEvery) {
			_, _ = w.Write([]byte("\n"))
			_ = control.Flush()
		}
	case Endless:
		chunk := bytes.Repeat([]byte("and so on "), 3200)
		for _, err := w.Write([]byte(`{"id":"`)); err == nil; {
			_, err = w.Write(chunk)
		}
	case Cut:
		// net/http closes the connection after a body shorter than its declared length.
		body := appendBody(nil, call, Reply{Status: http.StatusOK})
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = w.Write(body[:len(body)/2])
	case Reset:
		if conn, _, err := control.Hijack(); err == nil {
			_ = conn.(*net.TCPConn).SetLinger(0)
			_ = conn.Close()
		}
	case Prose:
		answer(w, call, Reply{Text: "Happy to help! This looks like a sensible requirement.", Usage: reply.Usage})
	case EmptyObject:
		answer(w, call, Reply{Text: "{}", Usage: reply.Usage})
	default:
		http.Error(w, "unknown fault "+string(reply.Fault), http.StatusNotImplemented)
	}
}
