package recognise

import (
	"bayan/models/body"
	"bayan/models/nn"
	"bayan/models/phrasebook"
	"bayan/pipeline/feature"
)

// Clue is one thing that the calibrator knows of a candidate for a word.
type Clue int

// The clues. calibrator.json gives each one's weight under its name in ClueNames.
const (
	bias            Clue = iota
	similarity           // of the word to the entry
	excess               // the similarity above Same, which few strangers reach
	margin               // over the best other entry
	crowd                // the similarity of the last of the rivals, which stands for a cohort of other signs
	detail               // the mean similarity of the thirds of the two, less that of the wholes
	nearest              // how much more like its thirds are to those of the entry's nearest take
	nearestExcess        // the similarity of those thirds above Same
	worstThird           // the least similarity of those thirds, less their mean
	worstPart            // the similarity of a sentence's worst part, less that of the whole
	long                 // the entry is long enough to be read in parts
	longWorstThird       // the worst third, where that is so
	length               // the logarithm of the word's seconds
	brief                // and of how much less than a second it lasts
	slow                 // the logarithm of how much longer it lasts than the entry's takes, if it does
	quick                // and of how much shorter
	unexplained          // the nodes beside it, beyond the rise or fall of the hands, that no word covers
	inLine               // the segment has other words
	company              // the least similarity among those other words, less Alike
	lineSimilarity       // the similarity of a movement above Alike, where that is so
	lost                 // the share of the word for which a raised hand was not seen
	signers              // the logarithm of the entry's number of signers
	agreement            // of those signers, less what is usual
	tuned                // the encoder was tuned on the entry
	local                // the entry was taught at a site, beside others that the encoder was tuned on
	contested            // how near such an entry comes to this one, if this is not one
	still                // the entry is a hand shape
	stillSimilarity      // the similarity above Same, or below it, where that is so
	photoSimilarity      // the same, where the word is a photo
	beaten               // how nearly the word is some other hand shape, which comes first
	stillInVideo         // the entry is a hand shape, and the word is no photo
	exactHold            // how nearly such a word is that very shape, since many signs hold a hand that is like a letter
	unheld               // the seconds of such a word for which the hand is not held, in which another sign may hide
	spelling             // a neighbour of such a word is most like a hand shape too
	clues
)

// ClueNames are in the order of the clues.
var ClueNames = [clues]string{
	"bias", "similarity", "excess", "margin", "crowd", "detail", "nearest", "nearest excess", "worst third", "worst part", "long", "long worst third", "length", "brief", "slow",
	"quick", "unexplained", "in line", "company", "line similarity", "lost", "signers", "agreement", "tuned", "local", "contested", "still",
	"still similarity", "photo similarity", "beaten", "still in video", "exact hold", "unheld", "spelling",
}

// Evidence has a value for each clue.
type Evidence [clues]float32

// Stretch is one word of the best path, before it has been judged.
type Stretch struct {
	Start, End float64
	// Candidates are the most similar entries, in that order.
	Candidates []Candidate
}

// Candidate is an entry that a stretch may be, with what speaks for it.
type Candidate struct {
	// Entry is nil for a sign that is no entry.
	Entry    *phrasebook.Entry
	Evidence Evidence
	template *template
}

// held reports whether a stretch is most like a hand shape.
func (s Stretch) held() bool { return len(s.Candidates) > 0 && s.Candidates[0].template.still }

// setting is what is known of a word before it is compared with any entry.
type setting struct {
	seconds float32
	thirds  []float32 // its vectors, or none for a photo
	unheld  float32
	common  Evidence
}

// weigh returns the evidence for each of the best matches of a word.
func (x *index) weigh(ranked []match, s setting) []Candidate {
	const usualAgreement, reach = 0.75, 0.2
	// A phrasebook with few entries is taken to have poor rivals, as a large one has.
	score := func(place int) float32 {
		if place >= len(ranked) {
			return floorSimilarity
		}
		return max(ranked[place].score/s.seconds, floorSimilarity-0.1)
	}
	var bestLocal float32
	for place, m := range ranked {
		if x.isLocal(m.template) {
			bestLocal = max(bestLocal, score(place))
		}
	}
	candidates := make([]Candidate, len(ranked))
	for place, m := range ranked {
		t, e := m.template, s.common
		e[bias] = 1
		e[similarity] = m.score / s.seconds
		e[excess] = max(e[similarity]-Same, 0)
		if place == 0 {
			e[margin] = e[similarity] - score(1)
		}
		if place > 0 && ranked[0].template.still {
			e[beaten] = max(score(0)-Same, 0) / (1 - stillHandicap - Same)
		}
		e[crowd] = score(rivals - 1)
		e[signers] = logf(float32(min(t.signers, 5)))
		if t.signers > 1 {
			e[agreement] = t.agreement - usualAgreement
		}
		e[tuned] = flag(t.entry != nil && t.entry.Tuned)
		e[local] = flag(x.isLocal(t))
		if e[tuned] == 1 {
			e[contested] = max(bestLocal+reach-e[similarity], 0)
		}
		if t.still {
			s.weighShape(&e)
		} else {
			s.weighMovement(m, &e)
		}
		candidates[place] = Candidate{t.entry, e, t}
	}
	return candidates
}

