package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"bayan/device/doctor"
)

type diagnose struct {
	counterFlags
	Only []string `arg:"" optional:"" name:"check" enum:"settings,phrasebook,recognition,camera,leds,buttons,refinement,broker,voice,microphone,transcription,sound" help:"Run only these: ${enum}."`
}

func (c *diagnose) Run(ctx context.Context, out io.Writer) error {
	settings, err := c.settings()
	if err != nil {
		fmt.Fprintf(out, "FAIL  %-11s %v\n      %-11s Correct the file; the bayan.toml that comes with Bayan explains each key.\n", "settings", err, "")
		return errors.New("nothing else can be checked without the settings")
	}
	fmt.Fprintf(out, "ok    %-11s %s\n", "settings", "every key is known, and every value can work")
	failed := 0
	for _, check := range doctor.Checks(settings) {
		if len(c.Only) > 0 && !slices.Contains(c.Only, check.Name) {
			continue
		}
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
