package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"bayan/device/doctor"
)

type diagnose struct{ counterFlags }

func (c *diagnose) Run(ctx context.Context, out io.Writer) error {
	settings, err := c.settings()
	if err != nil {
		fmt.Fprintf(out, "FAIL  %-11s %v\n      %-11s Correct the file; the bayan.toml that comes with Bayan explains each key.\n", "settings", err, "")
		return errors.New("nothing else can be checked without the settings")
	}
	failed := 0
	for _, check := range doctor.Checks(settings) {
		if found, err := check.Run(ctx); err != nil {
			failed++
			fmt.Fprintf(out, "FAIL  %-11s %v\n      %-11s %s\n", check.Name, err, "", check.Remedy)
		} else {
			fmt.Fprintf(out, "ok    %-11s %s\n", check.Name, found)
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of the checks failed", failed)
	}
	return nil
}
