package hub

import (
	"crypto/ed25519"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
	"bayan/pipeline/site"
	"bayan/pipeline/site/history"
)

func (x *trial) trainOnce() (failure string) {
	rig.Call[any](x.API, "POST /api/training", "")
	for running := true; running; time.Sleep(50 * time.Millisecond) { // which can outlast an Await on a busy machine
		state := rig.Call[struct{ Training training }](x.API, "GET /api/hub", "").Training
		running, failure = state.Running, state.Failure
	}
	return failure
}

func TestAPhrasebookIsTrainedComparedAndRolledOut(t *testing.T) {
	x, texts := newTrial(t, nil), []string{"أول", "ثان", "ثالث"}
	pool := func(signer int) {
		for i, text := range texts {
			query := url.Values{"signer": {fmt.Sprint("s", signer)}, "text": {text}, "fps": {"15"}, "consent": {"true"}}
			for take := range 2 {
				rig.Call[any](x.API, "POST /api/takes?"+query.Encode(), array(t, figure.Perform(rig.Demos()[i].Guide.Resample(15+4*signer+take))))
			}
		}
	}
	x.expect(x.API, "POST /api/takes?signer=a&text=b", "", 400, "consent")
	pool(0)
	pool(2)
	if x.trainOnce() == "" {
		t.Error("it trained with nobody to hold out")
	}
	pool(1)
	if failure := x.trainOnce(); failure != "" {
		t.Fatal(failure)
	}
	x.expect(x.API, "GET /api/signers", "", 200, `{"name":"s1","takes":6,"entries":3,"held":true}`)

	version := rig.Call[[]store.Version](x.API, "GET /api/phrasebooks", "")[0]
	_, file := x.Do("GET /api/phrasebooks/"+version.Hash, "")
	entries := rig.Must(site.Decode([]byte(file))).Entries
	taught := slices.ContainsFunc(entries, func(e phrasebook.Entry) bool { return e.Takes != nil })
	if taught || !slices.ContainsFunc(entries, func(e phrasebook.Entry) bool { return e.Static }) {
		t.Error("a trained version must hold no take, and keep the hand shapes")
	}
	// The starter speaks these signs, under other texts.
	c := rig.Call[Comparison](x.API, "GET /api/phrasebooks/"+version.Hash+"/comparison", "")
	if c.Signers != 1 || c.Takes != 6 || c.Candidate.First < 0.8 || c.Current.First != 0 || c.Current.SpokenWrong == 0 || !slices.Contains(c.Dropped, rig.Demos()[0].Text) {
		t.Errorf("%+v", c)
	}
	first := func(group string) string {
		return rig.Call[[]recognise.Result](x.API, "POST /api/recognise?fps=15&group="+group, array(t, figure.Perform(rig.Demos()[0].Guide)))[0].Candidates[0].Text
	}
	x.expect(x.API, "POST /api/groups/g/rollout", fmt.Sprintf(`{"phrasebook":%q}`, version.Hash), 409, "it lacks")
	x.expect(x.API, "POST /api/groups/g/rollout", fmt.Sprintf(`{"phrasebook":%q,"accept":true}`, version.Hash), 200, "signature")
	if first("g") != texts[0] || first("other") != rig.Demos()[0].Text {
		t.Errorf("the group reads %s, and the others %s", first("g"), first("other"))
	}
	x.expect(x.API, "DELETE /api/phrasebooks/"+version.Hash, "", 409, "uses it")
	x.expect(x.API, "POST /api/groups/g/rollback", "", 200, "signature")
	x.expect(x.API, "POST /api/groups/g/rollback", "", 409, "nothing earlier")
	x.expect(x.API, "DELETE /api/phrasebooks/"+version.Hash, "", 204, "")

	settings := x.Settings
	_, settings.Key, _ = ed25519.GenerateKey(nil)
	keyless := serveTrial(t, x.broker, settings)
	keyless.expect(keyless.API, "POST /api/groups/g/rollback", "", 409, "signing key")
}

