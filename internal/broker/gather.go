package broker

import (
	"net"
	"runtime"
	"sync"

	"github.com/nats-io/nats.go"
)

// gatherBytes is the most that a connection holds unsent before a writer waits.
const gatherBytes = 256 << 10

// gatherDialer makes connections that join small writes.
type gatherDialer struct{}

// Dial implements nats.CustomDialer.
func (gatherDialer) Dial(network, address string) (net.Conn, error) {
	conn, err := net.DialTimeout(network, address, nats.DefaultTimeout)
	if err != nil {
		return nil, err
	}
	g := &gatherConn{Conn: conn}
	g.changed.L = &g.mu
	go g.send()
	return g, nil
}

// gatherConn lets every runnable job add its bytes before one system call
// sends them all. The NATS client writes as soon as any job blocks, which under
// load is several calls a job, on both ends. An idle worker waits for nothing.
// Unsent bytes are lost with the connection, as those in the kernel's buffer are.
type gatherConn struct {
	net.Conn
	mu      sync.Mutex
	changed sync.Cond
	unsent  []byte
	err     error
}

func (g *gatherConn) Write(p []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	// The caller's write deadline is on the socket, so it ends this wait too.
	for len(g.unsent) >= gatherBytes && g.err == nil {
		g.changed.Wait()
	}
	if g.err != nil {
		return 0, g.err
	}
	g.unsent = append(g.unsent, p...)
	g.changed.Broadcast()
	return len(p), nil
}

func (g *gatherConn) send() {
	var batch []byte
	for g.await() {
		runtime.Gosched()
		g.mu.Lock()
		batch, g.unsent = g.unsent, batch[:0]
		g.changed.Broadcast()
		g.mu.Unlock()
		if _, err := g.Conn.Write(batch); err != nil {
			_ = g.Close() // so that the reader notices, and the client reconnects
		}
	}
}

// await reports whether there is something to send, and not an end.
func (g *gatherConn) await() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	for len(g.unsent) == 0 && g.err == nil {
		g.changed.Wait()
	}
	return g.err == nil
}

func (g *gatherConn) Close() error {
	g.mu.Lock()
	g.err = net.ErrClosed
	g.changed.Broadcast()
	g.mu.Unlock()
	return g.Conn.Close()
}
