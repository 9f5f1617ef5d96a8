package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/pkg/jobs"
)

// inputPath is the file to read, "-", or "" for --text.
func (a *app) inputPath(args []string) (string, error) {
	text := a.given("text") != ""
	switch fileFlag := a.given("column", "id-column", "sheet", "encoding", "format"); {
	case text && len(args) > 0:
		return "", usagef("give a file or --text, not both; put quotes around a text of several words")
	case text && fileFlag != "":
		return "", usagef("%s is for a file, not for --text", fileFlag)
	case text:
		return "", nil
	case len(args) > 1:
		return "", usagef("give one file, not %d; for a requirement write --text \"...\"%s", len(args), a.suggestion(args[0]))
	case len(args) == 0 || args[0] == "":
		return "", usagef("nothing to analyse: give a FILE, - for standard input, or --text TEXT\n" +
			"Try: submit --local --text \"As a student I want an alert when a seat opens\"\nSee `submit --help`")
	}
	return args[0], nil
}

func (a *app) suggestion(word string) string {
	if near := a.cmd.SuggestionsFor(word); len(near) > 0 {
		return "; did you mean `submit " + near[0] + "`?"
	}
	return ""
}

// readInput reads the backlog at a path from inputPath.
func (a *app) readInput(ctx context.Context, path string) (*batch.Manifest, error) {
	if path == "" {
		job := jobs.Job{Text: strings.TrimSpace(a.text)}
		if err := job.Validate(); err != nil {
			return nil, usagef("--%w", err)
		}
		row := backlog.Row{Line: 1, Text: job.Text, Cells: []string{job.Text}}
		return a.manifest(path, &backlog.Backlog{Name: "text", Columns: []string{"text"}, Rows: []backlog.Row{row}}), nil
	}
	b, err := readFrom(ctx, a, path, func(name string, r io.Reader) (*backlog.Backlog, error) { return backlog.Read(name, r, a.read) })
	if err != nil {
		return nil, err
	}
	return a.manifest(path, b), nil
}

func (a *app) manifest(path string, b *backlog.Backlog) *batch.Manifest {
	m := &batch.Manifest{Batch: a.batch, Model: a.model, Backlog: b, NoFallback: a.noFallback, Unnamed: !isFile(path)}
	if !m.Unnamed {
		// Where either is unknown, files are still told apart by their rows.
		host, _ := os.Hostname()
		whole, _ := filepath.Abs(path)
		// Two sheets of a workbook are two inputs.
		m.Origin = host + ":" + whole + ":" + a.read.Sheet
	}
	return m
}

// readFrom parses a file or standard input. It gives up when ctx ends, though a
// read from a terminal or a pipe cannot be interrupted.
func readFrom[T any](ctx context.Context, a *app, path string, parse func(name string, r io.Reader) (T, error)) (none T, err error) {
	file, name := os.Stdin, "stdin"
	if path != "-" {
		if file, err = os.Open(path); errors.Is(err, fs.ErrNotExist) {
			return none, usagef("there is no file %q; for a requirement write --text \"...\"%s", path, a.suggestion(path))
		} else if err != nil {
			return none, usage(err)
		}
		defer file.Close()
		name = path
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return none, usagef("%s is a folder; name one file in it", name)
	}
	if term.IsTerminal(int(file.Fd())) {
		a.screen.note("Type one requirement a line, and end with Ctrl-D.")
	}
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = parse(name, file)
		done <- err
	}()
	select {
	case err := <-done:
		return value, usage(err)
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
