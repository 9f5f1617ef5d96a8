// Package analysis defines what an analysis of a software requirement is: its
// schema, the prompts that ask a model for it, the parsing of replies, and the
// offline rules that stand in for a model and check every answer.
package analysis

// Analysis is the reading of one requirement. A model or the offline rules
// give the first nine fields; code adds the rest, the same way on every tier.
type Analysis struct {
	// Kind is the form of the text.
	Kind Kind `json:"kind"`
	// Type says whether the text asks for behaviour, a quality or both.
	Type Type `json:"type"`
	// Qualities lists the qualities asked for, the main one first.
	Qualities []Quality `json:"qualities"`
	// Domain is the business area.
	Domain Domain `json:"domain"`
	// Functions are short phrases in the author's words.
	Functions []string `json:"functions"`
	// Users are the roles that the text names.
	Users []string `json:"users"`
	// Scenarios are the conditions and situations that the text names.
	Scenarios []string `json:"scenarios"`
	// Suggested holds what the analyser adds, kept apart from the author's words.
	Suggested []string `json:"suggested"`
	// Questions are for the author.
	Questions []string `json:"questions"`

	// Lang is the language of the requirement.
	Lang Lang `json:"lang"`
	// Findings are the wording problems that the rules saw.
	Findings []Finding `json:"findings"`
	// Score rates the wording from 0 to 100; 100 has no finding that counts.
	Score int `json:"score"`
	// Outline is a draft requirements document in Markdown.
	Outline string `json:"outline,omitempty"`
}

// Finding is one wording problem.
type Finding struct {
	// Rule names the rule that fired.
	Rule string `json:"rule"`
	// Words are the offending words exactly as the text has them, or empty
	// when the fault is something missing.
	Words string `json:"words"`
	// Hint says what to do, in the requirement's language.
	Hint string `json:"hint"`
}

type (
	// Kind is the form of a requirement.
	Kind string
	// Type tells behaviour from quality.
	Type string
	// Quality is a kind of non-functional requirement.
	Quality string
	// Domain is a business area.
	Domain string
	// Lang is a language that requirements are written in.
	Lang string
	// Step is the part of an analysis that one model call produces.
	Step string
)

// The kinds.
const (
	KindIdea      Kind = "idea"
	KindStory     Kind = "story"
	KindStatement Kind = "statement"
	KindOther     Kind = "other"
)

// The types.
const (
	TypeFunctional Type = "functional"
	TypeQuality    Type = "quality"
	TypeBoth       Type = "both"
	TypeNone       Type = "none"
)

// The languages.
const (
	English Lang = "en"
	Chinese Lang = "zh"
)

// The steps. StepAnalyse is StepClassify and StepExtract in one call.
const (
	StepAnalyse  Step = "analyse"  // all nine fields
	StepClassify Step = "classify" // kind, type, qualities, domain
	StepExtract  Step = "extract"  // functions, users, scenarios, suggested, questions
	StepDraft    Step = "draft"    // outline, written from the other two
)

// The closed vocabularies, in the order that documents list them.
var (
	Kinds     = []Kind{KindIdea, KindStory, KindStatement, KindOther}
	Types     = []Type{TypeFunctional, TypeQuality, TypeBoth, TypeNone}
	Qualities = []Quality{
		"performance", "security", "usability", "look_and_feel", "availability", "fault_tolerance",
		"scalability", "maintainability", "portability", "operational", "legal",
	}
	Domains = []Domain{
		"tool", "ecommerce", "social", "content", "education", "finance", "health",
		"travel", "enterprise", "game", "iot", "other", "unknown",
	}
)

// Take copies the fields that step owns from src.
func (a *Analysis) Take(step Step, src *Analysis) {
	if step == StepAnalyse || step == StepClassify {
		a.Kind, a.Type, a.Qualities, a.Domain = src.Kind, src.Type, src.Qualities, src.Domain
	}
	if step == StepAnalyse || step == StepExtract {
		a.Functions, a.Users, a.Scenarios = src.Functions, src.Users, src.Scenarios
		a.Suggested, a.Questions = src.Suggested, src.Questions
	}
	if step == StepDraft {
		a.Outline = src.Outline
	}
}
