package provider

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"log"
	"math"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/net/http2"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/resilience"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var question = Request{System: "Answer in JSON.", User: "系统应在 2 秒内响应 \"now\"\n", Schema: json.RawMessage(`{"type": "object"}`)}

func simulated(t testing.TB, api string, concurrency int) (*sim.Server, *Client) {
	s, err := sim.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	c := New(Config{API: api, URL: s.URL(), Model: "m"}, "secret", concurrency)
	t.Cleanup(c.Close)
	return s, c
}

func classOf(err error) resilience.Class {
	if f, ok := errors.AsType[*resilience.Failure](err); ok {
		return f.Class
	}
	if err != nil {
		return resilience.Class(err.Error())
	}
	return resilience.OK
}

func TestBothFormatsAgainstEveryFault(t *testing.T) {
	const cancelled = resilience.Class("context canceled")
	want := map[sim.Fault]resilience.Class{
		sim.Silence: cancelled, sim.Drip: cancelled, sim.Endless: resilience.Garbled, sim.Cut: resilience.Transient,
		sim.Reset: resilience.Transient, sim.Prose: resilience.OK, sim.EmptyObject: resilience.OK, // the caller parses the text
	}
	for _, api := range []string{OpenAI, Anthropic} {
		for _, fault := range sim.Faults {
			t.Run(api+"/"+string(fault), func(t *testing.T) {
				s, c := simulated(t, api, 1)
				s.Record()
				// The first call also leaves an idle connection, on which a replay would be tempting.
				reply, err := c.Complete(t.Context(), question)
				if err != nil || reply != (Reply{sim.Analysis, resilience.Tokens{Input: 120, Output: 80}}) || s.Calls()[0].User != question.User {
					t.Fatalf("healthy: %+v, %v", reply, err)
				}
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				s.Set(func(sim.Call) sim.Reply {
					if want[fault] == cancelled {
						time.AfterFunc(50*time.Millisecond, cancel)
					}
					return sim.Reply{Fault: fault}
				})
				if reply, err = c.Complete(ctx, question); classOf(err) != want[fault] || reply.Text == sim.Analysis {
					t.Errorf("got %+v, %v; want %s", reply, err, want[fault])
				}
				if err := s.Wait(t.Context(), func(n sim.Stats) bool { return n.InFlight == 0 }); err != nil || s.Stats().Calls != 2 {
					t.Errorf("%+v, %v; want 2 calls", s.Stats(), err)
				}
			})
		}
	}
}

func TestRequestBodies(t *testing.T) {
	const (
		user   = `{"role":"user","content":"u"}]`
		system = `"messages":[{"role":"system","content":"json"},` + user
	)
	req := Request{System: "json", User: "u", Schema: question.Schema}
	for _, c := range []struct {
		cfg  Config
		host string
		req  Request
		want string
	}{
		{Config{}, "api.deepseek.com", req, `"response_format":{"type":"json_object"},` + system + `,"max_tokens":2048`},
		{Config{JSONMode: JSONOff, MaxTokens: 9, Temperature: new(0.0)}, "api.openai.com", req, system + `,"max_completion_tokens":9,"temperature":0`},
		{Config{JSONMode: JSONSchema}, "x.openai.azure.com", req, `"response_format":{"type":"json_schema","json_schema":{"name":"answer",` +
			`"strict":true,"schema":{"type":"object"}}},` + system + `,"max_completion_tokens":2048`},
		{Config{TokenField: FieldMaxTokens, Temperature: new(1.0)}, "api.openai.com", Request{User: "u", MaxTokens: 5, Temperature: new(0.5)},
			`"response_format":{"type":"json_object"},"messages":[{"role":"system","content":"Answer in JSON."},` + user + `,"max_tokens":5,"temperature":0.5`},
		{Config{API: Anthropic}, "x.services.ai.azure.com", req, `"output_config":{"format":{"type":"json_schema","schema":{"type":"object"}}},` +
			`"system":"json","messages":[` + user + `,"max_tokens":2048`},
		{Config{API: Anthropic, JSONMode: JSONObject}, "", req, `"system":"json","messages":[` + user + `,"max_tokens":2048`},
	} {
		e := requestEncoder{cfg: c.cfg.resolved(c.host)}
		for range 2 { // the second time, from the kept preamble
			if got, err := e.encode(c.req); err != nil || string(got) != `{"model":"",`+c.want+`}` {
				t.Errorf("%+v:\n got %s, %v\nwant %s", c.cfg, got, err, c.want)
			}
		}
	}
}

