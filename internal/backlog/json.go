package backlog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// plainlyJSON tells JSON from a line such as "[P1] Export to PDF".
func plainlyJSON(text string) bool {
	text = trim(text)
	first, _, _ := strings.Cut(text, "\n")
	if first == "" || !strings.ContainsAny(first[:1], `[{"`) {
		return false
	}
	opening := strings.Join(strings.Fields(text[:min(len(text), 200)]), "")
	return strings.HasPrefix(opening, `{"`) || strings.HasPrefix(opening, `[{"`) || validJSON(text) || first[0] == '"' && validJSON(first)
}

// validJSON also bounds nesting, which gjson leaves to its caller.
func validJSON(text string) bool { return json.Valid([]byte(text)) }

// readJSON reads one JSON document, or one value a line, whatever the extension.
func readJSON(text string, opt Options) (*Backlog, error) {
	t := jsonTable{index: make(map[string]int)}
	var err error
	if isJSONLines(text) {
		err = t.addLines(text)
	} else {
		err = t.addDocuments(text)
	}
	switch {
	case err != nil:
		return nil, err
	case len(t.Rows) == 0:
		return nil, errEmpty
	case len(t.Columns) == 0:
		t.column("text")
	}
	return &t.Backlog, t.extract(opt)
}

// isJSONLines looks for a whole value on one of the first lines. The lines of
// an indented document start with an open bracket and go on indented.
func isJSONLines(text string) bool {
	text = trim(text)
	first, rest, _ := strings.Cut(text, "\n")
	if rest == "" || strings.HasPrefix(first, "[") && (trim(first) == "[" || strings.HasSuffix(text, "]")) {
		return false
	}
	if validJSON(first) {
		return true
	}
	lines := strings.SplitN(rest, "\n", headRows)
	return trim(first) != "{" && slices.ContainsFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "{") && validJSON(line)
	})
}

// jsonTable lays objects out as rows, with a column for every key.
type jsonTable struct {
	Backlog
	index map[string]int
	// isText caches, by column, whether the key is a usual name for text.
	isText []bool
}

func (t *jsonTable) addLines(text string) error {
	n := 0
	for line := range strings.Lines(text) {
		n++
		if line = trim(line); line == "" {
			continue
		}
		if validJSON(line) {
			t.add(n, gjson.Parse(line))
		} else {
			err := json.Unmarshal([]byte(line), new(json.RawMessage))
			t.Rows = append(t.Rows, Row{Line: n, Failed: "not valid JSON: " + err.Error()})
		}
		if err := checkSize(len(t.Rows), len(t.Columns)); err != nil {
			return err
		}
	}
	return nil
}

// addDocuments reads documents one after another, as jq and paged APIs write them.
func (t *jsonTable) addDocuments(text string) error {
	n := 0
	for dec := json.NewDecoder(strings.NewReader(text)); hasValue(text[dec.InputOffset():]); {
		start := dec.InputOffset()
		if err := dec.Decode(new(discard)); err != nil {
			return jsonError(text, int(start), err)
		}
		var err error
		itemsOf(gjson.Parse(text[start:dec.InputOffset()])).ForEach(func(_, item gjson.Result) bool {
			n++
			t.add(n, item)
			err = checkSize(len(t.Rows), len(t.Columns))
			return err == nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// discard lets a decoder check a value without keeping it.
type discard struct{}

func (discard) UnmarshalJSON([]byte) error { return nil }

func jsonError(text string, start int, err error) error {
	data, end := []byte(text), len(text)
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data[start:], new(discard))); ok {
		end = start + int(syntax.Offset)
	}
	line := 1 + bytes.Count(data[:max(end-1, 0)], []byte("\n"))
	return fmt.Errorf("not valid JSON on line %d (%w); for one requirement a line, give --format txt", line, err)
}

// itemsOf returns a document's rows as an array: the document itself, the list
// inside a wrapper such as {"issues": [...]}, or else the document as one row.
func itemsOf(doc gjson.Result) gjson.Result {
	if doc.IsArray() {
		return doc
	}
	items := gjson.Parse("[" + doc.Raw + "]")
	doc.ForEach(func(key, value gjson.Result) bool {
		if value.IsArray() && slices.Contains(listKeys, fold(key.Str)) {
			items = value
			return false
		}
		return true
	})
	return items
}

var listKeys = []string{"issues", "requirements", "stories", "userstories", "workitems", "items", "cards", "backlog",
	"rows", "records", "results", "data", "value", "values", "nodes", "list", "需求", "需求列表"}

func (t *jsonTable) add(line int, item gjson.Result) {
	row := Row{Line: line, Cells: make([]string, len(t.Columns))}
	switch {
	case item.IsObject():
		t.setMembers(&row, "", item)
	case item.Type == gjson.String:
		t.set(&row, "text", item)
	default:
		row.Failed = "neither an object nor a string"
	}
	t.Rows = append(t.Rows, row)
}

func (t *jsonTable) setMembers(row *Row, prefix string, object gjson.Result) {
	object.ForEach(func(key, value gjson.Result) bool {
		// The APIs of Jira and Azure DevOps keep all but the id under "fields".
		if prefix == "" && key.Str == "fields" && value.IsObject() {
			t.setMembers(row, "fields.", value)
		} else {
			t.set(row, prefix+key.Str, value)
		}
		return len(t.Columns) <= MaxColumns
	})
}

func (t *jsonTable) set(row *Row, key string, value gjson.Result) {
	at := t.column(key)
	row.Cells = resize(row.Cells, len(t.Columns))
	switch {
	case value.Type == gjson.Null:
	case value.Type == gjson.String:
		row.Cells[at] = value.Str
	case t.isText[at] && value.Get("type").Str == "doc":
		row.Cells[at] = fromADF(value)
	default:
		row.Cells[at] = value.Raw
		if t.isText[at] && value.Type == gjson.JSON {
			row.Failed = fmt.Sprintf("%.60q holds a list or an object, not text", key)
		}
	}
}

func (t *jsonTable) column(key string) int {
	at, ok := t.index[key]
	if !ok {
		at = len(t.Columns)
		t.index[key] = at
		t.Columns = append(t.Columns, key)
		r := lookUp(key).role
		t.isText = append(t.isText, r == roleStatement || r == roleBody)
	}
	return at
}

// adfNode is a node of the Atlassian Document Format, Jira Cloud's descriptions.
type adfNode struct {
	Type    string    `json:"type"`
	Text    string    `json:"text"`
	Content []adfNode `json:"content"`
}

func fromADF(value gjson.Result) string {
	var doc adfNode
	_ = json.Unmarshal([]byte(value.Raw), &doc) // nodes of another shape hold no text
	var out strings.Builder
	doc.write(&out)
	return tidy(out.String())
}

func (n adfNode) write(out *strings.Builder) {
	out.WriteString(n.Text)
	for _, child := range n.Content {
		child.write(out)
	}
	switch {
	case n.Type == "mention":
		out.WriteString(mention)
	case n.Type == "hardBreak" || n.Content != nil:
		out.WriteByte('\n')
	}
}
