package jobs

import (
	"errors"
	"fmt"
	"strings"
)

// The streams, and the bucket that holds cancellations.
const (
	JobStream     = "REQFUSE_JOBS"
	UpgradeStream = "REQFUSE_UPGRADES"
	ResultStream  = "REQFUSE_RESULTS"
	ControlBucket = "reqfuse_control"
)

// The subject prefixes. The first three are followed by a model's alias.
const (
	JobPrefix     = "reqfuse.jobs."
	AskPrefix     = "reqfuse.ask."
	UpgradePrefix = "reqfuse.upgrades."
	ResultPrefix  = "reqfuse.results."
)

// ReplyHeader names the reply subject of a job whose body does not.
const ReplyHeader = "Reply-To"

// reserved are the subjects that act on the system. A result sent to one
// would loop, or overwrite state with the worker's permissions.
var reserved = []string{"$", JobPrefix, AskPrefix, UpgradePrefix, ResultPrefix, "reqfuse.cache.", "reqfuse.fleet."}

// ResultSubject is where the revisions of one job's result are stored.
func ResultSubject(batch, id string) string { return ResultPrefix + batch + "." + id }

// ValidID reports whether s can be a job's id or batch.
func ValidID(s string) bool { return validName(s, MaxIDLen) }

// ValidAlias reports whether s can name a model.
func ValidAlias(s string) bool { return validName(s, MaxAliasLen) }

func validName(s string, limit int) bool {
	for i := range len(s) {
		c := s[i]
		letter := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
		if !letter && (c < '0' || c > '9') && c != '_' && c != '-' {
			return false
		}
	}
	return s != "" && len(s) <= limit
}

// CheckReply says why results may not be sent to subject, or returns nil.
func CheckReply(subject string, prefixes []string) error {
	if len(subject) > MaxReplyBytes {
		return fmt.Errorf("is %d bytes long; the limit is %d", len(subject), MaxReplyBytes)
	}
	for i := range len(subject) {
		if c := subject[i]; c <= ' ' || c > '~' || c == '*' || c == '>' {
			return errors.New("must be a literal subject: printable ASCII, with no space or wildcard")
		}
	}
	if strings.HasPrefix(subject, ".") || strings.HasSuffix(subject, ".") || strings.Contains(subject, "..") {
		return errors.New("has an empty token")
	}
	if hasAnyPrefix(subject, reserved) {
		return errors.New("is reserved for NATS or for reqfuse itself")
	}
	if !hasAnyPrefix(subject, prefixes) {
		return fmt.Errorf("must start with %s", strings.Join(prefixes, " or "))
	}
	return nil
}

func hasAnyPrefix(s string, prefixes []string) bool {
	for _, p := range prefixes {
		if strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}
