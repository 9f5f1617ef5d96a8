// Package config reads and checks a worker's configuration.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"example.com/reqfuse/internal/provider"
	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/fallback"
	"example.com/reqfuse/pkg/resilience"
)

// The defaults that a second worker on one machine must share or give way on.
const (
	DefaultListen = "127.0.0.1:4222"
	DefaultData   = ".reqfuse"
	DefaultHTTP   = "127.0.0.1:8080"
)

// Config is one worker's configuration. configs/reference.yaml explains each key.
type Config struct {
	NATS NATS `yaml:"nats"`
	// HTTP is the address of the API, dashboard and metrics, or "off".
	HTTP         string `yaml:"http"`
	HTTPTokenEnv string `yaml:"http_token_env"`
	// Traces is an OTLP/HTTP endpoint; empty for none.
	Traces        string              `yaml:"traces"`
	LogLevel      string              `yaml:"log_level"`
	Lease         time.Duration       `yaml:"lease"`
	ReplyPrefixes []string            `yaml:"reply_prefixes"`
	Fallback      []fallback.Tier     `yaml:"fallback"`
	Keep          Keep                `yaml:"keep"`
	Capacity      Capacity            `yaml:"capacity"`
	Analysis      analysis.Config     `yaml:"analysis"`
	Models        map[string]Model    `yaml:"models"`
	Pipelines     map[string]Pipeline `yaml:"pipelines"`
}

// NATS says which server to use or to embed. The token or the user is asked of
// an embedded server's clients, and offered to an external server.
type NATS struct {
	URL         string `yaml:"url"`
	Listen      string `yaml:"listen"`
	Data        string `yaml:"data"`
	Sync        string `yaml:"sync"`
	Replicas    int    `yaml:"replicas"`
	Creds       string `yaml:"creds"`
	TokenEnv    string `yaml:"token_env"`
	User        string `yaml:"user"`
	PasswordEnv string `yaml:"password_env"`
	// Inbox replaces _INBOX as the prefix of this process's own inboxes.
	Inbox string `yaml:"inbox"`
	TLS   TLS    `yaml:"tls"`
	// GroupWrites says that an external server syncs each write, which no client can ask it.
	GroupWrites bool `yaml:"group_writes"`
}

// TLS names PEM files.
type TLS struct {
	CA   string `yaml:"ca"`
	Cert string `yaml:"cert"`
	Key  string `yaml:"key"`
}

// Keep is how long stored things live.
type Keep struct {
	Results time.Duration `yaml:"results"`
	Cache   time.Duration `yaml:"cache"`
}

// Capacity is the most messages in each stream.
type Capacity struct {
	Jobs    int64 `yaml:"jobs"`
	Results int64 `yaml:"results"`
	Cache   int64 `yaml:"cache"`
}

// Model is one model and its policies.
type Model struct {
	Provider provider.Config   `yaml:",inline"`
	Policy   resilience.Policy `yaml:",inline"`
	Backups  []string          `yaml:"backups"`
	// MaxAsks is the most asks that wait on one worker, beyond those being served.
	MaxAsks int `yaml:"max_asks"`
}

// Pipeline gives each step of an analysis its own model.
type Pipeline struct {
	Classify string `yaml:"classify"`
	Extract  string `yaml:"extract"`
	// Draft may be empty, for no such step.
	Draft   string `yaml:"draft"`
	Shed    Shed   `yaml:"shed"`
	MaxAsks int    `yaml:"max_asks"`
}

// Shed is the load past which the draft step is put off; 0 is never.
type Shed struct {
	Backlog int `yaml:"backlog"`
	Asks    int `yaml:"asks"`
}

const defaultMaxAsks = 1000

// Default is the configuration of a worker with no file.
func Default() *Config {
	return &Config{
		NATS: NATS{Listen: DefaultListen, Data: DefaultData, Sync: "always", Replicas: 1},
		HTTP: DefaultHTTP, LogLevel: "info", Lease: 30 * time.Second,
		ReplyPrefixes: []string{"_INBOX.", "reqfuse.replies."},
		Fallback:      slices.Clone(fallback.Tiers),
		Keep:          Keep{Results: 168 * time.Hour, Cache: 720 * time.Hour},
		Capacity:      Capacity{Jobs: 2_000_000, Results: 10_000_000, Cache: 1_000_000},
	}
}

// DefaultModel lacks only a URL and a name.
func DefaultModel() Model {
	return Model{
		Provider: provider.Config{API: provider.OpenAI, MaxTokens: provider.DefaultMaxTokens},
		Policy:   resilience.DefaultPolicy(), MaxAsks: defaultMaxAsks,
	}
}

func (m *Model) setDefaults() { *m = DefaultModel() }

func (p *Pipeline) setDefaults() {
	*p = Pipeline{Shed: Shed{Backlog: 10_000, Asks: 100}, MaxAsks: defaultMaxAsks}
}

// Load reads a file, or returns the defaults if path is empty. Its error lists
// every mistake, keys missing from the environment included.
func Load(path string) (*Config, error) { return load(path, true) }

// LoadWithoutKeys is Load for a command that calls no real model.
func LoadWithoutKeys(path string) (*Config, error) { return load(path, false) }

func load(path string, needKeys bool) (*Config, error) {
	cfg := Default()
	if path == "" {
		return cfg, nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the config: %w", err)
	}
	var root, more yaml.Node
	documents := yaml.NewDecoder(bytes.NewReader(text))
	if err := documents.Decode(&root); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var m mistakes
	if err := documents.Decode(&more); !errors.Is(err, io.EOF) {
		m.add("---", "", "the file has a second YAML document; join them into one")
	}
	if len(root.Content) > 0 {
		m.decode(root.Content[0], cfg)
	}
	for i, words := range cfg.Analysis.Words {
		if !filepath.IsAbs(words) {
			cfg.Analysis.Words[i] = filepath.Join(filepath.Dir(path), words)
		}
	}
	for alias, model := range cfg.Models {
		// A long open time alone is no mistake: the default maximum gives way to it.
		if b := &model.Policy.Breaker; b.MaxOpen == resilience.DefaultPolicy().Breaker.MaxOpen {
			b.MaxOpen = max(b.MaxOpen, b.Open)
			cfg.Models[alias] = model
		}
	}
	if m.check(cfg, needKeys); len(m.list) > 0 {
		return nil, fmt.Errorf("%s: %w", path, &m)
	}
	return cfg, nil
}

// Check lists every mistake in a configuration that was built in code.
func (c *Config) Check() error {
	var m mistakes
	if m.check(c, true); len(m.list) > 0 {
		return &m
	}
	return nil
}

// Offline reports whether there is no model, so that only the rules can answer.
func (c *Config) Offline() bool { return len(c.Models) == 0 }

// Secret reads the variable that a key such as key_env names; "" names none.
func Secret(variable string) string { return strings.TrimSpace(os.Getenv(variable)) }