func FuzzEncode(f *testing.F) {
	f.Add("a\x00\"\\", "\u2028</x>\xff")
	e := requestEncoder{cfg: Config{API: Anthropic}.resolved("")}
	f.Fuzz(func(t *testing.T, system, user string) {
		body, _ := e.encode(Request{System: system, User: user})
		var got struct {
			System   string
			Messages []struct{ Content string }
		}
		err := json.Unmarshal(body, &got)
		if err != nil || got.System != strings.ToValidUTF8(system, "\uFFFD") || got.Messages[0].Content != strings.ToValidUTF8(user, "\uFFFD") {
			t.Errorf("%s: %v", body, err)
		}
	})
}

func TestEndpointAndKeyHeader(t *testing.T) {
	const azure = "https://x.openai.azure.com/openai/deployments/d"
	for _, c := range []struct{ api, url, key, wantURL, wantAuth string }{
		{OpenAI, "http://h/v1/", "k\n", "http://h/v1/chat/completions", "Bearer k||"},
		{OpenAI, "http://h/v1/chat/completions/", "", "http://h/v1/chat/completions", "||"},
		{OpenAI, "http://u:p@h/a%2Fb#x", "", "http://h/a%2Fb/chat/completions", "Basic dTpw||"},
		{OpenAI, azure + "?api-version=1", "k", azure + "/chat/completions?api-version=1", "|k|"},
		{OpenAI, "http://h/openai/deployments/d", "k", "http://h/openai/deployments/d/chat/completions", "Bearer k|k|"},
		{Anthropic, "https://api.anthropic.com", "k", "https://api.anthropic.com/v1/messages", "||k"},
		{Anthropic, "http://h/v1/messages", "", "http://h/v1/messages", "||"},
	} {
		r := New(Config{API: c.api, URL: c.url}, c.key, 1).template
		auth := r.Header.Get("Authorization") + "|" + r.Header.Get("Api-Key") + "|" + r.Header.Get("X-Api-Key")
		if r.URL.String() != c.wantURL || auth != c.wantAuth || (c.api == Anthropic) != (r.Header.Get("Anthropic-Version") != "") {
			t.Errorf("%s: got %s, %v", c.url, r.URL, r.Header)
		}
	}
}

func TestSetupFaults(t *testing.T) {
	elsewhere, _ := simulated(t, OpenAI, 1)
	s, _ := simulated(t, OpenAI, 1)
	s.Set(sim.Always(sim.Reply{Status: http.StatusTemporaryRedirect, Header: http.Header{"Location": {elsewhere.URL() + "/chat/completions"}}}))
	untrusted := httptest.NewUnstartedServer(nil)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	for _, c := range []struct {
		url, key string
		req      Request
		want     string
	}{
		{s.URL() + "?token=hush", "hush", question, "unavailable: HTTP 307: redirects are refused"},
		{untrusted.URL + "?token=hush", "", question, "unavailable: the server's TLS certificate"},
		{strings.Replace(s.URL(), "http://", "https://u:hush@", 1), "", question, "unavailable: the server does not speak TLS"},
		{s.URL(), "hush\nhush", question, "unavailable: the key holds"},
		{"://hush", "", question, "unavailable: url is not"},
		{s.URL(), "", Request{Temperature: new(math.NaN())}, "rejected: temperature"},
		{s.URL(), "", Request{Schema: []byte("{")}, "rejected: the answer's schema"},
	} {
		client := New(Config{URL: c.url}, c.key, 1)
		if _, err := client.Complete(t.Context(), c.req); err == nil || !strings.HasPrefix(err.Error(), c.want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s: got %v, want %s", c.url, err, c.want)
		}
		client.Close()
	}
	if n := elsewhere.Stats().Calls; n != 0 {
		t.Errorf("%d calls followed the redirect", n)
	}
}

func TestThroughAProxy(t *testing.T) {
	proxy, _ := simulated(t, OpenAI, 1)
	origin, c := simulated(t, OpenAI, 1)
	if c.transport.Proxy == nil {
		t.Fatal("the proxy variables are ignored")
	}
	c.transport.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(proxy.URL()) } // the variables exempt loopback
	if _, err := c.Complete(t.Context(), question); err != nil || proxy.Stats().Calls != 1 || origin.Stats().Calls != 0 {
		t.Errorf("%v; proxy %+v", err, proxy.Stats())
	}
}

