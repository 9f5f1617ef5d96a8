package web

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"
	validator "github.com/santhosh-tekuri/jsonschema/v6"

	"example.com/reqfuse/pkg/jobs"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve answers one request on a server that has no NATS behind it.
func serve(ip, token, method, target string, header ...string) int {
	s := &Server{Options: Options{Token: token, Ready: func() error { return nil }}, address: &net.TCPAddr{IP: net.ParseIP(ip)}}
	r, w := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	s.mux().ServeHTTP(w, r)
	return w.Code
}

func TestWhoIsAdmitted(t *testing.T) {
	const own, loop, all = "http://127.0.0.1:9/openapi.json", "127.0.0.1", "0.0.0.0"
	for _, c := range []struct {
		name, ip, token, target string
		header                  []string
		want                    int
	}{
		{"curl", loop, "", own, nil, 200},
		{"localhost", loop, "", "http://LocalHost:1234/openapi.json", nil, 200},
		{"IPv6", loop, "", "http://[::1]/openapi.json", nil, 200},
		{"own page", loop, "", own, []string{"Sec-Fetch-Site", "same-origin", "Origin", "http://127.0.0.1:9"}, 200},
		{"link to the page", loop, "", "http://localhost/", []string{"Sec-Fetch-Site", "cross-site"}, 200},
		{"foreign host", loop, "", "http://evil.example/", nil, 403},
		{"lookalike host", loop, "", "http://127.0.0.1.evil.example/openapi.json", nil, 403},
		{"foreign host with the token", loop, "s", "http://evil.example/openapi.json", []string{"Authorization", "Bearer s"}, 403},
		{"another port's page", loop, "", own, []string{"Sec-Fetch-Site", "same-site"}, 403},
		{"older browser", loop, "", own, []string{"Origin", "http://evil.example"}, 403},
		{"sandboxed page", loop, "", own, []string{"Origin", "null"}, 403},
		{"wrong token", loop, "secret", own, []string{"Authorization", "Bearer secre"}, 401},
		{"wrong scheme", loop, "secret", own, []string{"Authorization", "Basic secret"}, 401},
		{"token in the URL", loop, "secret", own + "?token=secret", nil, 401},
		{"any name off loopback", all, "secret", "http://worker.example/openapi.json", []string{"Authorization", "bearer secret"}, 200},
		{"file outside the page", loop, "secret", "http://localhost/page/..%2Fopenapi.json", nil, 404},
	} {
		if got := serve(c.ip, c.token, http.MethodGet, c.target, c.header...); got != c.want {
			t.Errorf("%s: status %d, want %d", c.name, got, c.want)
		}
	}
}

func TestEveryRouteIsGuarded(t *testing.T) {
	fill := strings.NewReplacer("{$}", "", "{file}", "main.js", "{", "", "}", "")
	open := map[string]bool{"/": true, "/page/main.js": true, "/healthz": true, "/readyz": true}
	for _, route := range new(Server).routes() {
		method, path, _ := strings.Cut(fill.Replace(route.pattern), " ")
		want := [2]int{401, 403}
		if open[path] {
			want = [2]int{200, 200}
		}
		target := "http://localhost" + path
		got := [2]int{serve("127.0.0.1", "secret", method, target), serve("127.0.0.1", "", method, target, "Sec-Fetch-Site", "cross-site")}
		if got != want {
			t.Errorf("%s without the token, and from another site: %v, want %v", route.pattern, got, want)
		}
	}
}

func TestOnlyTheSharedAddressGivesWay(t *testing.T) {
	holder, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer holder.Close()
	taken := holder.Addr().String()
	if _, err := listen(taken, "another", zerolog.Nop()); err == nil || !strings.Contains(err.Error(), taken) {
		t.Errorf("a chosen address that is taken gave %v", err)
	}
	var log bytes.Buffer
	other, err := listen(taken, taken, zerolog.New(&log))
	must(t, err)
	defer other.Close()
	if address := other.Addr().String(); address == taken || !strings.Contains(log.String(), address) {
		t.Errorf("took %s and logged %s", address, &log)
	}
}

func TestNoTokenNoPublicAddress(t *testing.T) {
	if _, err := Start(Options{Address: "0.0.0.0:0"}); err == nil || !strings.Contains(err.Error(), "http_token_env") {
		t.Errorf("got %v", err)
	}
}

