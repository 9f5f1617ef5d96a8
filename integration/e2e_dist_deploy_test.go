//go:build e2e

package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"example.com/reqfuse/internal/config"
)

// The cluster of the Compose file, as processes on loopback.
func TestE2EClusterWithAccounts(t *testing.T) {
	t.Parallel()
	conf, err := filepath.Abs("../configs/nats/cluster.conf")
	noError(t, err)
	var routes, urls []string
	for range 3 {
		routes = append(routes, fmt.Sprint("nats://route:routeSecret@127.0.0.1:", freePort(t)))
	}
	var nodes []*process
	for i, route := range routes {
		address := fmt.Sprint("127.0.0.1:", freePort(t))
		host, port, _ := strings.Cut(address, ":")
		nodes = append(nodes, command{name: "nats-server", env: append([]string{"NATS_ROUTE_PASSWORD=routeSecret"}, accountSecrets...), args: []string{
			"--config=" + conf, fmt.Sprint("--name=nats", i), "--store_dir=.", "--routes=" + strings.Join(routes, ","),
			"--addr=" + host, "--port=" + port, "--cluster=" + route,
		}}.start(t))
		urls = append(urls, "nats://"+address)
	}
	for _, node := range nodes {
		node.awaitLog("metadata leader")
	}
	joinAccounts(t, strings.Join(urls, ","), 3).exercise()
}

func TestE2EDeployConfigsLoad(t *testing.T) {
	for _, name := range []string{"NATS_WORKER_PASSWORD", "REQFUSE_TOKEN", "MODEL_KEY"} {
		t.Setenv(name, "aSecretThatIsLongEnough")
	}
	for _, path := range []string{"deploy/compose/worker.yaml", "deploy/kubernetes/worker.yaml", "configs/nats/worker.yaml"} {
		if _, err := config.Load("../" + path); err != nil {
			t.Error(err)
		}
	}
	external(t, "../deploy/compose", nil, "promtool", "check", "config", "--syntax-only", "prometheus.yaml")
}

// Docker would mount an empty folder in place of a file that has been renamed.
func TestE2EComposeMountsExist(t *testing.T) {
	text, err := os.ReadFile("../deploy/compose/compose.yaml")
	noError(t, err)
	var compose struct {
		Services map[string]struct{ Volumes []string }
	}
	noError(t, yaml.Unmarshal(text, &compose))
	for name, service := range compose.Services {
		for _, volume := range service.Volumes {
			if source, _, _ := strings.Cut(volume, ":"); strings.HasPrefix(source, ".") {
				if _, err := os.Stat(filepath.Join("../deploy/compose", source)); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
		}
	}
}
