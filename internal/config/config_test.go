package config

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"

	"bayan/internal/rig"
	"bayan/pipeline/segment"
)

func TestTheCommentedFileHoldsEveryDefault(t *testing.T) {
	file := rig.Must(os.ReadFile("../../bayan.toml"))
	file = bytes.ReplaceAll(bytes.ReplaceAll(file, []byte("#zone"), []byte("zone")), []byte("#keep"), []byte("keep"))
	var got Config
	rig.Check(toml.Unmarshal(file, &got))
	if !reflect.DeepEqual(got, Default()) || segment.Settings(got.Segment) != segment.Defaults {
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

func TestAFilesOwnKeysGoOverItsPreset(t *testing.T) {
	load := func(text string) Config {
		return rig.Must(Load(rig.Write(filepath.Join(t.TempDir(), "bayan.toml"), []byte(text))))
	}
	example := strings.Replace(string(rig.Must(os.ReadFile("../../bayan.toml"))), `preset = "counter"`, `preset = "classroom"`, 1)
	if preset, own := load(example).Visit, load("preset = 'classroom'\n[visit]\nkeep = false").Visit; !preset.Keep || preset.Zone[0] == 0 || own.Keep || own.Zone[0] != preset.Zone[0] {
		t.Errorf("the preset gives %v, and under a key %v", preset, own)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"[camera]\nsorce = 1":                            ":2: unknown key camera.sorce",
		"[visit]\nzone = [0.5, 0, 0.4, 1]":               "visit.zone",
		"[visit]\nzone = [0.5, 0]":                       "visit.zone",
		"[refine]\nurl = 'http://192.0.2.1/v1'":          "refine.url",
		"[pages]\npassword = 'short'":                    "pages.password",
		"[display]\ncounters = ['a', 'a']":               "display.counters",
		"[leds]\nred = 'A'\n[buttons]\npause = 'A'":      "buttons.pause",
		"[mqtt]\nbroker = 'tcp://192.0.2.1:1883'":        "in the clear",
		"[mqtt]\nfingerprint = 'abc'":                    "mqtt.fingerprint",
		"[mqtt]\nca = 'missing.pem'":                     "no such file",
		"[display]\ncounters = ['a']\npaired = ['a']":    "display.paired",
		"role = 'speaker'":                               "role must",
		"[hub]\nlisten = ':8082'":                        "hub.listen",
		"[hub]\npassword = ''":                           "hub.password",
		"[hub]\ndatabase = 'postgres://h/d'":             "hub.database",
		"[fleet]\nkey = 'short'":                         "fleet.key",
		"[fleet]\ngroup = 'a b'":                         "fleet.group",
		"[mqtt]\nbroker = 'ssl://a:1,tcp://192.0.2.1:1'": "in the clear",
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
