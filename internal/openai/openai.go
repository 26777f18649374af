// Package openai posts requests to an OpenAI-compatible server.
package openai

import (
	"context"
	"io"
	"net/http"
	"strings"
)

// Server is the address of one, such as http://127.0.0.1:8090/v1, and its key if it needs one.
type Server struct{ URL, Key string }

// client follows no redirect, which would take a visitor's words or staff's voice to a server that nobody named.
var client = http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Post sends a body to a path under the server's address. The caller closes the response's body.
func (s Server) Post(ctx context.Context, path, contentType string, body io.Reader) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimRight(s.URL, "/")+path, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", contentType)
	if s.Key != "" {
		request.Header.Set("Authorization", "Bearer "+s.Key)
	}
	return client.Do(request)
}
