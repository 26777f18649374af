package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/pipeline/site"
)

// awaitCue waits until the page asks for a take.
func awaitCue(t *testing.T, page *rig.Page, entry, take int) {
	t.Helper()
	rig.Await(t, fmt.Sprintf("the cue for take %d of entry %d", take, entry), func() bool {
		return page.Holds(fmt.Sprintf(`[%q, %q, "Sign now"].every((text) => document.body.innerText.includes(text))`,
			fmt.Sprintf("Entry %d of", entry), fmt.Sprintf("Take %d of", take)))
	})
}

func TestLongARunIsSavedAsItGoesAndGoesOnAfterAKill(t *testing.T) {
	isLong(t)
	t.Parallel()
	const text = "عندي موعد"
	s, stage, guide := newDesk(t, ""), rig.NewStage(t, 1), rig.Demos()[0].Guide
	bayan(t, "teach", "--phrasebook", s.bookPath(), "--empty", "Saudi Sign Language")
	stage.Set(0, body.Resting)
	page := s.openConsole(stage.URL)
	page.Touch("Teach")
	page.Fill("Paste sentences here, one on each line", "مرحبا, كيف حالك\r"+text+"\rنعم")
	page.Touch("Add")
	page.Await("Sentences to teach (3)")
	page.Fill("Who is signing", "Sara\r")
	page.Await("Entry 1 of 3")
	page.DoubleTap("Skip")
	s.page.Await("متوقف مؤقتاً")
	sign := func(entry, take int) {
		t.Helper()
		awaitCue(t, page, entry, take)
		stage.Sign(0, guide)
	}
	sign(2, 1)
	page.Await("Take 2 of 3")
	page.Touch("Redo")
	page.Await("You are the first")
	sign(2, 1)
	awaitCue(t, page, 2, 2)
	page.Shots("run")

	rig.Check(s.process.Kill())
	page.Await("The counter is not connected")
	if takes := s.saved(text).Takes; len(takes) != 1 || len(s.sentences()) > 0 {
		t.Fatalf("%d takes outlasted the kill, and the run published %v", len(takes), s.sentences())
	}
	s.start("--source", stage.URL)
	page.Await("A recording run")
	page.Fill("Who is signing", "sara\r")
	sign(1, 2)
	sign(1, 3)
	page.Await("Entry 2 of 3")
	page.Touch("Stop")
	page.Await("Sentences to teach (2)")
	s.page.Await("جاهز")
	s.sign(stage, 0, *s.saved(text), text)
	s.hear(text)
}

func TestLongARunOfTwentyRealSignsNeedsNoTouch(t *testing.T) {
	isLong(t)
	var clips []rig.Clip
	for _, path := range rig.Glob(t, "intel-asl", "*.mkv") {
		clips = append(clips, rig.ReadClip(t, path))
	}
	s, camera := newDesk(t, ""), rig.NewProjector(t, clips[0])
	bayan(t, "teach", "--phrasebook", s.bookPath(), "--empty", "American Sign Language")
	page := s.openConsole(camera.URL)
	page.Touch("Teach")
	page.Touch("Ministry")
	page.Await("Sentences to teach (20)")
	page.Fill("Who is signing", "A\r")
	began := time.Now()
	for i, clip := range clips {
		rest := clip[:2] // One clip ends with a hand still up.
		page.Await(fmt.Sprintf("Entry %d of", i+1))
		camera.Show(clip)
		for take := 1; take <= 3; take++ {
			awaitCue(t, page, i+1, take)
			camera.Play(slices.Concat(clip, rest))
		}
	}
	page.Await("Takes saved: 60")
	t.Logf("%.1f s an entry", time.Since(began).Seconds()/float64(len(clips)))
	if book := rig.Must(site.Open(s.bookPath())); len(book.Entries) != 20 || len(book.Planned) != 0 {
		t.Errorf("%d entries were taught", len(book.Entries))
	}
}
