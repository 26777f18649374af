package hub

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"bayan/device/fleet"
	"bayan/device/hub/store"
	"bayan/device/link"
	"bayan/internal/rig"
	"bayan/models/figure"
	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline"
	"bayan/pipeline/feature"
	"bayan/pipeline/teach"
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
	if book := rig.Must(phrasebook.Decode([]byte(file))); book.Classes(phrasebook.Taught) != nil || book.Classes(phrasebook.Static) == nil {
		t.Error("a trained version must hold no take, and keep the hand shapes")
	}
	// The starter speaks these signs, under other texts.
	c := rig.Call[Comparison](x.API, "GET /api/phrasebooks/"+version.Hash+"/comparison", "")
	if c.Signers != 1 || c.Takes != 6 || c.Candidate.First < 0.8 || c.Current.First != 0 || c.Current.SpokenWrong == 0 || !slices.Contains(c.Dropped, rig.Demos()[0].Text) {
		t.Errorf("%+v", c)
	}
	first := func(group string) string {
		return rig.Call[[]pipeline.Result](x.API, "POST /api/recognise?fps=15&group="+group, array(t, figure.Perform(rig.Demos()[0].Guide)))[0].Candidates[0].Text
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
	shelf, words := &phrasebook.Shelf{Path: filepath.Join(folder, "book")}, teach.Words{Text: "عندي موعد"}
	relearn := func(ctx context.Context, book *phrasebook.Book, _ func(int)) (*phrasebook.Book, error) { // untrained, since it is never asked
		rng, shape := rand.New(rand.NewPCG(1, 1)), nn.Shape{Frames: 8, Features: feature.Size, Width: 8, Units: 8, Classes: len(book.Classes(phrasebook.Taught)) + 2}
		book.Networks[phrasebook.Taught] = nn.New(shape, rng).Export(rng, func(_ *rand.Rand, rows []float32, _ int) int {
			rows[0] = 1
			return 0
		})
		return book, ctx.Err()
	}
	change := func(edit func(*phrasebook.Book)) {
		old := rig.Must(shelf.Current())
		book := old.Clone()
		edit(book)
		rig.Check(shelf.Replace(old, rig.Must(relearn(t.Context(), book, nil))))
	}
	guide := rig.Demos()[2].Guide
	change(func(book *phrasebook.Book) {
		rig.Must(teach.Add(book, words, []phrasebook.Take{{Signer: "A", Shared: true, Motion: guide}, {Signer: "B", Motion: guide[1:]}, {Signer: "C", Shared: true, Motion: guide[2:]}}))
	})
	x.expect(x.API, "POST /api/phrasebooks", string(rig.Encoded(rig.Must(shelf.Current()))), 409, `"B" did not agree`)
	x.expect(x.API, "POST /api/phrasebooks", "a file", 422, "not a phrasebook")
	version := rig.Call[store.Version](x.API, "POST /api/phrasebooks", string(rig.Encoded(rig.Reworded("جديد"))))
	order := rig.Call[link.Order](x.API, "POST /api/groups/g/rollout", fmt.Sprintf(`{"phrasebook":%q,"accept":true}`, version.Hash))
	cameras := rig.Must(x.shelf(t.Context(), "g"))

	follower := fleet.Follower{
		Counter: "c", Broker: x.Broker, Key: x.FleetKey, Group: "g", Folder: folder,
		Book: shelf.Current, Install: fleet.Installer{Shelf: shelf, Folder: folder, Learn: relearn}.Install,
	}
	var following sync.WaitGroup
	t.Cleanup(following.Wait)
	following.Go(func() { follower.Run(t.Context()) })
	for _, want := range []string{"جديد", rig.Demos()[0].Text} {
		rig.Await(t, "the counter and the hub's cameras to have "+want, func() bool {
			return x.roll.find("c").Release.Serial == order.Serial && teach.Find(rig.Must(cameras.Current()), teach.Words{Text: want}) != nil
		})
		if book := rig.Must(shelf.Current()); teach.Find(book, teach.Words{Text: want}) == nil || len(teach.Find(book, words).Takes) != 3 {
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
	change(func(book *phrasebook.Book) { teach.Forget(book, "C") })
	signers("[]")
}
