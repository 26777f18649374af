// Package speaker turns text into speech with Piper or espeak-ng, and plays it through ALSA.
package speaker

import (
	"context"
	"encoding/binary"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/google/renameio/v2"
)

// Settings choose a voice and where it is heard.
type Settings struct {
	Language          string // "ar" or "en"
	Piper, PiperVoice string
	Voice             string // espeak-ng's, for Arabic
	Rate              int    // its words a minute
	Device            string
}

// Speaker is one loudspeaker, at which counters take turns.
type Speaker struct {
	Settings
	// Folder, if set, gets a file for each sentence, and nothing is played.
	Folder string

	turn   sync.Mutex
	played int

	mu      sync.Mutex
	cache   map[Text][]byte
	cached  int // bytes
	trouble error
	quiet   time.Time // when the last sentence ends, or ended
}

// Play waits its turn and, unless start then fails, returns when a sentence has been heard.
func (s *Speaker) Play(ctx context.Context, id string, wav []byte, start func() error) error {
	s.turn.Lock()
	defer s.turn.Unlock()
	if err := start(); err != nil {
		return err
	}
	perSecond := max(binary.LittleEndian.Uint32(wav[28:]), 8000)
	length := time.Duration(len(wav)) * time.Second / time.Duration(perSecond)
	if s.Folder != "" { // The file stands for sound of its own length.
		s.soundUntil(time.Now().Add(length))
		s.played++
		name := fmt.Sprintf("%04d-%s.wav", s.played, url.PathEscape(id))
		return s.note(ctx, renameio.WriteFile(filepath.Join(s.Folder, name), wav, 0o600, renameio.WithTempDir(s.Folder)))
	}
	s.soundUntil(time.Now().Add(length + patience))
	defer func() { s.soundUntil(time.Now()) }()
	return s.note(ctx, s.aplay(ctx, length, wav))
}

func (s *Speaker) soundUntil(end time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.quiet = end
}

// Sounding reports whether a microphone in the room may be hearing the speaker.
func (s *Speaker) Sounding() bool {
	const echo = time.Second / 2 // It covers the room's, and the sound that ALSA holds on its way in and out.
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Since(s.quiet) < echo
}

// Probe tries the voice, and plays a moment of silence.
func (s *Speaker) Probe(ctx context.Context) error {
	if _, err := s.espeak(ctx, Text{Words: "1"}); err != nil || s.Folder != "" {
		return s.note(ctx, err)
	}
	s.turn.Lock()
	defer s.turn.Unlock()
	return s.note(ctx, s.aplay(ctx, 0, make([]byte, 160), "--file-type=raw", "--format=S16_LE"))
}

// Devices returns a line for each sound card, with the name that plays on it.
func Devices() (lines string) {
	cards, _ := filepath.Glob("/proc/asound/card*/id") // the pattern is well formed
	for _, card := range cards {
		if id, err := os.ReadFile(card); err == nil {
			lines += "default:CARD=" + string(id)
		}
	}
	return lines
}

// Trouble is why the last sentence or probe failed, if it did.
func (s *Speaker) Trouble() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.trouble
}

func (s *Speaker) note(ctx context.Context, err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ctx.Err() == nil {
		s.trouble = err
	}
	return err
}

func (s *Speaker) aplay(ctx context.Context, length time.Duration, sound []byte, options ...string) error {
	// A busy device must fail at once: waiting for it would make the sentence late.
	_, err := run(ctx, length+patience, sound, "aplay", append(options, "--quiet", "--nonblock", "--device="+s.Device)...)
	return err
}
