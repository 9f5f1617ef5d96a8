package provider

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestLlamaCPPIsSentTheSchema(t *testing.T) {
	for _, c := range []struct{ server, mode, want string }{
		{"llama.cpp", "", "json_schema"},
		{"llama.cpp", JSONObject, "json_object"},
		{"llama.cpp", JSONOff, ""},
		{"nginx", "", "json_object"},
	} {
		formats := make(chan string, 2)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			var body struct {
				Format struct{ Type string } `json:"response_format"`
			}
			if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
				t.Error(err)
			}
			formats <- body.Format.Type
			w.Header().Set("Server", c.server)
			_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"{}"}}]}`)
		}))
		client := New(Config{URL: server.URL, JSONMode: c.mode}, "", 1)
		var last string
		for range 2 {
			if _, err := client.Complete(t.Context(), Request{User: "x", Schema: json.RawMessage(`{"type":"object"}`)}); err != nil {
				t.Fatal(err)
			}
			last = <-formats
		}
		if last != c.want {
			t.Errorf("%s with json_mode %q was sent %q, want %q", c.server, c.mode, last, c.want)
		}
		client.Close()
		server.Close()
	}
}
