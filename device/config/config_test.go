package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"

	"bayan/internal/rig"
	"bayan/pipeline/segment"
)

func TestTheCommentedFileHoldsEveryDefault(t *testing.T) {
	file := rig.Must(os.ReadFile("../../bayan.toml"))
	var got Config
	rig.Check(toml.Unmarshal(file, &got))
	if got != Default() || segment.Settings(got.Segment) != segment.Defaults {
		t.Errorf("bayan.toml holds %+v", got)
	}
	if keys := strings.Count(string(rig.Must(toml.Marshal(got))), " = "); strings.Count(string(file), " = ") != keys {
		t.Errorf("bayan.toml does not list all %d keys", keys)
	}
}

func TestAFileAsWindowsSavesIt(t *testing.T) {
	const text = "counter = \"شباك ٣\"\r\nphrasebook = \"site.bayan\"\r\n[segment]\r\nhold = 3\r\n"
	utf16 := rig.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
	for _, content := range []string{text, "\ufeff" + text, utf16} {
		dir := t.TempDir()
		c, err := Load(rig.Write(filepath.Join(dir, "bayan.toml"), []byte(content)))
		if err != nil || c.Counter != "شباك ٣" || c.Phrasebook != filepath.Join(dir, "site.bayan") || c.Segment.Hold != 3 {
			t.Errorf("got %+v, %v", c, err)
		}
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"[camera]\nsorce = 1":                ":2: unknown key camera.sorce",
		"[kamera]":                           "unknown key kamera",
		"[camera]\nfps = \"fast\"":           ":2: camera.fps: the value has the wrong type",
		"[camera]\nrotate = 45":              "camera.rotate",
		"counter = \"a/#\"":                  "counter must",
		"[mqtt]\nprefix = \"$SYS\"":          "mqtt.prefix",
		"[mqtt]\nbroker = \"localhost\"":     "mqtt.broker",
		"[segment]\nrest = nan":              "segment.rest",
		"[display]\nlisten = \":8080\"":      "loopback",
		"counter = \"\xe4\xc7\xdd\xd0\xc9\"": "save it as UTF-8",
	} {
		if _, err := Load(rig.Write(filepath.Join(t.TempDir(), "bayan.toml"), []byte(text))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %q, got %v", text, want, err)
		}
	}
	if _, err := Load(filepath.Join(t.TempDir(), "missing.toml")); err == nil {
		t.Error("a named file that is missing was taken for the defaults")
	}
}
