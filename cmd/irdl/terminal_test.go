//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// terminal is irdl repl on a pseudo-terminal.
type terminal struct {
	*testing.T
	process *exec.Cmd
	device  *os.File
	output  chan string
	// all is what has been printed, and unread is its part after the last match.
	all, unread string
}

func startRepl(t *testing.T, environment ...string) *terminal {
	process := exec.CommandContext(t.Context(), "irdl", "repl", "../../testdata/example.ll")
	process.Env = append(append(os.Environ(), "TERM=xterm", "NO_COLOR=", "IRDL_HISTORY="), environment...)
	device, err := pty.StartWithSize(process, &pty.Winsize{Rows: 50, Cols: 200})
	must(t, err)
	term := &terminal{T: t, process: process, device: device, output: make(chan string, 1<<12)}
	t.Cleanup(func() { _ = device.Close() })
	go func() {
		defer close(term.output)
		buffer := make([]byte, 1<<16)
		for n, err := device.Read(buffer); err == nil; n, err = device.Read(buffer) {
			term.output <- string(buffer[:n])
		}
	}()
	term.expect("irdl> ")
	return term
}

func (t *terminal) expect(expression string) {
	t.Helper()
	pattern, patience := regexp.MustCompile(expression), time.After(time.Minute)
	for pattern.FindStringIndex(t.unread) == nil {
		select {
		case text, open := <-t.output:
			if !open {
				t.Fatalf("ended before %q:\n%q", expression, t.unread)
			}
			t.all, t.unread = t.all+text, t.unread+text
		case <-patience:
			t.Fatalf("no %q in:\n%q", expression, t.unread)
		}
	}
	t.unread = t.unread[pattern.FindStringIndex(t.unread)[1]:]
}

func (t *terminal) press(keys string) {
	t.Helper()
	_, err := t.device.WriteString(keys)
	must(t.T, err)
}

// enter types an input, and waits for its answer and then for the prompt.
func (t *terminal) enter(keys, answer string) {
	t.Helper()
	t.press(keys + "\r")
	t.expect(answer)
	t.expect("irdl> ")
}

func (t *terminal) leave() {
	t.Helper()
	t.press("\x04")
	must(t.T, t.process.Wait())
}

func TestPromptCompletesAndCuts(t *testing.T) {
	t.Parallel()
	term := startRepl(t)
	term.enter("calls.recur\t\"@hei\t\")", `true\r\n.*1 row in`)
	term.enter("function(F, \"tot\t\")", `@total\r\n`)
	term.enter(":sho\t@total:%ca\t", `%call = call double @weigh`)
	term.enter(":load ../../testdata/whole_p\t", `loaded ../../testdata/whole_program.mg`)
	term.enter("inst(I, _, _)", `\.\.\. and \d+ more`)
	term.enter("loops(B) :-\r\tcfg.loop(B).", `defined loops`)
	term.enter("loops\tB)", `2 rows in`)
	term.enter("nonsense(\r", `<goal>:.*error`)
	term.leave()
}

func TestControlCStopsOnlyTheGoal(t *testing.T) {
	t.Parallel()
	term := startRepl(t)
	term.enter("n(0). n(fn:plus(N, 1)) :- n(N).", "added to n")
	for range 2 {
		term.press("n(N)\r")
		term.expect(`n has [0-9,]+ rows`) // the line of progress
		term.press("\x03")
		term.expect("interrupted")
		term.expect("irdl> ")
	}
	term.press("half(typed,\rmore")
	term.expect(`(?s)\.\.\. .*more`)
	term.press("\x03")
	term.expect("irdl> ")
	term.enter("calls.recursive(F)", "@height")
	term.leave()
}

func TestHistoryOutlivesTheSession(t *testing.T) {
	t.Parallel()
	history := filepath.Join(t.TempDir(), "new", "history")
	first := startRepl(t, "IRDL_HISTORY="+history)
	first.enter("function(F, _), # which?\rcalls.recursive(F)", "@height")
	must(t, first.process.Process.Signal(syscall.SIGTERM))
	_ = first.process.Wait() // how it ends does not matter here

	second := startRepl(t, "IRDL_HISTORY="+history, "NO_COLOR=1")
	second.enter("\x1b[A", "@height")
	second.leave()
	if colour := regexp.MustCompile(`\x1b\[[0-9;]*m`); !colour.MatchString(first.all) || colour.MatchString(second.all) {
		t.Errorf("want colour only without NO_COLOR:\n%q\n%q", first.all, second.all)
	}
	if info, err := os.Stat(history); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the history must be private: %v, %v", info, err)
	}
}
