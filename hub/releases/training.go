package releases

import (
	"context"
	"errors"

	"bayan/internal/problem"
	"bayan/internal/web"
	"bayan/internal/web/upload"
)

// Training is the state of this hub's last.
type Training struct {
	Running bool `json:"running"`
	Done    int  `json:"done"`
	Total   int  `json:"total"`
	// Version is the hash of what it made. Failure is why it made nothing, and Texts is that in both languages.
	Version string     `json:"version,omitempty"`
	Failure string     `json:"failure,omitempty"`
	Texts   *web.Texts `json:"texts,omitempty"`
}

// Training returns it.
func (r *Releases) Training() Training {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.training
}

func (r *Releases) updateTraining(change func(*Training)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.training)
}

// StartTraining runs Train in the background, where it cannot slow a camera.
func (r *Releases) StartTraining(group string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.training.Running {
		return Conflict{problem.New("this hub is training already")}
	}
	ctx, cancel := context.WithCancel(context.Background())
	r.cancel = cancel
	r.training = Training{Running: r.chores.Go(func(hub context.Context) {
		defer context.AfterFunc(hub, cancel)()
		defer cancel()
		upload.Gently(func() { r.train(ctx, group) })
	})}
	return nil
}

func (r *Releases) train(ctx context.Context, group string) {
	version, err := Train(ctx, r.db, group, func(_ string, steps int) func() {
		r.updateTraining(func(t *Training) { t.Total = steps })
		return func() { r.updateTraining(func(t *Training) { t.Done++ }) }
	})
	r.updateTraining(func(t *Training) {
		*t = Training{Version: version.Hash}
		if err != nil && !errors.Is(err, context.Canceled) {
			t.Failure, t.Texts = err.Error(), web.TextsOf(err)
		}
	})
}

// CancelTraining stops any that is running.
func (r *Releases) CancelTraining() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.training.Running {
		r.cancel()
	}
}
