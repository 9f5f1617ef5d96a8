package main

import (
	"cmp"
	"errors"
	"net"
	"os"
	"regexp"
	"strings"

	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/pkg/jobs"
)

// loadConfig joins the config file and the flags. Keys are needed only if this
// process calls models.
func (a *app) loadConfig(calls bool) (*config.Config, error) {
	if err := a.checkFlags(); err != nil {
		return nil, err
	}
	load := config.LoadWithoutKeys
	if calls = calls && a.local; calls {
		load = config.Load
	}
	cfg, err := load(a.config)
	if err != nil {
		return nil, usage(err)
	}
	cfg.NATS.Data = cmp.Or(a.nats.Data, cfg.NATS.Data)
	if !a.local {
		a.aim(&cfg.NATS)
		only := config.Default()
		only.NATS = cfg.NATS
		return cfg, inFlags(only.Check())
	}
	if model := a.provider; model.Provider.URL != "" {
		if !calls {
			model.Provider.KeyEnv = ""
		}
		cfg.Models = map[string]config.Model{cmp.Or(a.model, jobs.Default): model}
		return cfg, inFlags(cfg.Check())
	}
	return cfg, nil
}

// aim settles the server's address and credentials. Flags go before the config.
func (a *app) aim(n *config.NATS) {
	n.URL = cmp.Or(a.nats.URL, n.URL)
	if a.config == "" {
		n.URL = cmp.Or(n.URL, os.Getenv("NATS_URL"))
	}
	n.URL = cmp.Or(n.URL, broker.HostedAt(n.Data), "nats://"+n.Listen)
	if host, port, err := net.SplitHostPort(strings.TrimPrefix(n.URL, "nats://")); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		n.URL = "nats://127.0.0.1:" + port
	}
	if f := a.nats; a.given("creds", "token-env", "user", "password-env") != "" {
		n.Creds, n.TokenEnv, n.User, n.PasswordEnv = f.Creds, f.TokenEnv, f.User, f.PasswordEnv
	}
	n.Inbox = cmp.Or(a.nats.Inbox, n.Inbox)
	n.TLS = config.TLS{CA: cmp.Or(a.nats.TLS.CA, n.TLS.CA), Cert: cmp.Or(a.nats.TLS.Cert, n.TLS.Cert), Key: cmp.Or(a.nats.TLS.Key, n.TLS.Key)}
}

// configKey matches the keys that have a flag, and captures what names the flag.
var configKey = regexp.MustCompile(`(^|\s)(?:models\.[\w-]+|nats)\.([a-z_]+(?:\.[a-z]+)?)`)

// inFlags rewords a config's mistakes for someone who wrote flags and no file.
func inFlags(err error) error {
	if err == nil {
		return nil
	}
	return usage(errors.New(configKey.ReplaceAllStringFunc(err.Error(), func(key string) string {
		part := configKey.FindStringSubmatch(key)
		if part[2] == "model" {
			part[2] = "provider-model"
		}
		return part[1] + "--" + strings.NewReplacer("_", "-", ".", "-").Replace(part[2])
	})))
}
