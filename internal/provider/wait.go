package provider

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/reqfuse/pkg/resilience"
)

// longestWait only keeps sums of times from overflowing; policy has its own cap.
const longestWait = 365 * 24 * time.Hour

// waits are the ways in which providers name a wait. The first positive one wins.
var waits = []func(*fault) time.Duration{headerWait, retryInfoWait, resetWait, proseWait}

func namedWait(f *fault, class resilience.Class) time.Duration {
	switch class {
	case resilience.Throttled, resilience.Transient:
		for _, wait := range waits {
			if d := wait(f); d > 0 {
				return min(d, longestWait)
			}
		}
	case resilience.Unavailable:
		// The body is not believed: Gemini names seconds when the day's quota is gone.
		return min(max(headerWait(f), 0), longestWait)
	}
	return 0
}

func headerWait(f *fault) time.Duration {
	for _, name := range []string{"Retry-After-Ms", "X-Ms-Retry-After-Ms"} {
		if d := amount(f.header.Get(name), time.Millisecond); d > 0 {
			return d
		}
	}
	after := f.header.Get("Retry-After")
	if date, err := http.ParseTime(after); err == nil {
		return f.until(date)
	}
	return duration(after)
}

func retryInfoWait(f *fault) time.Duration { return duration(f.retryDelay) }

// resetWait is the time until every empty rate-limit bucket has refilled.
// Azure's remaining of -1 means unknown, not empty.
func resetWait(f *fault) time.Duration {
	var longest time.Duration
	for name := range f.header {
		if strings.Contains(name, "Ratelimit") && strings.Contains(name, "Remaining") && f.header.Get(name) == "0" {
			longest = max(longest, f.reset(f.header.Get(strings.Replace(name, "Remaining", "Reset", 1))))
		}
	}
	return longest
}

// reset reads a duration, an RFC 3339 time, or a Unix time in seconds or milliseconds.
func (f *fault) reset(value string) time.Duration {
	if t, err := time.Parse(time.RFC3339, value); err == nil {
		return f.until(t)
	}
	const epoch = 1e9 // as a Unix time, 2001; as a wait, 31 years
	switch n, _ := strconv.ParseFloat(value, 64); {
	case n > 1000*epoch:
		return f.until(time.UnixMilli(int64(n)))
	case n > epoch:
		return f.until(time.Unix(int64(n), 0))
	}
	return duration(value)
}

// until measures by the provider's clock if it gave one, since ours may differ.
func (f *fault) until(t time.Time) time.Duration {
	if now, err := http.ParseTime(f.header.Get("Date")); err == nil {
		return t.Sub(now)
	}
	return time.Until(t)
}

var waitProse = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:try again|retry) (?:in|after) (?:([\d.]+) ?(millisecond|sec|min|hour)|((?:[\d.]+(?:ms|[smh]))+)\b)`)
})

var proseUnits = map[string]time.Duration{"millisecond": time.Millisecond, "sec": time.Second, "min": time.Minute, "hour": time.Hour}

func proseWait(f *fault) time.Duration {
	const most = 4
	for _, m := range waitProse().FindAllStringSubmatch(f.message, most) {
		if f.says(m[0]) {
			return max(amount(m[1], proseUnits[m[2]]), duration(m[3]))
		}
	}
	return 0
}

// duration reads "6m0s" or a number of seconds, and anything else as 0.
func duration(s string) time.Duration {
	if d, err := time.ParseDuration(s); err == nil {
		return d
	}
	return amount(s, time.Second)
}

func amount(s string, unit time.Duration) time.Duration {
	n, err := strconv.ParseFloat(s, 64)
	if err == nil && n > 0 {
		return time.Duration(min(n*float64(unit), float64(longestWait)) + 0.5)
	}
	return 0
}
