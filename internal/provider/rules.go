package provider

import (
	"net/http"
	"strings"

	"example.com/reqfuse/pkg/resilience"
)

// verdict is a class and what to tell the operator. Hints are the only prose
// that reaches a Detail: a provider's own may quote keys, accounts or input.
type verdict struct {
	class resilience.Class
	hint  string
}

var (
	slowDown   = verdict{resilience.Throttled, "the provider asks for fewer calls or tokens"}
	queueFull  = verdict{resilience.Throttled, "the server has no room for more calls"}
	overloaded = verdict{resilience.Transient, "the provider is overloaded"}
	loading    = verdict{resilience.Transient, "the model is still loading"}
	failing    = verdict{resilience.Transient, "the provider or a gateway before it failed"}

	noCredit   = verdict{resilience.Unavailable, "the account is out of credit or has reached a spending limit"}
	noQuota    = verdict{resilience.Unavailable, "the account's quota for this model is used up"}
	badKey     = verdict{resilience.Unavailable, "the key was not accepted; check the variable that key_env names"}
	forbidden  = verdict{resilience.Unavailable, "access is denied; check the key's permissions, budget and region"}
	noModel    = verdict{resilience.Unavailable, "no such model or endpoint; check model, url and api"}
	challenged = verdict{resilience.Unavailable, "Cloudflare demands a browser check; check that url is the API's address"}
	redirected = verdict{resilience.Unavailable, "redirects are refused, so that the key stays with one host; set url to the final address"}
	proxyLogin = verdict{resilience.Unavailable, "the proxy wants credentials; check HTTPS_PROXY and HTTP_PROXY"}

	tooLong  = verdict{resilience.TooLong, "the text and max_tokens together are more than the model takes"}
	tooLarge = verdict{resilience.TooLong, "one request is over a size or per-minute token limit; shorten the text or lower max_tokens"}
	refused  = verdict{resilience.Refused, "the model or its content filter declined this text"}

	badTokenField  = verdict{resilience.Rejected, "the token limit's field was refused; switch token_field between max_tokens and max_completion_tokens"}
	badMaxTokens   = verdict{resilience.Rejected, "the token limit was refused; change max_tokens, or else token_field"}
	badTemperature = verdict{resilience.Rejected, "the temperature was refused; remove temperature from the config and the job"}
	badJSONMode    = verdict{resilience.Rejected, "the JSON mode was refused; set json_mode to another of object, schema and off"}
	badRequest     = verdict{resilience.Rejected, "the request was refused; check model, json_mode, token_field, max_tokens and temperature"}
	doNotRetry     = verdict{resilience.Rejected, "the provider failed, and says that a retry would too"}

	cutOff = verdict{resilience.Garbled, "the answer was cut off at the token limit; raise max_tokens"}
)

// rule matches an error that has one of its codes or one of its phrases, if it
// lists any, and for which when holds, if it is set.
type rule struct {
	verdict
	// codes are whole values of code, type, status, reason and the like, in lower case.
	codes []string
	// phrases are sought in the provider's own message, in lower case. Parts
	// joined by * must all occur. Keep them narrow: "quota", "billing" and
	// "reduce the prompt length" all occur in plain throttles.
	phrases []string
	when    func(*fault) bool
}

