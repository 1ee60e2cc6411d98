package launcher

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/irdl/irdl/internal/llvm"
)

// PassOn runs a command as it is.
func PassOn(ctx context.Context, command []string) error {
	return finish(ctx, start(ctx, command))
}

// start prepares a program that has irdl's own streams.
func start(ctx context.Context, command []string) *exec.Cmd {
	const timeToTidy = 2 * time.Second
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Stdin, process.Stdout, process.Stderr = os.Stdin, os.Stdout, os.Stderr
	process.Cancel, process.WaitDelay = func() error { return process.Process.Signal(os.Interrupt) }, timeToTidy
	return process
}

// finish runs a program to its end. If it fails, the error is a Status, as a shell would give it.
func finish(ctx context.Context, process *exec.Cmd) error { return statusOf(ctx, process.Run()) }

func statusOf(ctx context.Context, err error) error {
	const bySignal = 128
	exit, ended := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, exec.ErrWaitDelay): // it has left a server behind
		return nil
	case !ended:
		return err
	}
	if status, ok := exit.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return Status(bySignal + int(status.Signal()))
	}
	return Status(exit.ExitCode())
}

// quietly runs a program, and returns its messages instead of printing them. Without input it gets irdl's.
func quietly(ctx context.Context, command []string, input []byte, variables ...string) (messages string, err error) {
	var stderr strings.Builder
	process := start(ctx, command)
	if process.Stderr, process.Env = &stderr, append(llvm.Environment(), variables...); input != nil {
		process.Stdin = bytes.NewReader(input)
	}
	err = finish(ctx, process)
	return stderr.String(), err
}

func tell(messages string) { _, _ = io.WriteString(os.Stderr, messages) } // there is nowhere to say that it failed
