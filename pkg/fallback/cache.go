package fallback

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"

	"github.com/bytedance/sonic"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/pkg/analysis"
)

// The cache's stream, which keeps one message on each subject.
const (
	CacheStream = "REQFUSE_CACHE"
	CachePrefix = "reqfuse.cache."
)

// Cache holds valid model answers by text, step and prompt version.
type Cache struct{ NC *nats.Conn }

func cacheSubject(step analysis.Step, text string) string {
	sum := sha256.Sum256([]byte(analysis.PromptVersion + " " + string(step) + " " + text))
	return CachePrefix + base64.RawURLEncoding.EncodeToString(sum[:18])
}

// Put does not wait for the server: a lost entry costs one substitute, and the
// job's path must not pay for it.
func (c *Cache) Put(step analysis.Step, text string, answer Answer) {
	if value, err := sonic.Marshal(&answer); err == nil {
		_ = c.NC.Publish(cacheSubject(step, text), value)
	}
}

// Get reports false for any failure too, since the next tier is the remedy for all.
func (c *Cache) Get(ctx context.Context, step analysis.Step, text string) (Answer, bool) {
	var answer Answer
	msg, err := c.NC.RequestWithContext(ctx, jetstream.DefaultAPIPrefix+"DIRECT.GET."+CacheStream+"."+cacheSubject(step, text), nil)
	found := err == nil && json.Unmarshal(msg.Data, &answer) == nil && answer.Analysis != nil
	return answer, found
}
