package recognise

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/models/vision"
	"bayan/pipeline/feature"
	"bayan/pipeline/segment"
	"bayan/pipeline/sentence"
	"bayan/pipeline/track"
	"bayan/pipeline/video"
)

func starter(t *testing.T) (*phrasebook.Book, *Model) {
	book := rig.Must(phrasebook.Starter())
	model := rig.Must(Load(book))
	t.Cleanup(model.Close)
	return book, model
}

// spoken returns the entries that would be spoken for some bodies.
func spoken(model *Model, bodies []body.Body) (entries []string) {
	for _, r := range rig.Must(Answer(model, segment.Defaults, bodies)) {
		for _, word := range r.Words {
			if r.Outcome == sentence.Sure {
				entries = append(entries, word.Entry)
			}
		}
	}
	return entries
}

func TestTheDrawnSignerIsUnderstood(t *testing.T) {
	_, model := starter(t)
	nets := rig.Must(vision.Load(vision.Options{}))
	defer nets.Close()
	demos := rig.Demos()
	if len(demos) < 5 {
		t.Errorf("the starter has %d entries to demonstrate", len(demos))
	}
	for _, e := range demos {
		if rig.Must(Rehearse(t.Context(), nets, model, e.Guide, 13)).Entry != e.ID {
			t.Errorf("entry %s was not spoken", e.ID)
		}
	}
}

func TestALeftHandedSignerGetsTheSameSentence(t *testing.T) {
	book, model := starter(t)
	for _, e := range append(rig.Demos(), book.Entries[book.Index("0287")], book.Entries[book.Index("0288")]) {
		want := e.ID
		if e.Mirror != "" { // but "left" in a mirror is "right"
			want = e.Mirror
		}
		motion := figure.Perform(e.Guide)
		right, left := only(t, model, rig.Bodies(motion, 15)), only(t, model, rig.Bodies(motion.Mirror(), 15))
		if right.Words[0].Entry != e.ID || left.Words[0].Entry != want || e.Demo && (right.Entry != e.ID || left.Entry != want) {
			t.Errorf("entry %s gave %v, and mirrored %v", e.ID, right, left)
		}
	}
}

func TestAShortGapChangesNothingAndALongOneIsNeverSure(t *testing.T) {
	_, model := starter(t)
	for name, lose := range map[string]func(*body.Body){
		"hands":  func(b *body.Body) { b.Hands = [2]body.Hand{} },
		"signer": func(b *body.Body) { *b = body.Body{Time: b.Time} },
	} {
		for _, e := range rig.Demos() {
			for gap, want := range map[float64][]string{1.0 / 3: {e.ID}, 1: nil} {
				bodies := rig.Bodies(figure.Perform(e.Guide.Resample(2*body.Rate)), 30)
				for i := range int(gap * 30) {
					lose(&bodies[(len(bodies)-int(gap*30))/2+i])
				}
				if got := spoken(model, bodies); !slices.Equal(got, want) {
					t.Errorf("entry %s, with the %s lost for %.2f s, gave %v", e.ID, name, gap, got)
				}
			}
		}
	}
}

func TestWhatGoesOnFarLongerThanAnEntryIsNotThatEntry(t *testing.T) {
	_, model := starter(t)
	for _, e := range rig.Demos() {
		if got := rig.Must(model.Read(new(feature.SignOf(e.Guide.Resample(10*body.Rate), false)))); got.Outcome == sentence.Sure {
			t.Errorf("entry %s, over ten seconds, gave %+v", e.ID, got)
		}
	}
}

func TestTheShapeAndRateOfAVideoChangeNothing(t *testing.T) {
	_, model := starter(t)
	nets := rig.Must(vision.Load(vision.Options{}))
	defer nets.Close()
	e := rig.Demos()[0]
	clip := rig.Film(t, figure.Perform(e.Guide))
	remade := func(name, filter string) string {
		return rig.FFmpeg(t, name, "-i", clip, "-vf", filter, "-vsync", "vfr", "-preset", "ultrafast")
	}
	for name, path := range map[string]string{
		"sideways":     rig.Rotated(t, remade("a.mp4", "transpose=cclock"), 90),
		"wide, 60 fps": remade("a.mp4", "scale=900:720,pad=1280:720:190,fps=60"),
		"tall":         remade("a.mp4", "pad=800:1400:0:300"),
		"small":        remade("a.avi", "scale=400:320,fps=10"),
		"uneven":       remade("a.mkv", "select='lt(t,1.2)+mod(n,2)'"),
	} {
		var bodies []body.Body
		rig.Check(track.Clip(t.Context(), nets, rig.Must(video.Open(path, video.View{})), track.Needed, func(b body.Body) { bodies = append(bodies, b) }))
		if got := spoken(model, bodies); !slices.Equal(got, []string{e.ID}) {
			t.Errorf("%s: %v, not %s", name, got, e.ID)
		}
	}
}

// BenchmarkAnswer takes a motion of two seconds to its answer, with none of the work done while it is signed.
func BenchmarkAnswer(b *testing.B) {
	book := rig.Must(phrasebook.Starter())
	large := book.Clone()
	for i := 0; len(large.Entries) < 500; i++ {
		e := rig.Demos()[i%len(rig.Demos())]
		e.ID = strconv.Itoa(i)
		large.Entries = append(large.Entries, e)
	}
	sign := feature.SignOf(rig.Demos()[0].Guide.Resample(2*body.Rate), false)
	for name, book := range map[string]*phrasebook.Book{"starter": book, "500 entries": large} {
		b.Run(name, func(b *testing.B) {
			model := rig.Must(Load(book))
			defer model.Close()
			for b.Loop() {
				rig.Must(model.Read(&sign))
			}
		})
	}
}

func TestLettersAreSpelledWithoutLoweringTheHand(t *testing.T) {
	book, model := starter(t)
	// A dip of the hand, which is "v", doubles a letter. A long hold does not.
	for signed, want := range map[string]string{"ثمن": "ثمن", "منvن": "منن", "ممس": "مس", "ق": "ق"} {
		var m body.Motion
		for _, letter := range signed {
			p, hold := body.Resting, 8
			if letter == 'v' {
				p, hold = m[len(m)-1], 1
				p.Hands[body.Right] = p.Hands[body.Right].At(p.Hands[body.Right][0].Add(body.Point{Y: 0.2}))
			} else {
				p = book.Entries[slices.IndexFunc(book.Entries, func(e phrasebook.Entry) bool { return e.Text == string(letter) })].Guide.At(0.5)
			}
			if len(m) > 0 {
				m = append(m, body.Motion{m[len(m)-1], p}.Resample(4)...)
			}
			m = append(m, slices.Repeat(body.Motion{p}, hold)...)
		}
		got, answer := "", only(t, model, rig.Bodies(figure.Perform(m), track.Rate))
		for _, word := range answer.Words {
			got += word.Text
		}
		if got != want || strings.HasPrefix(want, "م") && answer.Outcome != sentence.Sure {
			t.Errorf("%s was read as %s, and is %s", signed, got, answer.Outcome)
		}
	}
}
