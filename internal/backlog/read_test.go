package backlog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/reqfuse/pkg/jobs"
)

// outline gives each row as "ref|text", or as "skipped" or "failed" with its line.
func outline(t testing.TB, b *Backlog) (rows []string) {
	t.Helper()
	for _, r := range b.Rows {
		if n := count([]string{r.Text, r.Skipped, r.Failed}, hasValue); n != 1 || r.Line < 1 || len(r.Cells) != len(b.Columns) {
			t.Fatalf("malformed row %+v under %q", r, b.Columns)
		}
		switch {
		case r.Skipped != "":
			rows = append(rows, fmt.Sprint("skipped ", r.Line))
		case r.Failed != "":
			rows = append(rows, fmt.Sprint("failed ", r.Line))
		default:
			rows = append(rows, r.Ref+"|"+r.Text)
		}
	}
	return rows
}

func mustRead(t testing.TB, name, data string, opt Options) *Backlog {
	t.Helper()
	b, err := Read(name, strings.NewReader(data), opt)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func expect(t testing.TB, b *Backlog, want ...string) {
	t.Helper()
	if got := outline(t, b); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q\nnotes %q", got, want, b.Notes)
	}
}

func expectError(t *testing.T, name, data string, opt Options, want string) {
	t.Helper()
	if _, err := Read(name, strings.NewReader(data), opt); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: error %v, want one with %q", name, err, want)
	}
}

var samples = map[string][]string{
	"jira.csv": {
		"SHOP-1|Pay by card\nStory\nAs a shopper, I want to pay by card, so that I get the goods sooner.\nSee the flow\nAsk @someone",
		"SHOP-2|订单导出\n管理员可以把订单导出为 \"CSV\" 文件。", "SHOP-3|Guest checkout",
	},
	"azure.csv": {"41|Invoices", "42|Download an invoice\nAs a buyer, I want a PDF & a receipt.\nWithin 2 s\n@someone to confirm"},
	"tree.csv": {
		"1|用户中心 / 登录 / 密码登录\n用户可以用手机号和密码登录。", "2|用户中心 / 登录 / 短信登录\n用户可以用验证码登录。",
		"3|用户中心 / 注册\n用户可以用手机号注册。", "4|订单\n系统必须保存每笔订单。",
	},
	"gh.json": {"12|Lock threads\nAs an admin, I want to lock a thread.\nIt stops spam.", "13|支持深色模式"},
	"spec.md": {
		"skipped 3", "skipped 7", "FR-1|The system shall list products by price.", "FR-2|The system shall accept:\ncards\nvouchers",
		"|The system shall print receipts.", "FR-3|系统必须保存订单。", "FR-4|Refunds\nA clerk can refund an order.",
	},
}

func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestSamples(t *testing.T) {
	for name, want := range samples {
		t.Run(name, func(t *testing.T) {
			data := sample(t, name)
			for _, saved := range []string{data, "\ufeff" + data, strings.ReplaceAll(data, "\n", "\r\n"), strings.ReplaceAll(data, "\n", "\r")} {
				expect(t, mustRead(t, strings.ToUpper(name), saved, Options{}), want...)
			}
		})
	}
}

func TestExampleBacklog(t *testing.T) {
	b := mustRead(t, "backlog.csv", sample(t, "../../../examples/backlog.csv"), Options{})
	if n := count(b.Rows, func(r Row) bool { return r.Text != "" && r.Ref != "" }); n != 24 {
		t.Errorf("%d requirements with an id, want 24", n)
	}
}

