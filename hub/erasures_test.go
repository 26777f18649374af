package hub

import (
	"net/http"
	"testing"

	"bayan/device/fleet"
	"bayan/hub/store"
	"bayan/internal/rig"
	"bayan/pipeline/site"
)

func TestAVersionWithADeletedSignersTakesIsNotOrderedAgainAndCanBeRemoved(t *testing.T) {
	x := newTrial(t, nil)
	book, words := unguided("a"), site.Words{Text: newText}
	takes := rig.Takes("A", newSign(), 0, 1)
	rig.Must(site.Add(book, words, takes))
	rig.Check(x.Store.AddTake(t.Context(), "", rig.Must(fleet.Pack(words, takes[0]))))
	theirs := rig.Call[store.Version](x.API, "POST /api/phrasebooks?name=theirs&consent=true", string(rig.Encoded(book)))
	for _, version := range []store.Version{theirs, x.upload("next", unguided("b"))} {
		rig.Call[any](x.API, "POST /api/groups/g/rollout", plan(version, `"accept":true`))
	}
	x.expect(x.API, "GET /api/signers/A", "", http.StatusOK, "theirs")
	x.expect(x.API, "DELETE /api/signers/A", "", http.StatusNoContent, "")

	x.expect(x.API, "POST /api/groups/g/rollback", "", http.StatusConflict, "has had deleted")
	x.expect(x.API, "POST /api/groups/g/rollout", plan(theirs, `"accept":true`), http.StatusConflict, "has had deleted")
	x.expect(x.API, "DELETE /api/phrasebooks/"+theirs.Hash, "", http.StatusNoContent, "")
	x.expect(x.API, "POST /api/groups/g/rollback", "", http.StatusOK, "starter")
}
