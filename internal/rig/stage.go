package rig

import (
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"bayan/models/body"
	"bayan/models/figure"
)

// Stage is a network camera, before which a test moves drawn people about.
type Stage struct {
	URL string

	mu     sync.Mutex
	places []place
	turn   func(time float64) float64
}

type place struct {
	motion body.Motion // none while nobody stands there
	began  time.Time
}

// NewStage returns one with some places side by side, all empty.
func NewStage(t testing.TB, places int) *Stage {
	s := &Stage{places: make([]place, places)}
	server := httptest.NewServer(http.HandlerFunc(s.stream))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	return s
}

// Set starts a motion at a place, where its last posture then stays. With none, the person leaves.
func (s *Stage) Set(at int, motion ...body.Posture) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.places[at] = place{motion, time.Now()}
}

// Turn has everybody turn their face by some shoulder widths at each time, or with nil keep it still.
func (s *Stage) Turn(turn func(time float64) float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.turn = turn
}

// Sign performs a guide at a place, and returns when the hands are at rest again.
func (s *Stage) Sign(at int, guide body.Motion) {
	motion := figure.Perform(guide)
	s.Set(at, motion...)
	time.Sleep(time.Duration(motion.Seconds() * float64(time.Second)))
}

func (s *Stage) stream(w http.ResponseWriter, r *http.Request) {
	const width, margin = 460, 170 // of a place, and of the drawing on each side of it
	w.Header().Set("Content-Type", "multipart/x-mixed-replace;boundary=frame")
	signer, picture := figure.New(), image.NewRGBA(image.Rect(0, 0, 2*margin+width*len(s.places), 640))
	wall := image.NewUniform(signer.Draw(&body.Resting).At(0, 320))
	ticker := time.NewTicker(time.Second / 20)
	defer ticker.Stop()
	for frame := 0; r.Context().Err() == nil; frame++ {
		draw.Draw(picture, picture.Rect, wall, image.Point{}, draw.Src)
		s.mu.Lock()
		for i, p := range s.places {
			signer.Turn = 0
			if s.turn != nil {
				signer.Turn = float32(s.turn(time.Since(p.began).Seconds()))
			}
			if p.motion != nil {
				posture := p.motion.At(float32(time.Since(p.began).Seconds() / max(p.motion.Seconds(), 1e-3)))
				draw.Draw(picture, image.Rect(margin+i*width, 0, margin+(i+1)*width, 640), signer.Draw(&posture), image.Pt(margin, 0), draw.Src)
			}
		}
		s.mu.Unlock()
		picture.Pix[1] = byte(37 * frame) // or the camera would seem frozen
		fmt.Fprint(w, "--frame\r\nContent-Type: image/jpeg\r\n\r\n")
		_ = jpeg.Encode(w, picture, &jpeg.Options{Quality: 90}) // to a reader that may have gone
		fmt.Fprint(w, "\r\n")
		_ = http.NewResponseController(w).Flush()
		<-ticker.C
	}
}
