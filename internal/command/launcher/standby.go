package launcher

import (
	"context"
	"io"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/safefile"
)

// standby is a clang that loads its libraries during the first step, and then waits for the arguments of the second.
// To start takes it an eighth as long as a typical C file does.
type standby struct {
	process   *exec.Cmd // or nil
	arguments io.WriteCloser
	messages  strings.Builder
}

// start leaves it to run to report a program that does not start.
func (s *standby) start(ctx context.Context, clang string) {
	if runtime.GOOS != "linux" { // elsewhere a response file may not be a pipe
		return
	}
	process := start(ctx, []string{clang, "-cc1", "@/dev/stdin"})
	process.Stdin, process.Stderr, process.Env = nil, &s.messages, llvm.Environment()
	if arguments, err := process.StdinPipe(); err == nil && process.Start() == nil {
		s.process, s.arguments = process, arguments
	}
}

// run is quietly, by the waiting clang if that can do the job.
func (s *standby) run(ctx context.Context, j job, input []byte) (messages string, err error) {
	if s.process == nil || input != nil || j[1] != "-cc1" || slices.Contains(j, "") || !safefile.Same(j[0], s.process.Path) {
		return quietly(ctx, j, input)
	}
	var file strings.Builder
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	for _, arg := range j[2:] {
		file.WriteString(`"` + escape.Replace(arg) + "\"\n")
	}
	_, err = io.WriteString(s.arguments, file.String())
	if err != nil || s.arguments.Close() != nil { // it has not waited
		s.dismiss()
		return quietly(ctx, j, input)
	}
	err, s.process = statusOf(ctx, s.process.Wait()), nil
	return s.messages.String(), err
}

func (s *standby) dismiss() {
	if s.process != nil {
		_, _ = s.process.Process.Kill(), s.arguments.Close() // the second ends a clang that a script has started
		_, s.process = s.process.Wait(), nil
	}
}
