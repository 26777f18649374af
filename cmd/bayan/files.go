package main

import (
	"context"
	"fmt"
	"log/slog"
)

// eachFile goes on past a bad file, and fails at the end if there was one.
func eachFile(ctx context.Context, files []string, do func(path string) error) error {
	failed := 0
	for _, path := range files {
		err := do(path)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			failed++
			slog.Error(path + ": " + err.Error())
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d files failed", failed, len(files))
	}
	return nil
}
