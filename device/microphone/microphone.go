// Package microphone turns staff's speech into text: it records through ALSA, finds the speech in the sound,
// and sends that to a transcription server. Sound is only ever held in memory.
package microphone

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const (
	// Rate is the samples in a second, of one channel. It is the rate that Whisper works at.
	Rate = 16_000
	// Longest is the seconds of sound that are transcribed at once.
	Longest = 60
	// frame is the samples in a fiftieth of a second.
	frame = Rate / 50
)

// Sound is samples at Rate.
type Sound []int16

// SoundOf reads little-endian samples.
func SoundOf(data []byte) Sound {
	sound := make(Sound, len(data)/2)
	_, _ = binary.Decode(data, binary.LittleEndian, sound) // There are enough bytes.
	return sound
}

// Record passes on an ALSA device's sound, a frame at a time, until the context ends.
func Record(ctx context.Context, device string, each func(Sound)) error {
	command := exec.CommandContext(ctx, "arecord", "--quiet", "--device="+device, "--file-type=raw", "--format=S16_LE",
		"--channels=1", "--rate="+strconv.Itoa(Rate), "--buffer-time=200000")
	var complaint bytes.Buffer
	command.Stderr, command.WaitDelay = &complaint, time.Second
	output, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	data := make([]byte, 2*frame)
	for {
		if _, err := io.ReadFull(output, data); err != nil {
			break
		}
		each(SoundOf(data))
	}
	err = command.Wait()
	if ctx.Err() != nil {
		return nil
	}
	if said := strings.TrimSpace(complaint.String()); said != "" {
		return errors.New(said[strings.LastIndex(said, "\n")+1:])
	}
	return fmt.Errorf("arecord ended by itself: %w", errors.Join(err, io.EOF))
}
