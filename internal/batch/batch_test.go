package batch

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/rs/zerolog"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/pool"
	"example.com/reqfuse/pkg/jobs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// serve returns the batches of a private server, and a function that starts an offline worker there.
func serve(t testing.TB) (_ *Batches, work func() *pool.Pool) {
	cfg := config.Default()
	cfg.NATS.Data = t.TempDir()
	b := must(broker.OpenPrivate(t.Context(), cfg, zerolog.Nop()))
	t.Cleanup(b.Close)
	work = func() *pool.Pool { return must(pool.Start(t.Context(), b, cfg, pool.Options{Log: zerolog.Nop()})) }
	work().Stop() // leaves its queue
	return New(b.Client), work
}

func upload(topic string, rows int) *Manifest {
	b := &backlog.Backlog{Name: "plan.csv", Columns: []string{"text"}}
	for i := range rows {
		text := fmt.Sprint("Users can export ", topic, " number ", i)
		b.Rows = append(b.Rows, backlog.Row{Line: i + 1, Text: text, Cells: []string{text}})
	}
	return &Manifest{Backlog: b}
}

func TestName(t *testing.T) {
	for file, want := range map[string]string{
		"dir/backlog.csv":     "backlog",
		"Q3 plan (v1.2).xlsx": "Q3-plan-v1-2",
		"--my_list.txt":       "my_list",
		"需求.csv":              "backlog-" + Digest(8, "需求"),
		"v2需求.csv":            "v2-" + Digest(8, "v2需求"),
		"default.csv":         "default-" + Digest(8, "default"),
	} {
		if got := Name(file); got != want {
			t.Errorf("Name(%q) = %q, want %q", file, got, want)
		}
	}
}

func FuzzName(f *testing.F) {
	for _, seed := range []string{"", ".csv", "/", "a.*.>", "\xff", strings.Repeat("a", 300)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		if name := Name(file); !jobs.ValidID(name+"-"+Digest(12)) || name == jobs.Default || name[0] == '-' {
			t.Errorf("Name(%q) = %q", file, name)
		}
	})
}

func TestReportIsPartialAndThenWhole(t *testing.T) {
	b, work := serve(t)
	ctx, m := t.Context(), upload("orders", 5)
	m.Backlog.Rows = append(m.Backlog.Rows, m.Backlog.Rows[0], backlog.Row{Line: 7, Skipped: "no text"})
	run := must(b.Submit(ctx, m, Options{}))
	if r := must(b.Report(ctx, "plan")); r.Tally().Waiting != 6 || !reflect.DeepEqual(r.Backlog, m.Backlog) {
		t.Errorf("before any work: %s, %+v", r.Tally(), r.Backlog)
	}
	defer work().Stop()
	var last Progress
	r := must(run.Wait(ctx, func(p Progress) { last = p }))
	if last.Total != 5 || last.Queued != 5 || last.Done != 5 || r.Results[0] != r.Results[5] || r.Results[6] != nil {
		t.Errorf("progress %+v, results %v", last, r.Results)
	}
	if stored := must(b.Report(ctx, "plan")); !reflect.DeepEqual(stored, r) {
		t.Errorf("stored %s, followed %s", stored.Tally(), r.Tally())
	}
	if all := must(b.List(ctx)); len(all) != 1 || all[0].Jobs != 5 || all[0].Source != "plan.csv" || all[0].Model != jobs.Default {
		t.Errorf("list: %+v", all)
	}
	if sent := must(b.Retry(ctx, "plan", false)).Sent; sent != 0 {
		t.Errorf("retried %d degraded rows unasked", sent)
	}
	if again := must(must(b.Retry(ctx, "plan", true)).Wait(ctx, nil)); again.Results[0].Revision != 2 {
		t.Errorf("revision %d after a retry", again.Results[0].Revision)
	}
}

func TestUploadsOfOneNameAreToldApartByTheirRows(t *testing.T) {
	b, _ := serve(t)
	name := func(topic string, rows int) string {
		return must(b.Plan(t.Context(), upload(topic, rows), Options{})).Batch
	}
	first, other, grown, otherAgain := name("orders", 10), name("invoices", 10), name("orders", 20), name("invoices", 10)
	if first != "plan" || grown != first || other == first || otherAgain != other || name("orders", 9) == first {
		t.Errorf("names: %s %s %s %s", first, other, grown, otherAgain)
	}
}

func TestUnreadableBatches(t *testing.T) {
	b, _ := serve(t)
	ctx := t.Context()
	for _, name := range []string{"absent", "a.>", ""} {
		if _, err := b.Report(ctx, name); !errors.Is(err, ErrNotFound) {
			t.Errorf("%q: %v", name, err)
		}
	}
	for version, want := range map[string]string{"2": "another version", format: "reading the rows"} {
		must(must(b.bucket(ctx)).Put(ctx, jetstream.ObjectMeta{Name: "odd", Metadata: map[string]string{"format": version}}, strings.NewReader("junk")))
		if _, err := b.Report(ctx, "odd"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("format %s: %v", version, err)
		}
	}
}

// BenchmarkSubmit covers the manifest, the look-ups and the queueing.
func BenchmarkSubmit(b *testing.B) {
	const rows = 50_000
	batches, _ := serve(b)
	for i := 0; b.Loop(); i++ {
		must(batches.Submit(b.Context(), upload(fmt.Sprint("orders", i), rows), Options{}))
	}
	b.ReportMetric(float64(rows*b.N)/b.Elapsed().Seconds(), "jobs/s")
}
