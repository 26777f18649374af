package rig

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// API is one caller of a hub.
type API struct{ URL, Authorization string }

// Login returns the caller with a password.
func Login(url, password string) API {
	return API{url, "Basic " + base64.StdEncoding.EncodeToString([]byte(":"+password))}
}

// As returns the caller with a token.
func (a API) As(token string) API { return API{a.URL, "Bearer " + token} }

var client = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}

// Open makes a request such as "GET /health".
func (a API) Open(request string, body io.Reader) *http.Response {
	method, path, _ := strings.Cut(request, " ")
	r := Must(http.NewRequestWithContext(context.Background(), method, a.URL+path, body))
	r.Header = http.Header{"Authorization": {a.Authorization}, "Accept": {"application/json"}}
	response, err := client.Do(r)
	if err != nil && method == http.MethodGet { // a handshake can run out of time on a busy machine
		response, err = client.Do(r)
	}
	return Must(response, err)
}

// Do returns a request's status and answer. It waits its turn if it is asked to.
func (a API) Do(request, body string) (status int, answer string) {
	for tries := 0; ; tries++ {
		response := a.Open(request, strings.NewReader(body))
		text := Must(io.ReadAll(response.Body))
		if Check(response.Body.Close()); response.StatusCode != http.StatusTooManyRequests || tries == 100 {
			return response.StatusCode, string(text)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// Call returns the answer to a request that must succeed.
func Call[T any](a API, request, body string) (answer T) {
	status, text := a.Do(request, body)
	if status >= http.StatusMultipleChoices {
		panic(fmt.Sprintf("%s: %d %s", request, status, text))
	} else if text != "" {
		Check(json.Unmarshal([]byte(text), &answer))
	}
	return answer
}
