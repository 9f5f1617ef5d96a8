package provider

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"strings"
	"syscall"

	"example.com/reqfuse/pkg/resilience"
)

// broken returns the error for a call that got no whole reply.
func broken(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	class, detail := networkFault(err)
	return &resilience.Failure{Class: class, Detail: detail}
}

// turnedAway reports whether an HTTP/2 server retired the connection and
// vouched that it had not begun this request. Load balancers do so routinely,
// and it says nothing about the model. net/http exports no value for it.
func turnedAway(err error) bool { return strings.Contains(err.Error(), "graceful shutdown GOAWAY") }

// networkFault never quotes err, which may hold bytes that the server sent.
func networkFault(err error) (resilience.Class, string) {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return resilience.Unavailable, "the server's TLS certificate is not trusted; check url, or name your CA in SSL_CERT_FILE"
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return resilience.Unavailable, "the server does not speak TLS; check whether url should start with http://"
	}
	if strings.HasPrefix(err.Error(), "net/http: invalid header field value") { // it has no type
		return resilience.Unavailable, "the key holds a line break or control character; check the variable that key_env names"
	}
	op, _ := errors.AsType[*net.OpError](err)
	_, dns := errors.AsType[*net.DNSError](err)
	timeout, _ := errors.AsType[net.Error](err)
	detail := "the connection failed, or the reply was not valid HTTP"
	switch {
	case op != nil && op.Op == "proxyconnect":
		detail = "cannot reach the proxy; check HTTPS_PROXY and HTTP_PROXY"
	case dns:
		detail = "the host name did not resolve; check url"
	case errors.Is(err, syscall.ECONNREFUSED):
		detail = "connection refused; check url and that the server is running"
	case errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE):
		detail = "the connection was reset"
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		detail = "the connection closed before the reply was complete"
	case timeout != nil && timeout.Timeout():
		detail = "the connection timed out"
	default:
		if errno, ok := errors.AsType[syscall.Errno](err); ok {
			detail = "the connection failed: " + errno.Error()
		}
	}
	return resilience.Transient, detail
}
