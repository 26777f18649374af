package microphone

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"bayan/device/speaker"
	"bayan/internal/openai"
)

// Settings name an OpenAI-compatible transcription server. Without a URL, nothing is recorded.
type Settings struct {
	URL, Model, Key, Language string
	Deadline                  float64 // seconds
	// Microphone is an ALSA device. With none, the staff's browser records.
	Microphone string
	Captions   bool
}

// remark is what a server writes for a sound that is no speech, such as [music].
var remark = regexp.MustCompile(`\[[^\]]*\]|\([^)]*\)|\*[^*]*\*`)

// Transcribe returns what is said in some sound. Its errors quote nothing of that.
func (s Settings) Transcribe(ctx context.Context, sound Sound) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(s.Deadline*float64(time.Second)))
	defer cancel()
	form, kind := s.form(sound)
	server := openai.Server{URL: s.URL, Key: s.Key}
	response, err := server.Post(ctx, "/audio/transcriptions", kind, form)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var answer struct {
		Text  *string
		Error any
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&answer) // A failure leaves it without a text.
	switch {
	case response.StatusCode != http.StatusOK || answer.Error != nil:
		return "", fmt.Errorf("the server answered %s: %.300v", response.Status, cmp.Or(answer.Error, "it gave no reason"))
	case answer.Text == nil:
		return "", cmp.Or(ctx.Err(), errors.New("the server's answer is not a transcription"))
	}
	return strings.Join(strings.Fields(remark.ReplaceAllString(*answer.Text, " ")), " "), nil
}

// form has only the fields that every such server takes. Writing to memory cannot fail.
func (s Settings) form(sound Sound) (body io.Reader, kind string) {
	const shortest = Rate * 5 / 4 // whisper.cpp gives no text for less than a second.
	padded := slices.Concat(sound, make(Sound, max(shortest-len(sound), 0)))
	samples, _ := binary.Append(nil, binary.LittleEndian, padded)
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	_ = form.WriteField("model", s.Model)
	_ = form.WriteField("language", s.Language)
	file, _ := form.CreateFormFile("file", "speech.wav")
	_, _ = file.Write(speaker.Wave(Rate, samples))
	_ = form.Close()
	return &buffer, form.FormDataContentType()
}
