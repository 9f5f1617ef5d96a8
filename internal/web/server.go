// Package web is a worker's HTTP front: the API, the dashboard and the metrics.
// It goes through NATS like any client, so any worker serves the whole fleet.
package web

import (
	"context"
	"errors"
	"fmt"
	stdlog "log"
	"net"
	"net/http"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/net/netutil"
	"golang.org/x/sync/singleflight"

	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/fleet"
	"example.com/reqfuse/pkg/jobs"
)

// The bounds on clients. A request that waits or moves a file extends its own deadlines.
const (
	maxConnections = 8192
	maxHeaderBytes = 32 << 10
	headerTime     = 5 * time.Second
	bodyTime       = 15 * time.Second
	answerTime     = 30 * time.Second
	idleTime       = time.Minute
	// stopTime is for answers that are on their way out when the worker stops.
	stopTime = 2 * time.Second
)

// Options are what a server needs of its worker.
type Options struct {
	Address string
	// Token, if set, is asked of every request but those for health and for the page itself.
	Token         string
	ReplyPrefixes func() []string
	Client        *jobs.Client
	Fleet         *fleet.Member
	Metrics       http.Handler
	// Ready says why the worker takes no work, or returns nil.
	Ready func() error
	Log   zerolog.Logger
}

// Server is a running front.
type Server struct {
	Options
	address *net.TCPAddr
	http    *http.Server
	life    context.Context // ends at Stop
	stop    context.CancelFunc
	served  chan struct{}

	batches  *batch.Batches
	progress *fleet.Tracker
	// transfers has a place for each request that may hold a whole backlog in memory.
	transfers chan struct{}
	views     singleflight.Group
}

// Start listens and serves until Stop.
func Start(opt Options) (*Server, error) {
	if opt.Token == "" && !config.Loopback(opt.Address) {
		return nil, fmt.Errorf("http: other machines could reach %s, and there is no token; set the variable that http_token_env names", opt.Address)
	}
	listener, err := listen(opt.Address, config.DefaultHTTP, opt.Log)
	if err != nil {
		return nil, err
	}
	s := newServer(opt, listener.Addr().(*net.TCPAddr))
	go s.serve(listener)
	return s, nil
}

func newServer(opt Options, address *net.TCPAddr) *Server {
	life, stop := context.WithCancel(context.Background())
	s := &Server{
		Options: opt, address: address, life: life, stop: stop, served: make(chan struct{}),
		batches: batch.New(opt.Client), progress: fleet.NewTracker(life, opt.Client), transfers: make(chan struct{}, maxTransfers),
	}
	s.http = &http.Server{
		Handler: s.mux(), BaseContext: func(net.Listener) context.Context { return life },
		ReadHeaderTimeout: headerTime, ReadTimeout: bodyTime, WriteTimeout: answerTime, IdleTimeout: idleTime,
		MaxHeaderBytes: maxHeaderBytes, ErrorLog: stdlog.New(opt.Log, "", 0),
	}
	return s
}

func (s *Server) serve(listener net.Listener) {
	defer close(s.served)
	if err := s.http.Serve(netutil.LimitListener(listener, maxConnections)); !errors.Is(err, http.ErrServerClosed) {
		s.Log.Error().Err(err).Msg("the HTTP server has stopped")
	}
}

// listen gives way only on the shared address, which nobody chose.
func listen(address, shared string, log zerolog.Logger) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil && address == shared {
		host, _, _ := net.SplitHostPort(address)
		if listener, err = net.Listen("tcp", net.JoinHostPort(host, "0")); err == nil {
			log.Warn().Str("taken", address).Stringer("address", listener.Addr()).Msg("the default HTTP address is taken; listening on another port")
		}
	}
	if err != nil {
		return nil, fmt.Errorf(`http: %w; choose another address, or "off"`, err)
	}
	return listener, nil
}

// URL is where a browser on this machine finds the dashboard.
func (s *Server) URL() string {
	address := *s.address
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + address.String()
}

// Stop lets answers go out, then ends the requests that still wait.
func (s *Server) Stop() {
	defer s.progress.Wait()
	defer s.stop()
	timer := time.AfterFunc(stopTime/2, s.stop)
	defer timer.Stop()
	ctx, cancel := context.WithTimeout(context.Background(), stopTime)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close() // its only error is the listener's, which is closed already
	}
	<-s.served
}
