package resilience

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"slices"
	"time"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"example.com/reqfuse/pkg/sleep"
)

const (
	gaugeEvery    = time.Second
	gaugeTimeout  = 2 * time.Second
	maxGaugeBytes = 8 << 20
)

func unreadGauges(n int) []float64 { return slices.Repeat([]float64{math.NaN()}, n) }

func (g *Guard) watchGauge(i int) {
	gauge := g.policy.Breaker.Gauges[i]
	var last error
	for {
		value, err := gauge.read(g.life)
		g.trouble("cannot read gauge "+gauge.Metric+"; it trips nothing", &last, err)
		g.mu.Lock()
		g.gauges[i] = value
		g.mu.Unlock()
		if !sleep.For(g.life, gaugeEvery) {
			return
		}
	}
}

func (g *Guard) gaugeTooHigh() (trip, bool) {
	for i, gauge := range g.policy.Breaker.Gauges {
		if value := g.gauges[i]; value > gauge.Above {
			return trip{cause: CauseGauge, detail: fmt.Sprintf("%s is %g, above %g", gauge.Metric, value, gauge.Above)}, true
		}
	}
	return trip{}, false
}

// read returns NaN, which is above no limit, with any error.
func (gauge Gauge) read(ctx context.Context) (float64, error) {
	ctx, cancel := context.WithTimeout(ctx, gaugeTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, gauge.URL, nil)
	if err != nil {
		return math.NaN(), err
	}
	resp, err := http.DefaultClient.Do(req)
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		return math.NaN(), urlErr.Err // without the URL, which may hold a token
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return math.NaN(), fmt.Errorf("HTTP %d", resp.StatusCode)
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(io.LimitReader(resp.Body, maxGaugeBytes))
	if err != nil {
		return math.NaN(), err
	}
	var values []float64
	for _, series := range families[gauge.Metric].GetMetric() {
		// A series has one of these, by its declared type, and the others read 0.
		value := series.GetGauge().GetValue() + series.GetUntyped().GetValue() + series.GetCounter().GetValue()
		if gauge.matches(series) && !math.IsNaN(value) {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return math.NaN(), errors.New("the endpoint has no such series")
	}
	return slices.Max(values), nil
}

func (gauge Gauge) matches(series *dto.Metric) bool {
	matched := 0
	for _, label := range series.GetLabel() {
		if want, ok := gauge.Labels[label.GetName()]; ok && want == label.GetValue() {
			matched++
		}
	}
	return matched == len(gauge.Labels)
}
