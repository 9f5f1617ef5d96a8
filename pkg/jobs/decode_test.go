package jobs

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
)

var prefixes = []string{"_INBOX.", "reqfuse.replies."}

func TestDecodeAccepts(t *testing.T) {
	for body, want := range map[string]Job{
		"用户可以登录\n":                                  {Text: "用户可以登录"},
		"[admin] can log in":                        {Text: "[admin] can log in"},
		"\ufeff  {\"prompt\": \"a\"}":               {Text: "a"},
		`{"text":"a","prompt":"a","id":null}`:       {Text: "a"},
		`{"text":"a","id":"A_1-b","redo":true}`:     {Text: "a", ID: "A_1-b", Redo: true},
		`{"text":"a","meta":{"n": 1e400,"s":"<"}}`:  {Text: "a", Meta: json.RawMessage(`{"n": 1e400,"s":"<"}`)},
		`{"text":"a","reply":"reqfuse.replies.me"}`: {Text: "a", Reply: "reqfuse.replies.me"},
	} {
		want.Batch = Default
		if got, err := Decode([]byte(body), nil, prefixes); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v; want %+v", body, got, err, want)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	deep := strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000)
	for fields, cause := range map[string]string{
		`"text":" "`:                 "text is empty",
		`"txet":"secret words"`:      `unknown field "txet"`,
		`"text":5`:                   "text must be a string",
		`"text":"a","prompt":"b"`:    "two names",
		`"text":"a","fallback":"no"`: "fallback must be true or false",
		`"text":"a","timeout":"30"`:  "timeout must be",
		`"text":"a","temperature":3`: "temperature",
		`"text":"a","max_tokens":-1`: "max_tokens",
		`"text":"a","batch":"a.b"`:   "batch must be",
		`"text":"secret words`:       "must be valid JSON",
		`"text":"a"} {`:              "more follows",
		"\"text\":\"\xff\"":          "not UTF-8",
		`"text":"a","meta":` + deep:  "nested",
		`"text":"` + strings.Repeat("a", MaxTextBytes+1) + `"`:          "64 KiB",
		`"text":"` + strings.Repeat("a", MaxJobBytes) + `"`:             "64 KiB",
		`"text":"a","meta":"` + strings.Repeat("a", MaxMetaBytes) + `"`: "8 KiB",
	} {
		job, err := Decode([]byte(`{"id":"7","reply":"_INBOX.me",`+fields+`}`), nil, prefixes)
		if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%.60s: got %v, want %q and no text", fields, err, cause)
		}
		if job.ID != "7" || job.Reply != "_INBOX.me" || job.Batch != Default {
			t.Errorf("%.60s: the refusal cannot be addressed: %q %q %q", fields, job.ID, job.Reply, job.Batch)
		}
	}
}

func TestReplySubjects(t *testing.T) {
	for _, subject := range []string{
		"elsewhere", "_INBOX.", "_INBOX..a", "_INBOX.*", "_INBOX.>", "_INBOX.a b", "_INBOX.\x00", "_INBOX.é",
		"_INBOX." + strings.Repeat("a", 5000), "$KV.reqfuse_breakers.default", "reqfuse.jobs.default",
	} {
		job, err := Decode([]byte("a"), nats.Header{ReplyHeader: {subject}}, append([]string{"$KV.", "reqfuse."}, prefixes...))
		if err == nil || job.Reply != "" {
			t.Errorf("%.40q was accepted", subject)
		}
	}
}

func TestJobsSurviveTheWire(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("a 需{}[]\"\\\n\x00<\u2028😀")
	for range 2000 {
		text := []rune{'x'}
		for range random.IntN(200) {
			text = append(text, alphabet[random.IntN(len(alphabet))])
		}
		meta, _ := json.Marshal([]string{string(text)})
		want := Job{Text: string(text), Batch: "b", Meta: meta, MaxTokens: random.IntN(100)}
		msg, err := message(JobPrefix, "", &want)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Decode(msg.Data, nil, prefixes); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

// Whatever arrives, what Decode returns is safe in a subject and in a result.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"text":"a","id":"*","batch":">","meta":{"a":[1]},"reply":"_INBOX.x"}`), "_INBOX.y")
	f.Add([]byte(`{"meta":"\ud800","text":"\u0000`), "$JS.API.INFO")
	f.Fuzz(func(t *testing.T, body []byte, reply string) {
		job, err := Decode(body, nats.Header{ReplyHeader: {reply}}, prefixes)
		if job.ID != "" && !ValidID(job.ID) || !ValidID(job.Batch) || job.Reply != "" && CheckReply(job.Reply, prefixes) != nil {
			t.Fatalf("unsafe addressing: %+v", job)
		}
		if err == nil && job.Validate() != nil {
			t.Fatalf("accepted an invalid job: %+v", job)
		}
		stored := Stored{Result: Result{Meta: job.Meta}}
		if stored.Encode() != nil || !json.Valid(stored.Body) {
			t.Fatalf("meta %q breaks the result", job.Meta)
		}
	})
}
