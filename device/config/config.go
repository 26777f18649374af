// Package config is the one settings file that both programs read. bayan.toml explains each key.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"bayan/pipeline/textfile"
)

// DefaultPath is read if it exists and no other file is named.
const DefaultPath = "/etc/bayan/bayan.toml"

// Config holds every setting. A section converts to the settings of the component that it is for.
type Config struct {
	Counter    string `toml:"counter"`
	Phrasebook string `toml:"phrasebook"`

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

	LEDs struct {
		Green  string `toml:"green"`
		Yellow string `toml:"yellow"`
		Red    string `toml:"red"`
	} `toml:"leds"`

	MQTT struct {
		Broker   string `toml:"broker"`
		Prefix   string `toml:"prefix"`
		Username string `toml:"username"`
		Password string `toml:"password"`
	} `toml:"mqtt"`

	Display struct {
		Listen string `toml:"listen"`
	} `toml:"display"`

	Speech struct {
		Voice  string `toml:"voice"`
		Rate   int    `toml:"rate"`
		Device string `toml:"device"`
	} `toml:"speech"`
}

// Default returns the settings of a counter with no file.
func Default() (c Config) {
	c.Counter = "counter-1"
	c.Camera.Source, c.Camera.Width, c.Camera.Height, c.Camera.FPS = "auto", 640, 480, 30
	c.Segment.Rest, c.Segment.Lost, c.Segment.Hold, c.Segment.MaxLength = 0.2, 0.6, 2, 15
	c.MQTT.Broker, c.MQTT.Prefix = "tcp://127.0.0.1:1883", "bayan"
	c.Display.Listen = "127.0.0.1:8080"
	c.Speech.Voice, c.Speech.Rate, c.Speech.Device = "ar", 140, "default"
	return c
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
	if c.Phrasebook != "" && !filepath.IsAbs(c.Phrasebook) {
		c.Phrasebook = filepath.Join(filepath.Dir(file), c.Phrasebook)
	}
	if err := c.Check(); err != nil {
		return c, fmt.Errorf("%s: %w", file, err)
	}
	return c, nil
}
