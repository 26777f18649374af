package dataset

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/google/renameio/v2"

	"bayan/models/body"
	"bayan/pipeline/feature"
	"bayan/pipeline/segment"
	"bayan/pipeline/track"
)

// Load finds the signs in every take, on all cores, and calls done after each. A take that
// cannot be read gets an Err. The landmarks of videos are kept in a cache folder, unless that is
// empty, so that an interrupted run resumes.
func (s *Set) Load(ctx context.Context, settings segment.Settings, cache string, done func()) error {
	s.Segment = settings
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			var reader Reader
			defer reader.Close()
			for i := next.Add(1); i <= int64(len(s.Takes)) && ctx.Err() == nil; i = next.Add(1) {
				take := &s.Takes[i-1]
				if take.Signs == nil && take.Err == nil { // the rows of a table are read already
					take.load(ctx, &reader, settings, cache)
				}
				done()
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}

func (t *Take) load(ctx context.Context, reader *Reader, settings segment.Settings, cache string) {
	var bodies []body.Body
	bodies, t.Err = t.bodies(ctx, reader, cache)
	for _, cut := range settings.Cut(bodies) {
		t.Signs = append(t.Signs, feature.Extract(cut))
	}
	if len(bodies) < 2 {
		return
	}
	for _, variation := range settings.Variations() {
		t.Cuts = append(t.Cuts, len(variation.Cut(bodies)))
	}
}

func (t *Take) bodies(ctx context.Context, reader *Reader, cache string) (bodies []body.Body, err error) {
	cached := t.cachePath(cache)
	if data, err := os.ReadFile(cached); err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(&bodies) == nil {
		return bodies, nil
	}
	bodies = nil
	if err := reader.Read(ctx, t.Path, t.Format, func(b body.Body) { bodies = append(bodies, b) }); err != nil {
		return nil, err
	}
	// A cache that cannot be written costs only time.
	var data bytes.Buffer
	if cached != "" && gob.NewEncoder(&data).Encode(bodies) == nil && os.MkdirAll(cache, 0o700) == nil {
		_ = renameio.WriteFile(cached, data.Bytes(), 0o600)
	}
	return bodies, nil
}

// cachePath names a video's landmarks by its content. It is empty for what is not to be cached.
func (t *Take) cachePath(cache string) string {
	if cache == "" || IsArray(t.Path) {
		return ""
	}
	file, err := os.Open(t.Path)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return filepath.Join(cache, fmt.Sprintf("%x-%d-%t.gob", sum.Sum(nil), track.Revision, t.Format.Mirrored))
}
