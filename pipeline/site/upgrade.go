package site

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"slices"

	"bayan/models/phrasebook"
	"bayan/models/tflite"
	"bayan/pipeline/feature"
	"bayan/pipeline/recognise"
	"bayan/pipeline/training/learn"
)

// These are the SHA-256 of the classifiers in the starter of format 1. Lessons left them as they were, so
// they tell a phrasebook that began as that starter.
const (
	starterMoving = "384cfacbd4f15abe24afac3779355c735a3f0612173b101901fe6214622ef0ec"
	starterStatic = "f71a43e500ebb8152c12aa2b0842cd86a9dd1cbc7e2748d435a41908aebb2a8b"
)

// upgrade gives a book of format 1 its encoders and prototypes. Taught entries get theirs from their takes.
// The starter's get today's starter's, and those of any other training get what can be made of their guides.
func upgrade(book *phrasebook.Book) error {
	old := book.Format1
	moving, err := loadClassifier("moving", old.Moving, feature.Size)
	if err != nil {
		return err
	}
	moving.Close()
	static, err := loadClassifier("static", old.Static, feature.ShapeSize)
	if err != nil {
		return err
	}
	defer static.Close()
	starter, err := phrasebook.Starter()
	if err != nil {
		return err
	}
	roundTakes(book)
	book.Format1, book.Encoders = nil, phrasebook.Empty("").Encoders
	if fmt.Sprintf("%x", sha256.Sum256(old.Moving.Network)) == starterMoving {
		book.Encoders.Moving, book.DemoLine = starter.Encoders.Moving, starter.DemoLine
		inherit(book, starter, old.Moving.Classes)
		old.Moving.Classes = nil
	}
	if fmt.Sprintf("%x", sha256.Sum256(old.Static.Network)) == starterStatic {
		book.Encoders.Still = starter.Encoders.Still
		inherit(book, starter, old.Static.Classes)
		old.Static.Classes = nil
	}
	encoder, err := recognise.NewEncoder(book.Encoders)
	if err != nil {
		return err
	}
	defer encoder.Close()
	if err := upgradeMoving(encoder, book, old.Moving.Classes); err != nil {
		return err
	}
	if err := upgradeStatic(encoder, book, old.Static.Classes, static); err != nil {
		return err
	}
	return learn.Teach(book)
}

// roundTakes halves the size of a book's takes. One that is shared stays exact, since hubs know it by its bytes.
func roundTakes(book *phrasebook.Book) {
	for _, e := range book.Entries {
		for i := range e.Takes {
			if take := &e.Takes[i]; !take.Shared {
				take.Landmarks = take.Landmarks.Rounded()
			}
		}
	}
}

// inherit gives some of a book's entries the prototypes of the starter's. Their words stay the site's.
func inherit(book, starter *phrasebook.Book, ids []string) {
	for _, id := range ids {
		at, from := book.Index(id), starter.Index(id)
		if at < 0 || from < 0 {
			continue
		}
		e, s := &book.Entries[at], &starter.Entries[from]
		e.Trained, e.Guide, e.Tuned, e.Ready = s.Trained, s.Guide, s.Tuned, s.Ready
		e.Ambiguous = s.Ambiguous
		e.Static, e.Sided, e.Demo, e.Doubtful = s.Static, s.Sided, s.Demo, s.Doubtful
	}
}

// loadClassifier refuses a network that does not fit its entries, which shows that the file is damaged.
// It returns nil where there are none.
func loadClassifier(name string, c phrasebook.Classifier, features int) (*tflite.Net, error) {
	const views = 2
	if c.Classes == nil {
		return nil, nil
	}
	net, err := tflite.Load(c.Network)
	if err != nil {
		return nil, fmt.Errorf("its %s network is damaged: %w", name, err)
	}
	fits := len(net.Shape) == 3 && net.Shape[1] > 0 && len(net.Input) == views*net.Shape[1]*features
	if !fits || len(net.Outputs[0]) != views*(len(c.Classes)+1) {
		net.Close()
		return nil, fmt.Errorf("its %s network does not fit its %d entries", name, len(c.Classes))
	}
	return net, nil
}

func upgradeMoving(encoder *recognise.Encoder, book *phrasebook.Book, ids []string) error {
	for i := range book.Entries {
		e := &book.Entries[i]
		if !slices.Contains(ids, e.ID) {
			continue
		}
		e.Demo, e.Doubtful = false, false // They were rehearsed with another recogniser.
		if e.Guide == nil {
			slog.Warn("an entry of a format 1 phrasebook has no guide, and must be trained or taught again", "entry", e.ID)
			continue
		}
		if err := learn.FromGuide(encoder, e); err != nil {
			return err
		}
	}
	return nil
}

// upgradeStatic has the old classifier pick each entry's hand shapes from among invented ones. A guide would
// not do: it is one hand, and an entry that was trained from a table of turned hands has none.
func upgradeStatic(encoder *recognise.Encoder, book *phrasebook.Book, ids []string, net *tflite.Net) error {
	if ids == nil {
		return nil
	}
	logits := func(shape feature.Shape) ([]float32, error) {
		shape.Encode(net.Input)
		shape.Mirror().Encode(net.Input[len(net.Input)/2:])
		if err := net.Run(); err != nil {
			return nil, err
		}
		mean := make([]float32, len(ids)+1)
		for i, logit := range net.Outputs[0] {
			mean[i%len(mean)] += logit / 2
		}
		return mean, nil
	}
	prototypes, err := learn.FromClassifier(encoder, len(ids), logits)
	if err != nil {
		return err
	}
	for class, id := range ids {
		if at := book.Index(id); at >= 0 {
			e := &book.Entries[at]
			e.Trained, e.Demo, e.Doubtful = prototypes[class:class+1], false, false
		}
	}
	return nil
}
