//go:build e2e

package integration

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// tab is a page in headless Chromium. A script error fails its test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func openTab(t *testing.T, url string) *tab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	noError(t, err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1300, 1900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(patience))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	var thrown sync.Map
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		if e, ok := event.(*runtime.EventExceptionThrown); ok {
			text, _ := json.Marshal(e.ExceptionDetails)
			thrown.Store(string(text), true)
		}
	}))
	t.Cleanup(func() {
		closeTab()
		stop()
		for text := range thrown.Range {
			t.Errorf("the page threw %s", text)
		}
	})
	noError(t, chromedp.Do(ctx, chromedp.Navigate(url)))
	return &tab{t, ctx}
}

func (p *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	noError(p.t, chromedp.Do(ctx, actions...))
}

func (p *tab) eval(script string) string {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+script+")"))
	noError(p.t, err)
	return value
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// submit types into a form's field and presses its button.
func (p *tab) submit(form, field, text string) {
	p.t.Helper()
	p.eval(fmt.Sprintf("document.querySelector(%q).elements[%q].value = %q", form, field, text))
	p.click(form + " button")
}

// expect waits until a part of the page shows each of the texts.
func (p *tab) expect(selector string, texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		eventually(p.t, selector+" shows "+text, func() bool {
			return strings.Contains(p.eval(fmt.Sprintf("document.querySelector(%q)?.textContent", selector)), text)
		})
	}
}

// plantDetail makes the breaker quote text. Workers keep a provider's own words
// out of it, but the page must not rely on that.
func plantDetail(t *testing.T, c *fleetClient, text string) {
	t.Helper()
	fleet := resilience.NATS{JS: c.js}
	eventually(t, "the detail is planted", func() bool {
		value, revision, err := fleet.Load(t.Context(), resilience.BreakerBucket, jobs.Default)
		noError(t, err)
		value = bytes.Replace(value, []byte(`"detail":"`), []byte(`"detail":"`+text), 1)
		return fleet.Swap(t.Context(), resilience.BreakerBucket, jobs.Default, value, revision) == nil
	})
}

func TestE2EWebDashboard(t *testing.T) {
	t.Parallel()
	const hostile = `<img src=x onerror=alert(1) class=planted>`
	model := startModel(t, sim.Always(sim.Reply{Text: strings.Replace(sim.Analysis, "students", hostile, 1)}))
	settings := model.config("retry: {max: 0}, breaker: {failures: 1, open: 10m}")
	w := startWorker(t, "", withHTTP+"http_token_env: WEB_TOKEN\n"+settings, "WEB_TOKEN=open-sesame")
	other := startWorker(t, w.url, settings)
	p, client := openTab(t, w.httpAddr), connect(t, w.url)

	p.submit("#login", "token", "wrong")
	p.expect("#login-error", "not this worker's token")
	p.submit("#login", "token", "open-sesame")
	p.expect("header", "Every breaker is closed", "2 workers")
	p.submit("#try", "text", "The system shall show "+hostile+" quickly.")
	p.expect("#answer", "OK", hostile)

	downloads := t.TempDir()
	_, err := chromedp.Call(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	noError(t, err)
	file := tempFile(t, hostile+".csv", "id,requirement\n1,Export "+hostile+" reports.\n2,Print reports.\n")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#drop input"), []string{file}))
	p.expect("#batches", hostile+".csv", "2 of 2")
	p.click(`[data-action="report"]`)
	eventually(t, "the report is downloaded", func() bool {
		found, _ := filepath.Glob(filepath.Join(downloads, "*-report.html"))
		if len(found) == 0 {
			return false
		}
		report, _ := os.ReadFile(found[0])
		return strings.Contains(string(report), "Print reports.")
	})

	model.Set(sim.Always(sim.Reply{Status: 503, Body: `{"error": {"message": "` + hostile + `"}}`}))
	p.submit("#try", "text", "Mail "+hostile+" to the team.")
	p.expect("#answer", "Degraded", "offline rules")
	p.expect("#models", "Open", "Failures in a row", "HTTP 503", "Next probe in")
	plantDetail(t, client, hostile)
	p.expect("#models", hostile)
	p.expect("#outages", "Failures in a row")
	p.click("#notes button")
	p.expect("#found", "Mail "+hostile+" to the team.", "1 attempt")

	p.eval(`(() => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File(["Fax reports.\n"], "dropped.txt"));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})()`)
	p.expect("#batches", "dropped.txt", "0 of 1")
	client.enqueue(jobs.Default, jobs.Job{ID: "patient", Text: "Sign reports."})
	p.expect("#figures", "2 unanswered")
	p.submit("#lookup", "job", "patient")
	p.expect("#found", "No result", "2 unanswered jobs", "breaker of default is open")

	model.Set(sim.Healthy(0))
	p.click(`[data-state="closed"]`)
	p.click("#go-ahead")
	p.expect("#models", "Held closed")
	p.expect("#batches", "1 of 1")
	client.awaitIdle(jobs.Default)
	p.submit("#lookup", "job", "patient")
	p.expect("#found", "OK", "before this result", "default was out from")
	if planted := p.eval(`document.querySelectorAll(".planted").length`); planted != "0" {
		t.Errorf("%s hostile texts became elements", planted)
	}
	if outside := p.eval(`performance.getEntriesByType("resource").map(r => r.name).filter(n => !n.startsWith(origin))`); outside != "" {
		t.Errorf("the page fetched %s", outside)
	}

	other.kill()
	p.expect("#workers", "Gone")
	w.stop()
	p.expect("header", "Not live")
}
