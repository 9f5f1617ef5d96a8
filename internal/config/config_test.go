package config

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

func loadText(t testing.TB, text string) (*Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "c.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestShippedConfigsLoad(t *testing.T) {
	paths, _ := filepath.Glob("../../configs/*.yaml")
	if len(paths) < 3 {
		t.Fatalf("found only %q", paths)
	}
	for _, path := range paths {
		if _, err := LoadWithoutKeys(path); err != nil {
			t.Error(err)
		}
	}
}

func TestReferenceShowsEveryKeyAtItsDefault(t *testing.T) {
	const path = "../../configs/reference.yaml"
	got, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	want, err := loadText(t, `
analysis: {disable: [], words: []}
models:
  default: {url: "https://api.example.com/v1", model: some-model, backups: [], time_zone: UTC, breaker: {gauges: [], schedule: []}}
pipelines:
  staged: {classify: default, extract: default, draft: default}`)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v, %v", got, want, err)
	}
	text, _ := os.ReadFile(path)
	var visit func(reflect.Type)
	visit = func(typ reflect.Type) {
		if typ.Kind() == reflect.Map || typ.Kind() == reflect.Slice {
			visit(typ.Elem())
		} else if typ.Kind() == reflect.Struct {
			for key, field := range fields(reflect.New(typ).Elem()) {
				if visit(field.Type()); !strings.Contains(string(text), key+":") {
					t.Errorf("the reference lacks %s", key)
				}
			}
		}
	}
	visit(reflect.TypeFor[Config]())
}

func TestEveryMistakeIsReportedAtOnce(t *testing.T) {
	t.Setenv("REQFUSE_TEST_KEY", "")
	_, err := loadText(t, `
nats: {listen: "0.0.0.0:4222", sync: never}
http: ":8080"
lease: 30
reply_prefixes: [$KV., mine]
fallback: [cache, magic]
models:
  gpt-4.1:
    url: "ftp://user:a/hunter2,b@host/v1?key=hunter2"
    api_key: hunter2
    key_env: sk-hunter2
    concurrency: 1.5
    backups: [nobody]
    time_zone: Mars/Olympus
    limits: {daily_cost: 5}
    breaker: {failing: 3, rate: 50, open: 1m, max_open: 1s, gauges: [{url: "http://h", metric: m}], schedule: [{from: "8am", to: "18:00", failures: 3}]}
  b: {url: "http://127.0.0.1:1", model: m, key_env: REQFUSE_TEST_KEY, retry: 3}
pipelines:
  b: {classify: b}`)
	if err == nil {
		t.Fatal("accepted")
	}
	for _, want := range []string{
		`nats.listen: "0.0.0.0:4222": other machines`, `nats.sync: "never": write one of`, `http: ":8080": other machines`,
		`lease: "30": write a duration`, `reply_prefixes[0]: "$KV."`, `reply_prefixes[1]: "mine"`, `fallback[1]: "magic"`,
		"models.gpt-4.1: an alias", `.url: "ftp://host/v1"`, ".api_key: unknown key", "not the secret itself", ".model: write",
		`concurrency: "1.5": write a whole number`, `backups[0]: "nobody"`, `time_zone: "Mars/Olympus"`, "daily_cost",
		"failing: unknown key; the keys here are failures", `rate: "50"`, `max_open: "1s"`, `from: "8am"`,
		`key_env: "REQFUSE_TEST_KEY": this environment variable is not set`, `models.b.retry: "3"`,
		"pipelines.b: a model has", "pipelines.b.extract", "gauges[0].above",
	} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("no %q", want)
		}
	}
	if t.Failed() || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("in, or a secret in: %v", err)
	}
}

func TestFilesAsPeopleWriteThem(t *testing.T) {
	cfg, err := loadText(t, "\ufeffmodels:\r\n  a: &a {url: 'http://h', model: 4, max_pause: 0, breaker: {open: 10m}}\r\n  b: {<<: *a, model: n}\r\nfallback: []\r\nhttp: off\r\n")
	if err != nil {
		t.Fatal(err)
	}
	b := cfg.Models["b"]
	if b.Provider.Model != "n" || b.Policy.MaxPause != 0 || b.Policy.Breaker.MaxOpen != 10*time.Minute || b.Policy.Breaker.Failures != 5 {
		t.Errorf("got %+v", b)
	}
	if len(cfg.Fallback) != 0 || cfg.HTTP != "off" || !slices.Equal(cfg.ReplyPrefixes, Default().ReplyPrefixes) {
		t.Errorf("got %+v", cfg)
	}
	for _, text := range []string{"lease: 5s\nlease: 6s", "lease: 5s\n---\nlease: 6s", "[a]"} {
		if _, err := loadText(t, text); err == nil {
			t.Errorf("accepted %q", text)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("models:\n  a: &a {url: 'http://h', model: m, backups: [b]}\n  b: {<<: *a, backups: []}")
	f.Add("a: &a [*a]\nfallback: *a")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "words") {
			t.Skip("it would name files to read")
		}
		if cfg, err := loadText(t, text); err == nil && cfg.Check() != nil {
			t.Errorf("loaded a config that fails its own check: %v", cfg.Check())
		}
	})
}
