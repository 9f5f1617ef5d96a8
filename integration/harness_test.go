package integration

import (
	"context"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// patience bounds every wait for an event. Only a failing test uses it up.
const patience = 90 * time.Second

// sideBySide is how many tests run at once. It is well above the number of
// cores because a test mostly waits.
const sideBySide = "8"

var (
	showLogs = flag.Bool("logs", false, "show the logs of tests that pass too")
	detector = flag.Bool("detector", false, "build the commands with the race detector")
	binDir   string
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", sideBySide) // before parsing, so that the command line wins
	flag.Parse()
	var err error
	if binDir, err = os.MkdirTemp("", "reqfuse-bin"); err == nil {
		defer os.RemoveAll(binDir)
		err = build()
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

func build() error {
	args := []string{"build", "-buildvcs=false", "-ldflags=-w", fmt.Sprint("-race=", *detector), "-o", binDir,
		"../cmd/worker", "github.com/nats-io/nats-server/v2"}
	if sources, _ := filepath.Glob("../cmd/submit/main.go"); len(sources) > 0 {
		args = append(args, "../cmd/submit")
	}
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("building the commands: %w\n%s", err, out)
	}
	return nil
}

// bin is the path of "worker", "submit" or "nats-server".
func bin(name string) string { return filepath.Join(binDir, name) }

// patient is a context for one wait.
func patient(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return ctx
}

// eventually polls for a state that announces no event.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// noError ends the test on an error.
func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// freePort is for a listener whose port others must know before it starts.
func freePort(t testing.TB) int {
	t.Helper()
	ln, err := net.Listen("tcp", "127.0.0.1:0")
	noError(t, err)
	defer ln.Close()
	return ln.Addr().(*net.TCPAddr).Port
}

// tempFile writes a file in a folder of its own and returns its path.
func tempFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	noError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
