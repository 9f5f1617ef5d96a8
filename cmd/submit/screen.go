package main

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"example.com/reqfuse/internal/report"
)

// screen is standard error: messages, and under them on a terminal a status
// that is drawn over. Nothing that it prints can steer the terminal.
type screen struct {
	file  *os.File
	quiet bool
	live  bool // a terminal that can move its cursor

	mu    sync.Mutex
	lines []string // the status
}

func newScreen(file *os.File) *screen {
	return &screen{file: file, live: term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"}
}

// widthOf is 0 for what is not a terminal.
func widthOf(file *os.File) int {
	width, _, _ := term.GetSize(int(file.Fd()))
	return max(width, 0)
}

// note prints a message that --quiet drops.
func (s *screen) note(format string, args ...any) {
	if !s.quiet {
		s.warn(format, args...)
	}
}

func (s *screen) warn(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.redraw(harmless(fmt.Sprintf(format, args...))+"\n", s.lines)
}

// Write takes a local worker's log.
func (s *screen) Write(line []byte) (int, error) {
	s.warn("%s", strings.TrimSpace(string(line)))
	return len(line), nil
}

// status replaces the status with the lines that are not empty.
func (s *screen) status(lines ...string) {
	if !s.live || s.quiet {
		return
	}
	width := widthOf(s.file)
	if width == 0 {
		width = 80
	}
	var fitted []string
	for _, line := range lines {
		if line != "" {
			// A line that wrapped could not be erased. Ctrl-C echoes two cells more.
			fitted = append(fitted, strings.TrimRight(report.Fit(line, width-3), " "))
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.redraw("", fitted)
}

// redraw erases the status, prints text and draws the next status, in one write.
func (s *screen) redraw(text string, next []string) {
	erase := ""
	if len(s.lines) > 0 {
		erase = "\r" + strings.Repeat("\x1b[A", len(s.lines)-1) + "\x1b[J"
	}
	s.lines = next
	fmt.Fprint(s.file, erase+text+strings.Join(next, "\n"))
}

// harmless is report.Inert for text whose spaces and line breaks matter.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '\n' {
			return r
		}
		return report.Visible(r)
	}, text)
}
