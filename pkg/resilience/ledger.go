package resilience

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"
)

const (
	// horizon is how far ahead a moment may be booked. It hides the round trip,
	// and is short so that a dead worker takes no bookings with it. Urgent
	// calls book twice as far, and so win against every worker's queue.
	horizon = 50 * time.Millisecond
	// recheck bounds a wait for the ledger, since refunds can shorten it.
	recheck = 250 * time.Millisecond
	// maxCredit keeps any minute within 2% of tpm, however much was refunded before it.
	maxCredit = time.Second
	// probing is the urgency of a probe.
	probing = Urgent - 1
)

// books is what the fleet has used of a model's limits.
type books struct {
	Stamp
	// NextCall and NextToken are the earliest moments that rpm and tpm allow.
	NextCall  time.Duration `json:"next_call_ns"`
	NextToken time.Duration `json:"next_token_ns"`
	// Credit is refunded token time that came too late to bring NextToken
	// forward. It shortens the next bookings.
	Credit time.Duration `json:"credit_ns,omitempty"`
	// Spent is the cost of Day. It counts each call in flight at its most, so
	// concurrency cannot overshoot the cap, and a dead worker's calls stay paid for.
	Day   string  `json:"day"`
	Spent float64 `json:"spent"`
	// Reserved is the part of Spent that may yet be refunded, until Settled at the latest.
	Reserved float64       `json:"reserved"`
	Settled  time.Duration `json:"settled_ns"`
}

// correct adds token time to the books, or refunds it. Waiting workers look
// again only after recheck, so a refund brings NextToken no nearer than that.
func (b *books) correct(by time.Duration) {
	owed := b.NextToken + by - b.Credit
	b.NextToken = max(owed, min(b.NextToken, b.Clock+recheck+2*horizon))
	b.Credit = min(b.NextToken-owed, maxCredit)
}

// ticket is the ledger's answer to one call.
type ticket struct {
	granted bool
	wait    time.Duration // until the call's moment
	spent   bool          // the day's cap is used up
	tooDear bool          // what is left would do for a small call, but not for this one

	urgency       Urgency
	input, tokens int
	cost          float64
	day           string
}

// askAgain is the wait after a refusal. Its jitter shares the limit among workers.
func (t ticket) askAgain() time.Duration {
	return min(max(t.wait-t.ahead(), 0), recheck) + rand.N(horizon/2)
}

func (t ticket) ahead() time.Duration {
	if t.urgency <= Urgent {
		return 2 * horizon
	}
	return horizon
}

// ledger books calls against the fleet's limits. No call starts without a
// stored booking, so losing the broker stops calls and cannot multiply a limit.
// All the entries that gather during one round trip share the next.
type ledger struct {
	model *Model
	books record[books, *books]
	width int // bookings that one worker needs under way to use the whole limit
	kick  chan struct{}
	ended chan struct{} // closed when run returns

	mu      sync.Mutex
	entries []entry
	beyond  float64 // the usual tokens of a call beyond its input estimate
}

type entry struct {
	apply func(b *books) (changed bool)
	done  chan error // nil if nobody waits
}

func newLedger(fleet Fleet, m *Model) *ledger {
	const usualOutput = 256
	l := &ledger{model: m, width: m.Policy.Concurrency, kick: make(chan struct{}, 1), ended: make(chan struct{}), beyond: usualOutput}
	l.books = record[books, *books]{fleet: fleet, bucket: LedgerBucket, key: m.Alias}
	for _, perMinute := range []int{m.Policy.Limits.RPM, m.Policy.Limits.TPM / usualOutput} {
		if perMinute > 0 {
			l.width = min(l.width, 1+int(time.Duration(perMinute)*2*horizon/time.Minute))
		}
	}
	return l
}

func (l *ledger) run(ctx context.Context) {
	defer close(l.ended)
	for {
		select {
		case <-ctx.Done():
			return
		case <-l.kick:
			l.commit(context.WithoutCancel(ctx))
		}
	}
}

// commit drops its entries if the write fails. Its outcome is then unknown,
// and a refund applied twice could overshoot a limit.
func (l *ledger) commit(ctx context.Context) {
	l.mu.Lock()
	entries := l.entries
	l.entries = nil
	l.mu.Unlock()
	if len(entries) == 0 {
		return
	}
	_, err := l.books.update(ctx, func(b *books, now time.Duration) (changed bool) {
		// Days only advance, so a worker whose calendar lags cannot reset the cap.
		if today := l.model.Policy.TimeZone.In(time.Now()).Format(time.DateOnly); today > b.Day {
			b.Day, b.Spent, b.Reserved = today, 0, 0
		}
		if now > b.Settled {
			b.Reserved = 0
		}
		for _, e := range entries {
			changed = e.apply(b) || changed
		}
		return changed
	})
	for _, e := range entries {
		if e.done != nil {
			e.done <- err
		}
	}
}

