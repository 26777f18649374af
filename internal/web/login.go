package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"sync"
	"time"

	"bayan/internal/problem"
)

// mostGuesses is the wrong passwords that one address may give in a minute.
const mostGuesses = 10

var (
	errPassword = WithStatus(http.StatusUnauthorized, problem.New("this page needs the site's password"))
	errGuesses  = WithStatus(http.StatusTooManyRequests, problem.New("too many wrong passwords: wait a minute"))
)

// Login admits whoever knows a password. Programs give it by Basic authentication, with any user name.
type Login struct {
	Password string
	// MonitorPassword opens only /health and /metrics.
	MonitorPassword string
	// Chosen, if set, is a further password that can be set on the page.
	Chosen *Chosen
	// AsksName has the sign-in page ask who it is, for a log.
	AsksName bool

	sessions sessions

	mu      sync.Mutex
	guesses map[string]int
	since   time.Time
}

func isMonitoring(r *http.Request) bool { return r.URL.Path == "/health" || r.URL.Path == "/metrics" }

// needed reports whether a request needs a password. One that was chosen on the page does not shut out a
// site's monitoring, which was set up without it.
func (l *Login) needed(r *http.Request) bool {
	return l.Password != "" || l.Chosen.IsSet() && !isMonitoring(r)
}

func equal(a, b string) bool {
	first, second := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(first[:], second[:]) == 1
}

func (l *Login) knows(r *http.Request, password string) bool {
	monitors := l.MonitorPassword != "" && isMonitoring(r) && equal(password, l.MonitorPassword)
	return monitors || l.Password != "" && equal(password, l.Password) || l.Chosen.Is(password)
}

// try checks a password, unless its address has guessed too often.
func (l *Login) try(r *http.Request, password string) error {
	from, _, _ := net.SplitHostPort(r.RemoteAddr)
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.since) > time.Minute {
		l.guesses, l.since = map[string]int{}, time.Now()
	}
	if l.guesses[from] >= mostGuesses {
		return errGuesses
	}
	if !l.knows(r, password) {
		l.guesses[from]++
		return errPassword
	}
	return nil
}

// basic returns the user of a request's Basic authentication.
func (l *Login) basic(r *http.Request) (user string, err error) {
	user, password, given := r.BasicAuth()
	if !given {
		return "", errPassword
	}
	return user, l.try(r, password)
}

func challenge(w http.ResponseWriter) {
	w.Header().Set("WWW-Authenticate", `Basic realm="Bayan", charset="UTF-8"`)
}
