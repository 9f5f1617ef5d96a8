//go:build e2e

package report

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The table exists only if the browser accepts the policy and runs the script.
func TestE2EBrowserDrawsTheTable(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, poisoned(2).WriteFile(path))
	// Not t.TempDir: the browser's children may still write here as the test ends.
	profile, err := os.MkdirTemp("", "reqfuse-browser")
	must(t, err)
	defer os.RemoveAll(profile)
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + profile, "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	page := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	dom, err := exec.CommandContext(t.Context(), browser, append(args, page.String())...).Output()
	must(t, err)
	body := between(string(dom), `<tbody id="body">`, "</tbody>")
	if strings.Count(body, "<tr>") != 3 || strings.Contains(body, "<img") {
		t.Errorf("the table is %s", body)
	}
	wantAll(t, body, "<mark>&lt;img</mark>", "Backup model", "Skipped")
}
