package speaker

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bayan/internal/rig"
)

var arabic = Settings{Voice: "ar", Rate: 140, Device: "null"}

func TestNormalise(t *testing.T) {
	for text, want := range map[string]string{
		"شكـــراً":          "شكراً",
		"ﻣﺮﺣﺒﺎ":             "مرحبا",
		"شباك ٢٥ أو ۱۲":     "شباك 25 أو 12",
		"\u200fنعم\n\x01لا": "نعم لا",
		"[[h@l'oU]]":        "h@l'oU",
		"معل\u0650\u0651م":  "معل\u0651\u0650م",
	} {
		if got := normalise(text); got != want {
			t.Errorf("%q became %q, not %q", text, got, want)
		}
	}
}

func TestSpeechGoesToAWholeFile(t *testing.T) {
	s := Speaker{Settings: arabic, Folder: t.TempDir()}
	for _, text := range []string{"شُكْرًا", "--help; $(reboot)"} {
		rig.Check(s.Play(t.Context(), "../id", rig.Must(s.Synthesise(t.Context(), text))))
	}
	files := rig.Must(filepath.Glob(s.Folder + "/*"))
	if len(files) != 2 {
		t.Fatal(files)
	}
	for _, file := range files {
		wav := rig.Must(os.ReadFile(file))
		sound := wav[headerSize:]
		if string(wav[36:40]) != "data" || int(binary.LittleEndian.Uint32(wav[40:])) != len(sound) || len(sound)-bytes.Count(sound, []byte{0}) < 10_000 {
			t.Errorf("%s is not a WAV file with speech in it", file)
		}
	}
}

func TestSpeechGoesToALSA(t *testing.T) {
	heard := filepath.Join(t.TempDir(), "heard.raw")
	s := Speaker{Settings: arabic}
	s.Device = "file:'" + heard + "',raw"
	wav := rig.Must(s.Synthesise(t.Context(), "مرحبا"))
	rig.Check(s.Play(t.Context(), "id", wav))
	if !bytes.HasPrefix(rig.Must(os.ReadFile(heard)), wav[headerSize:]) {
		t.Error("ALSA was not given the speech")
	}
}

func TestFailuresNameTheCause(t *testing.T) {
	good, bad := Speaker{Settings: arabic}, Speaker{Settings: Settings{Voice: "nonesuch", Rate: 140, Device: "nonesuch"}}
	rig.Check(good.Probe(t.Context()))
	_, noVoice := bad.Synthesise(t.Context(), "مرحبا")
	_, tooLong := good.Synthesise(t.Context(), strings.Repeat("ب", maxText+1))
	for want, err := range map[string]error{"voice": noVoice, "limits": tooLong, "audio open error": bad.Probe(t.Context())} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
