package web

import (
	"crypto/rand"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"sync"
	"time"

	"bayan/internal/arabic"
	"bayan/internal/problem"
)

const (
	// sessionLife is how long a browser stays signed in after its last request.
	sessionLife = 12 * time.Hour
	// maxForm is in bytes.
	maxForm = 4 << 10
)

type session struct {
	user string
	used time.Time
}

// sessions are the browsers that are signed in. They are kept in memory, so a restart signs everybody out.
type sessions struct {
	mu      sync.Mutex
	byToken map[string]session
}

// cookieName has the port in it, since a browser shares a host's cookies among all its ports.
func cookieName(r *http.Request) string { return "bayan-session" + (&url.URL{Host: r.Host}).Port() }

func (s *sessions) start(w http.ResponseWriter, r *http.Request, user string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byToken == nil {
		s.byToken = map[string]session{}
	}
	maps.DeleteFunc(s.byToken, func(_ string, old session) bool { return time.Since(old.used) > sessionLife })
	token := rand.Text()
	s.byToken[token] = session{user, time.Now()}
	http.SetCookie(w, &http.Cookie{
		Name: cookieName(r), Value: token, Path: "/", HttpOnly: true, Secure: r.TLS != nil, SameSite: http.SameSiteLaxMode,
	})
}

func tokenOf(r *http.Request) string {
	cookie, err := r.Cookie(cookieName(r))
	if err != nil {
		return ""
	}
	return cookie.Value
}

func (s *sessions) user(r *http.Request) (user string, signedIn bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	known, found := s.byToken[tokenOf(r)]
	if !found || time.Since(known.used) > sessionLife {
		return "", false
	}
	s.byToken[tokenOf(r)] = session{known.user, time.Now()}
	return known.user, true
}

// end signs out the browser with a token, or with none all of them.
func (s *sessions) end(token string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.byToken, func(other string, _ session) bool { return token == "" || other == token })
}

// Admit returns the name that a caller gave. If it does not admit them, it answers the request itself: a person
// gets the sign-in page, and a program is asked for Basic authentication.
func (l *Login) Admit(w http.ResponseWriter, r *http.Request) (user string, admitted bool) {
	user, signedIn := l.sessions.user(r)
	if signedIn || !l.needed(r) {
		return user, true
	}
	user, err := l.basic(r)
	if err == nil {
		return user, true
	}
	switch r.Header.Get("Sec-Fetch-Dest") { // Only browsers send it.
	case "document":
		page, _ := shared.ReadFile("page/sign-in.html") // It is embedded.
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(http.StatusUnauthorized)
		_, _ = w.Write(page) // The browser may have gone.
		return "", false
	case "":
		challenge(w)
	}
	Refuse(w, r, err)
	return "", false
}

// Routes adds what anybody may ask for: signing in and out, and the files that the sign-in page is made of.
func (l *Login) Routes(mux *http.ServeMux) {
	mux.Handle("GET /internal/web/", sharedFiles())
	mux.Handle("POST /sign-in", Handler(l.signIn))
	mux.HandleFunc("POST /sign-out", func(w http.ResponseWriter, r *http.Request) {
		if token := tokenOf(r); token != "" {
			l.sessions.end(token)
		}
		Reply(w, nil)
	})
	mux.HandleFunc("GET /session", func(w http.ResponseWriter, r *http.Request) {
		_, signedIn := l.sessions.user(r)
		Reply(w, map[string]bool{"needed": l.needed(r), "signedIn": signedIn, "asksName": l.AsksName})
	})
}

// Protect puts the login before all of some pages.
func (l *Login) Protect(pages http.Handler) http.Handler {
	mux := http.NewServeMux()
	l.Routes(mux)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if _, admitted := l.Admit(w, r); admitted {
			pages.ServeHTTP(w, r)
		}
	})
	return mux
}

func (l *Login) signIn(w http.ResponseWriter, r *http.Request) error {
	var form struct{ Name, Password string }
	if err := Decode(r, maxForm, &form); err != nil {
		return err
	}
	err := l.try(r, form.Password)
	if errors.Is(err, errPassword) {
		return WithStatus(http.StatusForbidden, problem.New("that is not the password"))
	}
	if err != nil {
		return err
	}
	l.sessions.start(w, r, arabic.Clean(form.Name))
	Reply(w, nil)
	return nil
}

// Choose sets the chosen password for a caller who has been admitted, and signs every other browser out.
func (l *Login) Choose(w http.ResponseWriter, r *http.Request) error {
	var form struct{ Password string }
	if err := Decode(r, maxForm, &form); err != nil {
		return err
	}
	if err := l.Chosen.Set(form.Password); err != nil {
		return err
	}
	l.sessions.end("")
	l.sessions.start(w, r, "")
	Reply(w, nil)
	return nil
}
