package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"time"
)

const (
	maxUploadBytes = 128 << 20
	maxNameBytes   = 255
	maxTransfers   = 4
	transferTime   = 10 * time.Minute
	// slowestUpload is in bytes a second. Each such amount earns an upload a second beyond bodyTime.
	slowestUpload = 32 << 10
)

// heavy bounds the number of requests that hold a whole backlog in memory.
func (s *Server) heavy(serve handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		allow(w, transferTime)
		ctx, cancel := context.WithTimeout(r.Context(), transferTime)
		defer cancel()
		select {
		case s.transfers <- struct{}{}:
			defer func() { <-s.transfers }()
			return serve(w, r.WithContext(ctx))
		case <-time.After(serverTime):
			return errors.New("this worker is busy with other uploads and reports; try again later")
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// quick bounds a request that only reads or writes a little on the NATS server.
func quick(serve handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		ctx, cancel := context.WithTimeout(r.Context(), serverTime)
		defer cancel()
		return serve(w, r.WithContext(ctx))
	}
}

// uploadedFile takes the file of a form, as `curl -F` sends it, or else the whole body.
func uploadedFile(w http.ResponseWriter, r *http.Request) (name string, data []byte, err error) {
	if r.ContentLength > maxUploadBytes {
		return "", nil, bodyError(&http.MaxBytesError{Limit: maxUploadBytes})
	}
	r.Body = http.MaxBytesReader(w, &steadyBody{r.Body, http.NewResponseController(w), time.Now().Add(bodyTime)}, maxUploadBytes)
	var file io.Reader = r.Body
	form, _ := r.MultipartReader() // nil for any other body
	if form != nil {
		part, err := form.NextPart()
		if err != nil {
			return "", nil, bodyError(err)
		}
		if name, file = part.FileName(), part; name == "" {
			return "", nil, failf(http.StatusBadRequest, "the form's field %.80q is not a file; options go in the URL's query", part.FormName())
		}
	}
	if name = cmp.Or(r.URL.Query().Get("name"), name); len(name) > maxNameBytes {
		return "", nil, failf(http.StatusBadRequest, "the file's name is longer than %d bytes", maxNameBytes)
	}
	if data, err = io.ReadAll(file); err != nil {
		return "", nil, bodyError(err)
	}
	// An option that followed the file would otherwise be ignored without a word.
	if form != nil {
		if _, err := form.NextPart(); !errors.Is(err, io.EOF) {
			return "", nil, cmp.Or(bodyError(err), failf(http.StatusBadRequest, "the form must hold one file and nothing else; options go in the URL's query"))
		}
	}
	return name, data, nil
}

// steadyBody gives a large upload its time, and a trickle none.
type steadyBody struct {
	io.ReadCloser
	control *http.ResponseController
	due     time.Time
}

func (b *steadyBody) Read(p []byte) (int, error) {
	// A fast start earns no right to fall silent.
	if err := b.control.SetReadDeadline(time.Now().Add(min(time.Until(b.due), bodyTime))); err != nil {
		return 0, err
	}
	n, err := b.ReadCloser.Read(p)
	b.due = b.due.Add(time.Duration(n) * time.Second / slowestUpload)
	if err == io.EOF {
		// The server now watches the connection for a hang-up, and would take a deadline for one.
		_ = b.control.SetReadDeadline(time.Time{})
	}
	return n, err
}

// download sets a file's headers with its first byte, so that an earlier failure can still be an error page.
type download struct {
	w          http.ResponseWriter
	file, kind string
	begun      bool
}

func (d *download) Write(p []byte) (int, error) {
	if !d.begun {
		d.begun = true
		d.w.Header().Set("Content-Type", d.kind)
		d.w.Header().Set("Content-Disposition", `attachment; filename="`+d.file+`"`)
	}
	allow(d.w, 0) // a reader that stalls gives up its place
	return d.w.Write(p)
}
