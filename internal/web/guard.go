package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"

	"example.com/reqfuse/internal/config"
)

// policy lets the page load and call only this server, and lets no string become markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// ownHost marks every answer as private, and refuses a name that is not this
// machine's. Such a name reaches loopback only when another site has pointed
// its DNS here. Off loopback any name may be right, and the token decides.
func (s *Server) ownHost(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		name := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		if s.address.IP.IsLoopback() && !config.Loopback(net.JoinHostPort(name, "0")) {
			s.refuse(w, r, failf(http.StatusForbidden, "the Host header must name localhost or a loopback address"))
			return
		}
		next.ServeHTTP(w, r)
	})
}

var crossOrigin http.CrossOriginProtection

// admit refuses other sites' pages, and callers without the token.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) error {
	// The library lets every GET pass, but a GET here can cost much, so all are judged as a POST.
	if crossOrigin.Check(&http.Request{Method: http.MethodPost, Host: r.Host, Header: r.Header}) != nil {
		return failf(http.StatusForbidden, "requests from other sites' pages are refused")
	}
	if s.Token == "" {
		return nil
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	got, want := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(s.Token))
	if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare(got[:], want[:]) != 1 {
		w.Header().Set("WWW-Authenticate", `Bearer realm="reqfuse"`)
		return failf(http.StatusUnauthorized, "send this worker's token in the header Authorization: Bearer TOKEN")
	}
	return nil
}
