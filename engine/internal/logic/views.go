package logic

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/syntax"
	"github.com/irdl/irdl/engine/value"
)

// readable is what the string of a facts file's field may turn out to stand for.
const readable = builtin.Entity | builtin.Name | composite

const composite = builtin.List | builtin.Pair | builtin.Map | builtin.Struct

// conversion says which strings of a column one atom reads as what they spell.
type conversion struct {
	spellings map[string]bool
	// fields is what the atom needs of a column that a facts file fills.
	fields builtin.Type
	// news is set unless a saved atom has had the conversion.
	news bool
}

func (c *conversion) add(spelling string) { c.spellings[spelling] = true }

func (t *tracer) convert(o occurrence) *conversion {
	if t.conversions[o] == nil {
		t.conversions[o] = &conversion{spellings: map[string]bool{}}
	}
	t.conversions[o].news = t.conversions[o].news || t.news
	return t.conversions[o]
}

// addViews points each atom that needs a conversion at a hidden relation, which holds the converted rows.
func (t *tracer) addViews(relations []*Relation) {
	if len(t.conversions) == 0 {
		return
	}
	for _, r := range relations {
		for _, rule := range r.Rules {
			for _, p := range rule.Body {
				for column := range p.Args {
					if c := t.conversions[occurrence{p, column}]; c != nil && rule.saved {
						t.needsSource = t.needsSource || c.news
					} else if c != nil {
						t.addView(r, p, column, c)
					}
				}
			}
		}
	}
}

func (t *tracer) addView(reader *Relation, atom *Premise, column int, c *conversion) {
	r := atom.Relation
	modes := slices.DeleteFunc(slices.Clone(r.Modes), func(mode columns.Set) bool { return mode.Has(column) })
	if r.Deferred() && len(modes) == 0 {
		return // the value comes from the caller
	}
	view := &Relation{Name: reader.hiddenName(), Label: r.Label, Columns: r.Columns,
		Modes: modes, Hidden: true, Converts: r, Span: atom.Span}
	t.setWidth(view)
	row := make([]Term, r.Width()+1)
	for i := range row {
		row[i] = Term{Variable: i, Span: atom.Span}
	}
	row, converted := row[:r.Width()], row[r.Width()]
	head := slices.Clone(row)
	head[column] = converted
	view.Rules = []*Rule{{Relation: view, Head: head, Variables: make([]Variable, len(row)+1), Span: atom.Span, Body: []*Premise{
		{Relation: r, Args: row, Span: atom.Span},
		{Op: t.opOf(recipe{conversion: c}), Args: []Term{row[column], converted}, Implied: true, Span: atom.Span},
	}}}
	atom.Relation = t.define(view)
	view.instance = reader.instance
}

// conversionName starts the name of each conversion's function.
const conversionName = "spelling "

func (p *Premise) converts() bool { return strings.HasPrefix(p.Op.Name, conversionName) }

func (c *conversion) op() *builtin.Op {
	return &builtin.Op{
		Name:   conversionName + fmt.Sprintf("%d %q", c.fields, slices.Sorted(maps.Keys(c.spellings))), // for the fingerprint
		Inputs: []builtin.Type{builtin.Any}, Outputs: []builtin.Type{builtin.Any},
		Apply: func(t *value.Table, in []value.ID) (value.ID, error) { return c.apply(t, in[0], c.fields) },
	}
}

func (c *conversion) apply(t *value.Table, id value.ID, wanted builtin.Type) (value.ID, error) {
	if t.Kind(id) != value.String {
		return builtin.MapItems(t, id, func(part value.ID) (value.ID, error) { return c.apply(t, part, wanted&^builtin.List) })
	}
	text := t.Content(id)
	if kinds := wanted & readable &^ builtin.Entity; kinds != 0 && (strings.IndexAny(text, "/[{") == 0 || strings.HasPrefix(text, "fn:")) {
		if read := readValue(t, text, nil); read != value.None && kinds&builtin.TypeOf(t.Kind(read)) != 0 {
			return c.apply(t, read, builtin.Entity|builtin.String)
		}
	}
	if !c.spellings[text] && wanted&builtin.Entity == 0 {
		return id, nil
	}
	entity, found, err := t.Entity(text)
	if !found && !c.spellings[text] && wanted&builtin.String != 0 {
		return id, err
	}
	return entity, err
}

// readValue returns the value that a text writes out, or None. If spell is set, it makes the values of the strings.
func readValue(t *value.Table, text string, spell func(text string, at path) value.ID) value.ID {
	term, ok := syntax.ParseTerm(text)
	if !ok {
		return value.None
	}
	return valueOf(t, term, "", spell)
}

func valueOf(t *value.Table, term syntax.Term, at path, spell func(string, path) value.ID) value.ID {
	switch {
	case term.IsString() && spell != nil:
		return spell(term.Value.Symbol, at)
	case term.Kind == syntax.Constant:
		return builtin.FromMangle(t, term.Value)
	}
	op := builtin.Lookup(term.Name)
	if op == nil || op.Apply == nil || !op.Takes(len(term.Args)) {
		return value.None
	}
	call, paths := &Premise{Op: op, Args: make([]Term, len(term.Args)+1)}, make([]path, len(term.Args))
	for i, arg := range term.Args {
		if arg.Kind == syntax.Constant {
			call.Args[i].Constant = &Constant{Value: arg.Value}
		}
	}
	for _, l := range linksOf(call) {
		if !l.compares {
			paths[l.from.arg] = l.to.at
		}
	}
	args := make([]value.ID, len(term.Args))
	for i, arg := range term.Args {
		if args[i] = valueOf(t, arg, at+paths[i], spell); args[i] == value.None {
			return value.None
		}
	}
	result, err := op.Run(t, args, nil)
	if err != nil {
		return value.None
	}
	return result[0]
}

// ReadComposite returns the value that a field of a column writes out, or None. It passes to entity the strings that
// stand where the declaration wants one, with the sorts that it wants.
func (r *Relation) ReadComposite(t *value.Table, column int, text string, entity func(string, builtin.Type) value.ID) value.ID {
	if s := r.shapeOf(column); s != nil {
		if id := readValue(t, text, nil); id != value.None {
			return s.withEntities(t, id, entity)
		}
	}
	return readValue(t, text, func(text string, at path) value.ID {
		if declared := r.lexicon.declaredAt(r, column, at); onlyEntitiesSpell(declared) {
			return entity(text, declared)
		}
		return t.String(text)
	})
}
