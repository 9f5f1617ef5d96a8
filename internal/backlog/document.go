package backlog

import (
	"errors"
	"regexp"
)

// frontMatter matches the names of sheets and sections that hold no requirements.
var frontMatter = regexp.MustCompile(`(?i)glossary|legend|术语`)

func readMarkdown(string, Options) (*Backlog, error) { return nil, errors.New("not read yet") }
func readDOCX([]byte, Options) (*Backlog, error)     { return nil, errors.New("not read yet") }