func (x *index) isLocal(t *template) bool { return x.mixed && t.entry != nil && !t.entry.Tuned }

// weighShape adds the clues that only a hand shape has.
func (s setting) weighShape(e *Evidence) {
	const near, exact = 0.94 - stillHandicap, 0.99 - stillHandicap
	e[still], e[stillSimilarity] = 1, e[similarity]-Same
	if s.thirds == nil {
		e[photoSimilarity] = e[stillSimilarity]
		return
	}
	e[stillInVideo], e[exactHold] = 1, max(e[similarity]-near, 0)/(exact-near)
	e[unheld] = s.unheld
}

// weighMovement adds the clues that only a moving sign has.
func (s setting) weighMovement(m match, e *Evidence) {
	t := m.template
	mean, least := float32(0), float32(1)
	for i := range phrasebook.Thirds {
		third := nn.Dot(s.thirds[i*size:][:size], t.Thirds[0][i*size:][:size])
		mean += third / phrasebook.Thirds
		least = min(least, third)
	}
	e[detail], e[worstThird] = mean-e[similarity], least-mean
	best := mean
	for _, take := range t.examples {
		best = max(best, nn.Dot(s.thirds, take.Thirds[0])/phrasebook.Thirds, nn.Dot(s.thirds, take.Thirds[1])/phrasebook.Thirds)
	}
	e[nearest], e[nearestExcess] = best-mean, max(best-Same, 0)
	if t.Parts > 1 {
		e[worstPart] = m.weakest - e[similarity]
	}
	if t.Whole[0] != nil {
		e[long], e[longWorstThird] = 1, e[worstThird]
	}
	e[lineSimilarity] = e[inLine] * (e[similarity] - Alike)
	e[length] = logf(s.seconds)
	e[brief] = max(-e[length], 0)
	pace := logf(s.seconds/float32(t.Parts)) - t.pace
	e[slow], e[quick] = max(pace, 0), max(-pace, 0)
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}

// stretch gathers the evidence for the word at a place in a path.
func (r *reading) stretch(sign *feature.Sign, path []step, place int) (Stretch, error) {
	word := path[place]
	from, to := r.posture(word.from), r.posture(word.to)+1
	st := Stretch{Start: sign.Start + float64(from)/body.Rate, End: min(sign.Start+float64(to-1)/body.Rate, sign.End)}
	s := setting{seconds: float32(word.to-word.from) * nodeSeconds}
	s.common[inLine] = flag(len(path) > 1)
	for _, span := range sign.Lost {
		s.common[lost] += float32(span.Overlap(st.Start, st.End)) / s.seconds
	}

	// Takes are stored without the rise and the fall of the hands, so the word is compared without them.
	coreFrom, coreTo := sign.Motion.Core()
	if place == 0 {
		s.common[unexplained] += float32(max(from-coreFrom, 0)) / stride
		from = min(coreFrom, to-1)
	}
	if place == len(path)-1 {
		s.common[unexplained] += float32(max(coreTo-to, 0)) / stride
		to = max(coreTo, from+1)
	}
	if hold, ok := feature.Spelled(r.lattice.stretch(word.from, word.to)); ok {
		const travel = 4 // These postures take the hand to a letter and away from it, and no sign fits in them.
		s.unheld = float32(max(to-from-(hold.To-hold.From)-travel, 0)) / body.Rate
	}
	var err error
	s.thirds, err = r.encoder.Motions(thirdsOf(sign.Motion[from:to])...)
	if err != nil {
		return st, err
	}
	st.Candidates = r.index.weigh(r.index.rivalsOver(&r.lattice, word.from, word.to), s)
	return st, nil
}

// weighCompany tells each word of a line how well the others were matched. A word that was cut from the
// middle of some other sign seldom has good neighbours.
func weighCompany(line []Stretch) {
	if len(line) < 2 {
		return
	}
	for i := range line {
		least := float32(1)
		for j, other := range line {
			switch {
			case j == i:
			case len(other.Candidates) == 0:
				least = floorSimilarity
			default:
				least = min(least, other.Candidates[0].Evidence[similarity])
			}
		}
		spelled := i > 0 && line[i-1].held() || i+1 < len(line) && line[i+1].held()
		for k := range line[i].Candidates {
			e := &line[i].Candidates[k].Evidence
			e[company], e[spelling] = least-Alike, e[still]*flag(spelled)
		}
	}
}
