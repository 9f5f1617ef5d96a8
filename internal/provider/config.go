package provider

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Values of Config.API.
const (
	OpenAI    = "openai"
	Anthropic = "anthropic"
)

// Values of Config.JSONMode.
const (
	JSONObject = "object"
	JSONSchema = "schema"
	JSONOff    = "off"
)

// Values of Config.TokenField.
const (
	FieldMaxTokens           = "max_tokens"
	FieldMaxCompletionTokens = "max_completion_tokens"
)

// DefaultMaxTokens applies when neither the config nor the request sets a limit.
const DefaultMaxTokens = 2048

// Config says where a model is and how to address it.
type Config struct {
	// API is the wire format: OpenAI (also when empty) or Anthropic.
	API string `yaml:"api"`
	// URL is the base URL. The format's endpoint is appended unless it is there already.
	URL string `yaml:"url"`
	// Model is the provider's own name for the model.
	Model string `yaml:"model"`
	// KeyEnv names the variable that holds the key. This package never reads it.
	KeyEnv string `yaml:"key_env"`
	// MaxTokens limits the output, reasoning included.
	MaxTokens int `yaml:"max_tokens"`
	// Temperature is not sent when nil, because many models refuse any value.
	Temperature *float64 `yaml:"temperature"`
	// JSONMode is how JSON is asked for. Empty picks what the API most widely
	// accepts: JSONObject for OpenAI, JSONSchema for Anthropic.
	JSONMode string `yaml:"json_mode"`
	// TokenField names the limit in an OpenAI request. Empty picks by host:
	// OpenAI and Azure take FieldMaxCompletionTokens, which others ignore or refuse.
	TokenField string `yaml:"token_field"`
}

// resolved fills in what was left empty.
func (c Config) resolved(host string) Config {
	if c.MaxTokens == 0 {
		c.MaxTokens = DefaultMaxTokens
	}
	mode, field := JSONObject, FieldMaxTokens
	switch {
	case c.API == Anthropic:
		mode, c.TokenField = JSONSchema, FieldMaxTokens
	case isAzure(host) || inDomain(host, "openai.com"):
		field = FieldMaxCompletionTokens
	}
	if c.JSONMode == "" {
		c.JSONMode = mode
	}
	if c.TokenField == "" {
		c.TokenField = field
	}
	return c
}

// inDomain reports whether host lies under one of the domains.
func inDomain(host string, domains ...string) bool {
	host = strings.ToLower(strings.TrimSuffix(host, "."))
	return slices.ContainsFunc(domains, func(d string) bool { return strings.HasSuffix(host, "."+d) })
}

// isAzure names only Azure's model services: any server may live under cloudapp.azure.com.
func isAzure(host string) bool {
	return inDomain(host, "openai.azure.com", "openai.azure.us", "openai.azure.cn",
		"cognitiveservices.azure.com", "services.ai.azure.com", "api.cognitive.microsoft.com", "azure-api.net")
}

// endpoint returns the URL to post to, with base's query and without its credentials.
func endpoint(api string, base *url.URL) *url.URL {
	u := *base
	u.User, u.Fragment = nil, ""
	suffix := "/chat/completions"
	if api == Anthropic {
		suffix = "/messages"
	}
	bare := strings.Trim(u.Path, "/") == ""
	if bare && inDomain(u.Hostname(), "openai.com", "anthropic.com") {
		suffix = "/v1" + suffix // Anthropic's own clients take the bare host as their base URL
	}
	for _, path := range []*string{&u.Path, &u.RawPath} {
		*path = strings.TrimSuffix(strings.TrimRight(*path, "/"), suffix) + suffix
	}
	return &u
}

// headers returns the headers of every request to base.
func headers(api string, base *url.URL, key string) http.Header {
	h := http.Header{
		"Accept":       {"application/json"},
		"Content-Type": {"application/json"},
		"User-Agent":   {"reqfuse"},
	}
	if base.User != nil {
		password, _ := base.User.Password()
		(&http.Request{Header: h}).SetBasicAuth(base.User.Username(), password)
	}
	if api == Anthropic {
		h.Set("Anthropic-Version", "2023-06-01")
	}
	switch {
	case key == "":
	case api == Anthropic:
		h.Set("X-Api-Key", key)
	case isAzure(base.Hostname()):
		h.Set("Api-Key", key)
	case strings.Contains(base.Path, "/openai/deployments/"):
		// Azure's path on another host is Azure behind a gateway, or a look-alike that wants a bearer.
		h.Set("Api-Key", key)
		fallthrough
	default:
		h.Set("Authorization", "Bearer "+key)
	}
	return h
}
