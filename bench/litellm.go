package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"example.com/reqfuse/bench/peers/call"
	"example.com/reqfuse/pkg/analysis"
)

// The Router's settings. By default it hardly ever cools down a model's only
// deployment, so an outage also tries it with the thresholds of reqfuse's breaker.
var (
	litellmDefault  = litellm("LiteLLM Router", `{}`)
	litellmCooldown = litellm("LiteLLM Router, 30 s cooldown after 5 failures", `{"allowed_fails": 5, "cooldown_time": 30, "num_retries": 3}`)
)

func litellm(name, policy string) contender {
	return contender{peerLiteLLM, name, "no queue; results to a file, never synced", func(t *trial, p plan, providerURL string) (system, error) {
		words, err := json.Marshal(struct {
			Kind      []analysis.Kind    `json:"kind"`
			Type      []analysis.Type    `json:"type"`
			Domain    []analysis.Domain  `json:"domain"`
			Qualities []analysis.Quality `json:"qualities"`
		}{analysis.Kinds, analysis.Types, analysis.Domains, analysis.Qualities})
		s := &litellmSystem{trial: t, args: []string{
			filepath.Join(t.home, "peers/litellm/worker.py"), "--provider", providerURL, "--model", call.Model,
			"--jobs", t.path("jobs.jsonl"), "--results", t.path("results.jsonl"), "--policy", policy, "--words", string(words),
			"--concurrency", strconv.Itoa(p.concurrency), "--shards", strconv.Itoa(p.workers),
		}}
		return s, errors.Join(err, os.WriteFile(t.path("results.jsonl"), nil, 0o600))
	}}
}

func (b *bench) python() string { return filepath.Join(b.home, ".venv/bin/python") }

func (b *bench) hasLiteLLM() bool {
	found, _ := filepath.Glob(filepath.Join(b.home, ".venv/lib/*/site-packages/litellm"))
	return len(found) > 0
}

func (b *bench) installLiteLLM(ctx context.Context) error {
	if err := run(b.tool(ctx, b.home, "python3", "-m", "venv", ".venv")); err != nil {
		return err
	}
	return run(b.tool(ctx, b.home, b.python(), "-m", "pip", "install", "--quiet", "-r", "peers/litellm/requirements.txt"))
}

type litellmSystem struct {
	*trial
	args []string
}

func (s *litellmSystem) worker(i int) *exec.Cmd {
	cmd := s.command(s.python(), s.args...)
	cmd.Args = append(cmd.Args, "--shard", strconv.Itoa(i))
	// Nothing is inherited, so it sees no key or proxy. It reads no .env file, and uses its bundled tables.
	cmd.Env = []string{
		"HOME=" + s.dir, "TMPDIR=" + s.dir, "LITELLM_MODE=PRODUCTION", "LITELLM_LOG=ERROR",
		"LITELLM_LOCAL_MODEL_COST_MAP=True", "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS=True", "LITELLM_LOCAL_BLOG_POSTS=True",
	}
	return cmd
}

func (s *litellmSystem) servers() []*process { return nil }

// load renames the file into place, since the workers start on it as soon as it exists.
func (s *litellmSystem) load(n int) error {
	var lines []byte
	for i := range n {
		lines = append(lines, `{"id":"`+id(i)+`","request":`+string(call.Body(text(i)))+"}\n"...)
	}
	if err := os.WriteFile(s.path("jobs.new"), lines, 0o600); err != nil {
		return err
	}
	return os.Rename(s.path("jobs.new"), s.path("jobs.jsonl"))
}

func (s *litellmSystem) finished(n int) (bool, error) {
	lines, err := os.ReadFile(s.path("results.jsonl"))
	return bytes.Count(lines, []byte("\n")) >= n, err
}

func (s *litellmSystem) outcomes(ids []string) (answered, lost int, err error) {
	lines, err := os.ReadFile(s.path("results.jsonl"))
	status := map[string]string{}
	for line := range bytes.Lines(lines) {
		var result call.Result
		if err := json.Unmarshal(line, &result); err != nil {
			return 0, 0, err
		}
		status[result.ID] = result.Status
	}
	for _, id := range ids {
		switch status[id] {
		case "ok":
			answered++
		case "failed":
			lost++
		}
	}
	return answered, lost, err
}
