package logic

import (
	"maps"
	"slices"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/value"
)

// Doubt is a slip unless the input has the word: in the column of one of the vocabularies or, without any, as an entity.
type Doubt struct {
	*diag.Message
	Word         string
	Vocabularies []*Vocabulary
}

// objection says why a literal cannot be in an offer.
type objection struct {
	text string
	// unsure is set if the input may yet have the word: as an entity, or in one of the columns of unless.
	unsure bool
	unless []*Vocabulary
	// inferred is set if it rests on what some rules happen to write, and not on a declaration.
	inferred bool
}

// findSlips reports the strings and names of some relations' rules that can match nothing.
func (t *tracer) findSlips(relations []*Relation) {
	for _, r := range relations {
		t.prepareFields(r)
	}
	for w := range t.eachWritten(relations, func(rule *Rule) bool { return !rule.vetted }) {
		found := t.slipOf(w)
		if found == nil {
			found = t.strayIn(w)
		}
		if found == nil {
			continue
		}
		message := w.Span.Warnf("%s", found.text)
		if message.Slip, w.Constant.Slip = true, true; !found.unsure {
			t.messages = append(t.messages, message)
		} else {
			t.doubts = append(t.doubts, Doubt{message, w.Constant.Value.Symbol, found.unless})
		}
	}
}

// prepareFields lets a relation tell the same of the strings in its facts file.
func (t *tracer) prepareFields(r *Relation) {
	if !r.Declared || r.Global || len(r.Rules) > 0 || t.Spellings.Sorts == nil || slices.Contains(t.Vetted, r.owner) {
		return
	}
	r.fieldFaults = make([]func(string) string, len(r.Columns))
	for column := range r.Columns {
		if t.TypeNames.declaredAt(r, column, "")&builtin.String == 0 {
			continue
		}
		comparisons := t.comparisonsOf(place{r, column, ""})
		fault := func(text string) string {
			t.running.Lock()
			defer t.running.Unlock()
			found := t.objectionToFact(comparisons, &Constant{Value: ast.String(text), sorts: t.Spellings.Sorts(text)})
			if found == nil || found.unsure {
				return ""
			}
			return found.text
		}
		if fault("") != "" { // if even that can match, a large file need not be searched
			r.fieldFaults[column] = fault
		}
	}
}

func (t *tracer) slipOf(w written) *objection {
	if w.tagged {
		return nil
	}
	own := t.follow(w.rule, w.occurrence, w.at, true)
	for _, m := range own.meetings {
		// A rule may well list some words to find which of them a relation lacks.
		asksWhich := m.negated && len(own.places) > 0
		if found := t.objectionAt(m, w.Constant); found != nil && (!found.inferred || !asksWhich) {
			return found
		}
	}
	if !w.rule.ground() || len(own.places) != 1 || len(own.meetings) > 0 {
		return nil
	}
	return t.objectionToFact(t.comparisonsOf(own.places[0]), w.Constant)
}

// objectionToFact finds a slip in a fact that is there only to be compared, and can match nowhere.
func (t *tracer) objectionToFact(comparisons []meeting, c *Constant) *objection {
	var first *objection
	for _, m := range comparisons {
		found := t.objectionAt(m, c)
		if found == nil || found.inferred {
			return nil
		}
		if first == nil {
			first = found
		}
	}
	return first
}

// ground reports whether a rule is a fact, perhaps of composite values.
func (r *Rule) ground() bool {
	return !slices.ContainsFunc(r.Body, func(p *Premise) bool { return !p.Implied })
}

func (t *tracer) objectionAt(m meeting, c *Constant) *objection {
	for _, o := range m.offers {
		if !m.declared && !slices.ContainsFunc(o, func(s source) bool { return s.premise != nil || s.input.relation != nil && s.input.relation.Inline }) {
			continue // what the rule itself writes is no vocabulary
		}
		if found := t.objectionTo(o, c); found != nil {
			return found
		}
	}
	return nil
}

func (t *tracer) objectionTo(o offer, c *Constant) *objection {
	w := wordOf(c)
	var types builtin.Type
	var vocabularies, unless []*Vocabulary
	for _, s := range o {
		if s.words[w] || (s.open|s.types)&w.kind != 0 || s.premise != nil && s.premise.Relation.isTable(s.arg) {
			return nil
		}
		types, vocabularies = types|s.types, append(vocabularies, s.vocabularies...)
	}
	for i, v := range vocabularies {
		v, known := t.complete(v)
		vocabularies[i] = v
		if admitted, unsure := v.admits(w.text); admitted || !known {
			return nil
		} else if unsure {
			unless = append(unless, v)
		}
	}
	fault, certain := "", true
	if types&builtin.Entity != 0 && w.kind == builtin.String {
		if t.Spellings.Fault == nil || types&c.sorts != 0 {
			return nil
		}
		if fault, certain = t.Spellings.Fault(w.text, types&builtin.Entity); fault == "" {
			return nil
		}
	}
	if _, isFloat := value.ParseFloat(w.text); isFloat && types == builtin.Float {
		return nil
	}
	var right []word
	for _, s := range o {
		right = slices.AppendSeq(right, maps.Keys(s.words))
	}
	inferred := len(right) > 0
	for _, v := range vocabularies {
		if right = append(right, v.words()...); v.withoutSigil(w.text) != w.text {
			right = append(right, word{w.kind, v.withoutSigil(w.text)})
		}
	}
	advice := advise(w, right, types)
	switch named := slices.IndexFunc(o, func(s source) bool { return s.premise != nil }); {
	case fault != "" && !slices.ContainsFunc(right, func(r word) bool { return diag.NearestWord(w.text, []string{r.text}) != "" }):
		return &objection{fault, !certain || unless != nil, unless, inferred}
	case len(vocabularies) > 0 && !inferred:
		return &objection{w.String() + " is no " + vocabularies[0].Noun + advice, unless != nil, unless, false}
	case named >= 0 && (inferred || types != 0):
		r := o[named].premise.Relation
		return &objection{"no rule of " + r.Label + " puts " + w.String() + " in column " + r.Columns[o[named].arg] + advice, unless != nil, unless, true}
	}
	return nil
}

// isTable reports whether a column is one of facts alone, in which a rule may look for any value.
func (r *Relation) isTable(column int) bool {
	return len(r.Facts) > 0 && len(r.Rules) == 0 && r.vocabularyOf(column, nil) == nil &&
		(!r.Typed || !onlyEntitiesSpell(r.Types[column]))
}

// withoutEchoes drops the slips at which there is an error too.
func withoutEchoes(messages diag.List) diag.List {
	failed := map[diag.Position]bool{}
	for _, m := range messages {
		failed[m.Position] = failed[m.Position] || !m.Warning
	}
	return slices.DeleteFunc(messages, func(m *diag.Message) bool { return m.Slip && failed[m.Position] })
}
