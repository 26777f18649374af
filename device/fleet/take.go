package fleet

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"bayan/device/link"
	"bayan/internal/problem"
	"bayan/models/body"
	"bayan/models/phrasebook"
	"bayan/pipeline/site"
)

// mostPostures is 20 seconds, which fits in one message.
const mostPostures = 20 * body.Rate

// Pack returns a take as hubs pool it. The same take has the same id, wherever it comes from.
func Pack(w site.Words, take phrasebook.Take) (link.Take, error) {
	motion, err := take.Landmarks.Motion()
	t := link.Take{
		Signer: take.Signer, Text: w.Text, English: w.English, Speech: w.Speech, Kind: string(w.Kind),
		Motion: motion.Bytes(), Shake: take.Shake,
	}
	t.ID = TakeID(t)
	return t, err
}

// TakeID returns the id that a take's content gives it.
func TakeID(t link.Take) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %s", t.Signer, t.Text, t.Motion)))
}

// Unpack is the reverse of Pack. It refuses what no lesson makes.
func Unpack(t link.Take) (site.Words, phrasebook.Take, error) {
	words := site.Words{Text: t.Text, English: t.English, Speech: t.Speech, Kind: phrasebook.Kind(t.Kind)}
	motion, err := body.ParseMotion(t.Motion)
	take := phrasebook.Take{Signer: t.Signer, Landmarks: phrasebook.LandmarksOf(motion), Shake: t.Shake}
	named := t.Signer != "" && t.Signer == strings.TrimSpace(t.Signer) && utf8.ValidString(t.Signer)
	switch {
	case err != nil || len(motion) < 2 || len(motion) > mostPostures:
		return words, take, problem.New("a take must be landmarks of up to %d s", mostPostures/body.Rate)
	case !named || utf8.RuneCountInString(t.Signer) > phrasebook.MaxName:
		return words, take, problem.New("the signer needs a name, of at most %d characters", phrasebook.MaxName)
	case TakeID(t) != t.ID:
		return words, take, errors.New("its id is not that of its content")
	}
	return words.Clean(), take, words.Clean().Check()
}
