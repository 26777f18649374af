// Command encoders trains the base encoders, and writes them to a folder. `make encoders` runs it.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"bayan/pipeline/training/learn"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: encoders FOLDER")
	}
	if err := train(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func train(folder string) error {
	progress := func(stage string, steps int) func() {
		log.Printf("%s, in %d steps", stage, steps)
		return func() {}
	}
	encoders, err := learn.Base(context.Background(), learn.Options{Seed: 1, Progress: progress})
	if err != nil {
		return err
	}
	return errors.Join(
		renameio.WriteFile(filepath.Join(folder, "moving.nn"), encoders.Moving, 0o644),
		renameio.WriteFile(filepath.Join(folder, "still.nn"), encoders.Still, 0o644))
}
