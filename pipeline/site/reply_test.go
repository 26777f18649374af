package site

import (
	"reflect"
	"testing"

	"bayan/internal/rig"
	"bayan/models/phrasebook"
	"bayan/pipeline/site/list"
)

var film = phrasebook.Film{[]byte("\xff\xd8one"), []byte("\xff\xd8two")}

func TestEachSuggestedListHasStaffsSideAndIsStoredWhole(t *testing.T) {
	for _, place := range []string{"ministry", "classroom", "airport"} {
		book := phrasebook.Empty("")
		rig.Must(AddReplies(book, rig.Must(list.SuggestedReplies(place))))
		rig.Check(SetFilm(book, book.Replies[1].Text, "A", film))
		rig.Must(AddReplies(book, rig.Must(list.SuggestedReplies(place))))
		stored := rig.Must(Decode(rig.Encoded(book)))
		if len(book.Replies) < 15 || len(book.Replies) > 25 || !reflect.DeepEqual(stored.Replies, book.Replies) {
			t.Errorf("%s has %+v, and was stored as %+v", place, book.Replies, stored.Replies)
		}
	}
}

func TestASitesRepliesAreCarriedIntoARelease(t *testing.T) {
	base := phrasebook.Empty("")
	for _, text := range []string{"kept", "deleted", "filmed"} {
		rig.Check(SetReply(base, phrasebook.Reply{Text: text}))
	}
	own, release := base.Clone(), base.Clone()
	DeleteReply(own, "deleted")
	rig.Check(SetFilm(own, "filmed", "A", film))
	rig.Check(SetReply(own, phrasebook.Reply{Text: "added"}))
	rig.Check(SetReply(release, phrasebook.Reply{Text: "kept", Picture: "tick"}))
	want := []phrasebook.Reply{{Text: "kept", Picture: "tick"}, {Text: "filmed", Signer: "A", Film: film}, {Text: "added"}}
	if got := rig.Must(Carry(BaselineOf(base), own, release)).Replies; !reflect.DeepEqual(got, want) {
		t.Errorf("the replies are %+v", got)
	}
}
