package web

import (
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"

	"bayan/internal/problem"
)

// Handler answers a request, unless it returns an error. That is told in Arabic to a page that asks for it.
// A problem is a bad request, and any other error a fault of the program's, unless WithStatus says otherwise.
type Handler func(http.ResponseWriter, *http.Request) error

type withStatus struct {
	error
	status int
}

func (e withStatus) Unwrap() error { return e.error }

// WithStatus gives an error the status that it is answered with.
func WithStatus(status int, err error) error {
	if err == nil {
		return nil
	}
	return withStatus{err, status}
}

func (serve Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := serve(w, r); err != nil {
		Refuse(w, r, err)
	}
}

// Refuse answers a request with an error, as a Handler does.
func Refuse(w http.ResponseWriter, r *http.Request, err error) {
	status := http.StatusBadRequest
	large, tooLarge := errors.AsType[*http.MaxBytesError](err)
	given, hasStatus := errors.AsType[withStatus](err)
	switch {
	case tooLarge:
		status, err = http.StatusRequestEntityTooLarge, problem.New("it is over the limit of %d bytes", large.Limit)
	case hasStatus:
		status = given.status
	case !problem.Expected(err):
		if r.Context().Err() == nil {
			slog.Error("a request failed", "request", r.Pattern, "cause", err)
		}
		status, err = http.StatusInternalServerError, errors.New("the program failed, and its log says why")
	}
	if status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "1")
	}
	text := err.Error()
	if r.Header.Get("Accept-Language") == "ar" {
		text = problem.Arabic(err)
	}
	http.Error(w, text, status)
}

// Texts is an error that a view carries, in Arabic and in English.
type Texts [2]string

// TextsOf returns those of an error, if there is one.
func TextsOf(err error) *Texts {
	if err == nil {
		return nil
	}
	return &Texts{problem.Arabic(err), err.Error()}
}

// Plain returns a Handler that never fails.
func Plain(next http.Handler) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		next.ServeHTTP(w, r)
		return nil
	}
}

// JSON returns a Handler that answers with a value, or for nil with no content.
func JSON(serve func(*http.Request) (any, error)) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		value, err := serve(r)
		if err == nil {
			Reply(w, value)
		}
		return err
	}
}

// Reply answers with a value as JSON, or for nil with no content.
func Reply(w http.ResponseWriter, value any) {
	if value == nil {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // The caller may have gone.
}

// Decode reads a request's JSON, of up to some bytes. It refuses a field that the value does not have.
func Decode(r *http.Request, limit int64, into any) error {
	decoder := json.NewDecoder(http.MaxBytesReader(nil, r.Body, limit))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return problem.New("the request is not the JSON that it should be: %w", err)
	}
	return nil
}

// Attach has a browser save the answer as a file.
func Attach(w http.ResponseWriter, kind, name string) {
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}
