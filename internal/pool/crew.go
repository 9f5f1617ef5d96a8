package pool

import "time"

// crew runs jobs on goroutines. It keeps those whose jobs are quick, because
// growing a fresh stack would be much of the work. After a slow job it does
// not: a stack that has decoded an answer is twice the size that waiting for
// the next needs, and thousands may wait. The pullers bound its size.
type crew struct{ work chan func() }

func (c *crew) run(job func()) {
	select {
	case c.work <- job:
	default:
		go c.serve(job)
	}
}

func (c *crew) serve(job func()) {
	const quick = 200 * time.Millisecond
	for ; job != nil; job = <-c.work {
		start := time.Now()
		if job(); time.Since(start) > quick {
			return
		}
	}
}
