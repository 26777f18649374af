package pipeline

import (
	"slices"

	"bayan/pipeline/feature"
	"bayan/pipeline/sentence"
)

// spell answers each letter of a sign that is a run of them, most of them sure. It returns
// nothing for any other, and leaves alone a sign that is sure as a whole unless that is as a letter.
func (r *Recogniser) spell(sign *feature.Sign, whole *sentence.Sentence) (letters []Result, err error) {
	if sign.Flaw != "" || sign.Motion == nil || len(whole.Candidates) == 0 || whole.Outcome == sentence.Sure && !r.classifier.IsStatic(whole.Entry) {
		return nil, nil
	}
	for _, hold := range feature.Spelling(sign.Motion) {
		answer, err := r.classifier.Classify(&feature.Sign{Shapes: hold.Shapes})
		if err != nil {
			return nil, err
		}
		letter := Result{sign.Start + hold.Start, sign.Start + hold.End, answer}
		if n := len(letters) - 1; n >= 0 && !hold.Bounced && letters[n].Candidates[0].Entry == answer.Candidates[0].Entry {
			if letters[n].End = letter.End; answer.Confidence > letters[n].Confidence { // one hold, that drifted
				letters[n].Sentence = answer
			}
			continue
		}
		letters = append(letters, letter)
	}
	sure := slices.DeleteFunc(slices.Clone(letters), func(l Result) bool { return l.Outcome != sentence.Sure })
	if len(sure) < 2 || 2*len(sure) <= len(letters) {
		return nil, nil
	}
	return letters, nil
}
