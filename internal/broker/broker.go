// Package broker gives a process its NATS server, embedded or external, with
// the streams, consumers and buckets that reqfuse needs on it.
package broker

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/rs/zerolog"

	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/pkg/jobs"
)

// Broker is a connection to a provisioned server.
type Broker struct {
	Conn   *nats.Conn
	Client *jobs.Client
	// URL is where other clients reach the server, without credentials; empty for a private one.
	URL string

	cfg      *config.Config
	log      zerolog.Logger
	embedded *embedded // nil for an external server
	private  bool
}

// Open connects a worker to the configured server, or starts the embedded one.
func Open(ctx context.Context, cfg *config.Config, log zerolog.Logger) (*Broker, error) {
	b := &Broker{cfg: cfg, log: log, URL: config.Redact(cfg.NATS.URL)}
	n := cfg.NATS
	if n.URL != "" && cfg.Offline() {
		return nil, errors.New("no model is configured, and on an external server this worker would take a real fleet's jobs " +
			"and answer them from templates; add a model, or remove nats.url")
	}
	if n.URL == "" {
		var err error
		b.embedded, err = embed(n, cfg.Offline(), true, log)
		switch {
		case errors.Is(err, errLocked) && n.Data == config.DefaultData && n.Listen == config.DefaultListen:
			if n.URL, err = sibling(ctx, n.Data, cfg.Offline()); err != nil {
				return nil, err
			}
			b.URL = n.URL
			log.Info().Str("url", n.URL).Msg("another worker runs the embedded server of this folder; joining it")
		case err != nil:
			return nil, err
		default:
			b.URL = b.embedded.server.ClientURL()
		}
	}
	return b, b.connect(ctx, n)
}

// OpenPrivate starts a server that listens on no port, in a store of its own
// under nats.data. Results and the cache outlive it. Queues and breakers do
// not: the command's input can be read again, and its next run must not pay
// for an abandoned file or wait for an old outage.
func OpenPrivate(ctx context.Context, cfg *config.Config, log zerolog.Logger) (*Broker, error) {
	b := &Broker{cfg: cfg, log: log, private: true}
	n := config.NATS{Data: filepath.Join(cfg.NATS.Data, "local"), Sync: "interval"}
	var err error
	if b.embedded, err = embed(n, cfg.Offline(), false, log); err != nil {
		return nil, err
	}
	return b, b.connect(ctx, n)
}

func (b *Broker) connect(ctx context.Context, n config.NATS) (err error) {
	defer func() {
		if err != nil {
			b.Close()
		}
	}()
	options := []nats.Option{
		nats.Name("reqfuse worker"), nats.SetCustomDialer(gatherDialer{}),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				b.log.Warn().Err(err).Msg("lost the NATS server; reconnecting")
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) { b.log.Info().Msg("reconnected to the NATS server") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { b.log.Error().Err(err).Msg("NATS error") }),
	}
	if b.embedded != nil {
		options = append(options, nats.InProcessServer(b.embedded.server))
	}
	if b.Conn, err = Connect(n, options...); err != nil {
		return err
	}
	if b.Client, err = jobs.NewClient(b.Conn); err != nil {
		return err
	}
	if n.GroupWrites || b.cfg.NATS.URL == "" && n.Sync == "always" {
		b.Client.GroupResults()
	}
	return b.Provision(ctx)
}

// Close sends what is still buffered, disconnects, and stops an embedded server.
func (b *Broker) Close() {
	if b.Conn != nil {
		if b.Conn.IsConnected() {
			_ = b.Conn.FlushTimeout(2 * time.Second) // an unsent acknowledgement only repeats a reply
		}
		b.Conn.Close()
	}
	if b.embedded != nil {
		b.embedded.stop()
	}
}

// ErrUnreachable is wrapped by Connect when no server answers.
var ErrUnreachable = errors.New("no NATS server answers")

// Connect dials n.URL with n's credentials. The connection reconnects for ever.
func Connect(n config.NATS, more ...nats.Option) (*nats.Conn, error) {
	options := append([]nats.Option{
		nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond), nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(5 * time.Second),
	}, more...)
	for _, o := range []struct {
		set    string
		option nats.Option
	}{
		{n.Creds, nats.UserCredentials(n.Creds)},
		{n.TokenEnv, nats.Token(config.Secret(n.TokenEnv))},
		{n.User, nats.UserInfo(n.User, config.Secret(n.PasswordEnv))},
		{n.Inbox, nats.CustomInboxPrefix(n.Inbox)},
		{n.TLS.CA, nats.RootCAs(n.TLS.CA)},
		{n.TLS.Cert, nats.ClientCert(n.TLS.Cert, n.TLS.Key)},
	} {
		if o.set != "" {
			options = append(options, o.option)
		}
	}
	nc, err := nats.Connect(n.URL, options...)
	return nc, explainConnect(err, config.Redact(n.URL))
}

func explainConnect(err error, shown string) error {
	_, badURL := errors.AsType[*url.Error](err)
	_, noRoute := errors.AsType[*net.OpError](err)
	switch {
	case err == nil:
		return nil
	case badURL: // its text would quote the password
		return fmt.Errorf("%q is not a NATS URL such as nats://127.0.0.1:4222", shown)
	case noRoute, errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("%w at %s", ErrUnreachable, shown)
	default:
		return fmt.Errorf("connecting to %s: %w", shown, err)
	}
}
