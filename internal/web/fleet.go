package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"example.com/reqfuse/internal/fleet"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// Order is an operator's hand on a breaker.
type Order struct {
	// State is open or closed to hold the breaker there, or auto to release it.
	State string `json:"state"`
}

var orders = []resilience.State{resilience.Open, resilience.Closed, resilience.Auto}

// view makes one survey for all the pages that ask at the same time.
func (s *Server) view(w http.ResponseWriter, _ *http.Request) error {
	view, err, _ := s.views.Do("", func() (any, error) {
		ctx, cancel := context.WithTimeout(s.life, serverTime)
		defer cancel()
		return s.Fleet.View(ctx)
	})
	if err != nil {
		return err
	}
	return send(w, http.StatusOK, view)
}

func (s *Server) breakers(w http.ResponseWriter, r *http.Request) error {
	breakers, err := fleet.Breakers(r.Context(), s.Client)
	if err != nil {
		return err
	}
	return send(w, http.StatusOK, breakers)
}

func breakerOf(r *http.Request) (string, error) {
	model := r.PathValue("model")
	if !jobs.ValidAlias(model) {
		return "", fmt.Errorf("%w: %.80q is not an alias", resilience.ErrNoBreaker, model)
	}
	return model, nil
}

func (s *Server) breaker(w http.ResponseWriter, r *http.Request) error {
	model, err := breakerOf(r)
	if err != nil {
		return err
	}
	status, err := resilience.ReadStatus(r.Context(), resilience.NATS{JS: s.Client.JetStream()}, model)
	if err != nil {
		return err
	}
	return send(w, http.StatusOK, fleet.NewBreaker(model, status))
}

func (s *Server) force(w http.ResponseWriter, r *http.Request) error {
	model, err := breakerOf(r)
	if err != nil {
		return err
	}
	body, err := readBody(w, r, 1<<10)
	if err != nil {
		return err
	}
	var order Order
	if json.Unmarshal(body, &order) != nil || !slices.Contains(orders, resilience.State(order.State)) {
		return failf(http.StatusBadRequest, `send {"state": "open"}, {"state": "closed"} or {"state": "auto"}`)
	}
	status, err := resilience.Force(r.Context(), resilience.NATS{JS: s.Client.JetStream()}, model, resilience.State(order.State))
	if err != nil {
		return err
	}
	s.Log.Warn().Str("model", model).Str("to", order.State).Str("client", r.RemoteAddr).Msg("breaker forced over HTTP")
	return send(w, http.StatusOK, fleet.NewBreaker(model, status))
}
