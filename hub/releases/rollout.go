package releases

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"
	"time"

	"bayan/device/doctor"
	"bayan/device/fleet"
	"bayan/device/link"
	"bayan/hub/store"
	"bayan/internal/problem"
	"bayan/models/phrasebook"
)

// Plan is a rollout that somebody wants.
type Plan struct {
	Group, Phrasebook, Who string
	// Only makes it a trial at some counters.
	Only []string
	// Members is how many counters the group has.
	Members int
	// Accept overrides any doubts.
	Accept bool
}

// prepare returns a group's history as it is now, if this hub can add to it. The ordering lock is held.
func (r *Releases) prepare(ctx context.Context, group string) (History, error) {
	if !r.Signs() {
		return nil, Conflict{problem.New("this hub lacks the fleet's signing key: use the first hub, or copy its hub-signing.key here")}
	}
	err := r.Refresh(ctx)
	return r.Histories()[group], err
}

// RollOut tests a version, and orders a group or some of its counters to take it up.
func (r *Releases) RollOut(ctx context.Context, plan Plan) (store.Rollout, error) {
	r.ordering.Lock()
	defer r.ordering.Unlock()
	history, err := r.prepare(ctx, plan.Group)
	if err != nil {
		return store.Rollout{}, err
	}
	if plan.Only != nil && history.Last().Only != nil {
		return store.Rollout{}, Conflict{problem.New("a trial is under way: roll it out to the rest, or roll it back")}
	}
	if err := r.vet(ctx, plan, history); err != nil {
		return store.Rollout{}, err
	}
	running := history.For("")
	next := store.Rollout{Group: plan.Group, Phrasebook: plan.Phrasebook, Back: running.Serial, Action: "rollout", Who: plan.Who}
	if plan.Only != nil {
		next.Action, next.Only = "trial", plan.Only
	} else if running.Phrasebook == plan.Phrasebook { // It is offered afresh, and a rollback still goes to the one before.
		next.Back = running.Back
	}
	return r.order(ctx, history, next)
}

// vet says what stands against a plan.
func (r *Releases) vet(ctx context.Context, plan Plan, history History) error {
	book, err := open(ctx, r.db, plan.Phrasebook)
	if err != nil {
		return err
	}
	if !plan.Accept {
		comparison, err := r.compare(ctx, plan.Group, book)
		if err != nil {
			return err
		}
		doubts := comparison.doubts()
		if plan.Members == 0 && len(history) == 0 {
			doubts = append(doubts, fmt.Errorf("no counter is in group %s, which may be mistyped", plan.Group))
		}
		if doubts != nil {
			return Conflict{problem.New(`%w: roll it out with "accept" if that is meant`, errors.Join(doubts...))}
		}
	}
	if _, err := doctor.SelfTest(ctx, book); err != nil {
		return Unusable{problem.New("it failed the self-test: %w", err)}
	}
	return nil
}

// rollbackTarget returns the rollout that a group would go back to: the nearest earlier one whose version is still
// there. It has no serial if that is the starter.
func (r *Releases) rollbackTarget(ctx context.Context, history History) (store.Rollout, error) {
	target := history.find(history.Last().Back)
	for ; target.Serial > 0; target = history.find(target.Back) {
		if _, err := r.db.Version(ctx, target.Phrasebook); !isMissing(err) {
			return target, err
		}
	}
	return target, nil
}

// StarterName is that of the version that a first rollback makes.
const StarterName = "starter"

// RollbackName returns the name of the version that a group would go back to, or nothing if it cannot.
func (r *Releases) RollbackName(ctx context.Context, group string) (string, error) {
	history := r.Histories()[group]
	target, err := r.rollbackTarget(ctx, history)
	switch last := history.Last(); {
	case target.Serial > 0:
		return target.Name, err
	case last.Serial == 0, last.Phrasebook == StarterHash():
		return "", err
	}
	return StarterName, err
}

// RollBack orders the phrasebook before the last rollout or trial, and before the first one the starter.
func (r *Releases) RollBack(ctx context.Context, group, who string) (store.Rollout, error) {
	r.ordering.Lock()
	defer r.ordering.Unlock()
	history, err := r.prepare(ctx, group)
	if err != nil {
		return store.Rollout{}, err
	}
	target, err := r.rollbackTarget(ctx, history)
	if err != nil {
		return store.Rollout{}, err
	}
	if target.Serial == 0 {
		if last := history.Last(); last.Serial == 0 || last.Phrasebook == StarterHash() {
			return store.Rollout{}, Conflict{problem.New("there is nothing earlier to go back to")}
		}
		target.Phrasebook = StarterHash()
		starter, _ := phrasebook.Starter() // It is built in.
		if _, err := keep(ctx, r.db, StarterName, starter); err != nil {
			return store.Rollout{}, err
		}
	}
	return r.order(ctx, history, store.Rollout{Group: group, Phrasebook: target.Phrasebook, Back: target.Back, Action: "rollback", Who: who})
}

// StarterHash is that of the starter as this program writes it, and so as a counter reports it.
var StarterHash = sync.OnceValue(func() string {
	starter, _ := phrasebook.Starter() // It is built in.
	sum := sha256.New()
	_ = starter.Encode(sum)
	return fmt.Sprintf("%x", sum.Sum(nil))
})

// order signs and stores a group's next. Its serial follows the clock, so that it is also above those that a
// restored database has forgotten.
func (r *Releases) order(ctx context.Context, history History, next store.Rollout) (store.Rollout, error) {
	version, err := r.db.Version(ctx, next.Phrasebook)
	if err != nil {
		return next, err
	}
	if err := r.checkErasures(ctx, version.Hash); err != nil {
		return next, err
	}
	serial := max(time.Now().UnixMilli(), history.Last().Serial+1)
	next.Order = fleet.Sign(r.key, link.Order{Group: next.Group, Serial: serial, Phrasebook: version.Hash, Size: version.Size})
	next.Name = version.Name
	if err := r.db.AddRollout(ctx, next); err != nil {
		return next, err
	}
	return next, r.Refresh(ctx)
}
