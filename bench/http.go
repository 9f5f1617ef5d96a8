package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"example.com/reqfuse/pkg/jobs"
)

const httpCallers = 16

// An api is the HTTP front of a fleet's one worker.
type api struct {
	*fleet
	url    string
	client *http.Client
}

// reach takes the results of a function that starts a fleet.
func reach(f *fleet, err error) (*api, error) {
	if err != nil {
		return nil, err
	}
	address, err := f.await(f.procs[0], `"http":"([^"]+)".*worker ready`)
	if err != nil {
		return nil, err
	}
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: httpCallers}}
	f.onClose(client.CloseIdleConnections)
	return &api{f, strings.TrimSuffix(address[1], "/"), client}, nil
}

func (a *api) request(method, path string, body []byte, answer any) error {
	req, err := http.NewRequestWithContext(a.ctx, method, a.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	resp, err := a.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if body, err = io.ReadAll(resp.Body); err != nil {
		return err
	} else if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %s: %s", method, path, resp.Status, tail(body))
	}
	return json.Unmarshal(body, answer)
}

func (a *api) analyze(text string) error {
	body, err := json.Marshal(jobs.Job{Text: text})
	if err != nil {
		return err
	}
	var result struct{ Tier jobs.Tier }
	if err = a.request(http.MethodPost, "/analyze", body, &result); err == nil && result.Tier != jobs.TierModel {
		err = fmt.Errorf("POST /analyze was answered by tier %s", result.Tier)
	}
	return err
}

// lap gives the mean of so many calls of do, one after another.
func (a *api) lap(name, size string, times int, do func() error) (lap, error) {
	start, before := time.Now(), cpu(a.procs...)
	err := inParallel(times, 1, func(int) error { return do() })
	each := func(d time.Duration) float64 { return milliseconds(d) / float64(times) }
	return lap{name, size, timing{each(time.Since(start)), each(cpu(a.procs...) - before), peak(a.procs...)}}, err
}

func timeRequests(t *trial, n int) ([]lap, error) {
	a, err := reach(t.serve(ours(syncDefault), fast))
	if err != nil {
		return nil, err
	}
	all, err := a.lap(fmt.Sprintf("`POST /analyze`, %d at a time", httpCallers), count(n)+" requests", 1, func() error {
		return inParallel(n, httpCallers, func(i int) error { return a.analyze(text(i)) })
	})
	return []lap{all}, err
}

func timeLongText(t *trial, n int) ([]lap, error) {
	a, err := reach(t.serve(ours(syncDefault), fast))
	if err != nil {
		return nil, err
	}
	if err := a.analyze(text(0)); err != nil { // the first loads the rules
		return nil, err
	}
	var long strings.Builder
	for i := 0; long.Len() < n; i++ {
		long.WriteString(text(i) + " ")
	}
	one, err := a.lap("`POST /analyze`, one request", count(n)+" bytes", 20, func() error { return a.analyze(long.String()) })
	return []lap{one}, err
}

// timeDashboard makes the two requests that the page repeats.
func timeDashboard(t *trial, n int) ([]lap, error) {
	a, err := reach(t.finishedBatch(n))
	if err != nil {
		return nil, err
	}
	counted := func() (bool, error) {
		var list struct {
			Batches []struct {
				Done     int
				Counting bool
			}
		}
		if err := a.request(http.MethodGet, "/batches", nil, &list); err != nil {
			return false, err
		}
		if len(list.Batches) != 1 || !list.Batches[0].Counting && list.Batches[0].Done != n {
			return false, fmt.Errorf("GET /batches gave %+v for one batch of %d results", list.Batches, n)
		}
		return !list.Batches[0].Counting, nil
	}
	size := count(n) + " results"
	view, viewErr := a.lap("dashboard, `GET /fleet`", size, 5, func() error { return a.request(http.MethodGet, "/fleet", nil, &struct{}{}) })
	first, firstErr := a.lap("dashboard, `GET /batches` until first counted", size, 1, func() error { return t.until(counted) })
	later, laterErr := a.lap("dashboard, `GET /batches` after that", size, 20, func() error { return t.until(counted) })
	return []lap{view, first, later}, errors.Join(viewErr, firstErr, laterErr)
}
