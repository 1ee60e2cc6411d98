// Package report writes what the engine says about a run: proofs, profiles, plans and progress.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
)

const (
	// maxIndent is the depth at which a branch goes on in a tree of its own, so that lines stay short.
	maxIndent = 16
	maxQuoted = 140
)

// Locator says where the entities of a row are written: the IR line, and the source position if known.
type Locator func(row []value.ID) (ir diag.Position, line string, source diag.Position, ok bool)

// Proofs writes explanations as trees. A depth above 0 limits how many levels of premises show.
func Proofs(w io.Writer, proofs []*engine.Proof, locate Locator, depth int) error {
	t := &tree{Writer: bufio.NewWriter(w), locate: locate, limit: depth, shown: map[*engine.Proof]bool{}}
	for _, proof := range proofs {
		t.later = append(t.later, branch{proof, 0})
	}
	for len(t.later) > 0 {
		t.step(t.later[0].proof, "", "", t.later[0].depth, 0)
		if t.later = t.later[1:]; len(t.later) > 0 {
			t.line("")
		}
	}
	return t.Flush()
}

type tree struct {
	*bufio.Writer
	locate Locator
	limit  int
	shown  map[*engine.Proof]bool
	later  []branch
}

type branch struct {
	proof *engine.Proof
	depth int
}

func (t *tree) line(text string) {
	_, _ = t.WriteString(diag.Printable(strings.TrimRight(text, " ")) + "\n") // Flush reports the error
}

// step writes one step after a lead, and its premises after an indent.
func (t *tree) step(p *engine.Proof, lead, indent string, depth, level int) {
	heading, open := lead+p.Text+"  "+describe(p), len(p.Premises) > 0
	switch {
	case p.Cut || open && depth == t.limit && t.limit > 0:
		heading, open = lead+p.Text+"  "+verdict(p)+"explain it to see why", false
	case open && t.shown[p]:
		heading, open = lead+p.Text+"  shown above", false
	case open && level == maxIndent:
		heading, open = lead+p.Text+"  continued below", false
		t.later = append(t.later, branch{p, depth})
	}
	t.line(heading)
	if p.Reason == engine.Given {
		t.place(p.Row, indent)
	}
	if !open {
		return
	}
	t.shown[p] = true
	for i, premise := range p.Premises {
		if i < len(p.Premises)-1 || p.Omitted > 0 {
			t.step(premise, indent+"├─ ", indent+"│  ", depth+1, level+1)
		} else {
			t.step(premise, indent+"└─ ", indent+"   ", depth+1, level+1)
		}
	}
	if p.Omitted > 0 {
		t.line(fmt.Sprintf("%s└─ and %d more", indent, p.Omitted))
	}
}

func (t *tree) place(row []value.ID, indent string) {
	at, line, source, ok := t.locate(row)
	if !ok {
		return
	}
	text := []rune(strings.Join(strings.Fields(line), " "))
	if len(text) > maxQuoted {
		text = append(text[:maxQuoted], []rune("...")...)
	}
	where := fileAndLine(at)
	if source.Line > 0 {
		where += ", from " + strings.TrimSuffix(source.String(), ":0")
	}
	t.line(fmt.Sprintf("%s  %s: %s", indent, where, string(text)))
}

func fileAndLine(at diag.Position) string { return fmt.Sprintf("%s:%d", at.File, at.Line) }

func verdict(p *engine.Proof) string {
	if p.Holds() {
		return ""
	}
	return "does not hold; "
}

func describe(p *engine.Proof) string {
	at := fileAndLine(p.Rule)
	text := map[engine.Reason]string{
		engine.Stated:     "fact at " + at,
		engine.Derived:    "by " + at,
		engine.Absent:     "there is no such row",
		engine.Aggregated: "at " + at,
		engine.Merged:     "merged as declared at " + at,
		engine.Searched:   "by the graph operator at " + at,
		engine.Underived:  "does not hold",
		engine.Attempt:    "fails",
		engine.False:      "is false",
		engine.Refuted:    "is false",
	}[p.Reason]
	switch {
	case p.Note == "":
		return text
	case p.Reason == engine.Aggregated:
		return text + ", " + p.Note
	case p.Reason == engine.Computed || p.Reason == engine.False:
		return strings.TrimSpace(text + " with " + p.Note)
	}
	return text + ": " + p.Note
}
