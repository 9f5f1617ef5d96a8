package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFiles(t *testing.T, want int) {
	t.Helper()
	if files, _ := os.ReadDir("."); len(files) != want {
		t.Errorf("the folder holds %v, want %d files", files, want)
	}
}

func TestCheckPath(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("in.csv", nil, 0o600))
	must(t, os.Symlink("in.csv", "soft.csv"))
	must(t, os.Link("in.csv", "hard.csv"))
	must(t, os.Mkdir("folder.csv", 0o700))
	for out, want := range map[string]string{
		"out.HTML":                        "",
		"out.pdf":                         ".xlsx",
		"out":                             "cannot tell the format",
		"./in.csv":                        "is the input",
		"soft.csv":                        "is the input",
		"hard.csv":                        "is the input",
		"folder.csv":                      "not a file",
		filepath.Join("missing", "x.csv"): "folder does not exist",
	} {
		err := CheckPath(out, "in.csv")
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", out, err, want)
		}
	}
	wantFiles(t, 4)
}

func TestWriteFileIsWholeOrNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out.jsonl", []byte("old"), 0o600))
	broken := sample()
	broken.Results[6].Meta = []byte("{")
	if err := broken.WriteFile("out.jsonl"); err == nil {
		t.Error("broken JSON was written")
	}
	if got, _ := os.ReadFile("out.jsonl"); string(got) != "old" {
		t.Errorf("a failed write left %q", got)
	}

	must(t, os.Symlink("out.jsonl", "link.jsonl"))
	must(t, sample().WriteFile("link.jsonl"))
	if got, _ := os.ReadFile("out.jsonl"); string(got) != render(t, sample(), "jsonl") {
		t.Errorf("got %q", got)
	}
	if info, err := os.Stat("out.jsonl"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("a private file did not stay private: %v, %v", info, err)
	}
	wantFiles(t, 2)
}