// rules classify errors. The first match wins, and the last matches everything.
var rules = []rule{
	// Replies whose code or status means something else elsewhere.
	{verdict: redirected, when: statusIn(300, 399)},
	{verdict: challenged, when: header("Cf-Mitigated", "challenge")},
	{verdict: tooLarge, phrases: []string{"request too large"}},               // OpenAI, as a 429
	{verdict: slowDown, phrases: []string{"#token-limit"}, when: status(429)}, // DashScope, as insufficient_quota
	{verdict: slowDown, codes: []string{"openrouter_in_flight_budget"}},       // as a 402
	{verdict: noQuota, when: dailyQuota},                                      // Gemini
	{verdict: noQuota, phrases: []string{"limit: 0", "free-models-per-day", "free allocated quota exceeded"}, when: status(429)},

	// Specific codes. The numbers are Zhipu's.
	{verdict: noCredit, codes: []string{
		"insufficient_quota", "credit_balance_exhausted", "billing_error", "billing_hard_limit_reached",
		"billing_not_active", "enforced_spend_limit_reached", "contract_spend_limit_reached", "arrearage",
		"exceeded_current_quota_error", "insufficient_user_quota", "budget_exceeded", "1113",
	}},
	{verdict: noQuota, codes: []string{"allocationquota.freetieronly", "1304", "1308", "1309", "1310"}},
	{verdict: badKey, codes: []string{"invalid_api_key", "api_key_invalid", "invalidapikey", "1000", "1001", "1002", "1003", "1004"}},
	{verdict: forbidden, codes: []string{"failed_precondition", "unsupported_country_region_territory", "account_deactivated"}},
	{verdict: noModel, codes: []string{"model_not_found", "deploymentnotfound", "model_decommissioned", "1211"}},
	{verdict: tooLong, codes: []string{"context_length_exceeded", "exceed_context_size_error", "string_above_max_length", "1261"}},
	{verdict: refused, codes: []string{
		"content_filter", "content_policy_violation", "responsibleaipolicyviolation", "invalid_prompt",
		"data_inspection_failed", "datainspectionfailed", flaggedInput, "1301",
	}},
	{verdict: overloaded, codes: []string{"server_is_overloaded", "overloaded_error", "engine_overloaded_error", "nocapacity", "1305", "1312"}},
	{verdict: slowDown, codes: []string{"slow_down", "rate_limit_reached_error", "1302", "1303"}},
	{verdict: slowDown, when: func(f *fault) bool { return f.status == http.StatusPaymentRequired && headerWait(f) > 0 }}, // OpenRouter

	// Narrow phrases.
	{verdict: noCredit, phrases: []string{
		"credit balance is too low", "reached your specified*api usage limits", "insufficient balance",
		"insufficient credits", "account is in good standing", "余额不足", "已欠费",
	}},
	{verdict: badKey, phrases: []string{"api key not valid", "api key expired", "incorrect api key", "pass a valid api key"}},
	{verdict: forbidden, phrases: []string{"user location is not supported", "organization has been disabled"}},
	{verdict: tooLong, phrases: []string{
		"maximum context length", "prompt is too long", "input is too long", "input token count*exceeds the maximum",
		"range of input length", "exceeded model token limit", "than the context length", "exceeds the context length",
		"exceeds the context window", "exceed context limit", "exceeds the available context size", "than the maximum model length",
	}},
	{verdict: refused, phrases: []string{
		"content filtering policy", "content management policy", "content exists risk", "may contain inappropriate content",
		"considered high risk", "requires moderation",
	}},
	{verdict: overloaded, phrases: []string{"high demand", "is currently overloaded"}, when: statusIn(429, 599)},
	{verdict: loading, phrases: []string{"loading model"}, when: status(503)},
	{verdict: queueFull, phrases: []string{"maximum pending requests exceeded"}}, // Ollama, as a 503
	// nginx's limit_req. For an upstream that is down, stock nginx says 502 or 504.
	{verdict: queueFull, phrases: []string{"503 service temporarily unavailable*<center>nginx"}, when: status(503)},

	// Refused parameters come from the config, so the hint names the key to change.
	{verdict: badTokenField, phrases: []string{
		"unsupported parameter*max_tokens", "use*max_tokens*max_completion_tokens", "unsupported parameter*max_completion_tokens",
		"unknown*max_completion_tokens", "unrecognized*max_completion_tokens", "not permitted*max_completion_tokens",
	}, when: invalid},
	{verdict: badTemperature, phrases: []string{"temperature"}, when: invalid},
	{verdict: badJSONMode, phrases: []string{
		"response_format", "json_schema", "json_object", "json mode", "output_config", "output format", "response_schema", "structured output",
	}, when: invalid},
	{verdict: badMaxTokens, phrases: []string{"max_tokens", "max_completion_tokens", "maxoutputtokens"}, when: invalid},
	{verdict: noModel, phrases: []string{
		"model not exist", "not a valid model", "invalid model", "unknown model", "model not found", "supported api model names",
		"model*does not exist", "模型不存在",
	}, when: invalid},

	// The provider's word on retrying outranks the status.
	{verdict: noQuota, when: both(status(429), header("X-Should-Retry", "false"))},
	{verdict: doNotRetry, when: both(retryable, header("X-Should-Retry", "false"))},
	{verdict: slowDown, when: status(429)},
	{verdict: slowDown, codes: []string{"rate_limit_exceeded", "rate_limit_error", "resource_exhausted"}},
	{verdict: failing, when: header("X-Should-Retry", "true")},

	// The status alone.
	{verdict: badKey, when: status(401)},
	{verdict: noCredit, when: status(402)},
	{verdict: forbidden, when: status(403)},
	{verdict: noModel, when: status(404, 405, 410)},
	{verdict: proxyLogin, when: status(407)},
	{verdict: tooLarge, when: status(413)},
	{verdict: refused, when: status(451)},
	{verdict: overloaded, when: status(529)},
	{verdict: failing, when: retryable},
	{verdict: badRequest},
}

// impliedStatus stands in for the status of an error that came inside a 200
// and gives no number. Any other such error counts as a 500.
var impliedStatus = map[string]int{
	"invalid_request_error": 400, "invalid_argument": 400,
	"authentication_error": 401, "unauthenticated": 401,
	"permission_error": 403, "permission_denied": 403,
	"not_found_error": 404, "not_found": 404,
	"request_too_large":   413,
	"rate_limit_exceeded": 429, "rate_limit_error": 429, "resource_exhausted": 429,
}

// finishes are the reasons to stop that spoil an answer. Any other is accepted,
// since gateways invent their own words for success.
var finishes = map[string]verdict{
	"length": cutOff, "max_tokens": cutOff, "model_length": cutOff,

	"model_context_window_exceeded": tooLong,

	"content_filter": refused, "refusal": refused, "sensitive": refused, "safety": refused,
	"recitation": refused, "prohibited_content": refused, "blocklist": refused, "spii": refused,

	"insufficient_system_resource": overloaded,
	"error":                        failing, "network_error": failing, "abort": failing,
}

// badFinish looks up a finish reason, without the suffix of Gemini's "content_filter: REASON".
func badFinish(finish string) (verdict, bool) {
	reason, _, _ := strings.Cut(finish, ":")
	v, bad := finishes[strings.ToLower(reason)]
	return v, bad
}
