package report

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/jobs"
)

//go:embed page/words.txt
var wordFile string

// words are the report's own phrases, in one language.
type words struct {
	lang    analysis.Lang
	phrases map[string]string
}

// words picks the language of most rows.
func (r *Report) words() words {
	lead := 0
	for _, e := range r.entries {
		switch {
		case e.Text == "" && e.Analysis == nil:
		case e.Analysis != nil && e.Analysis.Lang == analysis.Chinese,
			e.Analysis == nil && analysis.DetectLang(e.Text) == analysis.Chinese:
			lead++
		default:
			lead--
		}
	}
	w, column := words{analysis.English, map[string]string{}}, 1
	if lead > 0 {
		w.lang, column = analysis.Chinese, 2
	}
	for line := range strings.Lines(wordFile) {
		if fields := strings.Split(line, "|"); len(fields) == 3 {
			w.phrases[strings.TrimSpace(fields[0])] = strings.TrimSpace(fields[column])
		}
	}
	return w
}

// say fills in the phrase for key. When the first value is 1, the phrase under
// key.one is used if there is one.
func (w words) say(key string, values ...any) string {
	phrase := w.phrases[key]
	if one, ok := w.phrases[key+".one"]; ok && len(values) > 0 && values[0] == 1 {
		phrase = one
	}
	for _, v := range values {
		if n, ok := v.(int); ok {
			v = grouped(n)
		}
		phrase = strings.Replace(phrase, "{}", fmt.Sprint(v), 1)
	}
	return phrase
}

// name is the reader's word for a value of a vocabulary, such as a tier or a rule.
func (w words) name(vocabulary string, value any) string {
	code := fmt.Sprint(value)
	if vocabulary == "quality" {
		return analysis.Quality(code).Label(w.lang)
	}
	if phrase, ok := w.phrases[vocabulary+"."+code]; ok {
		return phrase
	}
	return strings.ReplaceAll(code, "_", " ")
}

// accounting says what became of the rows, in a sentence.
func (w words) accounting(t Tally) string {
	parts := []string{w.say("count.analysed", t.Analysed)}
	for _, p := range []struct {
		key string
		n   int
	}{{"count.failed", t.Failed}, {"count.skipped", t.Skipped}, {"count.pending", t.Waiting}} {
		if p.n > 0 {
			parts = append(parts, w.say(p.key, p.n))
		}
	}
	return w.say("accounting", t.Rows, w.list(parts))
}

// sources says which tiers answered, in a sentence.
func (w words) sources(t Tally) string {
	var parts []string
	for _, tier := range jobs.Tiers {
		if n := t.ByTier[tier]; n > 0 && tier != jobs.TierNone {
			parts = append(parts, w.say("source", w.name("tier", tier), n))
		}
	}
	if parts == nil {
		return ""
	}
	return w.say("sources", w.list(parts))
}

func (w words) list(parts []string) string {
	if w.lang == analysis.Chinese {
		return strings.Join(parts, "，")
	}
	return strings.Join(parts, ", ")
}

// grouped writes a count with a comma between thousands.
func grouped(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && n > 0; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}
