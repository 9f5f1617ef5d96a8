package resilience

import "time"

// Learned is what the fleet has found out about a model.
type Learned struct {
	// FirstProbe is the wait that an outage would get if it began now.
	FirstProbe time.Duration `json:"first_probe_ns,omitempty"`
}

// Lines says it for people. A nil Learned has none.
func (l *Learned) Lines() []string {
	if l == nil || l.FirstProbe == 0 {
		return nil
	}
	return []string{"first probe after " + l.FirstProbe.Round(time.Second).String()}
}
