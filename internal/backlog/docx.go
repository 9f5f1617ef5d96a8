package backlog

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

func readDOCX(data []byte, opt Options) (*Backlog, error) {
	archive, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	body, err := archive.Open("word/document.xml")
	if errors.Is(err, fs.ErrNotExist) { // Word for the web writes this name
		body, err = archive.Open("word/document2.xml")
	}
	if err != nil {
		return nil, errors.New("this is not a Word document: name its format with --format")
	}
	defer body.Close()
	styles, err := readStyles(archive)
	if err != nil {
		return nil, damaged(err)
	}
	w := word{styles: styles}
	if err := w.read(xml.NewDecoder(body)); err != nil {
		return nil, err
	}
	return fromBlocks(w.blocks, opt)
}

// wordStyle is what a paragraph's style or own properties make of it.
type wordStyle struct {
	kind  blockKind
	level int
}

type wordValue struct {
	Val string `xml:"val,attr"`
}

// readStyles goes by styles' names, which stay English when their ids do not:
// Chinese Word calls "heading 1" just "1".
func readStyles(archive *zip.Reader) (map[string]wordStyle, error) {
	data, err := fs.ReadFile(archive, "word/styles.xml")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var sheet struct {
		Styles []struct {
			ID      string     `xml:"styleId,attr"`
			Name    wordValue  `xml:"name"`
			Outline *wordValue `xml:"pPr>outlineLvl"`
		} `xml:"style"`
	}
	if err := xml.Unmarshal(data, &sheet); err != nil {
		return nil, err
	}
	styles := make(map[string]wordStyle)
	for _, s := range sheet.Styles {
		style := styleByName(s.Name.Val)
		if s.Outline != nil && style.kind == paragraph {
			style.setOutline(s.Outline.Val)
		}
		styles[s.ID] = style
	}
	return styles, nil
}

func styleByName(name string) wordStyle {
	name = fold(name)
	stem := strings.TrimRight(name, "0123456789")
	level, _ := strconv.Atoi(name[len(stem):])
	switch stem {
	case "title", "heading":
		return wordStyle{heading, level}
	case "listbullet", "listnumber":
		return wordStyle{listItem, max(level, 1)}
	case "toc", "caption", "subtitle":
		return wordStyle{kind: aside}
	}
	return wordStyle{}
}

// setOutline applies an outline level, which counts from 0; 9 is body text.
func (s *wordStyle) setOutline(value string) {
	if n, err := strconv.Atoi(value); err == nil && n >= 0 && n < 9 {
		*s = wordStyle{heading, n + 1}
	}
}

// word flattens WordprocessingML into blocks. Paragraphs and table rows are
// numbered in one sequence, since a Word file has no lines.
type word struct {
	styles map[string]wordStyle
	blocks []block
	line   int

	style  wordStyle
	text   strings.Builder
	inText bool

	// tables counts the open ones. A table inside a cell is that cell's text.
	tables int
	rows   []Row
	cells  []string
	span   int
}

// ignored elements hold deleted text, old formatting, a second copy of a text
// box, and tab stops.
var ignored = []string{"del", "moveFrom", "pPrChange", "Fallback", "tabs"}

func (w *word) read(dec *xml.Decoder) error {
	depth, ignoreFrom := 0, 0
	for {
		token, err := dec.RawToken()
		if errors.Is(err, io.EOF) && depth == 0 {
			return nil
		} else if err != nil {
			return damaged(err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			if depth++; depth > MaxNesting {
				return errTooDeep
			}
			if ignoreFrom == 0 && slices.Contains(ignored, t.Name.Local) {
				ignoreFrom = depth
			} else if ignoreFrom == 0 {
				w.start(t)
			}
		case xml.EndElement:
			switch ignoreFrom {
			case 0:
				w.end(t.Name.Local)
			case depth:
				ignoreFrom = 0
			}
			depth--
		case xml.CharData:
			if w.inText {
				w.text.Write(t)
			}
		}
		if err := checkSize(w.line, 0); err != nil {
			return err
		} else if len(w.cells) > MaxColumns {
			return checkSize(0, len(w.cells))
		}
	}
}

func (w *word) start(e xml.StartElement) {
	value := ""
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name.Local == "val" }); i >= 0 {
		value = e.Attr[i].Value
	}
	switch e.Name.Local {
	case "t":
		w.inText = true
	case "tab":
		w.text.WriteByte('\t')
	case "br", "cr":
		w.text.WriteByte('\n')
	case "noBreakHyphen":
		w.text.WriteByte('-')
	case "pStyle":
		style, ok := w.styles[value]
		if !ok {
			style = styleByName(value)
		}
		w.style = style
	case "outlineLvl":
		w.style.setOutline(value)
	case "ilvl":
		if n, _ := strconv.Atoi(value); w.style.kind == paragraph || w.style.kind == listItem {
			w.style = wordStyle{listItem, max(w.style.level, min(max(n, 0), 8)+1)}
		}
	case "numId":
		if value == "0" && w.style.kind == listItem { // numbering switched off
			w.style = wordStyle{}
		}
	case "gridSpan":
		if w.tables == 1 {
			w.span, _ = strconv.Atoi(value)
		}
	case "tbl":
		w.tables++
	}
}

func (w *word) end(name string) {
	switch {
	case name == "t":
		w.inText = false
	case name == "p" && w.tables > 0:
		w.text.WriteByte('\n')
		w.style = wordStyle{}
	case name == "p":
		w.endParagraph()
	case name == "tc" && w.tables == 1:
		// Word allows a table 63 columns.
		w.cells = append(append(w.cells, w.takeText()), make([]string, min(max(w.span, 1), 63)-1)...)
		w.span = 0
	case name == "tr" && w.tables == 1:
		if w.line++; !blank(w.cells) {
			w.rows = append(w.rows, Row{Line: w.line, Cells: w.cells})
		}
		w.cells = nil
	case name == "tbl":
		if w.tables--; w.tables == 0 {
			w.blocks, w.rows = appendTable(w.blocks, w.rows), nil
		}
	}
}

func (w *word) takeText() string {
	defer w.text.Reset()
	return trim(scrub(w.text.String()))
}

func (w *word) endParagraph() {
	style, text := w.style, w.takeText()
	w.style = wordStyle{}
	if text == "" {
		return
	}
	w.line++
	if style.kind == heading || style.kind == aside {
		w.blocks = append(w.blocks, newBlock(style.kind, style.level, w.line, text))
		return
	}
	if item := cutMarker(text); style.kind == paragraph && item != text { // a list typed by hand
		style, text = wordStyle{listItem, 1}, item
	}
	first := len(w.blocks)
	w.blocks = appendText(w.blocks, style.kind, style.level, w.line, text)
	for i := first; i < len(w.blocks); i++ {
		w.blocks[i].line = w.line
	}
}
