// Package sim is a simulated model provider on loopback. It speaks the OpenAI
// chat and Anthropic Messages formats, and a script decides how each call goes.
package sim

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

// Stats are a server's counters.
type Stats struct {
	Calls    int // arrived so far
	InFlight int // arrived, and neither answered nor abandoned
	Peak     int // the highest InFlight
}

// Server is a running simulated provider. Its methods are safe for concurrent use.
type Server struct {
	url     string
	http    *http.Server
	running sync.WaitGroup // the accept loop and every connection

	mu        sync.Mutex
	script    Script
	stats     Stats
	recording bool
	record    []Call
	changed   chan struct{} // nil unless someone waits; closed when stats change
}

// Start listens on a free loopback port and answers every call at once until
// Set gives it another script.
func Start() (*Server, error) {
	ln, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the simulated provider: %w", err)
	}
	s := &Server{url: "http://" + ln.Addr().String() + "/v1", script: Healthy(0)}
	s.http = &http.Server{Handler: http.HandlerFunc(s.serve), ConnState: s.track}
	s.running.Go(func() { _ = s.http.Serve(ln) }) // ends with ErrServerClosed
	return s, nil
}

func (s *Server) track(_ net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		s.running.Add(1)
	case http.StateClosed, http.StateHijacked:
		s.running.Done()
	}
}

// URL is the base URL for a model's config, in either format.
func (s *Server) URL() string { return s.url }

// Close drops every connection and waits for the calls in flight to end. It may be repeated.
func (s *Server) Close() {
	_ = s.http.Close() // only the listener can fail to close, and it is not used again
	s.running.Wait()
}

// Set swaps the script. Calls in flight keep the reply that they were given.
func (s *Server) Set(script Script) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = script
}

// Stats returns the counters.
func (s *Server) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stats
}

// Record keeps every call from now on for Calls. It is off at first, so that a
// benchmark's memory stays flat.
func (s *Server) Record() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.recording = true
}

// Calls returns the calls since Record, in order of arrival.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.record)
}

// Wait blocks until done holds or ctx ends. It looks again whenever a call
// arrives or ends, but may miss a state that passes quickly. done may use the
// server's methods.
func (s *Server) Wait(ctx context.Context, done func(Stats) bool) error {
	for {
		s.mu.Lock()
		if s.changed == nil {
			s.changed = make(chan struct{})
		}
		stats, changed := s.stats, s.changed
		s.mu.Unlock()
		if done(stats) {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return fmt.Errorf("simulated provider at %+v: %w", stats, ctx.Err())
		}
	}
}

// arrive counts and stamps a call, and returns the script that is to answer it.
func (s *Server) arrive(call *Call) Script {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stats.Calls++
	s.stats.InFlight++
	s.stats.Peak = max(s.stats.Peak, s.stats.InFlight)
	call.Seq, call.InFlight, call.Time = s.stats.Calls, s.stats.InFlight, time.Now()
	if s.recording {
		s.record = append(s.record, *call)
	}
	s.notify()
	return s.script
}

func (s *Server) leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stats.InFlight--
	s.notify()
}

// notify needs mu.
func (s *Server) notify() {
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}
