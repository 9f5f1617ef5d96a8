package broker

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/rs/zerolog"

	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/pkg/sleep"
)

var errLocked = errors.New("is locked by another reqfuse process")

// embedded is a JetStream server inside this process.
type embedded struct {
	server *server.Server
	lock   *flock.Flock
	data   string
}

// host is what the process that holds a store tells others about itself.
type host struct {
	URL     string `json:"url"`
	Offline bool   `json:"offline"`
}

const hostFile = "host.json"

func embed(n config.NATS, offline, listen bool, log zerolog.Logger) (*embedded, error) {
	if err := os.MkdirAll(n.Data, 0o700); err != nil {
		return nil, fmt.Errorf("nats.data: %w", err)
	}
	// The server does not lock its store, and two that share one lose messages.
	e := &embedded{lock: flock.New(filepath.Join(n.Data, "lock")), data: n.Data}
	if locked, err := e.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("nats.data: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("the store %s %w; wait for it to end, give this one its own nats.data, or join a running worker with nats.url", n.Data, errLocked)
	}
	_ = os.Remove(filepath.Join(n.Data, hostFile)) // left by a crash, if it is there
	options := &server.Options{
		JetStream: true, StoreDir: n.Data, SyncAlways: n.Sync == "always", DontListen: !listen,
		NoSigs:        true, // or the server exits the process in the middle of a drain
		Authorization: config.Secret(n.TokenEnv), Username: n.User, Password: config.Secret(n.PasswordEnv),
	}
	var err error
	if listen {
		options.Host, options.Port, err = listenAddress(n.Listen, log)
	}
	if err == nil {
		err = e.start(options, log)
	}
	if err == nil && listen {
		note, _ := json.Marshal(host{URL: e.server.ClientURL(), Offline: offline}) // plain fields cannot fail
		err = os.WriteFile(filepath.Join(n.Data, hostFile), note, 0o600)
	}
	if err != nil {
		e.stop()
		return nil, err
	}
	return e, nil
}

// listenAddress gives way if the default port is taken. A configured port is
// kept, and the server reports it if it is taken.
func listenAddress(address string, log zerolog.Logger) (string, int, error) {
	name, portText, err := net.SplitHostPort(address)
	port, _ := strconv.Atoi(portText)
	if address == config.DefaultListen {
		if trial, err := net.Listen("tcp", address); err == nil {
			_ = trial.Close()
		} else {
			port = 0
			log.Warn().Msgf("%s is taken, so this worker runs a separate server on another port; to share the jobs there, set nats.url", address)
		}
	}
	return name, cmp.Or(port, server.RANDOM_PORT), err
}

func (e *embedded) start(options *server.Options, log zerolog.Logger) (err error) {
	if e.server, err = server.NewServer(options); err != nil {
		return fmt.Errorf("starting the embedded server: %w", err)
	}
	logger := &serverLog{log: log, fatal: make(chan string, 1)}
	e.server.SetLogger(logger, false, false)
	e.server.Start() // returns when the store is recovered
	for {
		select {
		case cause := <-logger.fatal:
			return fmt.Errorf("starting the embedded server (see nats.listen and nats.data): %s", cause)
		default:
			if e.server.ReadyForConnections(50 * time.Millisecond) {
				return nil
			}
		}
	}
}

func (e *embedded) stop() {
	if e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
	}
	_ = os.Remove(filepath.Join(e.data, hostFile))
	_ = e.lock.Unlock() // the lock ends with the process anyway
}

// sibling returns the URL of the worker that holds a store, which may still be starting.
func sibling(ctx context.Context, data string, offline bool) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	for {
		var h host
		if note, err := os.ReadFile(filepath.Join(data, hostFile)); err == nil && json.Unmarshal(note, &h) == nil {
			if h.Offline != offline {
				return "", fmt.Errorf("the store %s %w, and only one of the two has a model; start both with the same --config", data, errLocked)
			}
			return h.URL, nil
		}
		if !sleep.For(ctx, 50*time.Millisecond) {
			return "", fmt.Errorf("the store %s %w, which takes no clients", data, errLocked)
		}
	}
}

// serverLog passes on the embedded server's errors. Its warnings are mostly about how it was started.
type serverLog struct {
	log   zerolog.Logger
	fatal chan string
}

func (*serverLog) Noticef(string, ...any) {}
func (*serverLog) Debugf(string, ...any)  {}
func (*serverLog) Tracef(string, ...any)  {}

func (l *serverLog) Warnf(format string, v ...any) {
	l.log.Debug().Str("from", "nats-server").Msgf(format, v...)
}

func (l *serverLog) Errorf(format string, v ...any) {
	l.log.Error().Str("from", "nats-server").Msgf(format, v...)
}

func (l *serverLog) Fatalf(format string, v ...any) {
	select {
	case l.fatal <- fmt.Sprintf(format, v...):
	default:
	}
}

// HostedAt is the URL of the embedded server that holds a store, or "". It is
// not nats.listen when that port was 0 or taken.
func HostedAt(data string) string {
	var h host
	if note, err := os.ReadFile(filepath.Join(data, hostFile)); err != nil || json.Unmarshal(note, &h) != nil {
		return ""
	}
	return h.URL
}
