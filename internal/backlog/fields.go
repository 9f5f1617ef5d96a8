package backlog

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// fields is a requirement written as a title with lines under it, some of them
// labelled, as in "Description: ..." and "Owner: ...".
type fields struct {
	line          int
	id            string
	text, context []string
	// described says that a label marked some of the text as the requirement.
	described bool
	// aside says that the lines now coming belong to a label that is not text.
	aside bool
}

func readFields(first block, rest []block) fields {
	f := fields{line: first.line, id: first.id}
	f.addText(first.text)
	for _, b := range rest {
		switch b.kind {
		case table:
			for _, row := range b.rows {
				for cells := row.Cells; len(cells) > 1; cells = cells[2:] {
					f.addField(cells[0], cells[1])
				}
			}
		case aside:
			f.context = append(f.context, b.text)
		default:
			f.addText(trim(b.id + " " + b.text))
		}
	}
	return f
}

// addText takes the lines of one block. Those without a label are wrapped prose.
func (f *fields) addText(text string) {
	start, at := 0, 0
	flush := func() {
		if prose := unwrap(text[start:at]); prose != "" && f.aside {
			f.context = append(f.context, prose)
		} else if prose != "" {
			f.text = append(f.text, prose)
		}
	}
	for line := range strings.Lines(text) {
		if label, value, ok := cutLabel(line); ok {
			flush()
			f.addField(label, value)
			start = at + len(line)
		}
		at += len(line)
	}
	flush()
}

func (f *fields) addField(label, value string) {
	value, f.aside = trim(value), false
	switch r := lookUp(label).role; {
	case r == roleID && f.id == "":
		f.id = value
	case r.isText() && r != roleLevel && r != roleName:
		f.described = f.described || r == roleStatement || r == roleBody
		f.text = append(f.text, value)
	default:
		f.context = append(f.context, trim(label)+": "+value)
		f.aside = value == ""
	}
}

func (f fields) isRequirement() bool { return f.described || f.id != "" && len(f.text) > 0 }

func (f fields) entry() entry {
	return entry{
		line: f.line, id: f.id,
		text:    strings.Join(filter(f.text, hasValue), "\n"),
		context: strings.Join(f.context, "\n"),
	}
}

// cutLabel splits a line that begins with a column's usual name and a colon.
func cutLabel(line string) (label, value string, ok bool) {
	at := strings.IndexAny(line[:min(len(line), 32)], ":：")
	if at < 0 {
		return "", "", false
	}
	_, size := utf8.DecodeRuneInString(line[at:])
	label, value = line[:at], line[at+size:]
	// "管理员：可以删除用户" and "Status: must be shown in red" are requirements.
	r := lookUp(label).role
	if r == roleUnknown || r == roleOther && isProse(value) && obliges(value) {
		return "", "", false
	}
	return label, value, true
}

// isForm reports whether a table describes one thing, with labels down its first column.
func isForm(rows []Row) bool {
	if len(rows) < 2 || len(rows) > headRows {
		return false
	}
	labels := count(rows[1:], func(r Row) bool { return len(r.Cells) > 1 && lookUp(r.Cells[0]).role != roleUnknown })
	return 3*labels >= len(rows) && usualWidth(rows)%2 == 0
}

// unwrap joins wrapped lines: with a space, except between Chinese characters.
func unwrap(text string) string {
	if text = trim(text); !strings.Contains(text, "\n") {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		last, _ := utf8.DecodeLastRuneInString(out.String())
		next, _ := utf8.DecodeRuneInString(trim(line))
		chinese := unicode.Is(unicode.Han, last) && next >= utf8.RuneSelf || strings.ContainsRune("，。；：、", last)
		if out.Len() > 0 && !chinese {
			out.WriteByte(' ')
		}
		out.WriteString(trim(line))
	}
	return out.String()
}
