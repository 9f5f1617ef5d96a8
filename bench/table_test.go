package main

import (
	"math"
	"testing"
)

func TestCell(t *testing.T) {
	for want, runs := range map[string][]float64{
		"n/a":                       {math.NaN()},
		"0.125":                     {0.125},
		"-1,002":                    {-1001.6},
		"2.50 (1 to 10)":            {10, 2, 1, 3},
		"12,000 (999 to 1,000,050)": {1_000_050, math.NaN(), 12_000, 999},
	} {
		var r row
		for _, figure := range runs {
			r.add(figure)
		}
		if got := r.cell(0); got != want {
			t.Errorf("runs %v give %q, want %q", runs, got, want)
		}
	}
}
