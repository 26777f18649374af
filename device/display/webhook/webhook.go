// Package webhook tells a site's own system of a call for an interpreter.
package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

// Message is what is posted, as JSON. It holds nothing that the visitor said.
type Message struct {
	Event   string `json:"event"` // asked, coming, unanswered or closed
	Call    string `json:"call"`  // the same for every event of one call
	Counter string `json:"counter"`
	Text    string `json:"text"` // for a chat room, whose webhook shows this field
}

const (
	patience = 10 * time.Second
	// The wait before another try doubles from the first to the longest.
	firstWait, longestWait = time.Second, time.Minute
)

// client follows no redirect, which would turn the post into a request with no body.
var client = http.Client{Timeout: patience, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Deliver posts a message again and again, until it is taken or the context ends. It reports each try.
func Deliver(ctx context.Context, address string, m Message, tried func(error)) {
	for wait := firstWait; ; wait = min(2*wait, longestWait) {
		err := post(ctx, address, m)
		if ctx.Err() != nil {
			return
		}
		tried(err)
		if err == nil {
			return
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

func post(ctx context.Context, address string, m Message) error {
	body, _ := json.Marshal(m) // It holds only texts.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return errors.New("interpreter.webhook is not an address")
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err // The address itself is often a secret.
	}
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the webhook answered %s", response.Status)
	}
	return nil
}
