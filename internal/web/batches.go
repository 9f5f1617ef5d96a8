package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/internal/fleet"
	"example.com/reqfuse/internal/report"
	"example.com/reqfuse/pkg/jobs"
)

const (
	// listPatience is how long a list waits for counts before it shows them as they are.
	listPatience = 500 * time.Millisecond
	listed       = 20
	mostListed   = 1000
)

// Submission is what an upload or a retry set going.
type Submission struct {
	Batch string `json:"batch"`
	// Jobs counts the batch's distinct texts.
	Jobs int `json:"jobs"`
	// Queued counts those that were queued now; the rest keep their answers.
	Queued int `json:"queued"`
	// Notes say how the file was read.
	Notes []string `json:"notes,omitempty"`
}

// BatchList is the newest batches.
type BatchList struct {
	Batches []fleet.Progress `json:"batches"`
	// Total counts all batches that came from a file.
	Total int `json:"total"`
}

func batchOf(r *http.Request) (string, error) {
	name := r.PathValue("batch")
	return name, checkBatch(name)
}

func checkBatch(name string) error {
	if !jobs.ValidID(name) {
		return failf(http.StatusBadRequest, "a batch is 1 to 128 letters, digits, _ or -")
	}
	return nil
}

// switchOf reads a parameter that is true or false.
func switchOf(query url.Values, name string, unset bool) (bool, error) {
	on, err := strconv.ParseBool(cmp.Or(query.Get(name), strconv.FormatBool(unset)))
	if err != nil {
		return false, failf(http.StatusBadRequest, "%s must be true or false", name)
	}
	return on, nil
}

func (s *Server) upload(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	model, modelErr := modelOf(r)
	fallback, switchErr := switchOf(query, "fallback", true)
	if err := cmp.Or(modelErr, switchErr, checkBatch(cmp.Or(query.Get("batch"), jobs.Default))); err != nil {
		return err
	}
	name, data, err := uploadedFile(w, r)
	if err != nil {
		return err
	}
	rows, err := backlog.Read(cmp.Or(name, "upload"), bytes.NewReader(data), backlog.Options{
		Format: query.Get("format"), Encoding: query.Get("encoding"), Sheet: query.Get("sheet"),
		Columns: query["column"], IDColumn: query.Get("id-column"),
	})
	if err != nil {
		return failf(http.StatusBadRequest, "%w", err)
	}
	manifest := &batch.Manifest{Batch: query.Get("batch"), Model: model, Backlog: rows, Unnamed: name == "", NoFallback: !fallback}
	run, err := s.batches.Submit(r.Context(), manifest, batch.Options{})
	return submitted(w, run, rows.Notes, err)
}

func submitted(w http.ResponseWriter, run *batch.Run, notes []string, err error) error {
	switch {
	case errors.Is(err, batch.ErrCancelled):
		return failf(http.StatusConflict, "%w", err)
	case err != nil && run != nil:
		return fmt.Errorf("batch %s is only partly queued; repeat the request to resume: %w", run.Batch, err)
	case err != nil:
		return err
	}
	if run.Replaced != nil {
		notes = append(slices.Clip(notes), "this file replaces "+run.Replaced.Source+" as the batch's rows")
	}
	w.Header().Set("Location", "/batches/"+run.Batch)
	return send(w, http.StatusAccepted, Submission{run.Batch, run.Jobs, run.Sent, notes})
}

func (s *Server) retry(w http.ResponseWriter, r *http.Request) error {
	name, nameErr := batchOf(r)
	degraded, switchErr := switchOf(r.URL.Query(), "degraded", false)
	if err := cmp.Or(nameErr, switchErr); err != nil {
		return err
	}
	run, err := s.batches.Retry(r.Context(), name, degraded)
	return submitted(w, run, nil, err)
}

func (s *Server) cancel(w http.ResponseWriter, r *http.Request) error {
	name, err := batchOf(r)
	if err != nil {
		return err
	}
	if err = s.Client.Cancel(r.Context(), name); err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *Server) listBatches(w http.ResponseWriter, r *http.Request) error {
	limit, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("limit"), strconv.Itoa(listed)))
	if err != nil || limit < 1 || limit > mostListed {
		return failf(http.StatusBadRequest, "limit must be from 1 to %d", mostListed)
	}
	var list BatchList
	if list.Batches, list.Total, err = s.progress.List(r.Context(), limit, listPatience); err != nil {
		return err
	}
	return send(w, http.StatusOK, list)
}

func (s *Server) batch(w http.ResponseWriter, r *http.Request) error {
	name, err := batchOf(r)
	if err != nil {
		return err
	}
	progress, err := s.progress.One(r.Context(), name, serverTime/2)
	if err != nil {
		return err
	}
	return send(w, http.StatusOK, progress)
}

// report is always a download: the page that it may be has its own policy, and no business on this origin.
func (s *Server) report(w http.ResponseWriter, r *http.Request) error {
	name, err := batchOf(r)
	if err != nil {
		return err
	}
	format := strings.ToLower(cmp.Or(r.URL.Query().Get("format"), "json"))
	if !slices.Contains(report.Formats(), format) {
		return failf(http.StatusBadRequest, "format must be one of %s", strings.Join(report.Formats(), ", "))
	}
	rep, err := s.batches.Report(r.Context(), name)
	if err != nil {
		return err
	}
	out := &download{w: w, file: name + "-report." + format, kind: cmp.Or(mime.TypeByExtension("."+format), "application/octet-stream")}
	switch err := rep.Write(out, format); {
	case err != nil && out.begun:
		panic(http.ErrAbortHandler) // breaks the connection, so half a file cannot pass for a whole one
	case err != nil:
		return failf(http.StatusUnprocessableEntity, "%w", err)
	}
	return nil
}
