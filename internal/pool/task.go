package pool

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nuid"

	"example.com/reqfuse/pkg/fallback"
	"example.com/reqfuse/pkg/jobs"
)

// Lane is the way that a job came in.
type Lane string

// The lanes.
const (
	Queued  Lane = "queued"
	Ask     Lane = "ask"
	Upgrade Lane = "upgrade"
)

// FrontInbox and one more token name where a worker's HTTP front awaits an
// answer. It is a valid inbox whatever reply_prefixes says, and never a job's reply.
const FrontInbox = "reqfuse.fleet.answer."

// The headers of an upgrade: the revision that it replaces, and the source of that.
const (
	revisionHeader = "Reqfuse-Revision"
	sourceHeader   = "Reqfuse-Source"
)

// task is one delivery of a job.
type task struct {
	route  *route
	lane   Lane
	job    jobs.Job
	bad    error // why the job is refused
	header nats.Header
	start  time.Time
	input  string // see jobs.Stored
	source string
	named  bool   // the client gave the id
	detail string // what went wrong, for the message and the log

	// Queued jobs and upgrades.
	seq        uint64
	queued     time.Time // on the server's clock
	deliveries uint64
	replaces   int

	// Asks.
	inbox      string
	deadline   time.Time // for the reply
	answerBy   time.Time // leaves time to store it
	followed   bool      // the caller could get a later revision
	overloaded bool
}

func (p *Pool) newTask(r *route, lane Lane, body []byte, header nats.Header, source string) *task {
	t := &task{route: r, lane: lane, header: header, start: time.Now(), source: source}
	t.job, t.bad = jobs.Decode(body, header, p.cfg.ReplyPrefixes)
	t.named = t.job.ID != ""
	t.job.ID = cmp.Or(t.job.ID, source)
	sum := sha256.Sum256([]byte(r.alias + " " + t.job.Text))
	t.input = base64.RawURLEncoding.EncodeToString(sum[:12])
	return t
}

func (p *Pool) queuedTask(r *route, lane Lane, msg *jobs.Message) *task {
	// The time keeps a generated id unique even if the stream is made anew.
	source := strconv.FormatInt(msg.Time.UnixNano(), 36) + "-" + strconv.FormatUint(msg.Seq, 10)
	t := p.newTask(r, lane, msg.Body, msg.Header, source)
	t.seq, t.queued, t.deliveries = msg.Seq, msg.Time, msg.Deliveries
	if lane == Upgrade {
		t.source = msg.Header.Get(sourceHeader)
		t.replaces, _ = strconv.Atoi(msg.Header.Get(revisionHeader))
	}
	return t
}

func (p *Pool) askTask(r *route, body []byte, header nats.Header, inbox string) *task {
	t := p.newTask(r, Ask, body, header, nuid.Next())
	t.followed = t.named || t.job.Reply != ""
	if err := jobs.CheckReply(inbox, p.cfg.ReplyPrefixes); err == nil {
		t.inbox, t.job.Reply = inbox, cmp.Or(t.job.Reply, inbox)
	} else if name, own := strings.CutPrefix(inbox, FrontInbox); own && jobs.ValidID(name) {
		t.inbox = inbox
	} else if inbox != "" && t.job.Reply == "" && t.bad == nil {
		t.bad = fmt.Errorf("the request's inbox %w", err)
	}
	timeout := t.job.AskTimeout()
	if t.bad != nil {
		timeout = 2 * time.Second
	}
	// The caller's own clock started first, so the reply leaves a little early.
	margin := min(timeout/20, 250*time.Millisecond)
	t.deadline = t.start.Add(timeout - margin)
	t.answerBy = t.deadline.Add(-margin - min(fallback.Overtime, margin))
	return t
}

// settledBy reports whether a stored result for the same input is this task's answer.
func (t *task) settledBy(prev *jobs.Stored) bool {
	switch {
	case t.lane == Upgrade && prev.RetryAfterS > 0 && prev.Source != t.source:
		return false // a repeat of the job has failed since, which does not keep the promise
	case t.lane == Upgrade && prev.Provisional:
		// A later promise has an upgrade of its own, which will do if it replies to the same place.
		return prev.Revision > t.replaces && prev.Job != nil && (t.job.Reply == "" || t.job.Reply == prev.Job.Reply)
	case t.lane == Upgrade:
		// An upgrade is queued before its provisional answer is stored, and may overtake it.
		return prev.Revision >= t.replaces
	case prev.Source == t.source:
		return true
	case t.job.Force:
		return t.job.Seen > 0 && prev.Revision > t.job.Seen && prev.Status == jobs.StatusOK
	case prev.RetryAfterS > 0:
		return false
	case prev.Status == jobs.StatusOK:
		return true
	default:
		// A job that forbids substitutes is not given a stored one either.
		return !t.job.Redo && (t.job.AllowsFallback() || prev.Status == jobs.StatusFailed)
	}
}