func (l *ledger) post(e entry) {
	l.mu.Lock()
	l.entries = append(l.entries, e)
	l.mu.Unlock()
	select {
	case l.kick <- struct{}{}:
	default:
	}
}

// reserve asks once for a call of the given size.
func (l *ledger) reserve(ctx context.Context, size Tokens, urgency Urgency) ticket {
	l.mu.Lock()
	want := ticket{urgency: urgency, input: size.Input, tokens: max(1, size.Input+min(int(l.beyond), size.Output)), cost: l.mostCost(size)}
	l.mu.Unlock()
	var t ticket
	var booked time.Time
	done := make(chan error, 1)
	l.post(entry{done: done, apply: func(b *books) bool {
		if t = (ticket{}); ctx.Err() == nil {
			t, booked = l.book(b, want), time.Now()
		}
		return t.granted
	}})
	select {
	case err := <-done:
		if err == nil {
			t.wait -= time.Since(booked)
			return t
		}
	case <-l.ended:
	}
	return ticket{wait: recheck}
}

// mostCost allows for a tokenizer that is half as good as estimated.
func (l *ledger) mostCost(size Tokens) float64 {
	return l.model.Policy.Price.Of(Tokens{Input: 2 * size.Input, Output: size.Output})
}

func (l *ledger) book(b *books, t ticket) ticket {
	limits := l.model.Policy.Limits
	// A probe must leave enough for a job; otherwise probes would close the
	// breaker and use up the rest themselves.
	least, need := 2*l.mostCost(l.model.ProbeSize), t.cost
	if t.urgency == probing {
		need = max(need, min(least, limits.DailyCost))
	}
	if left := limits.DailyCost - b.Spent; limits.DailyCost > 0 && left < need {
		if b.Reserved > 0 && left+b.Reserved >= need {
			return ticket{wait: 2 * horizon}
		}
		tooDear := left+b.Reserved >= least
		return ticket{spent: !tooDear, tooDear: tooDear}
	}
	// A moment just missed may still be used, or every delay would be lost from the rate.
	start := max(b.NextCall, b.NextToken, b.Clock-horizon/2)
	if t.wait = start - b.Clock; t.wait > t.ahead() {
		return t
	}
	tokenTime := share(t.tokens, limits.TPM)
	credit := min(b.Credit, tokenTime/2)
	b.NextCall, b.NextToken, b.Credit = start+share(1, limits.RPM), start+tokenTime-credit, b.Credit-credit
	b.Spent, b.Reserved, b.Settled = b.Spent+t.cost, b.Reserved+t.cost, b.Clock+l.model.Policy.Timeout+updateTimeout
	t.granted, t.day = true, b.Day
	return t
}

// share is the time that n units take at a rate; none if there is no limit.
func share(n, perMinute int) time.Duration {
	if perMinute == 0 {
		return 0
	}
	return time.Duration(n) * time.Minute / time.Duration(perMinute)
}

// settle corrects a booking to what its call used. The zero sent is a call that was never made.
func (l *ledger) settle(t ticket, s sent) {
	policy := &l.model.Policy
	tokens, cost := s.tokens.Input+s.tokens.Output, policy.Price.Of(s.tokens)
	if tokens > 0 {
		l.mu.Lock()
		l.beyond += (float64(tokens-t.input) - l.beyond) / 4
		l.mu.Unlock()
	} else if s.timedOut || s.Class == OK || s.Class == Garbled {
		tokens, cost = t.tokens, t.cost // the model ran, and reported nothing
	}
	if policy.Limits.TPM == 0 && t.cost == 0 {
		return
	}
	l.post(entry{apply: func(b *books) bool {
		b.correct(share(tokens-t.tokens, policy.Limits.TPM))
		if b.Day == t.day {
			b.Spent, b.Reserved = b.Spent+cost-t.cost, max(b.Reserved-t.cost, 0)
		}
		return true
	}})
}

func (l *ledger) spentDetail() string {
	return fmt.Sprintf("today's spending cap of %g is used up", l.model.Policy.Limits.DailyCost)
}
