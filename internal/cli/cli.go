// Package cli holds what the commands share: version, signals and the logger.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"
	_ "time/tzdata" // a static binary may run where no zone files are

	"github.com/rs/zerolog"
	"golang.org/x/mod/semver"
	"golang.org/x/term"
)

// version is set by the linker for a release.
var version string

// Version is the release, the module's version, or "dev".
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && semver.IsValid(info.Main.Version) {
		return info.Main.Version
	}
	return "dev"
}

// SemVer is Version in the form that NATS services require.
func SemVer() string {
	if canonical := semver.Canonical(Version()); canonical != "" {
		return strings.TrimPrefix(canonical, "v")
	}
	return "0.0.0-dev"
}

// Interruptible returns a context that ends at the first SIGINT or SIGTERM. A
// second one ends the process at once, with the shell's code for that signal.
func Interruptible() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		second, _ := (<-signals).(syscall.Signal)
		fmt.Fprintln(os.Stderr, "stopping at once; jobs in flight will run again")
		os.Exit(128 + int(second))
	}()
	return ctx
}

// Logger writes to standard error: for people on a terminal, else as JSON.
func Logger(level string) zerolog.Logger {
	zerolog.TimeFieldFormat = time.RFC3339Nano
	log := zerolog.New(os.Stderr)
	if term.IsTerminal(int(os.Stderr.Fd())) {
		log = zerolog.New(zerolog.ConsoleWriter{Out: os.Stderr, TimeFormat: time.TimeOnly})
	}
	parsed, _ := zerolog.ParseLevel(level) // the config has checked it
	return log.Level(parsed).With().Timestamp().Logger()
}
