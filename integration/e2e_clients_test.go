//go:build e2e

package integration

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"example.com/reqfuse/internal/sim"
)

// external runs a program that is not ours in dir, and returns its standard output.
func external(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s%s", name, strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}

// `make e2e` installs what the examples need and puts it on PATH.
func TestE2EClients(t *testing.T) {
	t.Parallel()
	answer := regexp.MustCompile(`(?m)(?:^ok model |"status":"ok","tier":"model").*"lang": ?"(\w+)"`)
	for dir, run := range map[string][]string{
		"nats":   {"bash", "client.sh"},
		"python": {"python3", "client.py"},
		"node":   {"node", "client.js"},
	} {
		t.Run(dir, func(t *testing.T) {
			t.Parallel()
			model := startModel(t, sim.Healthy(0))
			w := startWorker(t, "", model.config(""))
			// A home of its own, so that no saved context of the nats CLI applies.
			env := []string{"NATS_URL=" + w.url, "XDG_CONFIG_HOME=" + t.TempDir()}
			out := external(t, "../examples/clients/"+dir, env, run[0], run[1:]...)
			if got := answer.FindAllStringSubmatch(out, -1); len(got) != 2 || got[0][1] != "zh" || got[1][1] != "en" {
				t.Errorf("want the model's answers to the ask and to the queued job, got:\n%s", out)
			}
			model.expectCalls(2)
		})
	}
}