func TestACounterSharesFollowsAndKeepsWhatItWasTaught(t *testing.T) {
	x, folder := newTrial(t, nil), t.TempDir()
	shelf, words := &site.Shelf{Path: filepath.Join(folder, "book")}, site.Words{Text: "عندي موعد"}
	change := func(edit func(*phrasebook.Book)) {
		rig.Must(shelf.Change(history.Change{}, func(book *phrasebook.Book) error {
			edit(book)
			return nil
		}))
	}
	guide := rig.Demos()[2].Guide
	change(func(book *phrasebook.Book) {
		takes := slices.Concat(rig.Takes("A", guide, 0, 1), rig.Takes("B", guide, 1, 1), rig.Takes("C", guide, 2, 1))
		takes[0].Shared, takes[2].Shared = true, true
		rig.Must(site.Add(book, words, takes))
	})
	x.expect(x.API, "POST /api/phrasebooks", string(rig.Encoded(rig.Must(shelf.Current()))), 409, `"B" did not agree`)
	x.expect(x.API, "POST /api/phrasebooks", "a file", 422, "not a phrasebook")
	version := rig.Call[store.Version](x.API, "POST /api/phrasebooks", string(rig.Encoded(rig.Reworded("جديد"))))
	order := rig.Call[link.Order](x.API, "POST /api/groups/g/rollout", fmt.Sprintf(`{"phrasebook":%q,"accept":true}`, version.Hash))
	cameras := rig.Must(x.shelf(t.Context(), "g"))

	follower := fleet.Follower{
		Counter: "c", Broker: x.Broker, Key: x.FleetKey, Group: "g", Folder: folder,
		Book: shelf.Current, Install: fleet.Installer{Shelf: shelf, Folder: folder}.Install,
	}
	var following sync.WaitGroup
	t.Cleanup(following.Wait)
	following.Go(func() { follower.Run(t.Context()) })
	for _, want := range []string{"جديد", rig.Demos()[0].Text} {
		rig.Await(t, "the counter and the hub's cameras to have "+want, func() bool {
			return x.roll.find("c").Release.Serial == order.Serial && site.Find(rig.Must(cameras.Current()), site.Words{Text: want}) != nil
		})
		if book := rig.Must(shelf.Current()); site.Find(book, site.Words{Text: want}) == nil || len(site.Find(book, words).Takes) != 3 {
			t.Fatalf("it lacks %s, or a take", want)
		}
		if want == "جديد" {
			order = rig.Call[link.Order](x.API, "POST /api/groups/g/rollback", "")
		}
	}

	signers := func(want string) {
		t.Helper()
		rig.Await(t, "the signers "+want, func() bool {
			return fmt.Sprint(rig.Call[[]struct{ Name string }](x.API, "GET /api/signers", "")) == want
		})
	}
	signers("[{A} {C}]")
	x.expect(x.API, "DELETE /api/signers/A", "", 204, "")
	signers("[{C}]")
	change(func(book *phrasebook.Book) { site.Forget(book, "C") })
	signers("[]")
}

// The database was written by a hub of version 1, and holds a phrasebook of format 1.
func TestAReleasedDatabaseOpensWhole(t *testing.T) {
	db := rig.Must(store.Open(t.Context(), rig.Write(filepath.Join(t.TempDir(), "hub.db"), []byte(contents("testdata/version1.db")))))
	t.Cleanup(db.Close)
	x := newTrial(t, func(s *Settings) { s.Store = db })
	version := rig.Call[[]store.Version](x.API, "GET /api/phrasebooks", "")[0]
	x.expect(x.API, "GET /api/groups", "", 200, version.Hash)
	x.expect(x.API, "GET /api/signers", "", 200, `"name":"A","takes":1`)
	if cameras := rig.Must(rig.Must(x.shelf(t.Context(), "g")).Current()); cameras.Hash != version.Hash || len(cameras.Entries) != 5 {
		t.Errorf("the group's cameras have %d entries, of %s", len(cameras.Entries), cameras.Hash)
	}
	house := site.Find(rig.Must(phrasebook.Starter()), site.Words{Text: "بيت"})
	x.expect(x.API, "POST /api/recognise?fps=15&group=g", array(t, figure.Perform(house.Guide)), 200, `"outcome":"sure","entry":"0299"`)
	x.expect(x.API, "POST /api/groups/g/rollback", "", 200, "signature")
	x.expect(x.API, "POST /api/groups/g/rollout", fmt.Sprintf(`{"phrasebook":%q,"accept":true}`, version.Hash), 200, "signature")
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
