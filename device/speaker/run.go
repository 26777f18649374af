package speaker

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// patience is how much longer than its work a program may take before it counts as hung.
const patience = 5 * time.Second

// run gives a program its input, where that cannot be an option and other users cannot see it.
func run(ctx context.Context, limit time.Duration, input []byte, program string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Stdin, command.WaitDelay = bytes.NewReader(input), time.Second
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		complaints := strings.TrimSpace(string(exit.Stderr))
		err = errors.New(strings.TrimPrefix(complaints[strings.LastIndex(complaints, "\n")+1:], program+": "))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", program, err)
	}
	return output, nil
}
