package web

import (
	"cmp"
	"embed"
	"io"
	"io/fs"
	"net/http"
)

//go:generate go test -run TestGeneratedFiles -update

//go:embed page openapi.json
var files embed.FS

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
		{pattern: "GET /results/{batch}/{id}/timing", serve: quick(s.timing)},
		{pattern: "POST /batches", serve: s.heavy(s.upload)},
		{pattern: "GET /batches", serve: quick(s.listBatches)},
		{pattern: "GET /batches/{batch}", serve: quick(s.batch)},
		{pattern: "GET /batches/{batch}/report", serve: s.heavy(s.report)},
		{pattern: "POST /batches/{batch}/retry", serve: s.heavy(s.retry)},
		{pattern: "POST /batches/{batch}/cancel", serve: quick(s.cancel)},
		{pattern: "GET /breakers", serve: quick(s.breakers)},
		{pattern: "GET /breakers/{model}", serve: quick(s.breaker)},
		{pattern: "PUT /breakers/{model}", serve: quick(s.force)},
		{pattern: "GET /fleet", serve: s.view},
		{pattern: "GET /openapi.json", serve: openAPI},
		{pattern: "GET /metrics", serve: s.metrics},
		{pattern: "GET /healthz", serve: health, public: true},
		{pattern: "GET /readyz", serve: s.readiness, public: true},
		{pattern: "GET /{$}", serve: page, public: true},
		{pattern: "GET /page/{file}", serve: page, public: true},
	}
}

func (s *Server) mux() http.Handler {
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

func page(w http.ResponseWriter, r *http.Request) error {
	name := "page/" + cmp.Or(r.PathValue("file"), "dashboard.html")
	if _, err := fs.Stat(files, name); err != nil {
		return failf(http.StatusNotFound, "the dashboard has no such file")
	}
	http.ServeFileFS(w, r, files, name)
	return nil
}

func openAPI(w http.ResponseWriter, r *http.Request) error {
	http.ServeFileFS(w, r, files, "openapi.json")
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
