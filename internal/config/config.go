// Package config is the one settings file that both programs read. bayan.toml explains each key.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"bayan/internal/textfile"
)

// DefaultPath is read if it exists and no other file is named.
const DefaultPath = "/etc/bayan/bayan.toml"

// Config holds every setting. A section converts to the settings of the component that it is for.
type Config struct {
	Role       string `toml:"role"`
	Counter    string `toml:"counter"`
	Phrasebook string `toml:"phrasebook"`
	State      string `toml:"state"`
	Preset     string `toml:"preset"`

	Camera struct {
		Source   string `toml:"source"`
		Width    int    `toml:"width"`
		Height   int    `toml:"height"`
		FPS      int    `toml:"fps"`
		Rotate   int    `toml:"rotate"`
		Mirrored bool   `toml:"mirrored"`
	} `toml:"camera"`

	Segment struct {
		Rest      float64 `toml:"rest"`
		Lost      float64 `toml:"lost"`
		Hold      float64 `toml:"hold"`
		MaxLength float64 `toml:"max_length"`
	} `toml:"segment"`

	Visit struct {
		Zone        []float32 `toml:"zone"`
		Keep        bool      `toml:"keep"`
		AskForTakes bool      `toml:"ask_for_takes"`
	} `toml:"visit"`

	Compose struct {
		Pause   float64 `toml:"pause"`
		Confirm bool    `toml:"confirm"`
	} `toml:"compose"`

	Refine struct {
		URL      string  `toml:"url"`
		Model    string  `toml:"model"`
		Key      string  `toml:"key"`
		Deadline float64 `toml:"deadline"`
	} `toml:"refine"`

	Transcribe struct {
		URL        string  `toml:"url"`
		Model      string  `toml:"model"`
		Key        string  `toml:"key"`
		Language   string  `toml:"language"`
		Deadline   float64 `toml:"deadline"`
		Microphone string  `toml:"microphone"`
		Captions   bool    `toml:"captions"`
	} `toml:"transcribe"`

	Interpreter struct {
		Webhook string  `toml:"webhook"`
		Video   string  `toml:"video"`
		Wait    float64 `toml:"wait"`
	} `toml:"interpreter"`

	Buttons struct {
		Interpreter string `toml:"interpreter"`
		Pause       string `toml:"pause"`
		Talk        string `toml:"talk"`
	} `toml:"buttons"`

	LEDs struct {
		Green  string `toml:"green"`
		Yellow string `toml:"yellow"`
		Red    string `toml:"red"`
	} `toml:"leds"`

	MQTT struct {
		Broker      string `toml:"broker"`
		Prefix      string `toml:"prefix"`
		Username    string `toml:"username"`
		Password    string `toml:"password"`
		CA          string `toml:"ca"`
		Fingerprint string `toml:"fingerprint"`
		Unencrypted bool   `toml:"unencrypted"`
	} `toml:"mqtt"`

	Display struct {
		Listen     string   `toml:"listen"`
		Counters   []string `toml:"counters"`
		Paired     []string `toml:"paired"`
		PairedPort int      `toml:"paired_port"`
		Replies    []string `toml:"replies"`
	} `toml:"display"`

	Console struct {
		Listen   string `toml:"listen"`
		Password string `toml:"password"`
	} `toml:"console"`

	Fleet struct {
		Key   string `toml:"key"`
		Group string `toml:"group"`
	} `toml:"fleet"`

	Hub struct {
		Listen       string `toml:"listen"`
		Password     string `toml:"password"`
		Database     string `toml:"database"`
		Cameras      int    `toml:"cameras"`
		SentenceDays int    `toml:"sentence_days"`
	} `toml:"hub"`

	Pages struct {
		Certificate     string `toml:"certificate"`
		Key             string `toml:"key"`
		Password        string `toml:"password"`
		MonitorPassword string `toml:"monitor_password"`
	} `toml:"pages"`

	Speech struct {
		Language   string `toml:"language"`
		Piper      string `toml:"piper"`
		PiperVoice string `toml:"piper_voice"`
		Voice      string `toml:"voice"`
		Rate       int    `toml:"rate"`
		Device     string `toml:"device"`
	} `toml:"speech"`
}

