package backlog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/reqfuse/pkg/jobs"
)

// Options override what Read would choose. Errors name them by their flags.
type Options struct {
	// Format is one of Formats (--format). The default follows the file's extension.
	Format string
	// Encoding is a WHATWG label such as "gb18030" (--encoding). The default
	// is UTF-8, and a byte-order mark overrides either.
	Encoding string
	// Sheet is a workbook's sheet, by name or number (--sheet).
	Sheet string
	// Columns hold the requirement and are joined in this order (--column).
	// Each is a name or a number from 1.
	Columns []string
	// IDColumn holds the user's own ids (--id-column).
	IDColumn string
}

// Formats lists the values of Options.Format.
func Formats() []string {
	return []string{"csv", "tsv", "xlsx", "json", "jsonl", "md", "docx", "txt"}
}

var formatAliases = map[string]string{
	"tab": "tsv", "xlsm": "xlsx", "ndjson": "jsonl", "markdown": "md", "text": "txt",
}

// Read reads a whole backlog. A row that cannot be read comes back as a Failed
// row; an error means that the file as a whole is unusable, and is written for
// the user. A name without an extension, such as "stdin", is read as one
// requirement a line, unless it plainly holds JSON.
func Read(name string, r io.Reader, opt Options) (*Backlog, error) {
	name = filepath.Base(name)
	b, err := read(name, r, opt)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	b.Name = name
	return b, nil
}

func read(name string, r io.Reader, opt Options) (*Backlog, error) {
	format, err := formatOf(name, opt.Format)
	if err != nil {
		return nil, err
	}
	data, err := readAll(r)
	if err != nil {
		return nil, err
	}
	if err := checkSignature(data, format); err != nil {
		return nil, err
	}
	if opt.Sheet != "" && format != "xlsx" {
		return nil, errors.New("only a workbook has sheets: leave out --sheet")
	}
	b, err := parse(data, format, opt)
	if err != nil {
		return nil, err
	}
	if len(b.Rows) == 0 {
		return nil, errEmpty
	}
	return b, nil
}

var errEmpty = errors.New("it holds no requirements")

func parse(data []byte, format string, opt Options) (*Backlog, error) {
	switch format {
	case "xlsx":
		return readXLSX(data, opt)
	case "docx":
		return readDOCX(data, opt)
	}
	text, err := decode(data, opt.Encoding)
	if err != nil {
		return nil, err
	}
	switch {
	case format == "csv":
		return readCSV(text, ",;\t|", opt)
	case format == "tsv":
		return readCSV(text, "\t,;|", opt)
	case format == "md":
		return readMarkdown(text, opt)
	case format == "json", format == "jsonl", format == "" && plainlyJSON(text):
		return readJSON(text, opt)
	}
	return readText(text, opt)
}

// formatOf returns "" when neither the flag nor the name gives a format.
func formatOf(name, flag string) (string, error) {
	given := flag
	if given == "" {
		given = filepath.Ext(name)
	}
	format := strings.ToLower(strings.TrimPrefix(given, "."))
	if alias, ok := formatAliases[format]; ok {
		format = alias
	}
	switch {
	case format == "" || slices.Contains(Formats(), format):
		return format, nil
	case format == "pdf":
		return "", errPDF
	case slices.Contains([]string{"xls", "xlsb", "ods", "et", "numbers"}, format):
		return "", fmt.Errorf(".%s workbooks are not read: save it as .xlsx or .csv", format)
	case slices.Contains([]string{"doc", "rtf", "odt", "wps", "pages"}, format):
		return "", fmt.Errorf(".%s documents are not read: save it as .docx", format)
	}
	return "", fmt.Errorf("unknown format %q: give --format, one of %s", given, strings.Join(Formats(), ", "))
}

var errPDF = errors.New("PDF is not read: use the document that it was made from, or save it as .docx or .txt")

// checkSignature names the files that people take for another format.
func checkSignature(data []byte, format string) error {
	zipped := bytes.HasPrefix(data, []byte("PK\x03\x04"))
	switch office := format == "xlsx" || format == "docx"; {
	case len(data) == 0:
		return errEmpty
	case bytes.HasPrefix(data, []byte("%PDF-")):
		return errPDF
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return errors.New("this is an old .xls or .doc file, or it has a password: save it as .xlsx or .docx without one")
	case zipped && !office:
		return errors.New("this is an Office file or another archive: give --format xlsx or --format docx, or unpack it")
	case office && !zipped:
		return fmt.Errorf("this is not a real .%s file: save it again as one, or name its format with --format", format)
	}
	return nil
}

// decode returns the file as UTF-8 in which every line ends with "\n".
func decode(data []byte, label string) (string, error) {
	var decoder transform.Transformer = transform.Nop
	if label != "" {
		enc, err := htmlindex.Get(label)
		if err != nil {
			return "", fmt.Errorf("unknown --encoding %q: try %s", label, usualEncodings)
		}
		if enc != unicode.UTF8 { // whose decoder would hide bad bytes
			decoder = enc.NewDecoder()
		}
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(decoder), data)
	nuls := bytes.Count(data, []byte{0}) // fixed-width exports leave a few
	switch {
	case err != nil:
		return "", fmt.Errorf("%w: check --encoding", err)
	case nuls > len(data)/8 || nuls > 0 && !utf8.Valid(data):
		return "", errors.New("this is a binary file, not text; if it is UTF-16, give --encoding utf-16le")
	case !utf8.Valid(data):
		return "", fmt.Errorf("the text is not UTF-8: name its encoding with --encoding, such as %s", usualEncodings)
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n"), nil
}

const usualEncodings = "gb18030, big5, windows-1252 or utf-16le"

// setText gives the row its requirement, or the reason why it has none.
func (r *Row) setText(text string) {
	switch text = trim(text); {
	case !strings.ContainsFunc(text, isAlphanumeric):
		r.Skipped = "no text"
	case len(text) < 16 && slices.Contains([]string{"total", "grandtotal", "subtotal", "合计", "总计", "小计"}, fold(text)):
		r.Skipped = "a total"
	case len(text) > jobs.MaxTextBytes:
		r.Failed = fmt.Sprintf("the text has %d bytes, over the limit of %d: split it", len(text), jobs.MaxTextBytes)
	default:
		r.Text = text
	}
}

func (b *Backlog) note(format string, args ...any) {
	b.Notes = append(b.Notes, fmt.Sprintf(format, args...))
}
