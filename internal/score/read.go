// Package score measures analyses from any tier against a labelled file.
package score

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/reqfuse/pkg/analysis"
)

const maxLineBytes = 1 << 20

// Case is one labelled requirement. An empty label is not scored.
type Case struct {
	// Text is the requirement.
	Text string
	// Type is what the label says of behaviour and quality.
	Type analysis.Type
	// Quality is the main quality.
	Quality analysis.Quality
	// Domain is the business area.
	Domain analysis.Domain
	// Persona, Action and Entity are a story's main user, verb and object.
	Persona, Action, Entity string
}

type row struct {
	Text    string  `json:"text"`
	Label   string  `json:"label"`
	Domain  string  `json:"domain"`
	Persona mainOne `json:"persona"`
	Action  mainOne `json:"action"`
	Entity  mainOne `json:"entity"`
}

// mainOne is a string, or the first of a list of strings.
type mainOne string

// UnmarshalJSON implements json.Unmarshaler.
func (m *mainOne) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) {
		return json.Unmarshal(data, (*string)(m))
	}
	var all []string
	err := json.Unmarshal(data, &all)
	if len(all) > 0 {
		*m = mainOne(all[0])
	}
	return err
}

// Read reads a labelled JSONL file. It stops at the first bad line and names
// it, since a score over some of the rows would mislead.
func Read(r io.Reader) ([]Case, error) {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLineBytes)
	var cases []Case
	labelled, n := false, 1
	for ; lines.Scan(); n++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		c, err := parseCase(lines.Bytes())
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", n, err)
		}
		cases = append(cases, c)
		labelled = labelled || slices.ContainsFunc(measures(), func(m measure) bool { return m.applies(c) })
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is longer than 1 MiB; put one JSON object on each line", n)
	} else if err != nil {
		return nil, fmt.Errorf("line %d: %w", n, err)
	}
	if !labelled {
		return nil, errors.New(`no line has a label; give "label", "domain", "persona", or "action" with "entity"`)
	}
	return cases, nil
}

func parseCase(line []byte) (Case, error) {
	if !utf8.Valid(line) {
		return Case{}, errors.New("not UTF-8; save the file as UTF-8")
	}
	var in row
	if err := json.Unmarshal(line, &in); err != nil {
		return Case{}, fmt.Errorf(`want an object such as {"text": "...", "label": "F"}: %w`, err)
	}
	c := Case{
		Text: in.Text, Domain: analysis.Domain(normal(in.Domain)),
		Persona: string(in.Persona), Action: string(in.Action), Entity: string(in.Entity),
	}
	if strings.TrimSpace(c.Text) == "" {
		return c, errors.New(`"text" is missing or empty`)
	}
	if c.Domain != "" && !slices.Contains(analysis.Domains, c.Domain) {
		return c, fmt.Errorf("domain %q is unknown; use one of %v", in.Domain, analysis.Domains)
	}
	if !c.setLabel(normal(in.Label)) {
		return c, fmt.Errorf("label %q is unknown; use F, Q, FQ, none, a PROMISE code such as PE, or one of %v", in.Label, analysis.Qualities)
	}
	return c, nil
}

func normal(label string) string {
	return strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(label)))
}

func (c *Case) setLabel(label string) (ok bool) {
	promise := map[string]analysis.Quality{
		"pe": "performance", "se": "security", "us": "usability", "lf": "look_and_feel", "a": "availability",
		"ft": "fault_tolerance", "sc": "scalability", "mn": "maintainability", "po": "portability", "o": "operational", "l": "legal",
	}
	switch label {
	case "":
	case "f", "fr", "functional":
		c.Type = analysis.TypeFunctional
	case "q", "nf", "nfr", "quality", "non_functional":
		c.Type = analysis.TypeQuality
	case "fq", "both":
		c.Type = analysis.TypeBoth
	case "none":
		c.Type = analysis.TypeNone
	default:
		c.Type, c.Quality = analysis.TypeQuality, analysis.Quality(label)
		if q, found := promise[label]; found {
			c.Quality = q
		}
		return slices.Contains(analysis.Qualities, c.Quality)
	}
	return true
}
