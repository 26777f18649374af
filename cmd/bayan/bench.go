package main

import (
	"context"
	"fmt"
	"io"
	"syscall"
	"time"

	"bayan/device/counter/governor"
	"bayan/device/doctor/speed"
	"bayan/models/vision"
)

type bench struct {
	Float bool `help:"Time the float32 networks, whichever this processor would run."`
}

func (c *bench) Run(ctx context.Context, out io.Writer) error {
	book, model, err := openBook("")
	if err != nil {
		return err
	}
	defer model.Close()
	film, err := speed.NewFilm(book)
	if err != nil {
		return err
	}
	options := governor.Networks()
	if c.Float {
		options.Precision = vision.Float
	}
	nets, err := vision.Load(options)
	if err != nil {
		return err
	}
	defer nets.Close()

	verdict := "This machine is too slow: it will drop frames, and often ask visitors to sign again."
	for i, step := range governor.Steps {
		trial, err := film.Time(ctx, nets, model, step)
		if err != nil {
			return err
		}
		printTrial(out, trial)
		if trial.KeepsUp() {
			if verdict = "This machine is fast enough."; i > 0 {
				verdict = "This machine keeps up only with " + step.Name + ", and will ask visitors to sign again more often."
			}
			break
		}
	}
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "Peak memory: %d MB\n%s\n", usage.Maxrss>>10, verdict)
	return err
}

func printTrial(out io.Writer, t *speed.Trial) {
	ms := func(d time.Duration, count int) float64 { return 1000 * d.Seconds() / float64(count) }
	fmt.Fprintf(out, "Effort: %s\nNetworks: %s\nFor each of %d frames of signing:\n", t.Step.Name, t.Networks, t.Frames)
	fmt.Fprintf(out, "  %-16s%7.2f ms\n", "decoding", ms(t.Decoding, t.Frames))
	rest := t.Total - t.Decoding - t.Reading
	for stage, used := range t.Stages {
		fmt.Fprintf(out, "  %-16s%7.2f ms, in %d runs\n", vision.Stage(stage), ms(used.Time, t.Frames), used.Runs)
		rest -= used.Time
	}
	fmt.Fprintf(out, "  %-16s%7.2f ms\n", "reading words", ms(t.Reading, t.Frames))
	fmt.Fprintf(out, "  %-16s%7.2f ms\n", "the rest", ms(rest, t.Frames))
	fmt.Fprintf(out, "Answering, once the hands rest: %.2f ms\n", ms(t.Answering, t.Signs))
	fmt.Fprintf(out, "Frames a second: %.0f, where %.0f are needed\n\n", t.FPS(), t.Step.Rate)
}