// Default returns the settings of a counter with no file.
func Default() (c Config) {
	c.Role, c.Counter, c.Preset = "both", "counter-1", "counter"
	c.Visit.Zone, c.Compose.Pause, c.Refine.Deadline = []float32{0, 0, 1, 1}, 2, 3
	c.Display.Counters, c.Display.Paired, c.Display.PairedPort = []string{}, []string{}, 8883
	c.Display.Replies = []string{"أهلا وسهلاً", "انتظر من فضلك", "أعطني هويتك من فضلك", "نعم", "لا", "سيأتي المترجم بعد قليل", "شكراً"}
	c.Transcribe.Model, c.Transcribe.Language, c.Transcribe.Deadline = "whisper-1", "ar", 30
	c.Interpreter.Wait = 120
	c.Speech.Language, c.Speech.Piper = "ar", "piper"
	c.Camera.Source, c.Camera.Width, c.Camera.Height, c.Camera.FPS = "auto", 640, 480, 30
	c.Segment.Rest, c.Segment.Lost, c.Segment.Hold, c.Segment.MaxLength = 0.2, 0.6, 2, 15
	c.MQTT.Broker, c.MQTT.Prefix = "tcp://127.0.0.1:1883", "bayan"
	c.Display.Listen, c.Console.Listen = "127.0.0.1:8080", "127.0.0.1:8081"
	c.Fleet.Group, c.Hub.Listen, c.Hub.Password = DefaultGroup, "127.0.0.1:8082", Auto
	c.Speech.Voice, c.Speech.Rate, c.Speech.Device = "ar", 140, "default"
	return c
}

const (
	// Off is the address of a console that is not served.
	Off = "off"
	// Auto is a password or certificate that the box makes for itself.
	Auto = "auto"
	// DefaultGroup is that of a counter or camera that names none.
	DefaultGroup = "default"
)

// StateFolder is where a program keeps its secrets.
func (c *Config) StateFolder() string {
	user := filepath.Join(cmp.Or(os.Getenv("XDG_STATE_HOME"), filepath.Join(os.Getenv("HOME"), ".local/state")), "bayan")
	return cmp.Or(c.State, os.Getenv("STATE_DIRECTORY"), user)
}

// Folder is where this counter keeps what is set in its console.
func (c *Config) Folder() string { return filepath.Join(c.StateFolder(), c.Counter) }

// BookPath is the phrasebook that is named, or else the counter's own, which may not be there yet.
func (c *Config) BookPath() string {
	return cmp.Or(c.Phrasebook, filepath.Join(c.Folder(), "phrasebook.bayan"))
}

// Load reads a file over the defaults. An empty path means DefaultPath.
func Load(path string) (Config, error) {
	c, file := Default(), cmp.Or(path, DefaultPath)
	err := textfile.TOML(file, &c)
	if path == "" && errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return c, err
	}
	if c.Preset == "classroom" { // the file's own keys go over the preset's
		c.Visit.Zone, c.Visit.Keep = []float32{0.33, 0, 0.67, 1}, true
		c.Transcribe.Captions = true
		if err := textfile.TOML(file, &c); err != nil {
			return c, err
		}
	}
	for _, path := range []*string{&c.Phrasebook, &c.State, &c.Speech.PiperVoice, &c.Pages.Certificate, &c.Pages.Key, &c.MQTT.CA} {
		if *path != "" && *path != Auto && !filepath.IsAbs(*path) {
			*path = filepath.Join(filepath.Dir(file), *path)
		}
	}
	if err := c.Check(); err != nil {
		return c, fmt.Errorf("%s: %w", file, err)
	}
	return c, nil
}
