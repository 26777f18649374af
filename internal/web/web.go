// Package web serves Bayan's pages, to the people who may see them and to no other site.
package web

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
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

// Start takes an address, and serves pages beside the program's main work. Stop waits for that to end.
func (s Settings) Start(ctx context.Context, address string, pages http.Handler) (stop func(), err error) {
	listener, err := s.Listen(ctx, address)
	if err != nil {
		return func() {}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := s.Serve(ctx, listener, pages); err != nil {
			slog.Error("pages are no longer served", "address", address, "cause", err)
		}
	})
	return func() {
		cancel()
		serving.Wait()
	}, nil
}

func (s Settings) scheme() string {
	if s.Certificate != "" {
		return "https://"
	}
	return "http://"
}

// Guard refuses other sites' pages. Without TLS, a site that points its own name at loopback is told by its
// Host; with it, by the certificate. If there is a password, the browser asks for it, as suits a kiosk that has
// it in its address. A page with a sign-in of its own uses a Login instead.
func (s Settings) Guard(next http.Handler) http.Handler {
	login := Login{Password: s.Password, MonitorPassword: s.MonitorPassword}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, own := (&url.URL{Host: r.Host}).Hostname(), s.scheme()+r.Host
		local := host == "localhost" || net.ParseIP(host).IsLoopback()
		site := r.Header.Get("Sec-Fetch-Site")
		foreign := (site == "cross-site" || site == "same-site") && (r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Dest") != "document")
		if !local && s.Certificate == "" || cmp.Or(r.Header.Get("Origin"), own) != own || foreign {
			http.Error(w, "this page is not for other sites", http.StatusForbidden)
			return
		}
		if s.Password != "" {
			if _, err := login.basic(r); err != nil {
				challenge(w)
				Refuse(w, r, err)
				return
			}
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
