package web

import (
	"io"
	"net/http"
)

// handler answers a request, or returns the error to answer it with.
type handler func(http.ResponseWriter, *http.Request) error

type route struct {
	pattern string
	serve   handler
	// public marks what holds no data, and needs no token.
	public bool
}

func (s *Server) routes() []route {
	return []route{
		{pattern: "POST /analyze", serve: s.analyze},
		{pattern: "POST /jobs", serve: s.queueJob},
		{pattern: "GET /results/{batch}/{id}", serve: s.result},
		{pattern: "GET /metrics", serve: s.metrics},
		{pattern: "GET /healthz", serve: health, public: true},
		{pattern: "GET /readyz", serve: s.readiness, public: true},
	}
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	for _, route := range s.routes() {
		mux.HandleFunc(route.pattern, func(w http.ResponseWriter, r *http.Request) {
			var err error
			if !route.public {
				err = s.admit(w, r)
			}
			if err == nil {
				err = route.serve(w, r)
			}
			if err != nil {
				s.refuse(w, r, err)
			}
		})
	}
	return s.ownHost(mux)
}

func (s *Server) metrics(w http.ResponseWriter, r *http.Request) error {
	s.Metrics.ServeHTTP(w, r)
	return nil
}

func health(w http.ResponseWriter, _ *http.Request) error {
	_, _ = io.WriteString(w, "ok\n")
	return nil
}

// readiness does not depend on any breaker: a worker whose model is out still answers.
func (s *Server) readiness(w http.ResponseWriter, r *http.Request) error {
	if err := s.Ready(); err != nil {
		return err
	}
	return health(w, r)
}
