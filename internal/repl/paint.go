package repl

import (
	"fmt"
	"io"
	"os"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/report"
)

// colour is the parameter of an ANSI graphic rendition.
type colour string

const (
	plain  colour = ""
	bold   colour = "1"
	faint  colour = "2"
	red    colour = "31"
	green  colour = "32"
	yellow colour = "33"
)

// painter writes in colour, if it writes to a terminal whose user wants that.
type painter struct {
	io.Writer
	coloured bool
}

func newPainter(w io.Writer) painter {
	return painter{w, report.IsTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// line writes a text that cannot itself drive the terminal, and a line end.
func (p painter) line(c colour, text string) {
	if text = diag.Printable(text); p.coloured && c != plain {
		text = "\x1b[" + string(c) + "m" + text + "\x1b[0m"
	}
	fmt.Fprintln(p, text)
}
