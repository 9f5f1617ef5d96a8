package web

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v3"

	"example.com/reqfuse/internal/fleet"
	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

var update = flag.Bool("update", false, "write the generated files")

// The generator lives in a test, so that no binary carries it.
func TestGeneratedFiles(t *testing.T) {
	t.Chdir("../..")
	r := &jsonschema.Reflector{Anonymous: true, AllowAdditionalProperties: true, Mapper: vocabulary}
	for _, dir := range []string{"pkg/jobs", "pkg/analysis", "internal/web", "internal/fleet", "internal/metrics"} {
		must(t, r.AddGoComments("example.com/reqfuse", dir))
	}
	for path, content := range map[string][]byte{
		"docs/schema/job.json":      encode(t, schemaOf(r, jobs.Job{})),
		"docs/schema/result.json":   encode(t, schemaOf(r, jobs.Result{})),
		"internal/web/openapi.json": wholeSpec(t, r),
	} {
		if *update {
			must(t, os.WriteFile(path, content, 0o644))
		}
		if stored, _ := os.ReadFile(path); !bytes.Equal(stored, content) {
			t.Errorf("%s is out of date; run: go generate ./internal/web", path)
		}
	}
}

func encode(t *testing.T, value any) []byte {
	text, err := json.MarshalIndent(value, "", "  ")
	must(t, err)
	return append(text, '\n')
}

func enum[T ~string](words ...T) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "string"}
	for _, word := range words {
		s.Enum = append(s.Enum, word)
	}
	return s
}

func vocabulary(t reflect.Type) *jsonschema.Schema {
	return map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[jobs.Status]():        enum(jobs.Statuses...),
		reflect.TypeFor[jobs.Tier]():          enum(jobs.Tiers...),
		reflect.TypeFor[jobs.Reason]():        enum(jobs.Reasons...),
		reflect.TypeFor[analysis.Kind]():      enum(analysis.Kinds...),
		reflect.TypeFor[analysis.Type]():      enum(analysis.Types...),
		reflect.TypeFor[analysis.Quality]():   enum(analysis.Qualities...),
		reflect.TypeFor[analysis.Domain]():    enum(analysis.Domains...),
		reflect.TypeFor[analysis.Lang]():      enum(analysis.English, analysis.Chinese),
		reflect.TypeFor[resilience.State]():   enum(resilience.Closed, resilience.Open, resilience.HalfOpen),
		reflect.TypeFor[fleet.WorkerState]():  enum(fleet.Serving, fleet.StoreFull, fleet.Idle, fleet.Gone),
		reflect.TypeFor[resilience.Learned](): {Type: "object"},
	}[t]
}

// schemaOf adds to a type's schema what its Go declaration cannot say.
func schemaOf(r *jsonschema.Reflector, value any) *jsonschema.Schema {
	s := r.Reflect(value)
	s.Title = "reqfuse " + reflect.TypeOf(value).Name()
	if job := s.Definitions["Job"]; job != nil {
		addJobRules(job)
	}
	if order := s.Definitions["Order"]; order != nil {
		order.Properties.Value("state").Enum = enum(orders...).Enum
	}
	if breaker := s.Definitions["Breaker"]; breaker != nil {
		// Workers' own bookkeeping is no promise to clients.
		for _, name := range []string{"clock_ns", "epoch", "owner", "checks", "joins", "began_ns", "due_ns", "hold_ns", "learned"} {
			breaker.Properties.Delete(name)
			breaker.Required = slices.DeleteFunc(breaker.Required, func(required string) bool { return required == name })
		}
	}
	return s
}

// addJobRules mirrors jobs.Decode; TestJobSchemaAgreesWithTheDecoder holds the two together.
func addJobRules(job *jsonschema.Schema) {
	field := job.Properties.Value
	text := field("text")
	text.Pattern, text.MaxLength = `\S`, new(uint64(jobs.MaxTextBytes))
	prompt := *text
	prompt.Description = "Prompt is another name for text."
	job.Properties.Set("prompt", &prompt)
	job.Required, job.AdditionalProperties = nil, jsonschema.FalseSchema
	job.AnyOf = []*jsonschema.Schema{{Required: []string{"text"}}, {Required: []string{"prompt"}}}
	for _, name := range []string{"id", "batch"} {
		field(name).Pattern = fmt.Sprintf("^[A-Za-z0-9_-]{1,%d}$", jobs.MaxIDLen)
	}
	field("reply").MaxLength = new(uint64(jobs.MaxReplyBytes))
	field("timeout").Pattern = `^([0-9]*\.?[0-9]+(ns|us|µs|ms|s|m|h))+$`
	field("temperature").Minimum, field("temperature").Maximum = "0", "2"
	field("max_tokens").Minimum, field("max_tokens").Maximum = "1", "1000000"
	field("batch").Default, field("fallback").Default, field("timeout").Default = jobs.Default, true, jobs.DefaultTimeout.String()
}

// wholeSpec completes openapi.yaml.
func wholeSpec(t *testing.T, r *jsonschema.Reflector) []byte {
	source, err := os.ReadFile("internal/web/openapi.yaml")
	must(t, err)
	type object = map[string]any
	var spec object
	must(t, yaml.Unmarshal(source, &spec))
	schemas := jsonschema.Definitions{}
	for _, value := range []any{jobs.Job{}, jobs.Result{}, Queued{}, Timing{}, Submission{}, BatchList{}, Order{}, Problem{}, fleet.View{}} {
		maps.Copy(schemas, schemaOf(r, value).Definitions)
	}
	spec["components"].(object)["schemas"] = schemas
	for _, path := range spec["paths"].(object) {
		for _, operation := range path.(object) {
			operation.(object)["responses"].(object)["default"] = object{"$ref": "#/components/responses/Problem"}
		}
	}
	return bytes.ReplaceAll(encode(t, spec), []byte("#/$defs/"), []byte("#/components/schemas/"))
}

func TestSpecAndRoutesAgree(t *testing.T) {
	text, err := files.ReadFile("openapi.json")
	must(t, err)
	var spec struct {
		Paths map[string]map[string]struct{ Security *[]struct{} }
	}
	must(t, json.Unmarshal(text, &spec))
	described, served := map[string]bool{}, map[string]bool{}
	for path, operations := range spec.Paths {
		for method, operation := range operations {
			described[strings.ToUpper(method)+" "+path] = operation.Security != nil
		}
	}
	for _, route := range new(Server).routes() {
		served[route.pattern] = route.public
	}
	delete(served, "GET /{$}")
	delete(served, "GET /page/{file}")
	if !maps.Equal(described, served) {
		t.Errorf("routes, and whether each is public:\ndescribed %v\nserved    %v", described, served)
	}
}
