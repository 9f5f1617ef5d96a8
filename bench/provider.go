package main

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"

	"example.com/reqfuse/bench/peers/call"
	"example.com/reqfuse/internal/sim"
)

// A provider is the simulated model of one trial.
type provider struct {
	*sim.Server
	first    chan sim.Call // yields the first call
	accepted atomic.Int64  // calls that were given an answer, or are promised one
}

func (t *trial) startProvider(script sim.Script) (*provider, error) {
	server, err := sim.Start()
	if err != nil {
		return nil, err
	}
	t.onClose(server.Close)
	p := &provider{Server: server, first: make(chan sim.Call, 1)}
	server.Set(func(c sim.Call) sim.Reply {
		if c.Seq == 1 {
			p.first <- c
		}
		reply := script(c)
		if reply.Status == 0 {
			p.accepted.Add(1)
		}
		return reply
	})
	return p, nil
}

// textOf is the requirement that a call asks about.
func textOf(c sim.Call) string {
	return strings.TrimSuffix(strings.TrimPrefix(c.User, "<requirement>\n"), "\n</requirement>")
}

// checkRequest holds every worker to one request, so that the peers cannot
// drift from the product unnoticed. Unless exact, the same JSON value will do.
func checkRequest(c sim.Call, exact bool) error {
	want := call.Body(textOf(c))
	if c.Body == string(want) {
		return nil
	}
	var a, b any
	if !exact && json.Unmarshal(want, &a) == nil && json.Unmarshal([]byte(c.Body), &b) == nil && reflect.DeepEqual(a, b) {
		return nil
	}
	return fmt.Errorf("the workers do not send the same request; peers/call has\n%s\nand this worker sent\n%s", want, c.Body)
}
