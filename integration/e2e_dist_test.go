//go:build e2e

package integration

import (
	"crypto/sha256"
	"debug/elf"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
)

func TestE2EArchive(t *testing.T) {
	const version = "v1.2.3"
	out := t.TempDir()
	external(t, "..", nil, "scripts/dist.sh", version, out, runtime.GOOS+"/"+runtime.GOARCH)
	name := fmt.Sprintf("reqfuse_%s_%s_%s", version, runtime.GOOS, runtime.GOARCH)
	archive, err := os.ReadFile(filepath.Join(out, name+".tar.gz"))
	noError(t, err)
	sums, err := os.ReadFile(filepath.Join(out, "SHA256SUMS"))
	noError(t, err)
	if want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), name); string(sums) != want {
		t.Errorf("SHA256SUMS is %q, want %q", sums, want)
	}

	external(t, out, nil, "tar", "-xzf", name+".tar.gz")
	home := filepath.Join(out, name)
	for _, program := range []string{"worker", "submit"} {
		if got := external(t, home, nil, "./"+program, "--version"); !strings.Contains(got, version) {
			t.Errorf("%s --version prints %q", program, got)
		}
		if runtime.GOOS == "linux" {
			expectStatic(t, filepath.Join(home, program))
		}
	}
	expectMainJob(t, home, filepath.Join(home, "examples", "backlog.csv"))
}

// A clone holds only what is committed, so this also finds an embedded file that is not.
func TestE2EGoInstall(t *testing.T) {
	clone, gobin := t.TempDir(), t.TempDir()
	external(t, "..", nil, "git", "clone", "--quiet", ".", clone)
	// The archive's flags, so that the two tests share compiled packages.
	external(t, clone, []string{"GOBIN=" + gobin, "CGO_ENABLED=0"}, "go", "install", "-trimpath", "-buildvcs=true", "./cmd/worker", "./cmd/submit")
	noError(t, os.RemoveAll(clone))
	if got := external(t, gobin, nil, "./worker", "--version"); !strings.Contains(got, "version v") {
		t.Errorf("worker --version prints %q", got)
	}
	backlog, err := filepath.Abs("../examples/backlog.csv")
	noError(t, err)
	expectMainJob(t, gobin, backlog)
}

func expectStatic(t *testing.T, path string) {
	t.Helper()
	file, err := elf.Open(path)
	noError(t, err)
	defer file.Close()
	if libraries, _ := file.ImportedLibraries(); len(libraries) > 0 {
		t.Errorf("%s needs %v", path, libraries)
	}
}

// expectMainJob analyses the sample backlog with the programs in dir: offline,
// and then through a worker with a model.
func expectMainJob(t *testing.T, dir, backlog string) {
	t.Helper()
	work := t.TempDir()
	submit := func(want string, args ...string) {
		t.Helper()
		external(t, work, nil, filepath.Join(dir, "submit"), append(args, "-o", "out.jsonl", backlog)...)
		lines, err := os.ReadFile(filepath.Join(work, "out.jsonl"))
		noError(t, err)
		if len(lines) == 0 {
			t.Error("submit wrote no results")
		}
		for line := range strings.Lines(string(lines)) {
			var r jobs.Result
			noError(t, json.Unmarshal([]byte(line), &r))
			expectLabel(t, &r, want)
		}
	}
	submit("degraded template no_model", "--local")

	worker, err := filepath.Rel(binDir, filepath.Join(dir, "worker"))
	noError(t, err)
	config := configFile(t, "", startModel(t, sim.Healthy(0)).config(""))
	w := (&workerProcess{process: command{name: worker, args: []string{"--config", config}}.start(t)}).ready()
	submit("ok model", "--server", w.url)
	w.stop()
}
