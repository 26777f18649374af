// Package usage counts how a counter is used, day by day. The counts hold no text, person or time of day.
package usage

// Counts are those of whole visits. One visit may be carried in several ways.
type Counts struct {
	Visits int `json:"visits"`
	Heard  int `json:"heard"` // the visits in which something was spoken

	BySign     int `json:"by_sign"`
	ByChoice   int `json:"by_choice"`
	ByGallery  int `json:"by_gallery"`
	ByKeyboard int `json:"by_keyboard"`

	Calls       int `json:"calls"` // for an interpreter
	Answered    int `json:"answered"`
	WaitSeconds int `json:"wait_seconds"` // until those were answered, in all
}

// CountNames are those of Counts.Fields, as tables and metrics have them.
var CountNames = []string{
	"visits", "heard", "by_sign", "by_choice", "by_gallery", "by_keyboard", "calls", "answered", "wait_seconds",
}

// Fields returns each count, in the order of CountNames.
func (c *Counts) Fields() []*int {
	return []*int{
		&c.Visits, &c.Heard, &c.BySign, &c.ByChoice, &c.ByGallery, &c.ByKeyboard, &c.Calls, &c.Answered, &c.WaitSeconds,
	}
}

// Add adds other counts to these.
func (c *Counts) Add(other Counts) { add(c.Fields(), other.Fields()) }

// EntryCounts are those of one entry.
type EntryCounts struct {
	Spoken    int `json:"spoken"`
	Chosen    int `json:"chosen"` // among candidates, since its sign was not surely read
	Retracted int `json:"retracted"`
}

// EntryCountNames are those of EntryCounts.Fields.
var EntryCountNames = []string{"spoken", "chosen", "retracted"}

// Fields returns each count, in the order of EntryCountNames.
func (c *EntryCounts) Fields() []*int { return []*int{&c.Spoken, &c.Chosen, &c.Retracted} }

// trouble is how much an entry is worth teaching again. A wrong sentence counts for far more than a choice.
func (c EntryCounts) trouble() int {
	const wrong = 5
	return c.Chosen + wrong*c.Retracted
}

func add(totals, more []*int) {
	for i, total := range totals {
		*total += *more[i]
	}
}

// Tally is the counts of some stretch of time.
type Tally struct {
	Counts
	Entries map[string]EntryCounts `json:"entries,omitempty"` // by id
}

// IsZero reports whether nothing has been counted.
func (t Tally) IsZero() bool { return t.Counts == Counts{} && len(t.Entries) == 0 }

// AddEntry adds to the counts of the entry with an id.
func (t *Tally) AddEntry(id string, more EntryCounts) {
	if t.Entries == nil {
		t.Entries = map[string]EntryCounts{}
	}
	counts := t.Entries[id]
	add(counts.Fields(), more.Fields())
	t.Entries[id] = counts
}

// Add adds another tally to this one.
func (t *Tally) Add(other Tally) {
	t.Counts.Add(other.Counts)
	for id, counts := range other.Entries {
		t.AddEntry(id, counts)
	}
}

// Since returns by how much each count has grown from an earlier tally's. None is below zero.
func (t Tally) Since(earlier Tally) (more Tally) {
	subtract := func(counts, earlier []*int) {
		for i, count := range counts {
			*count = max(*count-*earlier[i], 0)
		}
	}
	more.Counts = t.Counts
	subtract(more.Fields(), earlier.Fields())
	for id, counts := range t.Entries {
		subtract(counts.Fields(), new(earlier.Entries[id]).Fields())
		if counts != (EntryCounts{}) {
			more.AddEntry(id, counts)
		}
	}
	return more
}

// Day is the tally of one day, as a counter tells it to the hubs.
type Day struct {
	// Source names the ledger. A counter's name may outlive its card, or move from one hub to another.
	Source string `json:"source"`
	Date   string `json:"date"` // such as 2027-01-08, on the counter's clock
	Tally  Tally  `json:"tally"`
}
