// Package doctor tries each part of an install, and says how to mend the ones that fail.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"bayan/device/camera"
	"bayan/device/link"
	"bayan/device/microphone"
	"bayan/device/panel"
	"bayan/device/refine"
	"bayan/device/speaker"
	"bayan/internal/config"
	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/site"
	"bayan/pipeline/video"
)

// Check is one part's trial. Run says what it found, or what is wrong.
type Check struct {
	Name   string
	Run    func(context.Context) (string, error)
	Remedy string
}

type patient struct{ config.Config }

// Checks returns the trials for a counter with these settings.
func Checks(settings config.Config) []Check {
	p := patient{settings}
	return []Check{
		{"phrasebook", p.phrasebook, "Copy the file again, or leave `phrasebook` empty to use the starter."},
		{"recognition", recognition, "The program or its libraries are damaged: install it again. In a checkout, `make clean build`, without TFLITE."},
		{"camera", p.camera, "Plug in a USB camera and stop whatever uses it, or set camera.source. `--source demo` needs none."},
		{"leds", p.leds, "Name the pins as `gpioinfo` does, and add this user to the group gpio."},
		{"buttons", p.buttons, "Name the pins as `gpioinfo` does, and add this user to the group gpio."},
		{"refinement", p.refinement, "Start the server, and check the [refine] section. Lines are spoken as signed until then."},
		{"broker", p.broker, "Start Mosquitto (`sudo apt-get install mosquitto`), or correct the [mqtt] section."},
		{"voice", p.voice, "On the display unit: `sudo apt-get install espeak-ng`, and check the [speech] section."},
		{"microphone", p.microphone, "On the display unit: set transcribe.microphone from `arecord -L`, and add this user to the group audio."},
		{"transcription", p.transcription, "Start the server as docs/speech-to-text.md shows, and check the [transcribe] section. Staff can type until then."},
		{"sound", p.sound, "On the display unit: install alsa-utils, set speech.device from `aplay -L`, and add this user to the group audio."},
	}
}

func (p patient) phrasebook(context.Context) (string, error) {
	book, err := (&site.Shelf{Path: p.BookPath()}).Current()
	if p.Phrasebook != "" {
		book, err = site.Open(p.Phrasebook)
	}
	if err != nil {
		return "", err
	}
	model, err := recognise.Load(book)
	if err != nil {
		return "", err
	}
	model.Close()
	return fmt.Sprintf("%d entries of %s", len(book.Entries), book.Language), nil
}

func recognition(ctx context.Context) (string, error) {
	book, err := phrasebook.Starter()
	if err != nil {
		return "", err
	}
	networks, err := SelfTest(ctx, book)
	return fmt.Sprintf("the drawn signer was understood: %s, and OpenCV %s", networks, video.Version()), err
}

func (p patient) camera(ctx context.Context) (string, error) {
	const frames = 20
	book, err := phrasebook.Starter()
	if err != nil {
		return "", err
	}
	source, err := camera.Find(camera.Settings(p.Camera), book)
	if err != nil || !source.Live {
		return source.Name, err
	}
	c := camera.Start(source, func(float64) bool { return true })
	defer c.Close()
	var first time.Time
	for {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case shot := <-c.Shots():
			c.Release(shot.Frame)
			if shot.Err != nil {
				return "", shot.Err
			}
			if first.IsZero() {
				first = time.Now()
			}
			if shot.Count <= frames {
				continue
			}
			fps := frames / time.Since(first).Seconds()
			if fps < camera.SlowFPS {
				return "", fmt.Errorf("%s sends %.1f frames a second, too few for signing: it may need more light, or a smaller size", source.Name, fps)
			}
			return fmt.Sprintf("%s sends %.0f frames a second", source.Name, fps), nil
		}
	}
}

func (p patient) leds(context.Context) (string, error) {
	leds, err := panel.Open(panel.Pins(p.LEDs))
	if leds == nil {
		return "none are configured", err
	}
	leds.Close()
	return "the pins can be set", nil
}

func (p patient) buttons(ctx context.Context) (string, error) {
	if p.Buttons.Interpreter+p.Buttons.Pause+p.Buttons.Talk == "" {
		return "none are configured", nil
	}
	ctx, release := context.WithCancel(ctx)
	defer release()
	_, interpreter := panel.Button(ctx, p.Buttons.Interpreter)
	_, pause := panel.Button(ctx, p.Buttons.Pause)
	_, talk := panel.Button(ctx, p.Buttons.Talk)
	return "the pins can be read", cmp.Or(interpreter, pause, talk)
}

func (p patient) refinement(ctx context.Context) (string, error) {
	if p.Refine.URL == "" {
		return "it is off", nil
	}
	line := []*phrasebook.Entry{{Text: "أنا", English: "I"}, {Text: "يحب", English: "love", Speech: "يُحِبّ"}, {Text: "أسرة", English: "family"}}
	return refine.Settings(p.Refine).Refine(ctx, line)
}

func (p patient) broker(context.Context) (string, error) {
	return "it accepts a connection", link.Settings(p.MQTT).Probe()
}

func (p patient) voice(ctx context.Context) (string, error) {
	s, name := &speaker.Speaker{Settings: speaker.Settings(p.Speech)}, "espeak-ng"
	if s.PiperVoice != "" {
		name = "Piper"
	}
	return name + " speaks " + s.Language, s.Prepare(ctx, s.Choose("مرحبا", "", "hello"))
}

func (p patient) sound(ctx context.Context) (string, error) {
	return "device " + p.Speech.Device + " plays", (&speaker.Speaker{Settings: speaker.Settings(p.Speech)}).Probe(ctx)
}

func (p patient) microphone(ctx context.Context) (string, error) {
	t := p.Transcribe
	if t.URL == "" || t.Microphone == "" && !t.Captions && p.Buttons.Talk == "" {
		return "this unit records nothing", nil
	}
	ctx, stop := context.WithTimeout(ctx, 5*time.Second)
	defer stop()
	device, heard := cmp.Or(t.Microphone, "default"), false
	err := microphone.Record(ctx, device, func(microphone.Sound) {
		heard = true
		stop()
	})
	if err == nil && !heard {
		err = fmt.Errorf("device %s gives no sound", device)
	}
	return "device " + device + " records", err
}

// transcription sends the server a moment of silence, so that nobody in the room is recorded.
func (p patient) transcription(ctx context.Context) (string, error) {
	if p.Transcribe.URL == "" {
		return "it is off", nil
	}
	began := time.Now()
	_, err := microphone.Settings(p.Transcribe).Transcribe(ctx, make(microphone.Sound, microphone.Rate))
	return fmt.Sprintf("the server answers in %.1f s", time.Since(began).Seconds()), err
}
