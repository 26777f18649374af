package microphone

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bayan/internal/arabic"
	"bayan/internal/distance"
	"bayan/internal/rig"
)

var server = flag.String("server", "", "the address of a real transcription server, to measure")

func noise(seconds, loudness float64) Sound {
	dice := rand.New(rand.NewPCG(1, 2))
	sound := make(Sound, int(seconds*Rate))
	for i := range sound {
		sound[i] = int16(loudness * dice.NormFloat64())
	}
	return sound
}

func TestSoundsWithoutSpeechAreNotSent(t *testing.T) {
	hum := noise(3, 30)
	for i := range hum {
		hum[i] += int16(3000 * math.Sin(2*math.Pi*50*float64(i)/Rate))
	}
	for name, sound := range map[string]Sound{
		"nothing": nil, "silence": make(Sound, Rate), "a quiet room": noise(3, 30), "a fan": noise(3, 2000), "a hum": hum,
		"a knock":                  slices.Concat(noise(1, 30), noise(0.05, 9000), noise(1, 30)),
		"a fan, and Bayan's voice": slices.Concat(noise(1, 2000), make(Sound, Rate), noise(1, 2000)),
	} {
		if sound.Speech() != nil {
			t.Errorf("%s is taken for speech", name)
		}
	}
}

func TestCaptionsAreCutAtPausesAndAtTheirLongest(t *testing.T) {
	syllable := slices.Concat(noise(0.3, 5000), noise(0.1, 30))
	var cutter Cutter
	var seconds []int
	for samples := range slices.Chunk(slices.Concat(noise(20, 30), slices.Repeat(syllable, 5), noise(2, 30), slices.Repeat(syllable, 40), noise(2, 30)), frame) {
		if speech := cutter.Add(samples); speech != nil {
			seconds = append(seconds, len(speech)/Rate)
		}
	}
	if !slices.Equal(seconds, []int{2, 11, 4}) {
		t.Errorf("the captions last %v s", seconds)
	}
}

func TestAServersAnswerIsCleanedOrItsFailureNamed(t *testing.T) {
	for answer, want := range map[string]string{
		`{"text":" اجلس\n هنا [موسيقى]"}`: "اجلس هنا", `{"text":"[BLANK_AUDIO]"}`: "",
		`{"error":{"message":"no such model"}}`: "no such model", `<html>`: "not a transcription",
	} {
		fake := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/v1/audio/transcriptions" && r.Header.Get("Authorization") == "Bearer k" && r.FormValue("language") == "ar" {
				fmt.Fprint(w, answer)
			}
		}))
		text, err := Settings{URL: fake.URL + "/v1/", Key: "k", Language: "ar", Deadline: 30}.Transcribe(t.Context(), noise(1, 100))
		fake.Close()
		if err == nil && text != want || err != nil && (want == "" || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s gave %q, %v", answer, text, err)
		}
	}
}

// recorded is some real speech, with what is said in it.
type recorded struct {
	text  string
	sound Sound
}

func recordings(t *testing.T, set string, most int) (all []recorded) {
	table := rig.Data(t, "speech/"+set+"/transcripts.tsv")
	rows := strings.Split(strings.TrimSpace(string(rig.Must(os.ReadFile(table)))), "\n")[1:]
	for _, row := range rows[:min(most, len(rows))] {
		name, text, _ := strings.Cut(row, "\t")
		raw := rig.FFmpeg(t, "sound.raw", "-i", filepath.Join(filepath.Dir(table), name), "-f", "s16le", "-ac", "1", "-ar", fmt.Sprint(Rate))
		all = append(all, recorded{text, SoundOf(rig.Must(os.ReadFile(raw)))})
	}
	return all
}

func TestRealSpeechIsSent(t *testing.T) {
	for _, r := range slices.Concat(recordings(t, "words", 16), recordings(t, "sentences", 4)) {
		if r.sound.Speech() == nil {
			t.Errorf("%s is taken for silence", r.text)
		}
	}
}

func TestARealServer(t *testing.T) {
	if *server == "" {
		t.Skip("it needs a transcription server: use make test-speech")
	}
	settings := Settings{URL: *server, Model: "whisper-1", Language: "ar", Deadline: 120}
	const most = 24 // of each set, since a small server takes seconds for each
	for _, set := range []string{"sentences", "words"} {
		var words, wordErrors, letters, letterErrors, unsent int
		var waits []time.Duration
		for _, r := range recordings(t, set, most) {
			var text string
			began := time.Now()
			if speech := r.sound.Speech(); speech != nil {
				text = rig.Must(settings.Transcribe(t.Context(), speech))
				waits = append(waits, time.Since(began))
			} else {
				unsent++
			}
			want, got := arabic.Words(r.text), arabic.Words(text)
			words, wordErrors = words+len(want), wordErrors+distance.Edits(want, got)
			wantLetters, gotLetters := []rune(strings.Join(want, "")), []rune(strings.Join(got, ""))
			letters, letterErrors = letters+len(wantLetters), letterErrors+distance.Edits(wantLetters, gotLetters)
		}
		slices.Sort(waits)
		t.Logf("%s: %d sent and %d not; %d errors in %d words, and %d in %d letters; the wait is %v at the median and %v at most",
			set, len(waits), unsent, wordErrors, words, letterErrors, letters, waits[len(waits)/2], waits[len(waits)-1])
		if 2*letterErrors > letters {
			t.Errorf("over half of the letters of the %s are wrong", set)
		}
	}
}
