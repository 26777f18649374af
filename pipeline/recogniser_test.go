package pipeline

import (
	"slices"
	"testing"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/models/vision"
	"bayan/pipeline/classify"
	"bayan/pipeline/feature"
	"bayan/pipeline/segment"
	"bayan/pipeline/track"
	"bayan/pipeline/video"
)

func starter(t *testing.T) (*phrasebook.Book, *classify.Classifier) {
	book := rig.Must(phrasebook.Open(""))
	classifier := rig.Must(classify.New(book))
	t.Cleanup(classifier.Close)
	return book, classifier
}

// spoken returns the entries that would be spoken for some bodies.
func spoken(classifier *classify.Classifier, bodies []body.Body) (entries []string) {
	for _, r := range rig.Must(Clip(classifier, segment.Defaults, func(each func(body.Body)) error {
		for _, b := range bodies {
			each(b)
		}
		return nil
	})) {
		if r.Entry != "" {
			entries = append(entries, r.Entry)
		}
	}
	return entries
}

func TestTheDrawnSignerIsUnderstood(t *testing.T) {
	_, classifier := starter(t)
	nets := rig.Must(vision.Load(vision.Options{}))
	defer nets.Close()
	demos := rig.Demos()
	if len(demos) < 5 {
		t.Errorf("the starter has %d entries to demonstrate", len(demos))
	}
	for _, e := range demos {
		if rig.Must(Rehearse(t.Context(), nets, classifier, e.Guide, 13)).Entry != e.ID {
			t.Errorf("entry %s was not spoken", e.ID)
		}
	}
}

func TestALeftHandedSignerGetsTheSameSentence(t *testing.T) {
	book, classifier := starter(t)
	for _, e := range append(rig.Demos(), book.Entries[book.Index("0287")], book.Entries[book.Index("0288")]) {
		want := e.ID
		if e.Mirror != "" { // but "left" in a mirror is "right"
			want = e.Mirror
		}
		motion := figure.Perform(e.Guide)
		right, left := spoken(classifier, rig.Bodies(motion, 15)), spoken(classifier, rig.Bodies(motion.Mirror(), 15))
		if !slices.Equal(right, []string{e.ID}) || !slices.Equal(left, []string{want}) {
			t.Errorf("entry %s gave %v, and mirrored %v", e.ID, right, left)
		}
	}
}

func TestAShortGapChangesNothingAndALongOneIsNeverSure(t *testing.T) {
	_, classifier := starter(t)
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
				if got := spoken(classifier, bodies); !slices.Equal(got, want) {
					t.Errorf("entry %s, with the %s lost for %.2f s, gave %v", e.ID, name, gap, got)
				}
			}
		}
	}
}

func TestWhatGoesOnFarLongerThanAnEntryIsNotThatEntry(t *testing.T) {
	_, classifier := starter(t)
	for _, e := range rig.Demos() {
		for seconds, want := range map[float64]string{e.Longest - 0.1: e.ID, e.Longest + 0.1: ""} {
			if got := rig.Must(classifier.Classify(&feature.Sign{End: seconds, Motion: e.Guide})); got.Entry != want {
				t.Errorf("entry %s, over %.1f s, gave %+v", e.ID, seconds, got)
			}
		}
	}
}

func TestTheShapeAndRateOfAVideoChangeNothing(t *testing.T) {
	_, classifier := starter(t)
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
		if got := spoken(classifier, bodies); !slices.Equal(got, []string{e.ID}) {
			t.Errorf("%s: %v, not %s", name, got, e.ID)
		}
	}
}

// BenchmarkAnswer takes a motion of two seconds to its answer, for bench/classify.py.
func BenchmarkAnswer(b *testing.B) {
	classifier := rig.Must(classify.New(rig.Must(phrasebook.Open(""))))
	defer classifier.Close()
	var signs []feature.Sign
	for _, e := range rig.Demos() {
		signs = append(signs, feature.Sign{End: 2, Motion: e.Guide.Resample(2 * body.Rate)})
	}
	for i := 0; b.Loop(); i++ {
		rig.Must(classifier.Classify(&signs[i%len(signs)]))
	}
}

func TestLettersAreSpelledWithoutLoweringTheHand(t *testing.T) {
	book, classifier := starter(t)
	// A dip of the hand, which is "v", doubles a letter. A long hold does not.
	for signed, want := range map[string]string{"سكم": "سكم", "منvن": "منن", "ممس": "مس", "ق": "ق"} {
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
		got := ""
		for _, id := range spoken(classifier, rig.Bodies(figure.Perform(m), track.Rate)) {
			got += book.Entries[book.Index(id)].Text
		}
		if got != want {
			t.Errorf("%s was read as %s", signed, got)
		}
	}
}
