package report

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// CheckPath says whether WriteFile could write to out, so that a mistake shows
// before any work is paid for. It refuses the input file under any of its
// names. input is "" or "-" when there is no input file.
func CheckPath(out, input string) error {
	if _, err := formatOf(out); err != nil {
		return err
	}
	if input != "" && input != "-" && sameFile(out, input) {
		return fmt.Errorf("cannot write %s: it is the input file; choose another name", out)
	}
	d, err := newDraft(out)
	if err != nil {
		return cannotWrite(out, err)
	}
	d.discard()
	return nil
}

// WriteFile writes the report in the format that path's extension names. The
// file is replaced whole or not at all, and keeps its permissions.
func (r *Report) WriteFile(path string) error {
	format, err := formatOf(path)
	if err != nil {
		return err
	}
	d, err := newDraft(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	if err = r.Write(d.file, format); err == nil {
		err = d.publish()
	}
	if err != nil {
		d.discard()
		return cannotWrite(path, err)
	}
	return nil
}

func formatOf(path string) (string, error) {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if !slices.Contains(Formats(), format) {
		return "", fmt.Errorf("cannot tell the format of %s: end its name with one of .%s", path, strings.Join(Formats(), ", ."))
	}
	return format, nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// cannotWrite names the user's file, not the draft that they never asked for.
func cannotWrite(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: its folder does not exist: %w", path, err)
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// draft is a temporary file that takes its target's place once it is complete.
type draft struct {
	file   *os.File
	target string
}

func newDraft(target string) (*draft, error) {
	// Write through a link, as other programs do, instead of replacing it.
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	mode, err := modeFor(target)
	if err != nil {
		return nil, err
	}
	name := filepath.Join(filepath.Dir(target), ".reqfuse-"+rand.Text()+".tmp")
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	return &draft{file, target}, nil
}

// modeFor gives the permissions for the file that replaces target, or the
// reason why target must not be replaced.
func modeFor(target string) (fs.FileMode, error) {
	info, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return 0o666, nil
	case err != nil:
		return 0, err
	case !info.Mode().IsRegular():
		return 0, errors.New("it is a folder or a device, not a file")
	}
	// This fails on a read-only file, and on Windows on one that Excel has open.
	old, err := os.OpenFile(target, os.O_WRONLY, 0)
	if err != nil {
		return 0, err
	}
	return info.Mode().Perm(), old.Close()
}

func (d *draft) publish() error {
	if old, err := os.Stat(d.target); err == nil {
		// Restores what the umask took. Some file systems have no permissions.
		_ = d.file.Chmod(old.Mode().Perm())
	}
	if err := d.file.Sync(); err != nil {
		return err
	}
	if err := d.file.Close(); err != nil {
		return err
	}
	return os.Rename(d.file.Name(), d.target)
}

func (d *draft) discard() {
	_ = d.file.Close()
	_ = os.Remove(d.file.Name())
}
