package report

import (
	"fmt"
	"io"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"github.com/irdl/irdl/engine"
)

// Progress returns a function for engine.Options.Progress that keeps one line up to date
// and erases it at the end, or nil if w is no terminal.
func Progress(w io.Writer) func(engine.Progress) {
	descriptor, ok := terminal(w)
	if !ok {
		return nil
	}
	return func(p engine.Progress) {
		line := fmt.Sprintf("%.0f s, %s: %s has %s rows", p.Elapsed.Seconds(), humanize.IBytes(uint64(p.Memory)), p.Relation, humanize.Comma(p.Rows))
		if p.Done {
			line = ""
		}
		// A line that wraps could not be erased.
		if width, _, err := term.GetSize(descriptor); err == nil && width > 0 {
			line = line[:min(len(line), width-1)]
		}
		fmt.Fprint(w, "\r"+line+"\x1b[K")
	}
}

// IsTerminal reports whether a writer is a terminal.
func IsTerminal(w io.Writer) bool {
	_, ok := terminal(w)
	return ok
}

func terminal(w io.Writer) (descriptor int, ok bool) {
	file, ok := w.(interface{ Fd() uintptr })
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}
