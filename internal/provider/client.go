// Package provider calls language models over the OpenAI chat and Anthropic
// Messages formats, and classifies whatever comes back. It makes one attempt
// per call: retries and timeouts are the caller's.
package provider

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/reqfuse/pkg/resilience"
)

const (
	// maxBody is far above any answer, even one with 100,000 tokens of reasoning.
	maxBody = 2 << 20
	// maxPooled keeps one huge reply from pinning its buffer.
	maxPooled = 64 << 10
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Reply is a model's answer.
type Reply struct {
	// Text is the content, without separate reasoning fields or blocks. It may
	// still hold <think> tags or code fences.
	Text string
	// Tokens is set whenever the provider reported usage, on failures too.
	Tokens resilience.Tokens
}

// Client calls one model. It is safe for concurrent use.
type Client struct {
	// transport is used without an http.Client, so no redirect is ever followed
	// and no error quotes the URL.
	transport *http.Transport
	template  *http.Request // nil if the URL is unusable; its URL and headers are shared and never written
	encoder   requestEncoder
	secrets   string // the key and the configured URL, in lower case

	// llama.cpp accepts object mode and then lets the model write anything, but
	// it holds the model to a schema. So where the config leaves the mode open,
	// strict takes over once a reply shows that server.
	strict   *requestEncoder // nil if the mode is settled
	llamaCPP atomic.Bool
}

// New returns a client that keeps enough idle connections for concurrency
// calls at a time. An empty key sends no key header.
func New(cfg Config, key string, concurrency int) *Client {
	key = strings.TrimSpace(key)
	c := &Client{transport: newTransport(concurrency), secrets: strings.ToLower(key)}
	base, err := url.Parse(cfg.URL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return c
	}
	c.secrets += strings.ToLower(" " + base.User.String() + " " + base.RawQuery)
	c.encoder.cfg = cfg.resolved(base.Hostname())
	if cfg.JSONMode == "" {
		cfg.JSONMode = JSONSchema
		c.strict = &requestEncoder{cfg: cfg.resolved(base.Hostname())}
	}
	c.template = &http.Request{Method: http.MethodPost, URL: endpoint(cfg.API, base), Header: headers(cfg.API, base, key)}
	return c
}

func newTransport(concurrency int) *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 30 * time.Second}).DialContext,
		TLSHandshakeTimeout: 30 * time.Second, // a dial outlives the call that began it
		ForceAttemptHTTP2:   true,
		// Without pings, every call would go on timing out on one dead HTTP/2 connection.
		HTTP2:                  &http.HTTP2Config{SendPingTimeout: 30 * time.Second, PingTimeout: 15 * time.Second},
		MaxIdleConnsPerHost:    max(concurrency, http.DefaultMaxIdleConnsPerHost),
		IdleConnTimeout:        50 * time.Second, // under the 60 s of common load balancers
		MaxResponseHeaderBytes: 256 << 10,
		DisableCompression:     true,    // answers are a kilobyte or two
		WriteBufferSize:        3 << 10, // a usual request leaves in one write
		ReadBufferSize:         2 << 10,
	}
}

// Close closes idle connections. Calls in flight are not disturbed.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// Complete makes one call. The error is a *resilience.Failure, or ctx.Err() if
// ctx ended first. Only ctx bounds the call's time, that of the body included.
func (c *Client) Complete(ctx context.Context, req Request) (Reply, error) {
	if c.template == nil {
		return Reply{}, &resilience.Failure{Class: resilience.Unavailable, Detail: "url is not an http or https URL"}
	}
	encoder := &c.encoder
	if c.llamaCPP.Load() {
		encoder = c.strict
	}
	body, err := encoder.encode(req)
	if err != nil {
		return Reply{}, &resilience.Failure{Class: resilience.Rejected, Detail: err.Error()}
	}
	resp, err := c.post(ctx, body)
	if err != nil && turnedAway(err) {
		resp, err = c.post(ctx, body)
	}
	if err != nil {
		return Reply{}, broken(ctx, err)
	}
	defer resp.Body.Close()
	if c.strict != nil && resp.Header.Get("Server") == "llama.cpp" {
		c.llamaCPP.Store(true)
	}

	buf := buffers.Get().(*bytes.Buffer)
	defer release(buf)
	_, err = buf.ReadFrom(io.LimitReader(resp.Body, maxBody+1))
	got := response{status: resp.StatusCode, header: resp.Header, user: req.User, secrets: c.secrets}
	switch {
	case err != nil && (ctx.Err() != nil || got.accepted()): // an error status needs no whole body
		return Reply{}, broken(ctx, err)
	case buf.Len() > maxBody && got.accepted():
		return Reply{}, &resilience.Failure{Class: resilience.Garbled, Detail: "the reply is larger than 2 MiB"}
	}
	got.body = buf.String()
	reply, failure := got.interpret()
	if failure != nil {
		return reply, failure
	}
	return reply, nil
}

// post sends the request. With no GetBody and no idempotency header the
// transport cannot replay it, as it otherwise would after some HTTP/2 stream
// errors, which may have been billed.
func (c *Client) post(ctx context.Context, body []byte) (*http.Response, error) {
	r := c.template.WithContext(ctx)
	r.ContentLength = int64(len(body))
	// The transport sends headers and body together only for reader types that it knows.
	r.Body = io.NopCloser(bytes.NewReader(body))
	return c.transport.RoundTrip(r)
}

func release(buf *bytes.Buffer) {
	if buf.Cap() <= maxPooled {
		buf.Reset()
		buffers.Put(buf)
	}
}
