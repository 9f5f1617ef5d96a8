package integration

import (
	"bufio"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// expectRefusal checks that the worker exits with code and names the cause.
func (w *workerProcess) expectRefusal(code int, cause string) {
	w.t.Helper()
	if got := w.wait(); got != code || len(w.logged(cause)) == 0 {
		w.t.Errorf("exit code %d, want %d and a message with %q", got, code, cause)
	}
}

func (p *process) expectSilentOn(secrets ...string) {
	p.t.Helper()
	for _, secret := range secrets {
		if lines := p.logged(secret); len(lines) > 0 {
			p.t.Errorf("the log has %q: %s", secret, lines[0])
		}
	}
}

func TestWorkerSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	model, server := startModel(t, sim.Healthy(0)), startServer(t)
	launchWorker(t, startBareServer(t).url, model.config("")).expectRefusal(1, "no JetStream")
	launchWorker(t, server.url, "").expectRefusal(1, "no model is configured")
	launchWorker(t, server.url, model.config("key_env: REQFUSE_TEST_UNSET")).expectRefusal(2, "REQFUSE_TEST_UNSET")
	launchWorker(t, "", fmt.Sprintf("nats: {listen: %q}", strings.TrimPrefix(server.url, "nats://"))).expectRefusal(1, "nats.listen")
	server.kill()
	launchWorker(t, server.url, model.config("")).expectRefusal(1, "no NATS server answers")
}

func TestOldServerIsRefused(t *testing.T) {
	t.Parallel()
	old, err := net.Listen("tcp", "127.0.0.1:0")
	noError(t, err)
	defer old.Close()
	w := launchWorker(t, "nats://"+old.Addr().String(), startModel(t, sim.Healthy(0)).config(""))
	go func() {
		conn, err := old.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		fmt.Fprint(conn, `INFO {"version":"2.10.29","max_payload":1048576,"headers":true,"jetstream":true}`+"\r\n")
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			if lines.Text() == "PING" {
				fmt.Fprint(conn, "PONG\r\n")
			}
		}
	}()
	w.expectRefusal(1, "2.11 or later")
}

func TestStoreIsLocked(t *testing.T) {
	t.Parallel()
	config := fmt.Sprintf("nats: {data: %q}", t.TempDir())
	first := startWorker(t, "", config)
	launchWorker(t, "", config).expectRefusal(1, "locked")
	expectLabel(t, connect(t, first.url).ask("", jobs.Job{Text: "Users can log in."}), "degraded template no_model")
	first.kill()
	startWorker(t, "", config)
}

func TestTokenIsAskedAndOffered(t *testing.T) {
	t.Parallel()
	const token = "s3cret-token"
	config := startModel(t, sim.Healthy(0)).config("") + "nats: {token_env: TOKEN}"
	host := startWorker(t, "", config, "TOKEN="+token)
	if nc, err := nats.Connect(host.url); err == nil {
		nc.Close()
		t.Error("the embedded server took a client without the token")
	}
	wrong := launchWorker(t, host.url, config, "TOKEN=wrong-"+token)
	wrong.expectRefusal(1, "uthorization")
	guest := startWorker(t, host.url, config, "TOKEN="+token)
	expectLabel(t, connect(t, host.url, nats.Token(token)).ask("", jobs.Job{Text: "Users can log in."}), "ok model")
	for _, w := range []*workerProcess{host, wrong, guest} {
		w.expectSilentOn(token)
	}
}

// selfSigned writes a certificate for loopback that is its own authority.
func selfSigned(t *testing.T) (cert, key string) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	noError(t, err)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	certDER, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	noError(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(private)
	noError(t, err)
	write := func(kind string, der []byte) string {
		return tempFile(t, "file.pem", string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})))
	}
	return write("CERTIFICATE", certDER), write("PRIVATE KEY", keyDER)
}

func TestMutualTLSAndPassword(t *testing.T) {
	t.Parallel()
	const password = "s3cret-password"
	cert, key := selfSigned(t)
	server := startServer(t, "--tlsverify", "--tlscert", cert, "--tlskey", key, "--tlscacert", cert, "--user", "fleet", "--pass", password)
	model, url := startModel(t, sim.Healthy(0)), strings.Replace(server.url, "//", "//fleet:"+password+"@", 1)
	untrusting := launchWorker(t, url, model.config(""))
	untrusting.expectRefusal(1, "certificate")
	w := startWorker(t, url, model.config("")+fmt.Sprintf("nats: {tls: {ca: %q, cert: %[1]q, key: %q}}", cert, key))
	c := connect(t, url, nats.RootCAs(cert), nats.ClientCert(cert, key))
	c.enqueue("", numbered("b", 5)...)
	c.expectStoredOnce("b", 5)
	untrusting.expectSilentOn(password)
	w.expectSilentOn(password)
}

func TestKeysAndTextStayOutOfLogs(t *testing.T) {
	t.Parallel()
	const key, secret = "sk-test-4f9a1c7e55d2b8a0", "Zanzibar"
	const text = "The " + secret + " merger shall close before anyone hears of it."
	model := startModel(t, sim.Healthy(0))
	w := startWorker(t, "", model.config(noRetry+"key_env: KEY, max_pause: 0s")+"log_level: debug", "KEY="+key)
	c := connect(t, w.url)
	echo := fmt.Sprintf(`{"error":{"message":"Cannot serve %s for input: %s"}}`, key, text)
	var shown []any
	for i, reply := range []sim.Reply{
		{}, {Text: text}, {Text: `{"kind":"` + secret + `"}`}, {Body: text},
		{Status: 400, Body: echo}, {Status: 422, Body: `{"error":{"message":"bad input near '` + text[:30] + `...'"}}`},
		{Status: 500, Body: echo}, {Status: 401, Body: echo},
	} {
		model.Set(sim.Always(reply))
		shown = append(shown, c.ask("", jobs.Job{Text: fmt.Sprint(text, " ", i)}))
	}
	for _, body := range []string{`{"text":"` + text, `{"text":["` + text + `"]}`, `{"text":"x","id":"` + text + `"}`, `{` + text + `}`} {
		_, err := c.nc.Request("reqfuse.ask.default", []byte(body), patience)
		noError(t, err)
	}
	status := c.awaitBreaker("default", resilience.Open)
	w.stop()
	w.expectSilentOn(key, secret)
	if all, _ := json.Marshal(append(shown, status)); strings.Contains(string(all), key) {
		t.Errorf("the key is in a result or the breaker: %s", all)
	}
	if got := model.Calls()[0].Header.Get("Authorization"); got != "Bearer "+key {
		t.Errorf("the provider got the header %q", got)
	}
}
