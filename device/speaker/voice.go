package speaker

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	// maxText is in characters: twice what a phrasebook's entry may hold.
	maxText = 1000
	// maxCache is in bytes: 25 minutes of speech.
	maxCache = 64 << 20
	// headerSize is that of a plain WAV file.
	headerSize = 44
)

// Text is something to speak.
type Text struct {
	Words   string
	English bool // or else Arabic
}

// Choose returns a sentence in the speaker's language, if it has that. What a visitor typed has
// only the one text, whose letters tell its language.
func (s *Speaker) Choose(text, speech, english string) Text {
	if s.Language == "en" && english != "" {
		return Text{english, true}
	}
	isArabic := func(r rune) bool { return unicode.Is(unicode.Arabic, r) }
	latin := !strings.ContainsFunc(text, isArabic) && (s.Language == "en" || strings.ContainsFunc(text, unicode.IsLetter))
	return Text{cmp.Or(speech, text), latin}
}

// Synthesise returns a text spoken, as a WAV file.
func (s *Speaker) Synthesise(ctx context.Context, t Text) ([]byte, error) {
	if wav := s.Cached(t); wav != nil {
		return wav, nil
	}
	if s.pipes(t) {
		wav, err := s.piper(ctx, t, patience)
		if err == nil || ctx.Err() != nil {
			return wav, err
		}
		slog.Warn("Piper failed, so espeak-ng speaks: `bayan doctor` says why") // its complaint may quote the text
	}
	return s.espeak(ctx, t)
}

// Prepare caches an entry's speech, with whatever time the processor has to spare.
func (s *Speaker) Prepare(ctx context.Context, t Text) (err error) {
	wav := s.Cached(t)
	switch {
	case wav != nil:
		return nil
	case s.pipes(t):
		wav, err = s.piper(ctx, t, time.Minute, "nice", "-n", "19")
	default:
		wav, err = s.espeak(ctx, t)
	}
	if err != nil {
		return err
	}
	return s.Keep(t, wav)
}

// ErrFull is for a cache that takes no more.
var ErrFull = errors.New("the cache of speech is full")

// Keep caches a WAV file as the speech of a text.
func (s *Speaker) Keep(t Text, wav []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case len(wav) < headerSize:
		return errors.New("the speech is not a WAV file")
	case s.cached+len(wav) > maxCache:
		return ErrFull
	case s.cache == nil:
		s.cache = map[Text][]byte{}
	}
	s.cached += len(wav) - len(s.cache[t])
	s.cache[t] = wav
	return nil
}

// Cached returns the speech that was kept for a text, if any.
func (s *Speaker) Cached(t Text) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.cache[t]
}

func (s *Speaker) pipes(t Text) bool { return s.PiperVoice != "" && t.English == (s.Language == "en") }

// piper asks for raw sound, since its WAV files pass through the disk.
func (s *Speaker) piper(ctx context.Context, t Text, limit time.Duration, through ...string) ([]byte, error) {
	var voice struct {
		Audio struct {
			Rate uint32 `json:"sample_rate"`
		}
	}
	file, err := os.ReadFile(s.PiperVoice + ".json")
	if err != nil || json.Unmarshal(file, &voice) != nil || voice.Audio.Rate == 0 {
		return nil, cmp.Or(err, errors.New(s.PiperVoice+".json does not describe a Piper voice"))
	}
	sound, err := synthesise(ctx, t, limit, append(through, s.Piper, "--model", s.PiperVoice, "--output-raw")...)
	return Wave(voice.Audio.Rate, sound), err
}

func (s *Speaker) espeak(ctx context.Context, t Text) ([]byte, error) {
	voice := s.Voice
	if t.English {
		voice = "en"
	}
	wav, err := synthesise(ctx, t, patience, "espeak-ng", "--stdin", "--stdout", "-b", "1", "-v", voice, "-s", strconv.Itoa(s.Rate))
	if err != nil {
		return nil, err
	}
	// Writing to a pipe, it cannot go back to fill in the header's lengths.
	return Wave(binary.LittleEndian.Uint32(wav[24:]), wav[headerSize:]), nil
}

func synthesise(ctx context.Context, t Text, limit time.Duration, command ...string) ([]byte, error) {
	text := normalise(t.Words)
	if n := len([]rune(text)); n == 0 || n > maxText {
		return nil, fmt.Errorf("the text has %d characters to speak, and the limits are 1 and %d", n, maxText)
	}
	sound, err := run(ctx, limit, []byte(text), command[0], command[1:]...)
	if err == nil && len(sound) <= headerSize {
		err = errors.New(command[0] + " made no sound")
	}
	return sound, err
}

// Wave returns a WAV file of one channel of 16-bit samples.
func Wave(rate uint32, sound []byte) []byte {
	number := func(n uint32) []byte { return binary.LittleEndian.AppendUint32(nil, n) }
	const format, sample = "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00", "\x02\x00\x10\x00data"
	length := uint32(len(sound))
	return slices.Concat([]byte("RIFF"), number(headerSize-8+length), []byte(format), number(rate), number(2*rate), []byte(sample), number(length), sound)
}

// Join returns one WAV file after another, or nil unless both are plain ones of the same kind of sound.
func Join(first, second []byte) []byte {
	const format, data = 8, 40 // The header describes the sound between these places.
	if len(first) < headerSize || len(second) < headerSize {
		return nil
	}
	rate := binary.LittleEndian.Uint32(first[24:])
	plain := Wave(rate, nil)[format:data]
	if !bytes.Equal(first[format:data], plain) || !bytes.Equal(second[format:data], plain) {
		return nil
	}
	return Wave(rate, slices.Concat(first[headerSize:], second[headerSize:]))
}
