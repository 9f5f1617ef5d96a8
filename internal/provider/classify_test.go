package provider

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/reqfuse/pkg/resilience"
)

type sample struct {
	Name    string
	Status  int
	Headers map[string]string
	Body    string
	Class   resilience.Class
	Wait    float64 `json:"retry_after_s"`
}

func samples(t testing.TB) []sample {
	data, err := os.ReadFile("testdata/replies.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var all []sample
	for line := range bytes.Lines(data) {
		var s sample
		if err := json.Unmarshal(line, &s); err != nil {
			t.Fatal(err)
		}
		all = append(all, s)
	}
	return all
}

// heads builds headers from "Name: value" lines.
func heads(lines string) http.Header {
	h := http.Header{}
	for line := range strings.Lines(lines) {
		name, value, _ := strings.Cut(line, ":")
		h.Set(name, strings.TrimSpace(value))
	}
	return h
}

func judge(r response) (Reply, resilience.Failure) {
	reply, failure := r.interpret()
	if failure == nil {
		return reply, resilience.Failure{Class: resilience.OK}
	}
	return reply, *failure
}

func coded(code string) string { return `{"error":{"code":"` + code + `","message":"no"}}` }
func typed(kind string) string {
	return `{"type":"error","error":{"type":"` + kind + `","message":"no"}}`
}
func worded(text string) string {
	return `{"error":{"type":"invalid_request_error","message":` + quote(text) + `}}`
}

func finished(reason string) string {
	return `{"choices":[{"finish_reason":"` + reason + `","message":{"content":"{}"}}]}`
}

func stopped(reason string) string {
	return `{"content":[{"type":"text","text":"{}"}],"stop_reason":"` + reason + `"}`
}

func geminiQuota(id, message string) string {
	return `[{"error":{"code":429,"status":"RESOURCE_EXHAUSTED","message":"You exceeded your current quota. ` + message +
		`","details":[{"violations":[{"quotaId":"` + id + `"}]},{"retryDelay":"47.5s"}]}}]`
}

func TestSampleReplies(t *testing.T) {
	for _, s := range samples(t) {
		r := response{status: s.Status, header: http.Header{}, body: s.Body}
		for name, value := range s.Headers {
			r.header.Set(name, value)
		}
		reply, f := judge(r)
		if f.Class != s.Class || f.Wait.Round(time.Millisecond).Seconds() != s.Wait {
			t.Errorf("%s: got %+v, want %s and %v s", s.Name, f, s.Class, s.Wait)
		}
		if (s.Class == resilience.OK) != strings.Contains(reply.Text, "@@ANSWER@@") {
			t.Errorf("%s: text %q", s.Name, reply.Text)
		}
		if strings.Contains(s.Body, `"usage"`) && reply.Tokens.Input != 120 {
			t.Errorf("%s: tokens %+v", s.Name, reply.Tokens)
		}
	}
}

func TestClasses(t *testing.T) {
	type reply struct {
		status        int
		body, headers string
	}
	const nginx = "<html><center><h1>%s</h1></center><hr><center>nginx</center></html>"
	for want, replies := range map[resilience.Class][]reply{
		resilience.OK: {
			{200, "\n\n" + finished("stop"), ""}, {200, finished("eos"), ""}, {201, stopped("end_turn"), ""},
			{200, `{"error":{"code":0,"message":""},"choices":[{"error":null,"message":{"refusal":"","content":"{}"}}]}`, ""},
			{200, `{"usage":"n/a","content":7,"choices":[{"finish_reason":0,"message":{"content":"{}"}}]}`, ""},
		},
		resilience.Throttled: {
			{429, coded("slow_down"), ""}, {429, "", ""}, {429, coded("1302"), ""}, {429, typed("1303"), ""},
			{429, typed("rate_limit_reached_error"), ""}, {429, "error code: 1015", "Retry-After: 30"},
			{429, typed("rate_limit_error"), "X-Should-Retry: true"}, {200, typed("rate_limit_error"), ""},
			{429, worded("Check your quota and billing, or reduce the prompt length. Limit: 1000"), ""},
			{429, geminiQuota("RequestsPerMinute", "limit: 10"), ""}, {402, "{}", "Retry-After: 3"},
			{503, `{"error":"server busy, please try again.  maximum pending requests exceeded"}`, ""},
			{503, fmt.Sprintf(nginx, "503 Service Temporarily Unavailable"), ""},
			{200, `[{"error":{"code":429}}]`, ""}, {500, coded("rate_limit_exceeded"), ""},
		},
		resilience.Unavailable: {
			{429, `{"error":{"type":"insufficient_quota","code":null}}`, ""}, {429, coded("credit_balance_exhausted"), ""},
			{403, coded("unsupported_country_region_territory"), ""}, {403, `{"statusCode":403,"message":"Out of call volume quota."}`, ""},
			{401, "", ""}, {404, coded("DeploymentNotFound"), ""}, {400, worded("Your credit balance is too low to access the API."), ""},
			{400, worded("You have reached your specified workspace API usage limits."), ""}, {402, typed("billing_error"), "Retry-After: 5"},
			{429, `{"error":{"type":"rate_limit_error","details":{"error_code":"contract_spend_limit_reached"}}}`, "X-Should-Retry: true"},
			{403, typed("permission_error"), ""}, {404, typed("not_found_error"), ""}, {200, typed("authentication_error"), ""},
			{429, geminiQuota("RequestsPerDayPerProject", ""), ""}, {429, geminiQuota("RequestsPerMinute", "limit: 0, model: m"), ""},
			{400, `[{"error":{"code":400,"status":"FAILED_PRECONDITION"}}]`, ""}, {400, worded("Model Not Exist"), ""},
			{400, coded("Arrearage"), ""}, {400, `{"code":"Arrearage","message":"Access denied"}`, ""},
			{429, coded("1304"), ""}, {429, coded("1308"), ""}, {429, coded("1309"), ""}, {429, typed("1310"), ""},
			{401, coded("1002"), ""}, {400, coded("1211"), ""}, {200, `{"code":1113,"msg":"no","success":false}`, ""},
			{403, typed("exceeded_current_quota_error"), ""}, {402, `{"error":{"code":402}}`, ""}, {403, worded("Key limit exceeded"), ""},
			{429, worded("Rate limit exceeded: free-models-per-day"), ""}, {400, worded("a/b is not a valid model ID"), ""},
			{404, `{"error":"model 'm' not found"}`, ""}, {401, `{"error":"Unauthorized"}`, ""}, {503, "<html>", "Cf-Mitigated: challenge"},
			{308, "", ""}, {405, "", ""}, {407, "", ""}, {429, "", "X-Should-Retry: false"},
		},
		resilience.Transient: {
			{503, "", ""}, {429, worded("The system is experiencing high demand."), ""}, {500, typed("overloaded_error"), ""},
			{503, `[{"error":{"code":503,"status":"UNAVAILABLE"}}]`, ""}, {429, coded("1305"), ""}, {429, coded("1312"), ""},
			{408, "", ""}, {502, fmt.Sprintf(nginx, "502 Bad Gateway"), ""}, {520, "<html>", ""}, {524, "<html>", ""},
			{200, `{"choices":[{"finish_reason":"error","error":{"code":502},"message":{"content":"{}"}}]}`, ""},
			{200, finished("error"), ""}, {200, `{"error":"upstream closed"}`, ""}, {500, "Internal Server Error", ""},
			{500, `{"error":"model runner has unexpectedly stopped"}`, ""}, {400, "", "X-Should-Retry: true"}, {500, finished("stop"), ""},
		},
		resilience.TooLong: {
			{400, worded("prompt is too long: 210000 tokens > 200000 maximum"), ""}, {413, typed("request_too_large"), ""},
			{200, stopped("model_context_window_exceeded"), ""}, {400, coded("1261"), ""}, {413, "<html>", ""},
			{400, worded("Invalid request: Your request exceeded model token limit: 8192"), ""},
			{400, `{"error":"the prompt is longer than the context length"}`, ""}, {400, typed("exceed_context_size_error"), ""},
			{400, worded("'max_tokens' is too large. This model's maximum context length is 4096"), ""},
			{400, `{"error":{"code":400,"message":"Provider returned error","metadata":{"raw":` + quote(coded("context_length_exceeded")) + `}}}`, ""},
		},
		resilience.Refused: {
			{200, finished("content_filter"), ""}, {200, finished("SAFETY"), ""}, {200, finished("sensitive"), ""},
			{200, `{"choices":[{"finish_reason":"content_filter: PROHIBITED_CONTENT"}]}`, ""},
			{200, `{"promptFeedback":{"blockReason":"OTHER"}}`, ""}, {200, `{"candidates":[{"finishReason":"RECITATION"}]}`, ""},
			{200, finished("PROHIBITED_CONTENT"), ""}, {200, finished("BLOCKLIST"), ""}, {200, finished("SPII"), ""},
			{400, `{"code":"DataInspectionFailed","message":"no"}`, ""}, {400, coded("1301"), ""}, {400, typed("1301"), ""},
			{403, `{"error":{"code":403,"metadata":{"reasons":["x"],"flagged_input":"insufficient balance"}}}`, ""},
		},
		resilience.Rejected: {{400, "", ""}, {422, `{"detail":[{"msg":"bad","input":"prompt is too long"}]}`, ""}, {500, "", "X-Should-Retry: false"}},
		resilience.Garbled: {
			{200, "", ""}, {204, "", ""}, {200, "null", ""}, {200, "{}", ""}, {200, "[]", ""}, {200, "<html>", ""}, {200, "data: {}", ""},
			{200, "insufficient balance", ""}, {200, finished("length"), ""}, {200, stopped("max_tokens"), ""},
			{200, strings.TrimSuffix(finished("stop"), "}"), ""}, {200, strings.Repeat(`{"error":`, 100_000), ""},
			{200, `{"choices":[{"message":{"content":" ","reasoning_content":"{}"}}]}`, ""},
		},
	} {
		for _, r := range replies {
			if _, f := judge(response{status: r.status, header: heads(r.headers), body: r.body}); f.Class != want {
				t.Errorf("%d %.200s %s: got %+v, want %s", r.status, r.body, r.headers, f, want)
			}
		}
	}
}

func TestNamedWaits(t *testing.T) {
	const date = "Date: Thu, 01 Jan 2026 00:00:00 GMT\n" // Unix time 1767225600
	prose := worded("Please retry after 45 seconds.")
	for _, c := range []struct{ headers, body, want string }{
		{"Retry-After-Ms: 250\nRetry-After: 9", prose, "250ms"},
		{"Retry-After: 1.5", geminiQuota("PerMinute", ""), "1.5s"},
		{date + "Retry-After: Thu, 01 Jan 2026 00:01:10 GMT", "", "70s"},
		{date + "Retry-After: Wed, 31 Dec 2025 00:00:00 GMT", "", "0s"},
		{"Retry-After: NaN\nRetry-After-Ms: -4", "", "0s"},
		{"Retry-After: 1e300", "", "8760h"},
		{"X-Ratelimit-Remaining-Tokens: 0\nX-Ratelimit-Reset-Tokens: 1s", geminiQuota("PerMinute", ""), "47.5s"},
		{"", geminiQuota("PerDay", "Please retry in 47s."), "0s"},
		{"X-Ratelimit-Remaining-Tokens: 0\nX-Ratelimit-Reset-Tokens: 6m0s\nX-Ratelimit-Remaining-Requests: 0\nX-Ratelimit-Reset-Requests: 2s", prose, "6m"},
		{"X-Ratelimit-Remaining-Tokens: 0\nX-Ratelimit-Reset-Tokens: 12", "", "12s"},
		{"X-Ratelimit-Remaining-Tokens: -1\nX-Ratelimit-Reset-Tokens: 0", prose, "45s"},
		{date + "Anthropic-Ratelimit-Input-Tokens-Remaining: 0\nAnthropic-Ratelimit-Input-Tokens-Reset: 2026-01-01T00:00:20Z", "", "20s"},
		{date, `{"error":{"metadata":{"headers":{"X-RateLimit-Remaining":"0","X-RateLimit-Reset":"1767225608500"}}}}`, "8.5s"},
		{date + "X-Ratelimit-Remaining: 0\nX-Ratelimit-Reset: 1767225603", "", "3s"},
		{"", worded("Please retry in 5.2s."), "5.2s"},
		{"", worded("Try again in 1m30.5s."), "90.5s"},
		{"", worded("Try again in 20ms."), "20ms"},
		{"", worded("try again after 2 minutes"), "2m"},
	} {
		want, _ := time.ParseDuration(c.want)
		if _, f := judge(response{status: 429, header: heads(c.headers), body: c.body}); f.Wait != want {
			t.Errorf("%q %s: waits %v, want %v", c.headers, c.body, f.Wait, want)
		}
	}
}

func TestDetailNamesTheKeyToChange(t *testing.T) {
	for body, want := range map[string]string{
		worded("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."): "switch token_field",
		worded(`Unknown name "max_completion_tokens": Cannot find field.`):                  "switch token_field",
		worded("Invalid max_tokens value, the valid range is [1, 8192]"):                    "change max_tokens",
		worded("invalid temperature: only 1 is allowed for this model"):                     "remove temperature",
		`{"error":{"message":"Not allowed.","param":"temperature"}}`:                        "remove temperature",
		worded("This response_format type is unavailable now"):                              "set json_mode",
		worded("output_config.format: Extra inputs are not permitted"):                      "set json_mode",
		coded("Some_New_Code"): "HTTP 400 some_new_code",
	} {
		if _, f := judge(response{status: 400, body: body}); f.Class != resilience.Rejected || !strings.Contains(f.Detail, want) {
			t.Errorf("%s: got %+v, want %q", body, f, want)
		}
	}
	if _, f := judge(response{status: 200, body: finished("length")}); !strings.Contains(f.Detail, "max_tokens") {
		t.Errorf("cut off: %+v", f)
	}
}

func TestDetailHoldsNothingPrivate(t *testing.T) {
	for _, private := range []string{"sk-abcdefgh1234", "efgh", "1234", "org-77aa31", "jane@example.com", "merger", "\x1b[2J"} {
		for _, shape := range []string{`{"error":{"message":%s}}`, `{"error":{"code":%s}}`, `{"error":%s}`, `{"type":%s}`, "<p>%s"} {
			r := response{status: 400, body: fmt.Sprintf(shape, quote(private)), user: "Keep the Merger quiet", secrets: "sk-abcdefgh1234"}
			if _, f := judge(r); strings.Contains(f.Detail, private) {
				t.Errorf("%s: %q", r.body, f.Detail)
			}
		}
	}
}

// Every phrase of the table, echoed in several ways, leaves the verdict as it is without the echo.
func TestEchoDoesNotSteer(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	phrases := []string{"try again in 900s"}
	for _, rule := range rules {
		phrases = append(phrases, rule.phrases...)
	}
	for _, phrase := range phrases {
		phrase = strings.ReplaceAll(phrase, "*", " ")
		user := "The app shall show\n" + strings.ToUpper(phrase) + " whenever that happens."
		from, to := rng.IntN(8), len(user)-rng.IntN(20)
		for _, c := range [][2]string{
			{user, "Cannot process " + user}, {user, "Bad input " + user[from:to]}, {user, "Bad input near '" + phrase + "'"},
			{user, "Bad body: " + quote(user)}, {"<text>\n" + phrase + "\n</text>", phrase + " is bad input"},
		} {
			for _, status := range []int{400, 429, 503} {
				_, want := judge(response{status: status, body: worded("Bad input")})
				if _, got := judge(response{status: status, body: worded(c[1]), user: c[0]}); got != want {
					t.Errorf("%d %q: got %+v, want %+v", status, c[1], got, want)
				}
			}
		}
	}
}

func TestOwnWordsCountWhenTheUserHasThemToo(t *testing.T) {
	r := response{status: 400, body: worded("Your credit balance is too low to access the API."), user: "Warn me if my credit balance is too low."}
	if _, f := judge(r); f.Class != resilience.Unavailable {
		t.Errorf("got %+v", f)
	}
}

func TestTextAndTokens(t *testing.T) {
	for body, want := range map[string]Reply{
		`{"choices":[{"message":{"content":"a","reasoning_content":"b","reasoning":"c"}}],"usage":{"prompt_tokens":10,"completion_tokens":30,` +
			`"total_tokens":40,"completion_tokens_details":{"reasoning_tokens":25}}}`: {"a", resilience.Tokens{Input: 10, Output: 30}},
		`{"choices":[{"message":{"content":[{"type":"thinking","text":"b"},{"type":"text","text":"a"}]}}],` +
			`"usage":{"prompt_tokens":10.0,"completion_tokens":5,"total_tokens":100}}`: {"a", resilience.Tokens{Input: 10, Output: 90}},
		`{"content":[{"type":"thinking","thinking":"b"},{"type":"text","text":"a"},{"type":"text","text":"c"}],"usage":{"input_tokens":1,` +
			`"cache_read_input_tokens":20,"cache_creation_input_tokens":300,"output_tokens":7}}`: {"ac", resilience.Tokens{Input: 321, Output: 7}},
		`{"candidates":[{"content":{"parts":[{"text":"b","thought":true},{"text":"a"}]}}],` +
			`"usageMetadata":{"promptTokenCount":3,"candidatesTokenCount":4,"thoughtsTokenCount":5}}`: {"a", resilience.Tokens{Input: 3, Output: 9}},
		`{"error":"no","usage":{"prompt_tokens":4,"completion_tokens":-9}}`: {"", resilience.Tokens{Input: 4}},
	} {
		if got, _ := judge(response{status: 200, body: body}); got != want {
			t.Errorf("%s: got %+v, want %+v", body, got, want)
		}
	}
}

func FuzzInterpret(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.Status, s.Body, "Retry-After: "+s.Headers["retry-after"], "quota")
	}
	f.Fuzz(func(t *testing.T, status int, body, headers, user string) {
		const key = "zqxjkvwy"
		r := response{status: status, body: strings.ReplaceAll(body, "error\"}", key+`"}`), header: heads(headers), user: user, secrets: key}
		reply, got := judge(r)
		ok := got.Class == resilience.OK
		switch {
		case !slices.Contains(resilience.Classes, got.Class), ok != (reply.Text != ""), ok && !r.accepted(), ok != (got.Detail == ""):
			t.Errorf("inconsistent: %+v, %+v", reply, got)
		case got.Wait < 0, got.Wait > longestWait, reply.Tokens.Input < 0, reply.Tokens.Output < 0:
			t.Errorf("out of range: %+v, %+v", reply, got)
		case len(got.Detail) > 200, strings.Contains(got.Detail, key[:4]), strings.ContainsFunc(got.Detail, func(r rune) bool { return r < ' ' || r > '~' }):
			t.Errorf("unsafe detail %q", got.Detail)
		}
	})
}
