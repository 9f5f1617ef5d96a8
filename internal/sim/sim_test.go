package sim

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	chat     = `{"model":"m","max_completion_tokens":7,"messages":[{"role":"system","content":"s"},{"role":"user","content":"an outline\n"}]}`
	messages = `{"model":"m","max_tokens":7,"system":"add an outline","messages":[{"role":"user","content":"an outline\n"}]}`
)

func start(t *testing.T) *Server {
	s, err := Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// post returns status 0 if there was no reply.
func post(s *Server, path, body string) (status int, header http.Header, text string) {
	resp, err := http.Post(s.URL()+path, "application/json", strings.NewReader(body))
	if err != nil {
		return 0, nil, err.Error()
	}
	defer resp.Body.Close()
	data, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, resp.Header, string(data)
}

func TestAnswersAndRecordsBothFormats(t *testing.T) {
	s := start(t)
	s.Record()
	for i, c := range []struct {
		path, body, usage string
		outline           bool
	}{{"/chat/completions", chat, `"prompt_tokens":120`, false}, {"/messages", messages, `"input_tokens":120`, true}} {
		_, _, text := post(s, c.path, c.body)
		if !json.Valid([]byte(text)) || !strings.Contains(text, c.usage) || strings.Contains(text, "outline") != c.outline {
			t.Errorf("%s: %s", c.path, text)
		}
		if got := s.Calls()[i]; got.Seq != i+1 || got.Model != "m" || got.User != "an outline\n" || got.MaxTokens != 7 || got.Body != c.body {
			t.Errorf("%s: recorded %+v", c.path, got)
		}
	}
}

func TestScriptedReplies(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		script                  Script
		path, body, wait, holds string
		status                  int
	}{
		{Down(), "/messages", messages, "", "Service Unavailable", 503},
		{Throttled(0), "/messages", messages, "", "Too Many", 429},
		{Throttled(1500 * time.Millisecond), "/messages", messages, "1.5", "Too Many", 429},
		{Always(Reply{Status: 402, Body: "pay"}), "/messages", messages, "", "pay", 402},
		{Always(Reply{Text: "hi", Usage: Usage{1, 2}}), "/messages", messages, "", `"hi"}],"stop_reason":"end_turn","usage":{"input_tokens":1,`, 200},
		{Healthy(0), "/other", chat, "", "not found", 404},
		{Healthy(0), "/messages", "{}", "", "user message", 400},
	} {
		s.Set(c.script)
		if status, header, text := post(s, c.path, c.body); status != c.status || header.Get("Retry-After") != c.wait || !strings.Contains(text, c.holds) {
			t.Errorf("want %d %q: got %d %v %s", c.status, c.holds, status, header, text)
		}
	}
}

func TestWaitAndClose(t *testing.T) {
	s := start(t)
	s.Set(Healthy(time.Hour))
	statuses := make(chan int)
	for range 3 {
		go func() {
			status, _, _ := post(s, "/messages", messages)
			statuses <- status
		}()
	}
	if err := s.Wait(t.Context(), func(n Stats) bool { return n.InFlight == 3 }); err != nil {
		t.Fatal(err)
	}
	s.Close()
	if sum := <-statuses + <-statuses + <-statuses; sum != 0 || s.Stats() != (Stats{Calls: 3, Peak: 3}) {
		t.Errorf("statuses add up to %d; %+v", sum, s.Stats())
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := s.Wait(ctx, func(Stats) bool { return false }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSlotsQueueAndCapacityRefuses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slots, capacity := Slots(2, time.Second), Capacity(2, time.Second)
		for range 2 {
			for i := range 5 {
				if got, want := slots(Call{}).Delay, time.Duration(i/2+1)*time.Second; got != want {
					t.Errorf("call %d takes %v, want %v", i, got, want)
				}
				if got := capacity(Call{}); (got.Status == http.StatusTooManyRequests) != (i >= 2) {
					t.Errorf("call %d: %+v", i, got)
				}
			}
			time.Sleep(3 * time.Second)
		}
	})
}