func TestRead(t *testing.T) {
	long := strings.Repeat("x", jobs.MaxTextBytes+1)
	tests := []struct {
		name, data string
		opt        Options
		want       []string
	}{
		{"semicolons.csv", "Key;Summary\nA-1;Save, then close\n", Options{}, []string{"A-1|Save, then close"}},
		{"sep line.csv", "sep=;\nid;text\n1;Save\n", Options{}, []string{"1|Save"}},
		{"title.csv", "Requirements\n\nid,text\n1,Save\n,\nid,text\n2,\n,Total\n", Options{}, []string{"1|Save", "skipped 6", "skipped 7", "skipped 8"}},
		{"no header.csv", "A-1,Story,The user can save a draft,Ana Maria de Souza\nA-2,Story,The user can send it,Li Na\n", Options{},
			[]string{"A-1|The user can save a draft", "A-2|The user can send it"}},
		{"sentences.csv", "As a clerk, I want drafts\nAs a buyer, I want receipts\n", Options{}, []string{"|As a clerk, I want drafts", "|As a buyer, I want receipts"}},
		{"short items.csv", "Login\nSearch\nMessage\nExport\n", Options{}, []string{"|Login", "|Search", "|Message", "|Export"}},
		{"custom fields.csv", "Summary,Key,Status" + strings.Repeat(",Custom field (Time to first reply)", 4) + "\nSave,A-1,Done\n", Options{}, []string{"A-1|Save"}},
		{"one column.csv", "Requirement\nSave, then close\n", Options{}, []string{"|Save, then close"}},
		{"unknown names.csv", "Nr,Anforderung\n1,Das System muss Daten speichern\n", Options{}, []string{"1|Das System muss Daten speichern"}},
		{"people as names.csv", "Name,Description\nLi Na,Save drafts\n", Options{}, []string{"|Save drafts"}},
		{"component.csv", "概要,模块\n保存草稿,编辑器\n导出文件,\n", Options{}, []string{"|保存草稿", "|导出文件"}},
		{"levels reversed.csv", "二级功能,一级功能\n登录,用户\n注册,\n", Options{}, []string{"|用户 / 登录", "|用户 / 注册"}},
		{"told.csv", "a,b,c\nx,Save,Drafts\n", Options{Columns: []string{"C", "2"}, IDColumn: "a"}, []string{"x|Drafts\nSave"}},
		{"open quote.csv", "id,text\n1,\"Save\n2,Send\n3,\"Print, fast\"\n", Options{}, []string{"failed 2", "2|Send", "3|Print, fast"}},
		{"paired by chance.csv", "id,text\n1,\"Save\n2,Send\n3,Fit 27\"\n", Options{}, []string{"failed 2", "2|Send", "3|Fit 27\""}},
		{"typed quotes.tsv", "id\ttext\n1\t\"Save\" is blue\n", Options{}, []string{"1|\"Save\" is blue"}},
		{"shifted.csv", "id,owner,text\n1,Li,Na,Save\n2,Li,Send\n", Options{}, []string{"failed 2", "2|Send"}},
		{"about markup.csv", "text\nEscape <br> and *stars* in /api/{code}\n", Options{}, []string{"|Escape <br> and *stars* in /api/{code}"}},
		{"our output.csv", "id,text,reqfuse_summary\n1,'=1 is shown,Other words\n", Options{}, []string{"1|=1 is shown"}},
		{"gb.csv", "\xd0\xe8\xc7\xf3\n\xb5\xc7\xc2\xbc\n", Options{Encoding: "gb18030"}, []string{"|登录"}},
		{"utf16.txt", "\xff\xfeH\x00i\x00", Options{}, []string{"|Hi"}},
		{"mixed.jsonl", "{bad\n{\"id\":7,\"text\":\"Save\"}\n\n{\"prompt\":\"Send\"}\n\"Print\"\n5\n{\"text\":{\"by\":\"x\"}}\n{\"id\":8}\n", Options{},
			[]string{"failed 1", "7|Save", "|Send", "|Print", "failed 6", "failed 7", "skipped 8"}},
		{"our output.jsonl", `{"id":"9f2c","ref":"A-1","text":"Save","message":"slow"}` + "\n" + `{"id":"77aa","text":"Send"}`, Options{}, []string{"A-1|Save", "|Send"}},
		{"jira api.json", `{"issues":[{"id":"1","key":"A-1","fields":{"summary":"Save","description":{"type":"doc","content":[
			{"type":"paragraph","content":[{"type":"text","text":"Ask "},{"type":"mention"}]}]}}}]}`, Options{}, []string{"A-1|Save\nAsk @someone"}},
		{"stdin", "[P1] Save\n1. Send\nFR-2：打印\nS3 stores files\nUTF-8 is kept\n3.5 inch\u00a0disks\n---\n" + long, Options{},
			[]string{"|[P1] Save", "|Send", "FR-2|打印", "|S3 stores files", "|UTF-8 is kept", "|3.5 inch disks", "skipped 7", "failed 8"}},
		{"stdin", `[{"title":"Save"},"Send"]`, Options{}, []string{"|Save", "|Send"}},
		{"stdin", "id,text,owner\n1,Save,Li Na\n", Options{}, []string{"1|Save"}},
		{"forced.dat", "text\nSave\n", Options{Format: "CSV"}, []string{"|Save"}},
		{"no ids.md", "# Shop\n## About\nIt is a shop.\n## Features\nThe system shall:\n- list <product name>\n### More\n* Admin\n  - Ban users\n## References\n- A book\n", Options{},
			[]string{"skipped 3", "skipped 5", "|The system shall list <product name>", "skipped 8", "|Ban users", "skipped 11"}},
		{"lines.md", "---\ntitle: x\n---\n**R-1** Save\n**R-2** Send\nby mail\n", Options{}, []string{"R-1|Save", "R-2|Send by mail"}},
		{"headings.md", "# 规格\n## 登录\n描述：用户可以登录。\n负责人：王小明\n", Options{}, []string{"|登录\n用户可以登录。"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) { expect(t, mustRead(t, tt.name, tt.data, tt.opt), tt.want...) })
	}
}

