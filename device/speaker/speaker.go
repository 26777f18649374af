// Package speaker turns text into speech with espeak-ng, and plays it through ALSA.
package speaker

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/google/renameio/v2"
)

// Settings choose a voice and where it is heard.
type Settings struct {
	Voice  string
	Rate   int // words a minute
	Device string
}

// Speaker serves one goroutine.
type Speaker struct {
	Settings
	// Folder, if set, gets a file for each sentence, and nothing is played.
	Folder string

	played int
}

const (
	// maxText is in characters: twice what a phrasebook's entry may hold.
	maxText = 1000
	// headerSize is that of espeak-ng's WAV files.
	headerSize = 44
	// patience is how much longer than its work a program may take before it counts as hung.
	patience = 5 * time.Second
)

// Synthesise returns a text spoken, as a WAV file.
func (s *Speaker) Synthesise(ctx context.Context, text string) ([]byte, error) {
	text = normalise(text)
	if n := len([]rune(text)); n == 0 || n > maxText {
		return nil, fmt.Errorf("the text has %d characters to speak, and the limits are 1 and %d", n, maxText)
	}
	// The text goes by standard input, where it cannot be an option, and other users cannot see it.
	wav, err := run(ctx, patience, []byte(text), "espeak-ng", "--stdin", "--stdout", "-b", "1", "-v", s.Voice, "-s", strconv.Itoa(s.Rate))
	if err != nil {
		return nil, err
	}
	if len(wav) <= headerSize {
		return nil, errors.New("espeak-ng made no sound")
	}
	// Writing to a pipe, it cannot go back to fill in the lengths.
	binary.LittleEndian.PutUint32(wav[4:], uint32(len(wav)-8))
	binary.LittleEndian.PutUint32(wav[headerSize-4:], uint32(len(wav)-headerSize))
	return wav, nil
}

// Play returns when a sentence has been heard, or written to the Folder.
func (s *Speaker) Play(ctx context.Context, id string, wav []byte) error {
	if s.Folder != "" {
		s.played++
		name := fmt.Sprintf("%04d-%s.wav", s.played, url.PathEscape(id))
		return renameio.WriteFile(filepath.Join(s.Folder, name), wav, 0o600, renameio.WithTempDir(s.Folder))
	}
	const bytesPerSecond = 2 * 22050
	return s.aplay(ctx, time.Duration(len(wav))*time.Second/bytesPerSecond, wav)
}

// Probe plays a moment of silence, and says why it could not.
func (s *Speaker) Probe(ctx context.Context) error {
	return s.aplay(ctx, 0, make([]byte, 800), "--file-type=raw", "--format=S16_LE")
}

func (s *Speaker) aplay(ctx context.Context, length time.Duration, sound []byte, options ...string) error {
	// A busy device must fail at once: waiting for it would make the sentence late.
	_, err := run(ctx, length+patience, sound, "aplay", append(options, "--quiet", "--nonblock", "--device="+s.Device)...)
	return err
}

func run(ctx context.Context, limit time.Duration, input []byte, program string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Stdin, command.WaitDelay = bytes.NewReader(input), time.Second
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		complaints := strings.TrimSpace(string(exit.Stderr))
		err = errors.New(strings.TrimPrefix(complaints[strings.LastIndex(complaints, "\n")+1:], program+": "))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", program, err)
	}
	return output, nil
}
