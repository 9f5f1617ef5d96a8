package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"
	"time"

	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/jobs"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/style.css
	pageStyle string
	//go:embed page/table.js
	pageScript string
)

// page is what the template shows.
type page struct {
	Lang              analysis.Lang
	Name, Batch, Date string
	Policy            string
	Style             template.CSS
	Notes, Models     []string
	Tally             Tally
	// Offline counts the rows that no model read.
	Offline  int
	Causes   []*cause
	Wording  wording
	Likeness likeness
	Charts   charts
	Outline  []chapter
}

func (r *Report) writeHTML(w *bufio.Writer) error {
	words := r.words()
	p, err := r.page(words)
	if err != nil {
		return err
	}
	// Browsers hash these after they have dropped the carriage returns that a
	// checkout on Windows may add.
	style, script := strings.ReplaceAll(pageStyle, "\r", ""), strings.ReplaceAll(pageScript, "\r", "")
	p.Style = template.CSS(style)
	p.Policy = fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", digest(style), digest(script))
	t, err := template.New("page").Funcs(template.FuncMap{
		"say": words.say, "name": words.name, "list": words.list, "accounting": words.accounting,
		"grouped": grouped, "money": money, "share": share,
		"odd": func(i int) bool { return i%2 == 1 },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	if err := t.Execute(w, p); err != nil {
		return err
	}
	// The rows come last, so that the summary is on screen while they load.
	_, _ = w.WriteString(`<script type="application/json" id="data">`)
	if err := r.writeRows(w, words, p.Likeness); err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "</script>\n<script>%s</script>\n</body>\n</html>\n", script)
	return err
}

func (r *Report) page(w words) (*page, error) {
	outline, err := chapters(r.outline())
	if err != nil {
		return nil, fmt.Errorf("outline: %w", err)
	}
	tally := r.Tally()
	return &page{
		Lang: w.lang, Name: cmp.Or(r.Backlog.Name, r.Batch), Batch: r.Batch, Date: time.Now().Format(time.DateOnly),
		Notes: r.Backlog.Notes, Models: r.models(), Tally: tally, Offline: tally.ByTier[jobs.TierTemplate],
		Causes: r.causes(w), Wording: r.wording(w), Likeness: r.likeness(), Charts: r.charts(w, tally), Outline: outline,
	}, nil
}

// models names the models that wrote analyses, the busiest first.
func (r *Report) models() []string {
	counts := map[string]int{}
	for _, e := range r.entries {
		if name := cmp.Or(e.ProviderModel, e.Model); name != "" && e.Analysis != nil {
			counts[name]++
		}
	}
	return mostFirst(counts)
}

// digest is the source expression that lets one inline style or script run.
func digest(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
