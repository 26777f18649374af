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

var inArabic = Settings{Voice: "ar", Rate: 140, Device: "null"}

var hello = Text{Words: "مرحبا"}

func now() error { return nil }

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
	s := Speaker{Settings: inArabic, Folder: t.TempDir()}
	for _, text := range []string{"شُكْرًا", "--help; $(reboot)"} {
		rig.Check(s.Play(t.Context(), "../id", rig.Must(s.Synthesise(t.Context(), Text{Words: text})), now))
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
	s := Speaker{Settings: inArabic}
	s.Device = "file:'" + heard + "',raw"
	wav := rig.Must(s.Synthesise(t.Context(), hello))
	rig.Check(s.Play(t.Context(), "id", wav, now))
	if !bytes.HasPrefix(rig.Must(os.ReadFile(heard)), wav[headerSize:]) {
		t.Error("ALSA was not given the speech")
	}
}

func TestFailuresNameTheCause(t *testing.T) {
	good, bad := Speaker{Settings: inArabic}, Speaker{Voice: "nonesuch", Rate: 140, Device: "nonesuch"}
	rig.Check(good.Probe(t.Context()))
	_, noVoice := bad.Synthesise(t.Context(), hello)
	_, tooLong := good.Synthesise(t.Context(), Text{Words: strings.Repeat("ب", maxText+1)})
	for want, err := range map[string]error{"voice": noVoice, "limits": tooLong, "audio open error": bad.Play(t.Context(), "id", Wave(8000, make([]byte, 80)), now)} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestTheLanguageFollowsTheSettingAndTheText(t *testing.T) {
	for _, c := range []struct {
		language, text, speech, english string
		want                            Text
	}{
		{"ar", "شكرا", "شُكْرًا", "thanks", Text{"شُكْرًا", false}}, {"en", "شكرا", "شُكْرًا", "thanks", Text{"thanks", true}},
		{"en", "سالم", "", "", Text{"سالم", false}}, {"ar", "Salem", "", "", Text{"Salem", true}},
		{"ar", "25", "", "", Text{"25", false}}, {"en", "25", "", "", Text{"25", true}},
	} {
		if got := (&Speaker{Language: c.language}).Choose(c.text, c.speech, c.english); got != c.want {
			t.Errorf("%+v gave %v", c, got)
		}
	}
}

func TestEspeakStandsInForABrokenPiper(t *testing.T) {
	s := Speaker{Settings: inArabic}
	want := rig.Must(s.Synthesise(t.Context(), hello))
	s.Piper, s.PiperVoice = "nonesuch", strings.TrimSuffix(rig.Write(t.TempDir()+"/voice.json", []byte(`{"audio":{"sample_rate":16000}}`)), ".json")
	if err := s.Prepare(t.Context(), hello); err == nil || !strings.Contains(err.Error(), "nonesuch") || !bytes.Equal(rig.Must(s.Synthesise(t.Context(), hello)), want) {
		t.Error(err)
	}
}

// TestPiper needs its program on the path, and an English voice.
func TestPiper(t *testing.T) {
	s := Speaker{Language: "en", Piper: "piper", PiperVoice: os.Getenv("BAYAN_PIPER_VOICE")}
	if s.PiperVoice == "" {
		t.Skip("needs Piper, and BAYAN_PIPER_VOICE does not name a voice")
	}
	text := Text{"--help; I need an interpreter. Thank you.", true}
	rig.Check(s.Prepare(t.Context(), text))
	if wav := s.Cached(text); len(wav) < 2*2*int(binary.LittleEndian.Uint32(wav[24:])) {
		t.Errorf("%d bytes are under two seconds of speech", len(wav))
	}
}
