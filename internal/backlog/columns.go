package backlog

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// sampleSize is how many of a column's values are looked at to judge it.
const sampleSize = 100

type column struct {
	usualName
	at   int
	name string
	// sample holds the first values that are not blank.
	sample []string
}

// choice says where a row's requirement and id are.
type choice struct {
	// levels are the columns of a feature tree, outermost first.
	levels []column
	// parts are joined into the text. Within a part the columns are
	// alternatives, as when some JSON lines have "text" and others "prompt".
	parts [][]column
	// ids are alternatives too.
	ids []column
}

func describeColumns(names []string, rows []Row) []column {
	columns := make([]column, len(names))
	for i, name := range names {
		columns[i] = column{usualName: lookUp(name), at: i, name: trim(name)}
	}
	for _, row := range rows {
		for i, cell := range row.Cells {
			if c := &columns[i]; len(c.sample) < sampleSize && row.Failed == "" && hasValue(cell) {
				c.sample = append(c.sample, cell[:min(len(cell), 400)])
			}
		}
	}
	return columns
}

func choose(columns []column, opt Options) (c choice, err error) {
	if len(opt.Columns) > 0 {
		c, err = chooseAsTold(columns, opt.Columns)
	} else if c = chooseByName(columns); len(c.levels)+len(c.parts) == 0 {
		c, err = chooseByContent(columns)
	}
	if err != nil {
		return c, err
	}
	c.ids, err = chooseIDs(columns, opt.IDColumn)
	return c, err
}

func chooseAsTold(columns []column, names []string) (c choice, err error) {
	for _, name := range names {
		found, err := findColumns(columns, name, "--column")
		if err != nil {
			return c, err
		}
		if found[0].role == roleLevel && len(names) > 1 && len(c.parts) == 0 {
			c.levels = append(c.levels, found...)
		} else {
			c.parts = append(c.parts, found)
		}
	}
	return c, nil
}

// findColumns returns every column of that name, or the one of that number.
func findColumns(columns []column, name, flag string) ([]column, error) {
	found := filter(columns, func(c column) bool { return c.name == name })
	if found == nil {
		found = filter(columns, func(c column) bool { return sameName(c.name, name) })
	}
	if n, err := strconv.Atoi(name); found == nil && err == nil && n >= 1 && n <= len(columns) {
		found = columns[n-1 : n]
	}
	if found == nil {
		return nil, fmt.Errorf("%s %q matches no column; give a number or one of %s", flag, name, listColumns(columns))
	}
	return found, nil
}

func chooseByName(columns []column) (c choice) {
	// A "Story" column of ticket numbers is no text, whatever its name.
	columns = filter(columns, func(c column) bool { return count(c.sample, isCode) < len(c.sample) })
	titles, statements, bodies := withRole(columns, roleTitle), withRole(columns, roleStatement), withRole(columns, roleBody)
	if titles == nil && statements == nil {
		titles = filter(withRole(columns, roleName), func(c column) bool { return !most(c.sample, isPeople) })
	}
	if bodies == nil && statements == nil {
		bodies = withRole(columns, roleRemark)
	}
	// One "模块" column beside ordinary titles is a component, where blank means none.
	levels := withRole(columns, roleLevel)
	features := filter(columns, func(c column) bool { return c.role == roleTitle && namesFeature(c.name) })
	if len(levels) > 1 || len(levels) == 1 && features != nil {
		c.levels = slices.Concat(levels, features)
		titles = filter(titles, func(c column) bool { return !namesFeature(c.name) })
	}
	for _, part := range [][]column{titles, statements, bodies} {
		if part != nil {
			c.parts = append(c.parts, part)
		}
	}
	return c
}

func namesFeature(name string) bool {
	name = fold(name)
	return strings.Contains(name, "功能") || strings.Contains(name, "feature") || strings.Contains(name, "function")
}

// chooseByContent accepts only a table with a single column of sentences.
func chooseByContent(columns []column) (choice, error) {
	used := filter(columns, func(c column) bool { return c.role != roleOurs && c.sample != nil })
	open := filter(used, func(c column) bool { return c.role != roleOther && c.role != roleID })
	prose := filter(open, func(c column) bool { return most(c.sample, isProse) })
	// A text column without words still lets each row be accounted for.
	named := filter(columns, func(c column) bool { return c.role == roleStatement || c.role == roleBody || c.role == roleTitle })
	switch {
	case len(prose) == 1:
		return choice{parts: [][]column{prose}}, nil
	case len(prose) > 1:
		return choice{}, fmt.Errorf("several columns could hold the requirement: %s; choose with --column", listColumns(prose))
	case len(used) == 1 && len(open) == 1:
		return choice{parts: [][]column{open}}, nil
	case named != nil:
		return choice{parts: [][]column{named}}, nil
	}
	return choice{}, fmt.Errorf("no column looks like requirements; choose with --column among %s", listColumns(columns))
}

func chooseIDs(columns []column, name string) ([]column, error) {
	if name != "" {
		return findColumns(columns, name, "--id-column")
	}
	columns = filter(columns, func(c column) bool { return c.sample != nil && !most(c.sample, isNodeID) })
	if ids := withRole(columns, roleID); ids != nil {
		return ids[:1], nil
	}
	if len(columns) > 1 && columns[0].role == roleUnknown {
		values := slices.Compact(slices.Sorted(slices.Values(columns[0].sample)))
		if count(values, isCode) == len(columns[0].sample) {
			return columns[:1], nil
		}
	}
	return nil, nil
}

// isNodeID matches GitHub's opaque ids, which stand beside the numbers that people use.
func isNodeID(id string) bool { return strings.HasPrefix(id, "I_kw") || strings.HasPrefix(id, "MDU6") }

// withRole returns the columns of a role, the likeliest first.
func withRole(columns []column, r role) []column {
	found := filter(columns, func(c column) bool { return c.role == r })
	slices.SortStableFunc(found, func(a, b column) int { return cmp.Compare(a.rank, b.rank) })
	return found
}

// filter returns nil when nothing is kept.
func filter[T any](values []T, keep func(T) bool) (kept []T) {
	for _, v := range values {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

func listColumns(columns []column) string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.name
	}
	return listNames(slices.Compact(names))
}

// listNames quotes the user's names, so that they stay text in a terminal.
func listNames(names []string) string {
	const shown = 40
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		quoted = append(quoted, fmt.Sprintf("%.60q", name))
	}
	if len(names) > shown {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-shown))
	}
	return strings.Join(quoted, ", ")
}
