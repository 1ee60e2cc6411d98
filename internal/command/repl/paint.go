package repl

import (
	"fmt"
	"io"
	"os"

	"github.com/muesli/termenv"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/report"
)

type style func(termenv.Style) termenv.Style

var (
	plain style = func(text termenv.Style) termenv.Style { return text }
	bold  style = termenv.Style.Bold
	faint style = termenv.Style.Faint

	red, green, yellow = coloured(termenv.ANSIRed), coloured(termenv.ANSIGreen), coloured(termenv.ANSIYellow)
)

func coloured(colour termenv.Color) style {
	return func(text termenv.Style) termenv.Style { return text.Foreground(colour) }
}

// painter writes in colour, if it writes to a terminal whose user wants that.
type painter struct {
	io.Writer
	profile termenv.Profile
}

func newPainter(w io.Writer) painter {
	if !report.IsTerminal(w) || termenv.EnvNoColor() || os.Getenv("TERM") == "dumb" {
		return painter{w, termenv.Ascii}
	}
	return painter{w, termenv.ANSI}
}

// line writes a text that cannot itself drive the terminal, and a line end.
func (p painter) line(in style, text string) {
	fmt.Fprintln(p, in(p.profile.String(diag.Printable(text))))
}
