package llvm

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
)

// Text is a tool's input in pieces, which spares copying a large module to change a little of it.
type Text []string

// Reader takes all of a tool's output, as it comes.
type Reader func(output io.Reader) (string, error)

func readAll(output io.Reader) (string, error) {
	var text strings.Builder
	_, err := io.Copy(&text, output)
	return text.String(), err
}

// allocatorSettings have glibc's malloc use huge pages and keep freed blocks, which saves LLVM's tools a fifth of their time.
// Other C libraries ignore them.
const allocatorSettings = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216:glibc.malloc.tcache_count=65535"

// Environment returns the one in which to run LLVM's programs. The user's own settings come later, and so win.
func Environment() []string { return append([]string{allocatorSettings}, os.Environ()...) }

// process is a tool that has started, and waits for its input.
type process struct {
	command  *exec.Cmd
	input    io.WriteCloser
	output   io.ReadCloser
	messages strings.Builder
}

func (t Tool) start(ctx context.Context, args []string) (_ *process, err error) {
	p := &process{command: exec.CommandContext(ctx, t.Path, args...)}
	p.command.Env = Environment()
	p.command.Stderr = &p.messages
	if p.input, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	if p.output, err = p.command.StdoutPipe(); err != nil {
		return nil, err
	}
	return p, p.command.Start()
}

// finish feeds the process and waits for its end.
func (p *process) finish(input Text, read Reader) (output, messages string, err error) {
	go func() { // a tool that stops reading says why in its status
		feed := bufio.NewWriterSize(p.input, 64<<10)
		for i, piece := range input {
			if i == 0 {
				piece = strings.TrimPrefix(piece, "\uFEFF")
			}
			_, _ = feed.WriteString(piece)
		}
		_, _ = feed.Flush(), p.input.Close()
	}()
	output, readErr := read(p.output)
	if readErr != nil {
		_ = p.command.Process.Kill() // it may have ended already
	}
	err = p.command.Wait()
	return output, p.messages.String(), cmp.Or(readErr, err)
}

func (t Tool) run(ctx context.Context, input Text, read Reader, args ...string) (output, messages string, err error) {
	p := t.standby.take(t.Path, args)
	if p == nil {
		if p, err = t.start(ctx, args); err != nil {
			return "", "", err
		}
	}
	return p.finish(input, read)
}

// Standby is a tool that was started ahead of its input, as starting takes as long as reading 500 KB.
type Standby struct{ waiting atomic.Pointer[process] }

// take returns the process, once, if it is the one wanted.
func (s *Standby) take(path string, args []string) *process {
	if s == nil {
		return nil
	}
	if p := s.waiting.Load(); p != nil && p.command.Path == path && slices.Equal(p.command.Args[1:], args) {
		return s.waiting.Swap(nil)
	}
	return nil
}

// Dismiss ends the tool if it was not used.
func (s *Standby) Dismiss() {
	if p := s.waiting.Swap(nil); p != nil {
		_, _ = p.command.Process.Kill(), p.command.Wait() // its status is that of being killed
	}
}
