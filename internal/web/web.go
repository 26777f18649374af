// Package web serves Bayan's pages, to the people who may see them and to no other site.
package web

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"
)

// Settings are needed for pages beyond loopback. Any user name goes with a password.
// MonitorPassword opens only /health and /metrics.
type Settings struct{ Certificate, Key, Password, MonitorPassword string }

// Listen takes an address.
func (s Settings) Listen(ctx context.Context, address string) (net.Listener, error) {
	var secure tls.Config
	if s.Certificate != "" {
		pair, err := tls.LoadX509KeyPair(s.Certificate, s.Key)
		if err != nil {
			return nil, fmt.Errorf("pages.certificate and pages.key: %w", err)
		}
		secure.Certificates = []tls.Certificate{pair}
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil || s.Certificate == "" {
		return listener, err
	}
	return tls.NewListener(listener, &secure), nil
}

// Serve serves pages until the context ends.
func (s Settings) Serve(ctx context.Context, listener net.Listener, pages http.Handler) error {
	slog.Info("serving " + s.scheme() + listener.Addr().String() + "/")
	server := &http.Server{Handler: s.Guard(pages), ReadHeaderTimeout: 5 * time.Second, IdleTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

// Start takes an address, and serves pages beside the program's main work.
func (s Settings) Start(ctx context.Context, address string, pages http.Handler) error {
	listener, err := s.Listen(ctx, address)
	if err == nil {
		go func() {
			if err := s.Serve(ctx, listener, pages); err != nil {
				slog.Error("pages are no longer served", "address", address, "cause", err)
			}
		}()
	}
	return err
}

func (s Settings) scheme() string {
	if s.Certificate != "" {
		return "https://"
	}
	return "http://"
}

// Guard refuses other sites' pages, and whoever lacks the password. Without TLS, a site that
// points its own name at loopback is told by its Host; with it, by the certificate.
func (s Settings) Guard(next http.Handler) http.Handler {
	login := s.Login()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, own := (&url.URL{Host: r.Host}).Hostname(), s.scheme()+r.Host
		local := host == "localhost" || net.ParseIP(host).IsLoopback()
		site := r.Header.Get("Sec-Fetch-Site")
		foreign := (site == "cross-site" || site == "same-site") && (r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Dest") != "document")
		if !local && s.Certificate == "" || cmp.Or(r.Header.Get("Origin"), own) != own || foreign {
			http.Error(w, "this page is not for other sites", http.StatusForbidden)
			return
		}
		if s.Password != "" && !login(w, r) {
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// Login returns a check of a request's password, which answers one that it does not admit.
func (s Settings) Login() func(http.ResponseWriter, *http.Request) bool {
	var login login
	return func(w http.ResponseWriter, r *http.Request) bool {
		passwords := []string{s.Password}
		if s.MonitorPassword != "" && (r.URL.Path == "/health" || r.URL.Path == "/metrics") {
			passwords = append(passwords, s.MonitorPassword)
		}
		return login.admits(w, r, passwords)
	}
}

// mostGuesses is the wrong passwords that one address may give in a minute.
const mostGuesses = 10

type login struct {
	mu      sync.Mutex
	guesses map[string]int
	since   time.Time
}

func (l *login) admits(w http.ResponseWriter, r *http.Request, passwords []string) bool {
	_, password, given := r.BasicAuth()
	from, _, _ := net.SplitHostPort(r.RemoteAddr)
	right := slices.ContainsFunc(passwords, func(p string) bool {
		got, want := sha256.Sum256([]byte(password)), sha256.Sum256([]byte(p))
		return subtle.ConstantTimeCompare(got[:], want[:]) == 1
	})
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.since) > time.Minute {
		l.guesses, l.since = map[string]int{}, time.Now()
	}
	switch {
	case l.guesses[from] >= mostGuesses:
		http.Error(w, "too many wrong passwords: wait a minute", http.StatusTooManyRequests)
		return false
	case right:
		return true
	case given:
		l.guesses[from]++
	}
	w.Header().Set("WWW-Authenticate", `Basic realm="Bayan", charset="UTF-8"`)
	http.Error(w, "this page needs the site's password", http.StatusUnauthorized)
	return false
}
