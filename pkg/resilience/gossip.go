package resilience

import (
	"encoding/json"
	"fmt"
	"time"

	"example.com/reqfuse/pkg/sleep"
)

// beatEvery is how often a guard shares its successes and looks at the slower triggers.
const beatEvery = 250 * time.Millisecond

// gossip is how outcomes add up across workers. Losing one costs a little
// precision and nothing else, since every guard also polls the stored Status.
type gossip struct {
	From  string `json:"from,omitempty"`
	Epoch uint64 `json:"epoch,omitempty"`
	// Changed says that the stored Status is worth reading now.
	Changed bool `json:"changed,omitempty"`
	// Answered are the successes since the sender's last message. They came
	// before any failure that it had heard of, so they end no run.
	Answered tally `json:"answered,omitzero"`
	// Recovered is a success that followed a failure, a throttle or a doubt.
	Recovered bool `json:"recovered,omitempty"`
	// Failure describes a failure that counts, and Latency is its duration.
	// Again is one that counts only in the run, from which it had been wiped.
	Failure   *string       `json:"failure,omitempty"`
	Latency   time.Duration `json:"latency,omitempty"`
	Again     bool          `json:"again,omitempty"`
	Throttled bool          `json:"throttled,omitempty"`
	Doubt     bool          `json:"doubt,omitempty"`
	// Wait is one that the provider named. It travels faster here than in the Status.
	Wait time.Duration `json:"wait,omitempty"`
	// Alone is the sender's latency without a queue, which a latecomer cannot measure.
	Alone time.Duration `json:"alone,omitempty"`
	// Load is the sender's calls in flight and urgent calls at its gate.
	Load int `json:"load,omitempty"`
}

// pulse is what a guard has still to tell, and what it has heard of others' load.
type pulse struct {
	untold   tally
	toldLoad int
	troubled bool // the next success is news
	peers    map[string]peer
}

type peer struct {
	load  int
	heard time.Time
}

func tell(fleet Fleet, model string, msg gossip) {
	if raw, err := json.Marshal(msg); err == nil {
		fleet.Tell(model, raw)
	}
}

func (g *Guard) tell(msg gossip) {
	msg.From, msg.Epoch, msg.Answered, msg.Load = g.id, g.status.Epoch, g.untold, g.load()
	msg.Alone = g.limit.alone
	g.untold, g.toldLoad = tally{}, msg.Load
	tell(g.fleet, g.model.Alias, msg)
}

func (g *Guard) load() int { return g.inFlight + g.queues[urgentQueue].Len() }

// fleetLoad is the calls that wait on the model in all workers.
func (g *Guard) fleetLoad() int {
	load := g.load()
	for id, p := range g.peers {
		if time.Since(p.heard) > 4*beatEvery {
			delete(g.peers, id)
		} else {
			load += p.load
		}
	}
	return load
}

func (g *Guard) succeeded(latency time.Duration) {
	answer := tally{Calls: 1, Latency: latency}
	g.countAnswers(answer, 0)
	g.untold.add(answer)
	if g.troubled || !g.proven {
		g.recovered()
		g.tell(gossip{Recovered: true})
	}
}

func (g *Guard) countAnswers(t tally, age time.Duration) {
	g.health.answered(t, age)
	g.outlook.answers.add(t)
}

func (g *Guard) recovered() {
	g.health.run, g.health.runEnded = 0, time.Now()
	g.health.throttledSince, g.troubled = time.Time{}, false
	g.prove()
}

func (g *Guard) failed(s sent, again bool) {
	msg := gossip{Failure: &s.Detail, Latency: s.latency, Again: again}
	g.tell(msg)
	g.countFailure(msg)
}

func (g *Guard) countFailure(msg gossip) {
	g.troubled = true
	g.health.run++
	if g.health.last = *msg.Failure; !msg.Again {
		g.outlook.failures++
		g.health.failed(msg.Latency)
	}
	if t, ok := g.health.failing(); ok {
		g.trip(t)
	}
}

func (g *Guard) throttled() {
	g.troubled = true
	g.health.throttled()
	g.tell(gossip{Throttled: true})
}

func (g *Guard) hear(raw []byte) {
	var msg gossip
	if json.Unmarshal(raw, &msg) != nil || msg.From == g.id {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if msg.Changed || msg.Epoch > g.status.Epoch {
		g.wantSync()
	}
	if msg.Wait > 0 {
		g.hold(time.Now().Add(msg.Wait))
	}
	if msg.Epoch != g.status.Epoch || g.state() != Closed {
		return
	}
	g.peers[msg.From] = peer{load: msg.Load, heard: time.Now()}
	g.countAnswers(msg.Answered, beatEvery)
	g.limit.heard(msg.Answered, msg.Alone)
	switch {
	case msg.Recovered:
		g.recovered()
	case msg.Failure != nil:
		g.countFailure(msg)
	case msg.Throttled:
		g.troubled = true
		g.limit.careful()
	case msg.Doubt:
		g.doubt()
	}
}

func (g *Guard) beat() {
	for sleep.For(g.life, beatEvery) {
		g.mu.Lock()
		if g.untold.Calls > 0 || g.load() > 0 || g.toldLoad > 0 {
			g.tell(gossip{})
		}
		if g.policy.Breaker.Predict {
			g.look()
		}
		if t, ok := g.strained(); ok {
			g.trip(t)
		}
		if g.limit.trust(g.inFlight) {
			g.roomier()
		}
		g.urgent.age()
		g.dispatch()
		g.mu.Unlock()
	}
}

// strained says why the breaker should open although no call has just failed.
func (g *Guard) strained() (trip, bool) {
	if load, most := g.fleetLoad(), g.policy.Breaker.Waiting; most > 0 && load > most {
		return trip{cause: CauseWaiting, detail: fmt.Sprintf("%d calls are waiting on the model; the limit is %d", load, most)}, true
	}
	if t, ok := g.gaugeTooHigh(); ok {
		return t, true
	}
	if t, ok := g.health.failingOften(); ok {
		return t, true // a success can be the call that makes up min_calls
	}
	if t, ok := g.health.slow(); ok {
		return t, true
	}
	return g.health.starved(g.waiting() > 0 || g.backingOff > 0 || g.heldUntil.After(time.Now()))
}
