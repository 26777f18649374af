package learn

import (
	"slices"

	"bayan/models/phrasebook"
	"bayan/pipeline/recognise"
)

// markAmbiguous finds the pairs of moving entries that a data set's own signers do not keep apart, and returns
// their ids. It asks the base encoder, since tuning parts any two entries, if only by who signed them, and a
// stranger is then surely taken for whichever signer they resemble.
func markAmbiguous(subjects []subject) (pairs [][2]string, err error) {
	book := phrasebook.Empty("")
	encoder, err := recognise.NewEncoder(book.Encoders)
	if err != nil {
		return nil, err
	}
	defer encoder.Close()
	originals := map[string]*phrasebook.Entry{}
	for i, s := range subjects {
		if s.entry.Static {
			continue
		}
		if err := (Options{}).describe(encoder, &s); err != nil {
			return nil, err
		}
		book.Entries = append(book.Entries, s.entry)
		originals[s.entry.ID] = &subjects[i].entry
	}
	pairs = AmbiguousPairs(book)
	for _, pair := range pairs {
		originals[pair[0]].Ambiguous, originals[pair[1]].Ambiguous = true, true
	}
	return pairs, nil
}

// AmbiguousPairs returns the ids of a book's moving entries that their trained signers do not keep apart.
func AmbiguousPairs(book *phrasebook.Book) (pairs [][2]string) {
	for _, pair := range Alike(book, recognise.Alike) {
		a, b := &book.Entries[book.Index(pair.First)], &book.Entries[book.Index(pair.Second)]
		if !a.Static && a.Mirror != b.ID && (strays(a, b) || strays(b, a)) {
			pairs = append(pairs, [2]string{a.ID, b.ID})
		}
	}
	return pairs
}

// strays reports whether somebody signs an entry much as a rival is signed, and more so than as the entry's other
// signers do. It takes a few signers to say how an entry is usually signed.
func strays(e, rival *phrasebook.Entry) bool {
	if len(e.Trained) < ReadySigners {
		return false
	}
	theirs, _ := recognise.Centre(rival)
	for i, signer := range e.Trained {
		own := recognise.Mean(slices.Delete(slices.Clone(e.Trained), i, i+1), e.Sided)
		if recognise.Similarity(signer, theirs) > max(recognise.Similarity(signer, own), Confusable) {
			return true
		}
	}
	return false
}
