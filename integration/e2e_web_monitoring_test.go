//go:build e2e

package integration

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"example.com/reqfuse/internal/sim"
)

func promtool(t *testing.T, stdin string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(patient(t), "promtool", args...)
	cmd.Dir, cmd.Stdin = "../configs/monitoring", strings.NewReader(stdin)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("promtool %s: %v\n%s", args, err, out)
	}
}

func TestE2EWebAlertRules(t *testing.T) {
	t.Parallel()
	promtool(t, "", "check", "rules", "--lint-fatal", "alerts.yaml")
	promtool(t, "", "test", "rules", "alerts_test.yaml")
}

func TestE2EWebMetricsPassPromtool(t *testing.T) {
	t.Parallel()
	c := httpOf(t, startWorker(t, "", withHTTP+startModel(t, sim.Healthy(0)).config("")))
	promtool(t, c.expectSamples("reqfuse_nats_up 1"), "check", "metrics")
}

func TestE2EWebGrafanaQueriesParse(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("../configs/monitoring/grafana.json")
	noError(t, err)
	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	noError(t, json.Unmarshal(text, &dashboard))
	variables := strings.NewReplacer("$__rate_interval", "1m", "$__range", "1h", "$model", ".*")
	var rules []string
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			rules = append(rules, fmt.Sprintf("{record: query%d, expr: %q}", len(rules), variables.Replace(target.Expr)))
		}
	}
	if len(rules) == 0 {
		t.Fatal("the dashboard has no query")
	}
	promtool(t, "", "check", "rules", tempFile(t, "queries.yaml", "groups: [{name: queries, rules: ["+strings.Join(rules, ", ")+"]}]"))
}
