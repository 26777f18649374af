package conversation

import (
	"bayan/pipeline/sentence"
	"bayan/pipeline/usage"
)

// count notes that this is a visit, and whatever else has now happened in it. Each thing counts once in a visit.
func (v *Visit) count(happened usage.Counts) {
	happened.Visits = 1
	before, effect := v.counted.Fields(), v.effects.Counted.Fields()
	for i, now := range happened.Fields() {
		if *now > *before[i] {
			*before[i] = *now
			*effect[i] = *now
		}
	}
}

// countEntries adds to the counts of a sentence's entries. Letters and digits are left out, since a quiet
// day's would spell a name.
func (v *Visit) countEntries(s sentence.Sentence, more usage.EntryCounts) {
	words := s.Words
	if len(words) == 0 {
		words = []sentence.Word{{Entry: s.Entry}}
	}
	for _, word := range words {
		if e := v.edition.entry(word.Entry); e != nil && !e.Spells() {
			v.effects.Counted.AddEntry(e.ID, more)
		}
	}
}

// countAnswer notes that staff have answered the call, unless they had already.
func (v *Visit) countAnswer() {
	if !v.call.coming {
		v.effects.Counted.Answered++
		v.effects.Counted.WaitSeconds += int(v.now - v.call.made)
	}
}
