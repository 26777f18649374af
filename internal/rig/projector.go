package rig

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

const projectorRate = 15 // frames a second

// Clip is a recording as JPEG pictures. Its first two are the same but for noise, and so are its last two.
type Clip [][]byte

// ReadClip decodes a video.
func ReadClip(t testing.TB, path string) (clip Clip) {
	t.Helper()
	filter := fmt.Sprintf("fps=%d,tpad=start=1:start_mode=clone:stop=1:stop_mode=clone,noise=alls=4:allf=t", projectorRate)
	pattern := FFmpeg(t, "%04d.jpg", "-i", path, "-vf", filter, "-q:v", "4")
	for _, picture := range Must(filepath.Glob(filepath.Dir(pattern) + "/*.jpg")) {
		clip = append(clip, Must(os.ReadFile(picture)))
	}
	return clip
}

// Projector is a network camera that plays real recordings when it is told to, and shows a still between them.
type Projector struct {
	URL string

	mu      sync.Mutex
	waiting Clip
	still   Clip
}

// NewProjector returns one that shows the start of a clip.
func NewProjector(t testing.TB, first Clip) *Projector {
	p := &Projector{still: first[:2]}
	server := httptest.NewServer(http.HandlerFunc(p.stream))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	p.URL = server.URL
	return p
}

// Show holds the start of a clip.
func (p *Projector) Show(clip Clip) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting, p.still = nil, clip[:2]
}

// Play starts a clip, and then holds its end.
func (p *Projector) Play(clip Clip) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting, p.still = clip, clip[len(clip)-2:]
}

func (p *Projector) next(frame int) []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.waiting) == 0 {
		return p.still[frame/3%2]
	}
	picture := p.waiting[0]
	p.waiting = p.waiting[1:]
	return picture
}

func (p *Projector) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "multipart/x-mixed-replace;boundary=frame")
	ticker := time.NewTicker(time.Second / projectorRate)
	defer ticker.Stop()
	for frame := 0; r.Context().Err() == nil; frame++ {
		fmt.Fprintf(w, "--frame\r\nContent-Type: image/jpeg\r\n\r\n%s\r\n", p.next(frame))
		_ = http.NewResponseController(w).Flush() // The reader may have gone.
		<-ticker.C
	}
}
