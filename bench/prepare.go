package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// prepare finds the peers, builds what the scenarios run, and prints the report's head.
func (b *bench) prepare(ctx context.Context, chosen []scenario) (err error) {
	if b.home, err = os.Getwd(); err != nil {
		return err
	}
	if _, err := os.Stat("peers/call"); err != nil {
		return errors.New("run this in the bench folder")
	}
	if b.install {
		fmt.Fprintln(os.Stderr, "installing LiteLLM")
		if err := b.installLiteLLM(ctx); err != nil {
			return err
		}
	}
	fmt.Print("# reqfuse benchmark\n\n")
	b.skipUnless(findPostgres() != "", peerRiver, "PostgreSQL is not installed (`apt-get install postgresql`)")
	b.skipUnless(b.hasLiteLLM(), peerLiteLLM, "it is not installed (`-install`)")
	if err := b.buildAll(ctx, chosen); err != nil {
		return err
	}
	fmt.Printf("%s. %s.\n\nA cell is the median of its runs, with their range.\n\n", machine(), strings.Join(b.versions(ctx), ", "))
	return nil
}

func (b *bench) skipUnless(installed bool, peer, why string) {
	if i := slices.Index(b.peers, peer); i >= 0 && !installed {
		b.peers = slices.Delete(b.peers, i, i+1)
		fmt.Printf("**Skipped %s:** %s.\n\n", peer, why)
	}
}

func (b *bench) bin(name string) string { return filepath.Join(b.dir, name) }

// tool is a command whose scratch files go with the benchmark's, even if it is cut short.
func (b *bench) tool(ctx context.Context, dir, name string, args ...string) *exec.Cmd {
	cmd := command(ctx, dir, name, args...)
	cmd.Env = append(os.Environ(), "TMPDIR="+b.dir)
	return cmd
}

func (b *bench) buildAll(ctx context.Context, chosen []scenario) (err error) {
	build := func(module, pkg, name, given string) string {
		if err != nil {
			return ""
		}
		if given != "" {
			if given, err = filepath.Abs(given); err == nil {
				_, err = exec.LookPath(given)
			}
			return given
		}
		fmt.Fprintln(os.Stderr, "building", name)
		err = run(b.tool(ctx, module, "go", "build", "-o", b.bin(name), pkg))
		return b.bin(name)
	}
	b.workerBin = build("..", "./cmd/worker", "worker", b.workerBin)
	if slices.ContainsFunc(chosen, func(s scenario) bool { return s.needsSubmit }) {
		b.submitBin = build("..", "./cmd/submit", "submit", b.submitBin)
	}
	build(".", "github.com/nats-io/nats-server/v2", "nats-server", "")
	for _, peer := range b.peers {
		if peer != peerLiteLLM {
			build(".", "./peers/"+peer, peer, "")
		}
	}
	return err
}

func machine() string {
	model := runtime.GOARCH
	cpus, _ := os.ReadFile("/proc/cpuinfo") // not every architecture names its model
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(cpus); match != nil {
		model = string(match[1])
	}
	load, _ := os.ReadFile("/proc/loadavg")
	lastMinute, _, _ := strings.Cut(string(load), " ")
	return fmt.Sprintf("%d cores of %s, load %s at the start", runtime.NumCPU(), model, lastMinute)
}

func (b *bench) versions(ctx context.Context) []string {
	all := []string{runtime.Version()}
	ask := func(name string, args ...string) {
		if out, err := b.tool(ctx, b.dir, name, args...).Output(); err == nil {
			all = append(all, strings.TrimSpace(string(out)))
		}
	}
	ask(b.workerBin, "--version")
	ask(b.bin("nats-server"), "--version")
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(b.peers, peerRiver) {
		for _, module := range info.Deps {
			if module.Path == "github.com/riverqueue/river" {
				all = append(all, "River "+module.Version)
			}
		}
		ask(filepath.Join(findPostgres(), "postgres"), "--version")
	}
	if slices.Contains(b.peers, peerLiteLLM) {
		ask(b.python(), "-c", "from importlib.metadata import version; print('LiteLLM', version('litellm'))")
	}
	return all
}
