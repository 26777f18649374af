package conversation

import (
	"slices"

	"bayan/pipeline/sentence"
)

const (
	// mostWaiting is more touches than staff make in an outage. The oldest replies give way beyond it.
	mostWaiting = 64
	// fenceTime is the seconds for which a counter that is heard may leave "next visitor" unanswered. After
	// that, only the visit that was ended is refused.
	fenceTime = 5.0
	// recent is the seconds within which a touch shows that the visitor at the screen is still there.
	recent = 10.0
)

// replay is what a Desk has done that its counter may not know of.
type replay struct {
	waiting []waiting
	ended   []string // the ids of visits that are over, whatever the counter says
	latest  Draft    // the counter's last word, even if it was not admitted
	adopt   bool     // the counter's next visit is the one on the screens, whatever its id
	met     float64  // when the counter was last heard after a silence

	standIn *Visit  // while the counter is not heard
	touched float64 // when the stand-in last was
}

type waiting struct {
	Touch
	since float64
}

func (r *replay) forget(visit string) {
	const most = 16
	if visit != "" {
		r.ended = append(r.ended[max(len(r.ended)+1-most, 0):], visit)
	}
	// Only a call, and the end of a visit, mean anything to the next.
	r.waiting = slices.DeleteFunc(r.waiting, func(w waiting) bool { return w.Kind != Interpreter && w.Kind != Next })
}

func (d *Desk) queue(t Touch) {
	r := &d.replay
	t.Late = d.apart()
	if t.Kind == Next && t.Visit == "" {
		r.waiting = slices.DeleteFunc(r.waiting, func(w waiting) bool { return w.Kind == Next })
	}
	if len(r.waiting) >= mostWaiting {
		oldest := slices.IndexFunc(r.waiting, func(w waiting) bool { return w.Kind != Next })
		r.waiting = slices.Delete(r.waiting, max(oldest, 0), max(oldest, 0)+1)
	}
	r.waiting = append(r.waiting, waiting{t, d.now})
}

// Waiting returns the oldest touch that the counter has yet to answer, if it is there to be asked. The caller
// sends it until it is answered, and then steps Replayed.
func (d *Desk) Waiting() *Touch {
	if d.apart() || len(d.replay.waiting) == 0 {
		return nil
	}
	oldest := d.replay.waiting[0]
	oldest.Late = oldest.Late || d.now-oldest.since > Silence
	return &oldest.Touch
}

func (d *Desk) replayed(txn string) {
	r := &d.replay
	fenced := d.fenced()
	r.waiting = slices.DeleteFunc(r.waiting, func(w waiting) bool { return w.Txn == txn })
	if fenced && !d.fenced() { // The counter tells of its new visit just before it answers.
		d.follow(r.latest)
	}
}

// fenced reports whether the counter may not yet know that staff have called the next visitor.
func (d *Desk) fenced() bool {
	return slices.ContainsFunc(d.replay.waiting, func(w waiting) bool {
		return w.Kind == Next && w.Visit == "" && (d.apart() || d.now-max(w.since, d.replay.met) < fenceTime)
	})
}

// Admits reports whether what the counter sends for a visit may be shown and spoken.
func (d *Desk) Admits(visit string) bool {
	return !d.fenced() && !slices.Contains(d.replay.ended, visit)
}

// standIn runs a Visit while the counter is not heard, as for one whose camera has failed. The visitor can
// still type and use the gallery, and the screen clears if they stop.
func (d *Desk) standIn() {
	r := &d.replay
	if !d.apart() {
		return
	}
	if r.standIn == nil {
		r.standIn = newVisit(Settings{Keep: d.keep}, d.edition, d.ids)
		if len(d.turns) > 0 {
			r.standIn.until = d.now + busy
		}
	}
	before := r.standIn.id
	r.standIn.Step(Watched{State: sentence.Fault}, d.now)
	if r.standIn.id == before {
		return
	}
	visit := d.draft.ID
	d.end()
	if visit != "" {
		d.queue(Touch{Kind: Next, Txn: d.ids.next(), Visit: visit})
	}
}

func (d *Desk) touchStandIn(t Touch) error {
	t.Visit = ""
	effects := d.replay.standIn.Step(t, d.now)
	if t.Action != "away" {
		d.replay.touched = d.now
	}
	for _, u := range effects.Say {
		u.Visit = ""
		if !u.Held {
			d.effects.Say = append(d.effects.Say, u)
			d.show(u)
		}
	}
	return effects.Err
}

// meet hands the stand-in's visitor over to the counter, if they are still at the screen.
func (d *Desk) meet() {
	r := &d.replay
	r.met = d.now
	if d.now-r.touched <= recent || d.draft.ID == "" && len(d.turns) > 0 {
		r.adopt = true
		d.queue(Touch{Kind: Edit, Action: "stay", Txn: d.ids.next()})
		for _, letter := range r.standIn.Spelling {
			touch := Touch{Kind: Choose, Action: "gallery", Entry: letter.ID, Txn: d.ids.next()}
			if letter == Space {
				touch.Kind, touch.Action, touch.Line = Edit, "space", "spelling"
			}
			d.queue(touch)
		}
	}
	r.standIn = nil
}
