package batch

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"example.com/reqfuse/pkg/jobs"
)

// Digest is n hexadecimal digits that stand for parts.
func Digest(n int, parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])[:n]
}

// jobID comes from content alone, so equal rows share a job, and an edited
// file keeps the answers of the rows that did not change.
func jobID(model, text string) string { return Digest(24, model, text) }

// Name is the batch for a file: its base name, with a hyphen for each run of
// characters that a batch cannot have. A name that would lose more than
// punctuation, as a Chinese one does, ends in a hash of itself.
func Name(fileName string) string {
	const longest = 64
	base := filepath.Base(fileName)
	stem := strings.TrimSuffix(base, filepath.Ext(base))
	words := strings.FieldsFunc(stem, func(r rune) bool { return r == '-' || !jobs.ValidID(string(r)) })
	name := strings.Join(words, "-")
	foreign := strings.ContainsFunc(stem, func(r rune) bool { return r >= utf8.RuneSelf })
	switch {
	case name == "":
		return "backlog-" + Digest(8, stem)
	case foreign, len(name) > longest, name == jobs.Default: // the default batch is every plain client's
		return name[:min(len(name), longest)] + "-" + Digest(8, stem)
	default:
		return name
	}
}

// chooseName finds a name whose manifest, if it has one, is of an earlier
// version of the same input.
func (b *Batches) chooseName(ctx context.Context, m *Manifest, ids []string) (string, error) {
	plain := Name(m.Backlog.Name)
	if m.Unnamed {
		return plain + "-" + Digest(12, ids...), nil
	}
	own := plain + "-" + Digest(8, m.Origin)
	if m.Origin == "" {
		own = plain + "-" + Digest(8, ids...)
	}
	// A file that once had to step aside stays where its answers are.
	if info, err := b.Info(ctx, own); err != nil || info != nil {
		return own, err
	}
	info, err := b.Info(ctx, plain)
	if err != nil || info == nil {
		return plain, err
	}
	if same, err := b.continues(ctx, m, info); err != nil || !same {
		return own, err
	}
	return plain, nil
}

// continues reports whether m is a version of a stored batch: the same file, or
// one that shares at least half of the longer one's rows.
func (b *Batches) continues(ctx context.Context, m *Manifest, stored *Info) (bool, error) {
	if m.Origin != "" && stored.origin == originOf(m) {
		return true, nil
	}
	old, err := b.load(ctx, stored)
	if err != nil {
		return false, err
	}
	before, now, shared := texts(old), texts(m), 0
	for text := range now {
		if before[text] {
			shared++
		}
	}
	return 2*shared >= max(len(before), len(now)), nil
}

func originOf(m *Manifest) string { return Digest(16, m.Origin) }

func texts(m *Manifest) map[string]bool {
	all := make(map[string]bool, len(m.Backlog.Rows))
	for i := range m.Backlog.Rows {
		if text := m.Backlog.Rows[i].Text; text != "" {
			all[text] = true
		}
	}
	return all
}
