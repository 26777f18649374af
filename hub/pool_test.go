package hub

import (
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bayan/hub/releases"
	"bayan/internal/rig"
	"bayan/models/body"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/site"
)

func (x *trial) poolTake(signer, text string, guide body.Motion) {
	query := url.Values{"signer": {signer}, "text": {text}, "fps": {"15"}, "consent": {"true"}}
	rig.Call[any](x.API, "POST /api/takes?"+query.Encode(), array(x.t, figure.Perform(guide)))
}

// awaitTraining returns the state in which it ends. Training gives way to all other work, so on a busy machine it
// can outlast an Await.
func (x *trial) awaitTraining() releases.Training {
	for ; ; time.Sleep(50 * time.Millisecond) {
		state := rig.Call[struct{ Training releases.Training }](x.API, "GET /api/hub", "").Training
		if !state.Running {
			return state
		}
	}
}

// poolSigner adds a signer's takes of two of the starter's signs: one under its own text, and one backwards as a new entry.
func (x *trial) poolSigner(number int) {
	for text, guide := range map[string]body.Motion{rig.Demos()[0].Text: rig.Demos()[0].Guide, newText: newSign()} {
		for take := range 2 {
			x.poolTake(fmt.Sprint("s", number), text, guide.Resample(len(guide)+4*number+take))
		}
	}
}

const newText = "عندي موعد"

func newSign() body.Motion {
	guide := slices.Clone(rig.Demos()[1].Guide)
	slices.Reverse(guide)
	return guide
}

func TestAPooledVersionKeepsTheGroupsOtherEntries(t *testing.T) {
	x := newTrial(t, nil)
	x.expect(x.API, "POST /api/takes?signer=a&text=b", "", 400, "consent")
	x.poolSigner(0)
	x.poolSigner(2)
	rig.Call[any](x.API, "POST /api/training", "")
	if x.awaitTraining().Failure == "" {
		t.Error("it trained with nobody to hold out")
	}
	x.poolSigner(1)
	var progress []string
	version := rig.Must(releases.Train(t.Context(), x.Store, "g", func(_ string, steps int) func() {
		return func() { progress = append(progress, fmt.Sprint(len(progress)+1, "/", steps)) }
	}))
	want(t, progress, "[1/2 2/2]")
	x.expect(x.API, "GET /api/signers", "", 200, `{"name":"s1","takes":4,"entries":2,"held":true}`)

	_, file := x.Do("GET /api/phrasebooks/"+version.Hash, "")
	book := rig.Must(site.Decode([]byte(file)))
	want(t, len(book.Entries)-len(rig.Must(phrasebook.Starter()).Entries), "1")
	want(t, book.Signers(), "[]")
	c := rig.Call[releases.Comparison](x.API, "GET /api/phrasebooks/"+version.Hash+"/comparison", "")
	want(t, fmt.Sprint(c.Signers, c.Takes, c.Current.First, c.Candidate.First, c.Dropped, c.Added), "1 4 0.5 1 [] ["+newText+"]")

	x.expect(x.API, "POST /api/groups/g/rollout", plan(version, `"accept":true`), 200, "signature")
	first := func(group string, guide body.Motion) string {
		return rig.Call[[]recognise.Result](x.API, "POST /api/recognise?fps=15&group="+group, array(t, figure.Perform(guide)))[0].Candidates[0].Text
	}
	want(t, first("g", newSign()), newText)
	want(t, first("g", rig.Demos()[2].Guide), rig.Demos()[2].Text)
	want(t, first("other", newSign()) == newText, "false")
}

func TestTrainingCanBeCancelledAndStartedAgain(t *testing.T) {
	x := newTrial(t, nil)
	for signer := range 3 {
		x.poolSigner(signer)
	}
	release := x.holdDatabase() // The training waits at its first write.
	rig.Check(x.Releases.StartTraining("default"))
	x.expect(x.API, "POST /api/training", "", 409, "already")
	x.Releases.CancelTraining()
	release()
	want(t, x.awaitTraining(), fmt.Sprint(releases.Training{}))
	x.expect(x.API, "GET /api/phrasebooks", "", 200, "[]")

	x.expect(x.API, "DELETE /api/training", "", 204, "") // It does no harm when none is running.
	x.expect(x.API, "POST /api/training", "", 204, "")
	state := x.awaitTraining()
	x.expect(x.API, "GET /api/phrasebooks/"+state.Version, "", 200, "PK")
}

func TestADeletedSignerLeavesTheDiskAndDoesNotReturn(t *testing.T) {
	const deleted, text, reworded = "Khadija-Deleted", "عندي موعد", "عندي مَوعد"
	x := newTrial(t, nil)
	c, guide := x.member("c"), rig.Demos()[2].Guide
	c.change(func(book *phrasebook.Book) {
		takes := slices.Concat(rig.Takes(deleted, guide, 0, 1), rig.Takes("B", guide, 1, 1), rig.Takes("C", guide, 2, 1))
		takes[0].Shared, takes[2].Shared = true, true
		rig.Must(site.Add(book, site.Words{Text: text}, takes))
	})
	export := string(rig.Encoded(rig.Must(c.Current())))
	x.expect(x.API, "POST /api/phrasebooks", export, 409, `"B" did not agree`)
	rig.Await(t, "the signers who share", func() bool { return x.names("GET /api/signers") == "[{"+deleted+"} {C}]" })
	rig.Check(x.Store.Hold(t.Context(), deleted, false))
	onDisk := func() []string { return filesWith(t, x.Folder, deleted) }
	if onDisk() == nil {
		t.Fatal("the search does not find a name that is there")
	}
	x.expect(x.API, "DELETE /api/signers/"+deleted, "", 204, "")
	want(t, onDisk(), "[]")

	// The counter sends its takes in their order, so the deleted one has been answered once the other is stored.
	c.change(func(book *phrasebook.Book) { site.Find(book, site.Words{Text: text}).Text = reworded })
	rig.Await(t, "the new wording", func() bool { return slices.Contains(rig.Must(x.Store.PooledTexts(t.Context())), reworded) })
	want(t, x.names("GET /api/signers"), "[{C}]")
	x.expect(x.API, "POST /api/phrasebooks?consent=true", export, 409, "has had deleted")
	want(t, onDisk(), "[]")

	c.change(func(book *phrasebook.Book) { site.Forget(book, "C") })
	rig.Await(t, "the withdrawal", func() bool { return x.names("GET /api/signers") == "[]" })
}

// filesWith returns the files under a folder that hold a text. Another program reads them, since closing a
// database's file in this one would drop SQLite's locks.
func filesWith(t *testing.T, folder, text string) []string {
	found, _ := exec.CommandContext(t.Context(), "grep", "-rlF", text, folder).Output() // It fails if it finds none.
	return slices.Collect(strings.Lines(string(found)))
}

func TestAPooledTakeKeepsItsShakeOfTheHead(t *testing.T) {
	x := newTrial(t, nil)
	bodies := rig.Shaken(rig.Bodies(figure.Perform(rig.Demos()[0].Guide), 15), rig.Shaking)
	rig.Call[any](x.API, "POST /api/takes?signer=A&text=no&fps=15&consent=true", contents(rig.Array(filepath.Join(t.TempDir(), "a.npy"), bodies)))
	rig.Check(x.Store.Hold(t.Context(), "A", false))
	if takes := rig.Must(x.Store.Takes(t.Context(), false)); len(takes) != 1 || !takes[0].Shake {
		t.Errorf("%d takes, and none with a shake", len(takes))
	}
}