func TestConnectionsAreReused(t *testing.T) {
	const n = 150
	s, c := simulated(t, OpenAI, n)
	var dials atomic.Int32
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{ConnectStart: func(_, _ string) { dials.Add(1) }})
	for range 2 {
		gate := make(chan struct{})
		s.Set(sim.Always(sim.Reply{Wait: gate}))
		var calls sync.WaitGroup
		for range n {
			calls.Go(func() {
				if _, err := c.Complete(ctx, question); err != nil {
					t.Error(err)
				}
			})
		}
		if err := s.Wait(ctx, func(st sim.Stats) bool { return st.InFlight == n }); err != nil {
			t.Fatal(err)
		}
		close(gate)
		calls.Wait()
	}
	// On a busy machine net/http may drop a connection whose write it has not yet seen finish.
	if got := dials.Load(); got > n*3/2 {
		t.Errorf("%d dials for two rounds of %d", got, n)
	}
}

// http2Server answers each request, once its body has arrived, with raw frames.
func http2Server(t *testing.T, answer func(fr *http2.Framer, stream uint32)) *Client {
	s := httptest.NewUnstartedServer(nil)
	s.TLS = &tls.Config{NextProtos: []string{"h2"}}
	s.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) {
		_, _ = io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface)))
		fr := http2.NewFramer(conn, conn)
		_ = fr.WriteSettings()
		for frame, err := fr.ReadFrame(); err == nil; frame, err = fr.ReadFrame() {
			if data, ok := frame.(*http2.DataFrame); ok && data.StreamEnded() {
				answer(fr, data.StreamID)
			}
		}
	}}
	s.StartTLS()
	t.Cleanup(s.Close)
	t.Cleanup(s.CloseClientConnections)
	c := New(Config{URL: s.URL}, "", 1)
	c.transport.TLSClientConfig = s.Client().Transport.(*http.Transport).TLSClientConfig.Clone()
	return c
}

func TestHTTP2ResendsOnlyWhatWasTurnedAway(t *testing.T) {
	for _, c := range []struct {
		first    func(*http2.Framer, uint32) error
		want     resilience.Class
		requests int32
	}{
		{func(fr *http2.Framer, id uint32) error { return fr.WriteRSTStream(id, http2.ErrCodeProtocol) }, resilience.Transient, 1},
		{func(fr *http2.Framer, _ uint32) error { return fr.WriteGoAway(0, http2.ErrCodeNo, nil) }, resilience.OK, 2},
	} {
		var requests atomic.Int32
		client := http2Server(t, func(fr *http2.Framer, id uint32) {
			if requests.Add(1) == 1 {
				_ = c.first(fr, id)
				return
			}
			const status200 = 0x88 // in HPACK's static table
			_ = fr.WriteHeaders(http2.HeadersFrameParam{StreamID: id, BlockFragment: []byte{status200}, EndHeaders: true})
			_ = fr.WriteData(id, true, []byte(finished("stop")))
		})
		if _, err := client.Complete(t.Context(), question); classOf(err) != c.want || requests.Load() != c.requests {
			t.Errorf("got %v after %d requests, want %s after %d", err, requests.Load(), c.want, c.requests)
		}
	}
}

// BenchmarkComplete includes the simulated provider, which runs in the same process.
func BenchmarkComplete(b *testing.B) {
	_, c := simulated(b, OpenAI, 64)
	req := Request{System: strings.Repeat("Reply in \"JSON\".\n", 170), User: question.User}
	b.ReportAllocs()
	b.SetParallelism(16)
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if _, err := c.Complete(b.Context(), req); err != nil {
				b.Error(err)
			}
		}
	})
}

// BenchmarkCodec is this package's own share of a call.
func BenchmarkCodec(b *testing.B) {
	e := requestEncoder{cfg: Config{}.resolved("")}
	req := Request{System: strings.Repeat("Reply in \"JSON\".\n", 170), User: question.User}
	r := response{status: 200, body: `{"choices":[{"finish_reason":"stop","message":{"content":` + quote(sim.Analysis) + `}}],"usage":{"prompt_tokens":1}}`}
	b.ReportAllocs()
	for b.Loop() {
		_, err := e.encode(req)
		if _, failure := r.interpret(); err != nil || failure != nil {
			b.Fatal(err, failure)
		}
	}
}