func TestErrorsNameTheFix(t *testing.T) {
	for _, tt := range []struct {
		name, data string
		opt        Options
		want       string
	}{
		{"a.csv", "text\ncaf\xe9\n", Options{}, "--encoding"},
		{"a.csv", "\ufefftext\ncaf\xe9\n", Options{Encoding: "utf-8"}, "not UTF-8"},
		{"a.csv", "text\nx\n", Options{Encoding: "klingon"}, "unknown --encoding"},
		{"a.csv", "was,now\nUsers can save a draft,Users can save any draft\n", Options{}, `"was", "now"; choose with --column`},
		{"a.csv", "id,owner\n1,Li Na\n", Options{}, "--column"},
		{"a.csv", "id,text\n1,Save\n", Options{IDColumn: "key"}, `--id-column "key" matches no column`},
		{"a.csv", "id,text\n", Options{}, "no requirements"},
		{"a.csv", "text\nx\n", Options{Sheet: "1"}, "--sheet"},
		{"a.csv", "PK\x03\x04", Options{}, "--format xlsx"},
		{"a.xlsx", "PK\x03\x04", Options{}, "damaged"},
		{"a.xlsx", "\xd0\xcf\x11\xe0", Options{}, "password"},
		{"a.xls", "x", Options{}, "save it as .xlsx"},
		{"a.doc", "x", Options{}, "save it as .docx"},
		{"stdin", "%PDF-1.7", Options{}, "PDF"},
		{"stdin", "\x7fELF\x00\x00\x00", Options{}, "binary"},
		{"a.png", "x", Options{}, "--format"},
		{"a.json", "[\n\"a\",\n]", Options{}, "line 3"},
		{"a.json", strings.Repeat("[", 20000), Options{}, "depth"},
		{"a.md", strings.Repeat(">", 200), Options{}, "nested"},
		{"a.md", strings.Repeat("a*_\n", maxMarks+1), Options{}, "marks"},
		{"a.md", strings.Repeat("|-", 3000) + strings.Repeat("\nx", 3000), Options{}, "cells"},
		{"a.csv", "id,text" + strings.Repeat(",", MaxColumns) + "\n1,x\n", Options{}, "columns"},
	} {
		expectError(t, tt.name, tt.data, tt.opt, tt.want)
	}
}

func TestLongMarkdownKeepsItsLines(t *testing.T) {
	const n = 8000
	var doc strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&doc, "- **FR-%d** The system shall keep every line in its place.\n", i)
	}
	b := mustRead(t, "a.md", doc.String(), Options{})
	if last := b.Rows[len(b.Rows)-1]; len(b.Rows) != n || last.Line != n || last.Ref != "FR-8000" {
		t.Errorf("%d rows, the last %+v", len(b.Rows), last)
	}
}

func FuzzRead(f *testing.F) {
	for name := range samples {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, data string) {
		for _, name := range []string{"a.csv", "a.json", "a.md", "stdin"} {
			if b, err := Read(name, strings.NewReader(data), Options{}); err == nil {
				outline(t, b)
			}
		}
	})
}
