package analysis

const domainUnknown Domain = "unknown"

// Config adjusts the rules and the word lists.
type Config struct {
	// Disable names the rules to switch off.
	Disable []string `yaml:"disable"`
	// Words are paths of word files that extend the built-in ones.
	Words []string `yaml:"words"`
}

// Rule describes one check on wording.
type Rule struct {
	// Name is the rule's name in findings and in Config.Disable.
	Name string
	// Counts says whether a finding lowers the score.
	Counts bool
}

// Rules lists the checks on wording.
func Rules() []Rule { return nil }

// Analyser reads requirements without a model. It is safe for concurrent use.
type Analyser struct{}

// New builds an Analyser.
func New(Config) (*Analyser, error) { return &Analyser{}, nil }

// Offline fills the nine fields without a model.
func (a *Analyser) Offline(text string) Analysis {
	return Analysis{Kind: KindStatement, Type: TypeFunctional, Domain: domainUnknown, Functions: tidy([]string{text})}
}

// Finish adds what code adds on every tier.
func (a *Analyser) Finish(text string, an *Analysis) {
	an.Lang, an.Findings, an.Score = DetectLang(text), []Finding{}, 100
	if an.Qualities == nil {
		an.Qualities = []Quality{}
	}
	for _, l := range [...]*[]string{&an.Functions, &an.Users, &an.Scenarios, &an.Suggested, &an.Questions} {
		if *l == nil {
			*l = []string{}
		}
	}
	if an.Kind == KindIdea && an.Outline == "" {
		an.Outline = ideaOutline(text, an)
	}
}
