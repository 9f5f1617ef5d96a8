package fallback_test

import (
	"context"
	"fmt"

	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/fallback"
)

func ExampleChain() {
	rules, _ := analysis.New(analysis.Config{})
	chain := fallback.Chain{Tiers: []fallback.Tier{fallback.Backup, fallback.Template}, Rules: rules}
	alsoDown := func(context.Context) (fallback.Answer, bool) { return fallback.Answer{}, false }

	answer, tier := chain.Answer(context.Background(), fallback.Request{
		Step: analysis.StepAnalyse, Text: "As a student, I want to see my grades so that I can plan.",
		Backups: []func(context.Context) (fallback.Answer, bool){alsoDown},
	})
	fmt.Println(tier, answer.Analysis.Kind)
	// Output: template story
}
