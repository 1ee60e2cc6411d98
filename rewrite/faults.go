package rewrite

import (
	"context"
	"fmt"
	"slices"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/ir"
)

// MaxFaults bounds a report: one wrong rule is at fault at every place that it matches.
const MaxFaults = 20

// fault is an error in the edits. It is shown at a place in the module, with the rules behind it.
type fault struct {
	place int
	text  string
	rows  []*row
}

func (e *editor) fail(r *row, format string, args ...any) {
	e.faults = append(e.faults, fault{r.place, fmt.Sprintf(format, args...), []*row{r}})
}

func (e *editor) clash(first, second *row) {
	e.faults = append(e.faults, fault{max(first.place, second.place), "two edits clash", []*row{first, second}})
}

// subject is something of which edits must not say different things.
type subject struct {
	entity ir.Ref
	aspect string
	name   string
}

type claim struct {
	row  *row
	text string
}

// claim reports whether a row is the first to give a subject a text. Dropping it gives it "".
func (e *editor) claim(r *row, s subject, text string) bool {
	return claimIn(e, e.claims, s, claim{r, text})
}

func claimIn[Subject comparable](e *editor, claims map[Subject]claim, s Subject, c claim) bool {
	earlier, claimed := claims[s]
	if !claimed {
		claims[s] = c
	} else if earlier.text != c.text {
		e.clash(earlier.row, c.row)
	}
	return !claimed
}

// editable reports whether a row may change a part of an entity.
// Dropping a part of what is deleted is moot; any other change to what is gone is a clash.
func (e *editor) editable(r *row, ref ir.Ref) bool {
	other := e.goneWith(ref)
	drops := slices.Contains([]*relation{dropsAttribute, dropsAttachment, dropsField, dropsDistinct, dropsEdge, dropsParam, dropsProperty, dropsFlag}, r.relation)
	if other != nil && (!drops || other.relation == replaces) {
		e.clash(other, r)
	}
	return other == nil
}

// goneWith returns the row that deletes or replaces an entity, or the block or function that it is in.
func (e *editor) goneWith(ref ir.Ref) *row {
	for ; ref != 0; ref = e.parent(ref) {
		if r := e.gone.get(ref); r != nil {
			return r
		}
	}
	return nil
}

func (e *editor) report(ctx context.Context) error {
	var list diag.List
	for _, f := range e.faults[:min(len(e.faults), MaxFaults)] {
		message, err := e.word(ctx, f)
		if err != nil {
			return err
		}
		list = append(list, message)
	}
	return WithRest(list, len(e.faults))
}

// word turns a fault into a message. One without a place in the module is shown at its rule.
func (e *editor) word(ctx context.Context, f fault) (*diag.Message, error) {
	message := &diag.Message{Text: f.text}
	if f.place >= 0 {
		message = diag.At(e.module.Name, e.module.Text, f.place, f.text)
	}
	for i, r := range f.rows {
		rule, err := e.Rule(ctx, r.relation.name, r.cells)
		if err != nil {
			return nil, err
		}
		if f.place < 0 && i == 0 {
			message.Position = rule
		}
		message.Text += fmt.Sprintf("\n  %s: %s(%s)", rule, r.relation.name, shorten(e.values.Literals(r.cells)))
	}
	return message, nil
}

// WithRest returns the error for the first of some faults.
func WithRest(list diag.List, total int) error {
	if total > len(list) {
		return fmt.Errorf("%w\nand %d more", list.Sorted(), total-len(list))
	}
	return list.Sorted()
}

func shorten(text string) string {
	const maxRunes = 160
	if runes := []rune(text); len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "..."
	}
	return text
}

// checkRefusals returns the errors that the rules themselves raise.
func (e *editor) checkRefusals(ctx context.Context) error {
	refusals, err := e.Rows(ctx, refuses.name)
	if err != nil || len(refusals) == 0 {
		return err
	}
	var list diag.List
	for _, refusal := range refusals[:min(len(refusals), MaxFaults)] {
		positions, err := e.SourcePositions(refusal[0])
		if err != nil {
			return err
		}
		text, role := e.values.Text(refusal[1]), "in the source"
		for _, position := range positions {
			text, role = fmt.Sprintf("%s\n  %s: %s", text, position, role), "inlined here"
		}
		list = append(list, diag.At(e.module.Name, e.module.Text, int(e.span(e.Ref(refusal[0])).Start), text))
	}
	return WithRest(list, len(refusals))
}
