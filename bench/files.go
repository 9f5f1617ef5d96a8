package main

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"strings"

	"github.com/xuri/excelize/v2"
)

// An input writes the first n requirements in one of the formats that submit reads.
type input struct {
	ext   string
	write func(w *bytes.Buffer, n int) error
}

var (
	csvInput = input{"csv", separated(',')}
	inputs   = []input{
		csvInput, {"tsv", separated('\t')}, {"xlsx", workbook}, {"json", jsonArray}, {"jsonl", jsonLines},
		{"md", lines("- **%s** %s\n")}, {"docx", document}, {"txt", lines("%s %s\n")},
	}
)

// save writes the file into the trial's folder and returns its path.
func (t *trial) save(in input, n int) (string, error) {
	var content bytes.Buffer
	path := t.path(fmt.Sprintf("rows-%d.%s", n, in.ext))
	if err := in.write(&content, n); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, content.Bytes(), 0o600)
}

func ref(i int) string { return fmt.Sprint("FR-", i+1) }

// record is a table's row for the i-th requirement, or its header for -1.
func record(i int) []string {
	if i < 0 {
		return []string{"ID", "Requirement", "Priority", "Assignee"}
	}
	return []string{ref(i), text(i), []string{"High", "Low"}[i%2], fmt.Sprint("dev-", i%7)}
}

func separated(comma rune) func(*bytes.Buffer, int) error {
	return func(w *bytes.Buffer, n int) error {
		out := csv.NewWriter(w)
		out.Comma = comma
		for i := -1; i < n; i++ {
			_ = out.Write(record(i)) // Error reports it
		}
		out.Flush()
		return out.Error()
	}
}

func lines(format string) func(*bytes.Buffer, int) error {
	return func(w *bytes.Buffer, n int) error {
		for i := range n {
			fmt.Fprintf(w, format, ref(i), text(i))
		}
		return nil
	}
}

func jsonLines(w *bytes.Buffer, n int) error {
	type item struct {
		ID   string `json:"id"`
		Text string `json:"text"`
	}
	out := json.NewEncoder(w)
	for i := range n {
		if err := out.Encode(item{ref(i), text(i)}); err != nil {
			return err
		}
	}
	return nil
}

func jsonArray(w *bytes.Buffer, n int) error {
	var items bytes.Buffer
	err := jsonLines(&items, n)
	fmt.Fprintf(w, "[%s]\n", strings.ReplaceAll(strings.TrimSpace(items.String()), "\n", ",\n"))
	return err
}

// workbook uses shared strings, as Excel does.
func workbook(w *bytes.Buffer, n int) error {
	book := excelize.NewFile()
	defer book.Close()
	for i := -1; i < n; i++ {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+2), new(record(i))); err != nil {
			return err
		}
	}
	return book.Write(w)
}

// document is the least that makes a Word file, with a paragraph for each requirement.
func document(w *bytes.Buffer, n int) error {
	const schemas = "http://schemas.openxmlformats.org/"
	var body strings.Builder
	for i := range n {
		fmt.Fprintf(&body, "<w:p><w:r><w:t>%s %s</w:t></w:r></w:p>", ref(i), html.EscapeString(text(i)))
	}
	archive := zip.NewWriter(w)
	add := func(name, xml string) error {
		part, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(part, xml)
		}
		return err
	}
	return errors.Join(
		add("[Content_Types].xml", `<Types xmlns="`+schemas+`package/2006/content-types">`+
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`+
			`<Default Extension="xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`),
		add("_rels/.rels", `<Relationships xmlns="`+schemas+`package/2006/relationships">`+
			`<Relationship Id="r1" Type="`+schemas+`officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`),
		add("word/document.xml", `<w:document xmlns:w="`+schemas+`wordprocessingml/2006/main"><w:body>`+body.String()+`</w:body></w:document>`),
		archive.Close(),
	)
}
