package config

import (
	"fmt"
	"maps"
	"net"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/reqfuse/pkg/analysis"
	"example.com/reqfuse/pkg/fallback"
	"example.com/reqfuse/pkg/jobs"
)

func (m *mistakes) check(c *Config, needKeys bool) {
	m.checkNATS(&c.NATS)
	if c.HTTP != "off" && m.address("http", c.HTTP, `, or "off"`) && !Loopback(c.HTTP) && c.HTTPTokenEnv == "" {
		m.add("http", c.HTTP, "other machines could reach this address; set http_token_env, or listen on 127.0.0.1")
	}
	m.secret("http_token_env", c.HTTPTokenEnv, needKeys)
	if c.Traces != "" {
		m.httpURL("traces", c.Traces, "http://127.0.0.1:4318")
	}
	oneOf(m, "log_level", c.LogLevel, "debug", "info", "warn", "error")
	atLeast(m, "lease", c.Lease, time.Second)
	atLeast(m, "keep.results", c.Keep.Results, time.Second)
	atLeast(m, "keep.cache", c.Keep.Cache, time.Second)
	atLeast(m, "capacity.jobs", c.Capacity.Jobs, 1)
	atLeast(m, "capacity.results", c.Capacity.Results, 1)
	atLeast(m, "capacity.cache", c.Capacity.Cache, 1)
	if len(c.ReplyPrefixes) == 0 {
		m.add("reply_prefixes", "[]", "no ask could be answered; list at least _INBOX.")
	}
	for i, prefix := range c.ReplyPrefixes {
		key := fmt.Sprintf("reply_prefixes[%d]", i)
		if !strings.HasSuffix(prefix, ".") {
			m.add(key, prefix, "end it with a dot, as in myapp.replies.")
		} else if err := jobs.CheckReply(prefix+"x", c.ReplyPrefixes); err != nil {
			m.add(key, prefix, "a reply subject under it "+err.Error())
		}
	}
	for i, tier := range c.Fallback {
		key := fmt.Sprintf("fallback[%d]", i)
		if oneOf(m, key, tier, fallback.Tiers...); slices.Index(c.Fallback, tier) < i {
			m.add(key, tier, "list each tier once")
		}
	}
	if _, err := analysis.New(c.Analysis); err != nil {
		m.add("analysis", "", err.Error())
	}
	for _, alias := range slices.Sorted(maps.Keys(c.Models)) {
		m.checkModel(c, alias, needKeys)
	}
	for _, alias := range slices.Sorted(maps.Keys(c.Pipelines)) {
		m.checkPipeline(c, alias)
	}
}

func (m *mistakes) checkNATS(n *NATS) {
	oneOf(m, "nats.sync", n.Sync, "always", "interval")
	if n.Replicas < 1 || n.Replicas > 5 {
		m.add("nats.replicas", n.Replicas, "write a number from 1 to 5")
	}
	m.secret("nats.token_env", n.TokenEnv, true)
	m.secret("nats.password_env", n.PasswordEnv, true)
	if (n.User == "") != (n.PasswordEnv == "") {
		m.add("nats.user", n.User, "set both nats.user and nats.password_env, or neither")
	}
	if n.User != "" && n.TokenEnv != "" {
		m.add("nats.token_env", n.TokenEnv, "use a token or a user, not both")
	}
	if (n.TLS.Cert == "") != (n.TLS.Key == "") {
		m.add("nats.tls.cert", n.TLS.Cert, "set both nats.tls.cert and nats.tls.key, or neither")
	}
	for _, file := range [][2]string{{"creds", n.Creds}, {"tls.ca", n.TLS.CA}, {"tls.cert", n.TLS.Cert}, {"tls.key", n.TLS.Key}} {
		if _, err := os.Stat(file[1]); file[1] != "" && err != nil {
			m.add("nats."+file[0], file[1], "name a file that can be read")
		}
	}
	if n.URL != "" {
		return
	}
	if m.address("nats.listen", n.Listen, "") && !Loopback(n.Listen) && n.TokenEnv == "" && n.User == "" {
		m.add("nats.listen", n.Listen, "other machines could reach this address; set nats.token_env, or nats.user and nats.password_env, or listen on 127.0.0.1")
	}
	if n.Data == "" {
		m.add("nats.data", "", "name a folder for the embedded server's store")
	}
	if n.Replicas > 1 {
		m.add("nats.replicas", n.Replicas, "the embedded server is one node; set nats.url to a cluster, or write 1")
	}
	if n.Creds != "" || n.TLS != (TLS{}) {
		m.add("nats.url", "", "nats.creds and nats.tls are for an external server; set its URL, or remove them")
	}
}

// Loopback reports whether only this machine can reach a host:port.
func Loopback(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

func (m *mistakes) address(key, address, alternative string) bool {
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		m.add(key, address, "write host:port, such as 127.0.0.1:9000"+alternative)
	}
	return err == nil
}

func (m *mistakes) httpURL(key, text, example string) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		m.add(key, Redact(text), "write an http or https URL, such as "+example)
	}
}

var (
	credentials  = regexp.MustCompile(`(?s)^([a-z]+://)?.*@|\?.*`)
	variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
)

// Redact removes credentials and the query from a URL or a list of them, valid or not.
// A password may hold any character, so of a list with credentials only the last URL is left.
func Redact(urls string) string { return credentials.ReplaceAllString(urls, "$1") }

// secret checks a key that names a variable.
func (m *mistakes) secret(key, variable string, needed bool) {
	// People paste the secret itself here, so only what looks like a name is shown.
	const longestName = 30
	shown := variable
	if !variableName.MatchString(variable) || len(variable) > longestName && variable != strings.ToUpper(variable) {
		shown = ""
	}
	switch value := Secret(variable); {
	case variable == "":
	case !variableName.MatchString(variable):
		m.add(key, shown, "write the name of an environment variable, not the secret itself")
	case value == "" && needed:
		m.add(key, shown, "this environment variable is not set or is empty; export it before starting")
	case strings.ContainsFunc(value, func(r rune) bool { return r < ' ' }):
		m.add(key, shown, "this environment variable holds a line break or control character; export the secret alone")
	}
}

func oneOf[T ~string](m *mistakes, key string, value T, allowed ...T) {
	if !slices.Contains(allowed, value) {
		m.add(key, value, fmt.Sprintf("write one of %q", allowed))
	}
}

func atLeast[T ~int | ~int64 | ~float64](m *mistakes, key string, value, least T) {
	if enough := value >= least; !enough { // so that NaN fails too
		m.add(key, value, fmt.Sprint("write at least ", least))
	}
}
