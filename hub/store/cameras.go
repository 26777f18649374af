package store

import (
	"context"
	"crypto/rand"
	"time"
)

// Camera is a remote camera. Its id is its counter's name.
type Camera struct {
	ID       string `json:"id"`
	Group    string `json:"group"`
	URL      string `json:"url"` // empty for one whose page sends its frames
	Rotate   int    `json:"rotate"`
	Mirrored bool   `json:"mirrored"`
	Revoked  bool   `json:"revoked"`
	Token    string `json:"-"`   // its digest, or empty until it is paired
	Hub      string `json:"hub"` // the one that serves it now, if any
}

const selectCameras = `SELECT id, grp, url, rotation, mirrored, revoked, COALESCE(token, ''), CASE WHEN lease_ends > ? THEN hub ELSE '' END FROM cameras `

func (c *Camera) fields() []any {
	return []any{&c.ID, &c.Group, &c.URL, &c.Rotate, &c.Mirrored, &c.Revoked, &c.Token, &c.Hub}
}

// Cameras returns them all.
func (s *Store) Cameras(ctx context.Context) ([]Camera, error) {
	return all(ctx, s, (*Camera).fields, selectCameras+`ORDER BY id`, now())
}

// Camera returns the one with an id.
func (s *Store) Camera(ctx context.Context, id string) (Camera, error) {
	return one(ctx, s, (*Camera).fields, selectCameras+`WHERE id = ?`, now(), id)
}

// HasToken reports whether a token is the camera's.
func (c *Camera) HasToken(token string) bool { return c.Token == digest(token) }

// CameraOf returns the camera that has a token.
func (s *Store) CameraOf(ctx context.Context, token string) (Camera, error) {
	return one(ctx, s, (*Camera).fields, selectCameras+`WHERE token = ?`, now(), digest(token))
}

// AddCamera adds one that is not yet paired.
func (s *Store) AddCamera(ctx context.Context, c Camera) error {
	return s.exec(ctx, `INSERT INTO cameras (id, grp, url, rotation, mirrored) VALUES (?, ?, ?, ?, ?)`, c.ID, c.Group, c.URL, c.Rotate, c.Mirrored)
}

// EditCamera changes a camera's group, address and view.
func (s *Store) EditCamera(ctx context.Context, c Camera) error {
	err := s.change(ctx, `UPDATE cameras SET grp = ?, url = ?, rotation = ?, mirrored = ? WHERE id = ?`, c.Group, c.URL, c.Rotate, c.Mirrored, c.ID)
	return s.scrubbed(ctx, err) // The old address may have held a password.
}

// DeleteCamera deletes one, with its token and its counter's report and history.
func (s *Store) DeleteCamera(ctx context.Context, id string) error {
	return s.scrubbed(ctx, s.transact(ctx, nil, func(tx *Store) error {
		if _, err := tx.Camera(ctx, id); err != nil {
			return err
		}
		return tx.erase(ctx, erasedCamera, id)
	}))
}

// Revoke cuts a camera off until a device is paired with it again, or it is resumed.
func (s *Store) Revoke(ctx context.Context, id string) error {
	return s.transact(ctx, nil, func(tx *Store) error {
		if _, err := tx.Camera(ctx, id); err != nil {
			return err
		}
		return tx.erase(ctx, revokedCamera, id)
	})
}

// Resume lets a revoked camera's stream be read again.
func (s *Store) Resume(ctx context.Context, id string) error {
	return s.change(ctx, `UPDATE cameras SET revoked = 0 WHERE id = ?`, id)
}

// Invite returns a code that pairs a device with a camera, once and for a time.
func (s *Store) Invite(ctx context.Context, id string, lasts time.Duration) (string, error) {
	code := rand.Text()
	return code, s.change(ctx, `UPDATE cameras SET code = ?, code_ends = ? WHERE id = ?`, digest(code), now()+lasts.Milliseconds(), id)
}

// Pair exchanges a code for its camera's new token, which takes the place of any other and lifts a revocation.
func (s *Store) Pair(ctx context.Context, code string) (string, error) {
	token := rand.Text()
	return token, s.transact(ctx, nil, func(tx *Store) error {
		old, err := one(ctx, tx, alone[string], `SELECT COALESCE(token, '') FROM cameras WHERE code = ?`, digest(code))
		if err == nil && old != "" {
			err = tx.erase(ctx, erasedToken, old)
		}
		if err != nil {
			return err
		}
		return tx.change(ctx, `UPDATE cameras SET token = ?, code = NULL, revoked = 0 WHERE code = ? AND code_ends > ?`,
			digest(token), digest(code), now())
	})
}

// Claim leases a camera to a hub. It gives ErrMissing while another has it.
func (s *Store) Claim(ctx context.Context, id, hub string, lasts time.Duration) error {
	return s.change(ctx, `UPDATE cameras SET hub = ?, lease_ends = ? WHERE id = ? AND revoked = 0 AND (hub = ? OR lease_ends <= ?)`,
		hub, now()+lasts.Milliseconds(), id, hub, now())
}

// Release ends a hub's lease early.
func (s *Store) Release(ctx context.Context, id, hub string) error {
	return s.exec(ctx, `UPDATE cameras SET hub = '', lease_ends = 0 WHERE id = ? AND hub = ?`, id, hub)
}
