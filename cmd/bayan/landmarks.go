package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"bayan/models/body"
	"bayan/pipeline/track"
	"bayan/pipeline/training/dataset"
)

type landmarks struct {
	Out      string   `required:"" placeholder:"DIR" help:"The folder for <stem>.npy: a row of 258 values for each frame."`
	Mirrored bool     `help:"The pictures are flipped, as a selfie is. The arrays will not be."`
	Files    []string `arg:"" name:"file" help:"Videos or photos."`
}

func (c *landmarks) Run(ctx context.Context) error {
	if err := os.MkdirAll(c.Out, 0o750); err != nil {
		return err
	}
	reader := dataset.Reader{Scope: track.All}
	defer reader.Close()
	written := map[string]string{}
	return eachFile(ctx, c.Files, func(path string) error {
		if dataset.IsArray(path) {
			return errors.New("it is a landmark array already")
		}
		out := filepath.Join(c.Out, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))+".npy")
		if earlier, ok := written[out]; ok {
			return fmt.Errorf("it would overwrite %s, which holds %s: use another --out", out, earlier)
		}
		var bodies []body.Body
		err := reader.Read(ctx, path, dataset.Format{Mirrored: c.Mirrored}, func(b body.Body) { bodies = append(bodies, b) })
		if err != nil {
			return err
		}
		track.Smooth(bodies)
		var array bytes.Buffer
		if err := body.WriteArray(&array, bodies); err != nil {
			return err
		}
		written[out] = path
		return renameio.WriteFile(out, array.Bytes(), 0o644, renameio.WithTempDir(c.Out))
	})
}
