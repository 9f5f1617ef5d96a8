package backlog

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// workbook takes pairs of a sheet's name and its CSV. The sheet "old" is hidden.
func workbook(t *testing.T, sheets ...string) string {
	t.Helper()
	book := excelize.NewFile()
	for ; len(sheets) > 0; sheets = sheets[2:] {
		_, err := book.NewSheet(sheets[0])
		records, readErr := csv.NewReader(strings.NewReader(sheets[1])).ReadAll()
		check(t, err, readErr, book.SetSheetVisible(sheets[0], sheets[0] != "old"))
		for i, record := range records {
			check(t, book.SetSheetRow(sheets[0], fmt.Sprint("A", i+1), &record))
		}
	}
	out, err := book.WriteToBuffer()
	check(t, err, book.Close())
	return out.String()
}

func archive(t testing.TB, parts map[string]string) string {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name, data := range parts {
		part, err := w.Create(name)
		check(t, err)
		_, err = io.WriteString(part, data)
		check(t, err)
	}
	check(t, w.Close())
	return out.String()
}

func TestSheets(t *testing.T) {
	book := workbook(t, "修订记录", "版本,描述\n1.0,初稿", "old", "text\nFax it", "功能", sample(t, "tree.csv"))
	expect(t, mustRead(t, "a.xlsx", book, Options{}), samples["tree.csv"]...)
	expect(t, mustRead(t, "a.xlsx", book, Options{Sheet: "OLD"}), "|Fax it")
	expectError(t, "a.xlsx", book, Options{Sheet: "new"}, `"old", "功能"`)
	expectError(t, "a.xlsx", workbook(t, "web", "text\nSave", "app", "text\nSend"), Options{}, `"web", "app"; choose with --sheet`)
}

func TestMalformedSheetLosesNoRows(t *testing.T) {
	zr, err := openArchive([]byte(workbook(t, "Sheet1", "text\nSave\nSend\nPrint\nClose")))
	check(t, err)
	parts := make(map[string]string)
	for _, f := range zr.File {
		data, err := fs.ReadFile(zr, f.Name)
		check(t, err)
		parts[f.Name] = strings.Replace(string(data), `<row r="3"`, `&<row r="3"`, 1)
	}
	expectError(t, "a.xlsx", archive(t, parts), Options{}, "breaks off")
}

func TestArchiveOverTheLimit(t *testing.T) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "word/document.xml", UncompressedSize64: MaxUnpackedBytes + 1})
	check(t, err, w.Close())
	expectError(t, "a.docx", out.String(), Options{}, "unpacks to more")
	expectError(t, "a.xlsx", out.String(), Options{}, "unpacks to more")
}

func wordFile(t testing.TB, body string) string {
	return archive(t, map[string]string{
		"word/styles.xml":   `<w:styles><w:style w:styleId="1"><w:name w:val="heading 1"/></w:style></w:styles>`,
		"word/document.xml": `<w:document><w:body>` + body + `</w:body></w:document>`,
	})
}

func wordParagraph(properties, text string) string {
	return `<w:p><w:pPr>` + properties + `</w:pPr><w:r><w:t>` + text + `</w:t></w:r></w:p>`
}

func wordTable(rows ...string) string {
	out := "<w:tbl>"
	for _, row := range rows {
		out += "<w:tr>"
		for cell := range strings.SplitSeq(row, ",") {
			out += "<w:tc>" + wordParagraph("", cell) + "</w:tc>"
		}
		out += "</w:tr>"
	}
	return out + "</w:tbl>"
}

const wordHeading, wordBullet = `<w:pStyle w:val="1"/>`, `<w:numPr><w:ilvl w:val="0"/><w:numId w:val="2"/></w:numPr>`

var wordBody = wordParagraph(wordHeading, "简介") + wordParagraph("", "这是一家商店。") +
	wordParagraph(wordHeading, "功能需求") + wordParagraph(wordBullet, "导出订单") + wordParagraph("", "（2）打印小票") +
	`<w:p><w:r><w:t>Keep </w:t></w:r><w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins><w:r><w:t>90 days</w:t></w:r></w:ins></w:p>` +
	wordTable("序号,需求描述,负责人", "1,保存订单,开发甲") + wordTable("需求编号,UC-1", "功能描述,用户可以退款。", "负责人,开发甲")

func TestWord(t *testing.T) {
	expect(t, mustRead(t, "a.docx", wordFile(t, wordBody), Options{}),
		"skipped 2", "|导出订单", "|打印小票", "|Keep 90 days", "1|保存订单", "UC-1|用户可以退款。")
	expectError(t, "a.docx", wordFile(t, "<w:p>"), Options{}, "damaged")
	expectError(t, "a.docx", wordFile(t, strings.Repeat("<w:tbl>", MaxNesting)), Options{}, "nested")
	expectError(t, "a.docx", workbook(t), Options{}, "not a Word document")
}

func FuzzWord(f *testing.F) {
	f.Add(wordBody)
	f.Fuzz(func(t *testing.T, body string) {
		if b, err := Read("a.docx", strings.NewReader(wordFile(t, body)), Options{}); err == nil {
			outline(t, b)
		}
	})
}
