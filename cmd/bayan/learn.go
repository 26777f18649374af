package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"

	"bayan/models/phrasebook"
	"bayan/pipeline/learn"
)

// background is the console's learning, in a process of its own so that the kernel lets
// recognition go first. It takes a phrasebook on its input, gives the learnt one on its output,
// and logs each per cent of its work.
type background struct{}

func (background) Run(ctx context.Context, out io.Writer) error {
	file, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	book, err := phrasebook.Decode(file)
	if err != nil {
		return err
	}
	err = learn.Teach(ctx, book, func(_ string, steps int) func() {
		step := 0
		return func() {
			if step++; step%(steps/100) == 0 { // and so it ends, by a broken pipe, if the console has
				fmt.Fprintln(os.Stderr, 100*step/steps)
			}
		}
	})
	if err != nil {
		return err
	}
	return book.Encode(out)
}

// gently returns a command that runs this program at the lowest priority.
func gently(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, "nice", append([]string{"-n", "19", fmt.Sprintf("/proc/%d/exe", os.Getpid())}, args...)...)
}

func learnInBackground(ctx context.Context, book *phrasebook.Book, progress func(percent int)) (*phrasebook.Book, error) {
	var in, out bytes.Buffer
	if err := book.Encode(&in); err != nil {
		return nil, err
	}
	child := gently(ctx, "learn")
	child.Stdin, child.Stdout = &in, &out
	log, err := child.StderrPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		return nil, err
	}
	var complaint string
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if percent, err := strconv.Atoi(lines.Text()); err == nil {
			progress(percent)
		} else {
			complaint = lines.Text()
		}
	}
	if err := child.Wait(); err != nil {
		return nil, fmt.Errorf("learning failed: %w %s", err, complaint)
	}
	return phrasebook.Decode(out.Bytes())
}