// pipeListener hands a server one end of a connection that obeys virtual time.
type pipeListener struct{ conns chan net.Conn }

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (l pipeListener) Close() error   { close(l.conns); return nil }
func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

func TestSlowClientsAreCutOff(t *testing.T) {
	const head = " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n"
	for _, c := range []struct {
		name, request, want string
		within              time.Duration
	}{
		{"headers", "GET / HTTP/1.1\r\nHost: localhost\r\nX: ", "", headerTime},
		{"job", "POST /analyze" + head, "408", bodyTime},
		{"upload", "POST /batches" + head, "408", bodyTime},
		{"upload after a fast start", "POST /batches" + head + strings.Repeat("x", 10*slowestUpload), "408", bodyTime + 10*time.Second},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newServer(Options{}, &net.TCPAddr{IP: net.IPv6loopback})
				client, conn := net.Pipe()
				listener := pipeListener{make(chan net.Conn, 1)}
				listener.conns <- conn
				go s.serve(listener)
				defer s.Stop()
				go func() {
					for _, err := io.WriteString(client, c.request); err == nil; _, err = io.WriteString(client, "x") {
						time.Sleep(700 * time.Millisecond)
					}
				}()
				start := time.Now()
				answer, _ := io.ReadAll(client)
				if took := time.Since(start); !strings.Contains(string(answer), c.want) || took > c.within+time.Second {
					t.Errorf("after %v the answer was %q", took, answer)
				}
				time.Sleep(time.Second) // the writer finds the connection closed
			})
		})
	}
}

func TestResultStatus(t *testing.T) {
	for want, r := range map[int]jobs.Result{
		200: {Status: jobs.StatusDegraded, Reason: jobs.ReasonBreakerOpen},
		400: {Status: jobs.StatusFailed, Reason: jobs.ReasonBadJob},
		409: {Status: jobs.StatusFailed, Reason: jobs.ReasonIDConflict},
		422: {Status: jobs.StatusFailed, Reason: jobs.ReasonRefused},
		503: unanswered(errors.New("no server")),
	} {
		if got := resultStatus(&r); got != want {
			t.Errorf("%s: status %d, want %d", r.Reason, got, want)
		}
	}
}

func TestPageFetchesNothingFromOutside(t *testing.T) {
	entries, err := files.ReadDir("page")
	must(t, err)
	for _, entry := range entries {
		text, err := files.ReadFile("page/" + entry.Name())
		must(t, err)
		for _, url := range regexp.MustCompile(`https?://[^"' ]+`).FindAllString(string(text), -1) {
			if url != "http://www.w3.org/2000/svg" {
				t.Errorf("%s names %s", entry.Name(), url)
			}
		}
	}
}

func TestJobSchemaAgreesWithTheDecoder(t *testing.T) {
	schema, err := validator.NewCompiler().Compile("../../docs/schema/job.json")
	must(t, err)
	bodies := []string{`{}`, `{"prompt": "在线文档工具"}`, `{"text": " "}`, `{"text": 1}`, `{"text": "` + strings.Repeat("x", jobs.MaxTextBytes+1) + `"}`}
	for _, field := range []string{
		`"id": "a-_1"`, `"id": "a.b"`, `"batch": "` + strings.Repeat("b", 128) + `"`, `"batch": "` + strings.Repeat("b", 129) + `"`,
		`"fallback": false`, `"redo": "yes"`, `"timeout": "1m30s"`, `"timeout": "30"`, `"temperature": 2`, `"temperature": 2.1`,
		`"max_tokens": 1000000`, `"max_tokens": 1000001`, `"max_tokens": -1`, `"meta": [null]`, `"model": "x"`, `"reply": "_INBOX.a"`,
	} {
		bodies = append(bodies, `{"text": "x", `+field+`}`)
	}
	for _, body := range bodies {
		value, err := validator.UnmarshalJSON(strings.NewReader(body))
		must(t, err)
		_, decodeErr := jobs.Decode([]byte(body), nil, []string{"_INBOX."})
		if schemaErr := schema.Validate(value); (schemaErr == nil) != (decodeErr == nil) {
			t.Errorf("%.80s: the schema says %.200v, the decoder %v", body, schemaErr, decodeErr)
		}
	}
}
