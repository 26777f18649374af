package hub

import (
	"crypto/ed25519"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/models/figure"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
	"bayan/pipeline/site/history"
)

func (x *trial) upload(name string, book *phrasebook.Book) store.Version {
	return rig.Call[store.Version](x.API, "POST /api/phrasebooks?name="+name, string(rig.Encoded(book)))
}

// plan is the body of a rollout, with further fields.
func plan(version store.Version, fields string) string {
	return fmt.Sprintf(`{"phrasebook":%q,%s}`, version.Hash, fields)
}

// unguided returns the starter with one more letter in a text, and with no guides, which makes its self-test quick.
func unguided(letter string) *phrasebook.Book {
	book := rig.Must(phrasebook.Starter())
	book.Entries[0].English += letter
	for i := range book.Entries {
		book.Entries[i].Guide, book.Entries[i].Demo = nil, false
	}
	return book
}

// member is a counter of group g, with the real follower and shelf.
type member struct{ *site.Shelf }

func (x *trial) member(name string) member {
	folder := x.t.TempDir()
	shelf := &site.Shelf{Path: filepath.Join(folder, "book")}
	follower := fleet.Follower{
		Counter: name, Broker: x.Broker, Key: x.Releases.FleetKey, Group: "g", Folder: folder,
		Book: shelf.Current, Install: fleet.Installer{Shelf: shelf, Folder: folder}.Install,
	}
	var following sync.WaitGroup
	x.t.Cleanup(following.Wait)
	following.Go(func() { follower.Run(x.t.Context()) })
	x.box(name)
	return member{shelf}
}

func (m member) change(edit func(*phrasebook.Book)) {
	rig.Must(m.Change(history.Change{}, func(book *phrasebook.Book) error {
		edit(book)
		return nil
	}))
}

// awaitRuns waits for a counter to have carried out its order, and to say that it runs a version.
func (x *trial) awaitRuns(name, version string) {
	x.t.Helper()
	rig.Await(x.t, name+" to run "+version, func() bool {
		c := x.counter(name)
		return c.Runs == version && !c.Behind
	})
}

func TestACounterKeepsWhatItWasTaughtAndAnUndoneRollbackIsShown(t *testing.T) {
	x, words := newTrial(t, nil), site.Words{Text: "عندي موعد"}
	version := x.upload("second", rig.Reworded("جديد"))
	rig.Call[any](x.API, "POST /api/groups/g/rollout", plan(version, `"accept":true`))
	c := x.member("c")
	c.change(func(book *phrasebook.Book) {
		rig.Must(site.Add(book, words, rig.Takes("A", rig.Demos()[2].Guide, 0, 3)))
	})
	check := func(text string) {
		t.Helper()
		if book := rig.Must(c.Current()); site.Find(book, site.Words{Text: text}) == nil || len(site.Find(book, words).Takes) != 3 {
			t.Fatalf("it lacks %s, or a take", text)
		}
	}
	x.awaitRuns("c", "second")
	check("جديد")
	rig.Call[any](x.API, "POST /api/groups/g/rollback", "")
	x.awaitRuns("c", "starter")
	check(rig.Demos()[0].Text)

	rig.Must(c.Undo(rig.Must(c.Current()).Hash))
	x.awaitRuns("c", "second")
	want(t, x.counter("c").Causes, "[withdrawn]")
}

func TestATrialReachesOnlyItsCountersAndThenTheRest(t *testing.T) {
	x := newTrial(t, nil)
	spy := x.broker.Spy("bayan/+/offer")
	offered := func(name string) bool { return len(spy.Heard("bayan/"+name+"/offer")) > 0 }
	for _, name := range []string{"first", "rest"} {
		x.publish(spy, name+"/release", `"group":"g"`, func() bool { return x.counter(name).Group == "g" })
	}
	phone := x.addPhone("phone")
	x.expect(x.API, "PATCH /api/cameras/phone", `{"group":"g"}`, 204, "")
	version := x.upload("second", unguided("a"))
	const rollOut = "POST /api/groups/g/rollout"
	x.expect(x.API, rollOut, plan(version, `"only":[]`), 400, "one or more")
	x.expect(x.API, rollOut, plan(version, `"only":["first"]`), 200, `"action":"trial"`)
	x.expect(x.API, rollOut, plan(version, `"only":["rest"]`), 409, "under way")
	spy.Publish("bayan/rest/release", `{"v":1,"group":"g"}`) // It is heard before the next, and would be answered first.
	x.publish(spy, "first/release", `"group":"g"`, func() bool { return offered("first") })
	if offered("rest") || x.counter("rest").Behind || x.counter("phone").Behind || !x.counter("first").Behind {
		t.Error("the trial is not for its one counter alone")
	}

	x.expect(x.API, rollOut, plan(version, `"accept":false`), 200, `"counters":3`)
	x.publish(spy, "rest/release", `"group":"g"`, func() bool { return offered("rest") })
	rig.Await(t, "the camera to run it", func() bool {
		x.expect(phone, "POST /api/cameras/phone/frames", frame(64, 64), 204, "")
		return x.counter("phone").Runs == "second"
	})
	group := rig.Call[struct {
		History []struct{ Action, Name string }
		Back    string
	}](x.API, "GET /api/groups/g", "")
	want(t, group, "{[{rollout second} {trial second}] starter}")
}

