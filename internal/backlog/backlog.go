// Package backlog reads requirements from the files that teams keep them in.
package backlog

// Backlog is a file as read: the user's own rows and columns, and the
// requirement found in each row.
type Backlog struct {
	// Name is the file's base name, or "stdin".
	Name string `json:"name"`
	// Columns names the user's columns, in order. Formats that have none get
	// the few that fit them, such as "id" and "text".
	Columns []string `json:"columns"`
	// Rows holds every row of the input, in order, except blank ones.
	Rows []Row `json:"rows"`
	// Notes say what was chosen: sheet, header row, text and id columns.
	Notes []string `json:"notes,omitempty"`
}

// Row is one input row. Exactly one of Text, Skipped and Failed is set.
type Row struct {
	// Line is where the user finds the row: its line, sheet row or item number, from 1.
	Line int `json:"line"`
	// Ref is the user's own id for the row, if it has one.
	Ref string `json:"ref,omitempty"`
	// Text is the requirement: the only part of the row that goes to a model.
	Text string `json:"text,omitempty"`
	// Cells are the row's own values, one for each of the backlog's Columns.
	Cells []string `json:"cells,omitempty"`
	// Skipped says why the row holds no requirement.
	Skipped string `json:"skipped,omitempty"`
	// Failed says why the row could not be read.
	Failed string `json:"failed,omitempty"`
}
