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

func TestFullOutputFailsEveryCommand(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { must(t, full.Close()) })
	const module = " ../../testdata/server.ll"
	for _, line := range []string{
		"--help", "version", "completion bash", "schema", "packs", "packs new " + t.TempDir() + "/mine", "test ../../rules/target",
		"query function(F,_)" + module, "query --count function(F,_)" + module, "explain function(F,_)" + module, "graph call(I,F)" + module,
		"layout" + module, "types" + module, "rewrite" + module, "check -p padding" + module, "repl" + module,
	} {
		cmd, stderr := command(t, strings.Fields(line)...)
		cmd.Stdin, cmd.Stdout = strings.NewReader(":help\n"), full
		_ = cmd.Run() // the status is checked below
		if cmd.ProcessState.ExitCode() != exitFailure || !strings.HasSuffix(stderr.String(), "irdl: cannot write to standard output: no space left on device\n") {
			t.Errorf("irdl %s ended with %v and said %q", line, cmd.ProcessState, stderr)
		}
	}
}
