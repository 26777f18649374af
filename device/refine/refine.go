// Package refine asks a language model to make fluent Arabic of a line of signs, and holds it to
// what was signed.
package refine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"bayan/internal/openai"
	"bayan/models/phrasebook"
	"bayan/pipeline/sentence"
)

// Settings name an OpenAI-compatible server. Without a URL, nothing is refined.
type Settings struct {
	URL, Model, Key string
	Deadline        float64 // seconds
}

const instruction = "The user gives Arabic words from sign language. Reply with the same words, in the same order, " +
	"as one fluent Arabic sentence. Add only articles, prepositions and inflections. Reply with nothing else."

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Refine returns the line in fluent Arabic. Its errors quote nothing of the line.
func (s Settings) Refine(ctx context.Context, words []*phrasebook.Entry) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(s.Deadline*float64(time.Second)))
	defer cancel()
	question, _ := json.Marshal(map[string]any{ // which holds only texts and numbers
		"model": s.Model, "temperature": 0, "max_tokens": 32 + 16*len(words),
		"messages": []message{
			{"system", instruction}, {"user", "أنا يذهب مستشفى"}, {"assistant", "أنا أذهب إلى المستشفى"},
			{"user", sentence.Of(words...).Text},
		},
	})
	server := openai.Server{URL: s.URL, Key: s.Key}
	response, err := server.Post(ctx, "/chat/completions", "application/json", bytes.NewReader(question))
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	var answer struct{ Choices []struct{ Message message } }
	if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&answer) != nil || len(answer.Choices) == 0 {
		return "", cmp.Or(ctx.Err(), errors.New("the server's answer is not a chat completion"))
	}
	return faithful(words, answer.Choices[0].Message.Content)
}
