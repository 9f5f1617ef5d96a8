package report

import (
	"errors"
	"io"
)

func (r *Report) writeHTML(io.Writer) error { return errors.ErrUnsupported }

func (r *Report) writeMarkdown(io.Writer) error { return errors.ErrUnsupported }