func TestTheVersionThatARollbackNeedsCannotBeRemoved(t *testing.T) {
	x := newTrial(t, nil)
	var versions []store.Version
	for _, name := range []string{"a", "b", "c"} {
		version := x.upload(name, unguided(name))
		rig.Call[any](x.API, "POST /api/groups/g/rollout", plan(version, `"accept":true`))
		versions = append(versions, version)
	}
	x.expect(x.API, "DELETE /api/phrasebooks/"+versions[2].Hash, "", 409, "uses it")
	x.expect(x.API, "DELETE /api/phrasebooks/"+versions[1].Hash, "", 409, "would roll back")
	x.expect(x.API, "DELETE /api/phrasebooks/"+versions[0].Hash, "", 204, "")
	for _, name := range []string{"b", "starter"} {
		x.expect(x.API, "GET /api/groups/g", "", 200, fmt.Sprintf(`"back":%q`, name))
		x.expect(x.API, "POST /api/groups/g/rollback", "", 200, fmt.Sprintf(`"name":%q`, name))
	}
	x.expect(x.API, "GET /api/groups/g", "", 200, `"back":""`)
	x.expect(x.API, "POST /api/groups/g/rollback", "", 409, "nothing earlier")
	x.expect(x.API, "DELETE /api/phrasebooks/"+versions[2].Hash, "", 204, "")

	settings := x.Settings
	_, settings.Key, _ = ed25519.GenerateKey(nil)
	keyless := serveTrial(t, x.broker, settings)
	keyless.expect(keyless.API, "POST /api/groups/g/rollback", "", 409, "signing key")
}

func TestAMistypedGroupAndDroppedEntriesAreDoubted(t *testing.T) {
	x := newTrial(t, nil)
	x.addPhone("desk")
	x.expect(x.API, "POST /api/groups/defualt/rollout", plan(x.upload("same", unguided("a")), `"accept":false`), 409, "mistyped")
	x.expect(x.API, "POST /api/groups/default/rollout", plan(x.upload("other", rig.Reworded("جديد")), `"accept":false`), 409, "it lacks 1 ")
	x.expect(x.API, "GET /api/groups", "", 200, "[]")
}

func TestAPhrasebookThatCannotBeLoadedIsNotStored(t *testing.T) {
	x, book := newTrial(t, nil), rig.Must(phrasebook.Starter())
	whole := string(rig.Encoded(book))
	book.Encoders = phrasebook.Encoders{Moving: []byte("no network"), Still: []byte("nor this")}
	for _, file := range []string{"a file", whole[:len(whole)/2], string(rig.Encoded(book))} {
		x.expect(x.API, "POST /api/phrasebooks", file, 422, "")
	}
	x.expect(x.API, "GET /api/phrasebooks", "", 200, "[]")
}

func TestTheSelfTestFailsABookInWhichOnlySomeEntriesWork(t *testing.T) {
	x, book := newTrial(t, nil), rig.Must(phrasebook.Starter())
	for i := range book.Entries {
		if e := &book.Entries[i]; !e.Demo && e.Guide != nil && i%2 == 0 {
			e.Guide = rig.Demos()[0].Guide
		}
	}
	x.expect(x.API, "POST /api/groups/g/rollout", plan(x.upload("garbled", book), `"accept":true`), 422, "were not understood from their own guides")
	x.expect(x.API, "GET /api/groups", "", 200, "[]")
}

// The database was written by a hub of version 1, and holds a phrasebook of format 1.
func TestAReleasedDatabaseOpensWhole(t *testing.T) {
	db := openStore(t, rig.Write(filepath.Join(t.TempDir(), "hub.db"), []byte(contents("testdata/version1.db"))))
	x := newTrial(t, func(s *Settings) { s.Store = db })
	version := rig.Call[[]store.Version](x.API, "GET /api/phrasebooks", "")[0]
	want(t, rig.Call[[]link.Order](x.API, "GET /api/groups", "")[0].Phrasebook, version.Hash)
	x.expect(x.API, "GET /api/signers", "", 200, `"name":"A","takes":1`)
	phone := x.addPhone("phone")
	x.expect(x.API, "PATCH /api/cameras/phone", `{"group":"g"}`, 204, "")
	x.expect(phone, "POST /api/cameras/phone/frames", frame(64, 64), 204, "")
	x.awaitRuns("phone", version.Name)
	want(t, len(rig.Must(x.Releases.Current(t.Context(), "g")).Entries), "5")
	x.expect(x.API, "POST /api/recognise?fps=15&group=g", array(t, figure.Perform(rig.Guide("بيت"))), 200, `"outcome":"sure","entry":"0299"`)
	x.expect(x.API, "POST /api/groups/g/rollback", "", 200, "signature")
	x.expect(x.API, "POST /api/groups/g/rollout", plan(version, `"accept":true`), 200, "signature")
	actions := rig.Call[struct{ History []store.Rollout }](x.API, "GET /api/groups/g", "").History
	if !slices.ContainsFunc(actions, func(r store.Rollout) bool { return r.Who == "" && r.Name == version.Name }) {
		t.Errorf("the history lacks the rollout that the old hub made: %+v", actions)
	}
}
