package phrasebook

import (
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
)

// Format1 is what a file of that format holds in place of encoders and vectors: a classifier for
// the entries that move, and one for hand shapes.
type Format1 struct{ Moving, Static Classifier }

// Classifier is a .tflite network, and the id of the entry that each of its logits is for.
type Classifier struct {
	Network []byte
	Classes []string
}

// readFormat1 notes which entries the classifiers knew, and drops those that had been deleted.
func (b *Book) readFormat1(file archive, manifest []byte) (err error) {
	var marks struct {
		Entries []struct{ New, Retired bool }
	}
	if err := json.Unmarshal(manifest, &marks); err != nil {
		return err
	}
	old, retired := new(Format1), map[string]bool{}
	for i, e := range b.Entries {
		retired[e.ID] = marks.Entries[i].Retired
		switch {
		case marks.Entries[i].New:
		case e.Static:
			old.Static.Classes = append(old.Static.Classes, e.ID)
		default:
			old.Moving.Classes = append(old.Moving.Classes, e.ID)
		}
	}
	b.Entries = slices.DeleteFunc(b.Entries, func(e Entry) bool { return retired[e.ID] })
	for i := range b.Entries {
		e := &b.Entries[i]
		e.Sided, e.Outdated = e.Mirror != "", len(e.Takes) > 0
		if retired[e.Mirror] {
			e.Mirror = ""
		}
	}
	for name, classifier := range map[string]*Classifier{"moving.tflite": &old.Moving, "static.tflite": &old.Static} {
		classifier.Network, err = file.read(name)
		if err != nil && (classifier.Classes != nil || !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
	}
	b.Format1 = old
	return nil
}
