package fallback_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/fallback"
)

func newChain(t *testing.T) *fallback.Chain {
	t.Helper()
	cfg := config.Default()
	cfg.NATS.Data = t.TempDir()
	b, err := broker.OpenPrivate(t.Context(), cfg, zerolog.Nop())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	rules, err := analysis.New(analysis.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return &fallback.Chain{Tiers: fallback.Tiers, Cache: &fallback.Cache{NC: b.Conn}, Rules: rules}
}

func TestTiersAnswerInOrder(t *testing.T) {
	chain := newChain(t)
	var asked []string
	backup := func(name string, up bool) func(context.Context) (fallback.Answer, bool) {
		return func(context.Context) (fallback.Answer, bool) {
			asked = append(asked, name)
			return fallback.Answer{Model: name}, up
		}
	}
	req := fallback.Request{Step: analysis.StepAnalyse, Text: "As a clerk, I want to print invoices."}
	req.Backups = append(req.Backups, backup("a", false), backup("b", true), backup("c", true))
	if answer, tier := chain.Answer(t.Context(), req); tier != fallback.Backup || answer.Model != "b" || !slices.Equal(asked, []string{"a", "b"}) {
		t.Errorf("got %s from %q after %q", tier, answer.Model, asked)
	}

	late, cancel := context.WithCancel(t.Context())
	cancel()
	if answer, tier := chain.Answer(late, req); tier != fallback.Template || !slices.Equal(answer.Analysis.Users, []string{"clerk"}) || len(asked) != 2 {
		t.Errorf("with no time left got %s, %+v", tier, answer)
	}

	chain.Cache.Put(req.Step, req.Text, fallback.Answer{Model: "earlier", Analysis: new(analysis.Analysis)})
	for found := false; !found; { // Put is not confirmed
		_, found = chain.Cache.Get(t.Context(), req.Step, req.Text)
	}
	if answer, tier := chain.Answer(late, req); tier != fallback.Cached || answer.Model != "earlier" {
		t.Errorf("got %s from %q", tier, answer.Model)
	}

	chain.Tiers, req.Step = []fallback.Tier{fallback.Cached}, analysis.StepExtract
	if _, tier := chain.Answer(t.Context(), req); tier != fallback.None {
		t.Errorf("another step's entry, or a tier that is off, answered: %s", tier)
	}
}

func TestRulesDraftADocumentForAnyKind(t *testing.T) {
	chain := newChain(t)
	for _, text := range []string{"我要做一个支持多人协作的在线文档工具", "The system shall export invoices."} {
		soFar := chain.Rules.Offline(text)
		if draft := chain.Offline(fallback.Request{Step: analysis.StepDraft, Text: text, SoFar: &soFar}); !strings.HasPrefix(draft.Outline, "# ") {
			t.Errorf("%s: %q", text, draft.Outline)
		}
	}
}
