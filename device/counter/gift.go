package counter

import (
	"slices"

	"bayan/models/body"
	"bayan/pipeline/conversation"
	"bayan/pipeline/recognise"
	"bayan/pipeline/sentence"
	"bayan/pipeline/site"
)

// unsureSigns holds the landmarks of a visitor's last few unsure segments, in case they are given. It is used
// only where the site asks for them, and is emptied as the visit ends.
type unsureSigns struct {
	visit   string
	results []recognise.Result
}

// follow empties it if the visit is another.
func (u *unsureSigns) follow(visit string) {
	if u.visit != visit {
		*u = unsureSigns{visit: visit}
	}
}

func (u *unsureSigns) add(r recognise.Result) {
	const most = 4
	if r.Outcome == sentence.Unsure {
		u.results = append(u.results[max(len(u.results)+1-most, 0):], r)
	}
}

// give hands the landmarks of a gift to the console. Of a line, it gives only the word that was chosen.
func (c *Counter) give(gift conversation.Gift) {
	at := slices.IndexFunc(c.unsure.results, func(r recognise.Result) bool {
		return r.Start <= gift.Word.Start && gift.Word.Start < r.End
	})
	if at < 0 {
		return
	}
	r := c.unsure.results[at]
	motion := r.Sign.Motion
	if len(r.Words) > 1 {
		from, to := int((gift.Word.Start-r.Start)*body.Rate), int((gift.Word.End-r.Start)*body.Rate)+1
		motion = motion[from:min(to, len(motion))]
	}
	c.Console.Given(site.WordsOf(gift.Entry), motion, gift.Word.Shake)
}
