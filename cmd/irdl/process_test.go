//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// command returns the irdl that TestMain has put on PATH.
func command(t *testing.T, args ...string) (*exec.Cmd, *strings.Builder) {
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "irdl", args...)
	cmd.Stderr = &stderr
	return cmd, &stderr
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	cmd, stderr := command(t, "query", "inst(A, _, _), inst(B, _, _), inst(C, _, _)", "../../testdata/example.ll")
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	must(t, stdout.Close())
	_ = cmd.Wait() // the status is checked below
	if signal := cmd.ProcessState.Sys().(syscall.WaitStatus).Signal(); signal != syscall.SIGPIPE || stderr.Len() > 0 {
		t.Errorf("ended with %v and said %q", cmd.ProcessState, stderr)
	}
}

func TestInterruptEndsAWaitForInput(t *testing.T) {
	cmd, stderr := command(t, "query", "function(F, _)", "-")
	stdin, err := cmd.StdinPipe()
	must(t, err)
	must(t, cmd.Start())
	// More than a pipe holds, so the write returns only once irdl is reading.
	_, err = stdin.Write([]byte(strings.Repeat("\n", 1<<21)))
	must(t, err)
	must(t, cmd.Process.Signal(os.Interrupt))
	_ = cmd.Wait() // the status is checked below
	if cmd.ProcessState.ExitCode() != exitFailure || stderr.String() != "irdl: interrupted\n" {
		t.Errorf("ended with %v and said %q", cmd.ProcessState, stderr)
	}
}
