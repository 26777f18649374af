package recognise

import (
	"reflect"
	"slices"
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

func performed(m body.Motion) []body.Body { return rig.Bodies(figure.Perform(m), track.Rate) }

func only(t *testing.T, model *Model, bodies []body.Body) Result {
	t.Helper()
	results := rig.Must(Answer(model, segment.Defaults, bodies))
	if len(results) != 1 {
		t.Fatalf("there are %d segments", len(results))
	}
	return results[0]
}

func TestALineIsReadWordByWordWhileItIsSigned(t *testing.T) {
	book, model := starter(t)
	bodies := performed(rig.Line(rig.DemoLine()...))
	r := New(model, segment.Defaults)
	var live *Result
	var previews [][]string
	for _, b := range bodies {
		if result := rig.Must(r.Add(b)); result != nil {
			live = result
		}
		var entries []string
		for _, word := range rig.Must(r.Preview()) {
			entries = append(entries, word.Entry)
		}
		previews = append(previews, entries)
	}
	for count := 1; count < len(book.DemoLine); count++ {
		if !slices.ContainsFunc(previews, func(p []string) bool { return slices.Equal(p, book.DemoLine[:count]) }) {
			t.Errorf("the first %d words were never shown, in %q", count, previews)
		}
	}
	if live.Sign == nil {
		t.Error("the live result lacks the sign that was read")
	}
	live.Sign = nil // The results of a whole clip do not keep it.
	if whole := only(t, model, bodies); !reflect.DeepEqual(*live, whole) {
		t.Errorf("read as it was signed it is %+v, and read at the end %+v", live, whole)
	}
	got := spoken(model, bodies)
	if len(got) < 2 || !slices.Equal(got, book.DemoLine) || live.Entry != "" || live.Text == "" || len(live.Candidates) == 0 {
		t.Errorf("%+v", live)
	}
}

func TestALineWithASignThatIsNoEntryIsNotSpoken(t *testing.T) {
	line := rig.DemoLine()
	for place, missing := range line {
		book := rig.Must(phrasebook.Starter())
		book.Entries = slices.DeleteFunc(book.Entries, func(e phrasebook.Entry) bool { return e.ID == missing.ID })
		model := rig.Must(Load(book))
		got := only(t, model, performed(rig.Line(line...)))
		model.Close()
		if got.Outcome != sentence.Unsure || got.Text != "" || len(got.Words) < len(line) || got.Words[place].Outcome == sentence.Sure {
			t.Errorf("without entry %s, the line gave %+v", missing.ID, got)
		}
	}
}

func TestRealSignsInARowAreRead(t *testing.T) {
	_, model := starter(t)
	nets := rig.Must(vision.Load(vision.Options{}))
	defer nets.Close()
	want := []string{"0418", "0497", "0336"}
	var takes []body.Motion
	for _, id := range want {
		var bodies []body.Body
		clip := rig.Must(video.Open(rig.Data(t, "karsl50/01/"+id+"/1.mp4"), video.View{Mirrored: true}))
		rig.Check(track.Clip(t.Context(), nets, clip, track.Needed, func(b body.Body) { bodies = append(bodies, b) }))
		takes = append(takes, feature.Extract(segment.Defaults.Cut(bodies)[0]).Motion)
	}
	if got := spoken(model, performed(figure.Line(takes...))); !slices.Equal(got, want) {
		t.Errorf("%v was spoken", got)
	}
}

func TestAShakeOfTheHeadInAVideoHoldsTheSign(t *testing.T) {
	_, model := starter(t)
	nets := rig.Must(vision.Load(vision.Options{}))
	defer nets.Close()
	for _, e := range rig.Demos()[:3] {
		var bodies []body.Body
		clip := rig.Must(video.Open(rig.FilmTurning(t, figure.Perform(e.Guide), rig.Shaking), video.View{}))
		rig.Check(track.Clip(t.Context(), nets, clip, track.Needed, func(b body.Body) { bodies = append(bodies, b) }))
		got := only(t, model, bodies)
		if got.Outcome != sentence.Unsure || got.Text != "" || got.Reason != sentence.HeadShake || got.Words[0].Entry != e.ID {
			t.Errorf("entry %s gave %+v", e.ID, got)
		}
	}
}

func TestAShakeThatAnEntryHasIsAPartOfIt(t *testing.T) {
	plain := rig.Demos()[0]
	negated := plain
	negated.ID, negated.Trained = "negated", slices.Clone(plain.Trained)
	for i := range negated.Trained {
		negated.Trained[i].Shake = true
	}
	for _, c := range []struct {
		entries         []phrasebook.Entry
		shaken, unmoved []string
	}{
		{[]phrasebook.Entry{negated}, []string{"negated"}, nil},
		{[]phrasebook.Entry{plain}, nil, []string{plain.ID}},
		{[]phrasebook.Entry{plain, negated}, []string{"negated"}, []string{plain.ID}},
	} {
		book := rig.Must(phrasebook.Starter())
		book.Entries = c.entries
		model := rig.Must(Load(book))
		shaken, unmoved := spoken(model, rig.Shaken(performed(plain.Guide), rig.Shaking)), spoken(model, performed(plain.Guide))
		model.Close()
		if !slices.Equal(shaken, c.shaken) || !slices.Equal(unmoved, c.unmoved) {
			t.Errorf("with a shake %v was spoken, and without one %v, not %v and %v", shaken, unmoved, c.shaken, c.unmoved)
		}
	}
}
