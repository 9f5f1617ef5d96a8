package resilience

import (
	"context"
	"math/rand/v2"
	"time"
)

const (
	// syncEvery is how often a guard writes its counts and reads the breaker
	// unasked. A KV watcher can stay silent long after a server restart.
	syncEvery = time.Second
	// probeLease is how long a silent prober keeps its turn. A live one renews it at each sync.
	probeLease = 4 * syncEvery
)

// news is what a guard knows and the stored Status does not.
type news struct {
	counts Counts
	hold   time.Time
	// trip already holds this guard's calls, and does so for as long as the fleet cannot be reached.
	trip    *trip
	verdict *verdict
}

// trip is a reason to open the breaker.
type trip struct {
	cause  Cause
	detail string
	lasted time.Duration // how long the outage has in effect gone on
}

func (g *Guard) trip(t trip) {
	if g.state() != Closed || g.status.Forced {
		return
	}
	g.news.trip = &t
	g.turn()
	g.wantSync()
}

func (g *Guard) keepInSync() {
	var last error
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-g.life.Done():
			return
		case <-g.kick:
		case <-timer.C:
		}
		g.trouble("cannot reach the breaker's bucket; keeping its last state", &last, g.sync(g.life))
		if last != nil {
			timer.Reset(syncEvery / 4)
		} else {
			timer.Reset(g.untilDue())
		}
	}
}

// untilDue is the time to the next moment at which the Status should change.
func (g *Guard) untilDue() time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	wait, s, now := syncEvery, &g.status, g.breaker.clock.now()
	for _, moment := range []time.Duration{s.Due, s.Hold, s.Began + g.policy.MaxPause} {
		if s.State != Closed && moment > now {
			// Jitter spares the fleet a race that only one can win.
			wait = min(wait, moment-now+rand.N(20*time.Millisecond))
		}
	}
	return wait
}

// sync writes this guard's news, makes whatever change is due, and adopts the result.
func (g *Guard) sync(ctx context.Context) error {
	g.mu.Lock()
	counts := g.news.counts
	g.news.counts = Counts{}
	g.mu.Unlock()

	var moved, check bool
	s, err := g.breaker.update(ctx, func(s *Status, _ time.Duration) bool {
		g.mu.Lock()
		defer g.mu.Unlock()
		s.add(counts)
		epoch, draining, hold := s.Epoch, s.Draining, s.Hold
		changed := g.advance(s, counts.Total > 0)
		check = g.claimCheck(s)
		moved = check || s.Joins != g.status.Joins || s.Epoch != epoch || s.Draining != draining || s.Hold > hold
		return moved || changed || counts != Counts{}
	})

	g.mu.Lock()
	if err != nil {
		g.news.counts.add(counts)
		g.mu.Unlock()
		return err
	}
	from := g.status
	g.adopt(s, check)
	if moved {
		g.tell(gossip{Changed: true})
	}
	g.mu.Unlock()
	if (from.Epoch != s.Epoch || from.Draining != s.Draining) && g.hooks.Changed != nil {
		g.hooks.Changed(from, s)
	}
	return nil
}

// advance moves s as this guard's news and the passing of time require. It
// reports a change that the others need not hear of at once. Only a guard that
// has called the model since its last sync writes the run of failures.
func (g *Guard) advance(s *Status, called bool) (changed bool) {
	if s.State == "" {
		// Missing means closed. Epochs go on rising if the key was deleted.
		s.Epoch = g.status.Epoch
		s.close(CauseStarted)
	}
	if g.status.State == "" {
		s.ProviderModel = g.model.Name
		s.Joins++
	}
	changed = g.advanceHold(s) || changed
	current := s.Epoch == g.status.Epoch
	if current && s.State == Closed && s.ConsecutiveFailures != g.health.run && (called || g.news.trip != nil) {
		s.ConsecutiveFailures, changed = g.health.run, true
	}
	switch t, v := g.news.trip, g.news.verdict; {
	case current && t != nil:
		s.begin(t.cause, t.lasted)
		s.open(t.detail, g.policy.nextOpen(s))
	case current && v != nil && v.up:
		s.close(CauseRecovered)
	case current && v != nil:
		s.probeFailed(v.cause)
		s.open(v.detail, g.policy.nextOpen(s))
	case s.State == HalfOpen && s.Owner == g.id && g.life.Err() != nil:
		s.open(s.Detail, 0) // a stopping prober hands over at once
	case s.State == HalfOpen && s.Owner == g.id:
		s.Due, changed = s.Clock+probeLease, true
	case s.State != Closed && !s.Forced && s.Clock >= max(s.Due, s.Hold) && g.life.Err() == nil:
		s.enter(HalfOpen)
		s.Owner, s.Due = g.id, s.Clock+probeLease
	}
	if s.State != Closed {
		if s.DrainAt.IsZero() {
			if s.Reason == CauseForced {
				s.Began = s.Clock // an operator's clock is only as late as the last write
			}
			s.DrainAt, changed = s.wall(s.Began+g.policy.MaxPause), true
		}
		s.Draining = s.Draining || s.Clock-s.Began >= g.policy.MaxPause
	}
	return g.learn(s) || changed
}

func (g *Guard) advanceHold(s *Status) (changed bool) {
	if wait := time.Until(g.news.hold); wait > 0 && s.Clock+wait > s.Hold+time.Millisecond {
		s.Hold, s.HeldUntil = s.Clock+wait, s.wall(s.Clock+wait)
		return true
	}
	if s.Hold != 0 && s.Hold <= s.Clock {
		// Cleared, or a newcomer would wait it out again.
		s.Hold, s.HeldUntil = 0, time.Time{}
		return true
	}
	return false
}

// adopt makes s this guard's view. check says that this guard won the right to check the model.
func (g *Guard) adopt(s Status, check bool) {
	from := g.status
	g.status, g.outlook.untried = s, false
	if s.Hold > from.Hold {
		g.hold(time.Now().Add(s.Hold - g.breaker.clock.now()))
	}
	if s.Epoch != from.Epoch {
		g.news.trip, g.news.verdict = nil, nil
		g.health, g.untold, g.troubled = newHealth(g.policy), tally{}, false
		switch {
		case s.State != Closed:
			g.doubt()
		case from.State == "":
			g.health.run, g.troubled = s.ConsecutiveFailures, s.ConsecutiveFailures > 0
		case s.Opens != from.Opens || from.State != Closed:
			g.limit.rampUp()
			g.prove()
		}
	}
	if s.Checks != from.Checks && from.State != "" {
		g.checked()
	}
	switch {
	case check:
		g.tasks.Go(func() { g.check(s.Epoch) })
	case s.State == HalfOpen && s.Owner == g.id && g.probing != s.Epoch:
		g.probing = s.Epoch
		g.tasks.Go(func() { g.probe(s.Epoch) })
	}
	if s.Epoch != from.Epoch || s.Draining != from.Draining {
		g.turn()
		g.roomier()
	}
}
