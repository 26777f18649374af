package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress returns a function that moves a bar on by one. In a log, the bar is drawn seldom.
func progress(what string, total int) (advance func()) {
	interval := 10 * time.Second
	if term.IsTerminal(int(os.Stderr.Fd())) {
		interval = time.Second / 10
	}
	bar := progressbar.NewOptions(total, progressbar.OptionSetDescription(what), progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionThrottle(interval), progressbar.OptionShowCount(), progressbar.OptionSetWidth(30),
		progressbar.OptionOnCompletion(func() { fmt.Fprintln(os.Stderr) }))
	return func() { _ = bar.Add(1) } // a bar that cannot be drawn stops no work
}
