package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/rs/zerolog"

	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/pool"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// session is a connection to a server, which with --local is this process.
type session struct {
	*batch.Batches
	client *jobs.Client
	// close drains a local worker. It may be repeated.
	close func()
}

func (s *session) fleet() resilience.Fleet { return resilience.NATS{JS: s.client.JetStream()} }

// open starts a local worker only if work is set, so that reading calls no model.
func (a *app) open(ctx context.Context, cfg *config.Config, work bool) (*session, error) {
	if !a.local {
		return a.connect(ctx, cfg.NATS)
	}
	// Results tell what became of each job, and the progress tells of breakers.
	log := zerolog.New(zerolog.ConsoleWriter{Out: a.screen, NoColor: true, PartsOrder: []string{zerolog.MessageFieldName}}).Level(zerolog.ErrorLevel)
	b, err := broker.OpenPrivate(ctx, cfg, log)
	if err != nil {
		return nil, errors.New(localWording.Replace(err.Error()))
	}
	s := &session{Batches: batch.New(b.Client), client: b.Client, close: sync.OnceFunc(b.Close)}
	if !work {
		return s, nil
	}
	p, err := pool.Start(ctx, b, cfg, pool.Options{Log: log})
	if err != nil {
		b.Close()
		return nil, err
	}
	s.close = sync.OnceFunc(func() {
		p.Stop()
		b.Close()
	})
	return s, nil
}

var localWording = strings.NewReplacer("nats.data", "--data", "join a running worker with nats.url", "start a worker and leave out --local")

func (a *app) connect(ctx context.Context, n config.NATS) (*session, error) {
	nc, err := broker.Connect(n, nats.Name("reqfuse submit"), nats.ErrorHandler(a.natsTrouble()))
	switch {
	case errors.Is(err, broker.ErrUnreachable) && a.cmd.Annotations[needsServer] == "":
		return nil, fmt.Errorf("%w\nAdd --local to work without a server, start `worker`, or name another server with --server", err)
	case errors.Is(err, broker.ErrUnreachable):
		return nil, fmt.Errorf("%w\nStart `worker`, or name another server with --server", err)
	case errors.Is(err, nats.ErrAuthorization):
		return nil, fmt.Errorf("%w\nCheck --creds, --token-env, or --user and --password-env", err)
	case err != nil:
		return nil, err
	}
	client, err := jobs.NewClient(nc)
	if err == nil {
		_, err = client.ResultInfo(ctx)
	}
	if errors.Is(err, nats.ErrNoResponders) {
		err = errors.New("the server has no JetStream, so no reqfuse worker can use it")
	}
	if err != nil {
		nc.Close()
		return nil, fmt.Errorf("%s: %w\nStart `worker` there, or use --local", config.Redact(n.URL), err)
	}
	return &session{Batches: batch.New(client), client: client, close: nc.Close}, nil
}

// natsTrouble shows each kind of error once. A refused publish would otherwise
// look like a timeout.
func (a *app) natsTrouble() nats.ErrHandler {
	var shown sync.Map
	return func(_ *nats.Conn, _ *nats.Subscription, err error) {
		if strings.Contains(err.Error(), "$SRV.") {
			return // only the look for workers, which a run can do without
		}
		if _, again := shown.LoadOrStore(err.Error(), true); !again {
			a.screen.warn("%v", err)
		}
	}
}

// needsServer is the annotation of a command that --local cannot serve, and says why.
const needsServer = "needs-server"

// reading runs a command that calls no model.
func (a *app) reading(ctx context.Context, do func(*session) error) error {
	if why := a.cmd.Annotations[needsServer]; why != "" && a.local {
		return usagef("%s does not take --local: %s", a.cmd.Name(), why)
	}
	cfg, err := a.loadConfig(false)
	if err != nil {
		return err
	}
	if _, err := os.Stat(cfg.NATS.Data); a.local && err != nil {
		return usagef("nothing is stored in %s; go to the folder where `submit --local` ran, or give --data", cfg.NATS.Data)
	}
	s, err := a.open(ctx, cfg, false)
	if err != nil {
		return err
	}
	defer s.close()
	return do(s)
}
