package sil

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irdl/irdl/diag"
)

// place is what the clauses `loc "a.swift":1:2` and `scope 3` say.
type place struct {
	position diag.Position
	scope    int
}

func (p *parser) place(clauses []tokens) (at place) {
	for _, clause := range clauses {
		if clause.is(0, "scope") && isWord(clause.at(1)) {
			at.scope = p.number(clause[1])
		}
		if file := slices.IndexFunc(clause, isString); clause.is(0, "loc") && file > 0 {
			if len(clause) < file+5 {
				p.fail(clause[0].Start, `expected a location such as loc "a.swift":1:2`)
				break
			}
			at.position = diag.Position{File: unquote(clause[file].Text), Line: p.number(clause[file+2]), Column: p.number(clause[file+4])}
		}
	}
	return at
}

func (p *parser) number(token Token) int {
	number, err := strconv.ParseUint(token.Text, 10, 31)
	if err != nil {
		p.fail(token.Start, "expected a number")
	}
	return int(number)
}

// unquote undoes the escapes that Swift shares with Go, and leaves a string with others as written.
func unquote(quoted string) string {
	if text, err := strconv.Unquote(quoted); err == nil {
		return text
	}
	return strings.Trim(quoted, `"`)
}

// variable returns nil if the clauses name none.
func (p *parser) variable(inst *Inst, clauses []tokens, own place) *Variable {
	v := &Variable{Declared: own.position, Scope: own.scope}
	for _, clause := range clauses[min(len(clauses), 1):] {
		p.variableClause(v, clause)
	}
	allocates := strings.HasPrefix(inst.Opcode, "alloc_")
	switch {
	case !allocates && len(inst.Operands) != 1:
		p.fail(inst.Start, "a %s needs one operand", inst.Opcode)
	case v.Name.Key.Text == "":
	case !isString(v.Name.Value):
		p.fail(v.Name.Key.Start, "expected a string after name")
	case !allocates:
		return v
	case len(inst.Results) != 1:
		p.fail(inst.Start, "an %s needs one result", inst.Opcode)
	case clauses[0].index("$") < 0:
		p.fail(inst.Start, "expected a type after %s", inst.Opcode)
	default:
		v.DebugValue = debugValue(inst, p.text[clauses[0][clauses[0].index("$")].End():inst.End()])
		return v
	}
	return nil
}

func (p *parser) variableClause(v *Variable, clause tokens) {
	switch clause[0].Text {
	case "let", "var":
		v.Binding = clause[0].Text
	case "name":
		v.Name = Field{clause[0], clause.at(1)}
	case "argno":
		v.Argument = Field{clause[0], clause[len(clause)-1]}
		p.number(v.Argument.Value)
	case "(":
		if inner := clause.inside(0); inner.is(0, "name") {
			v.Name = Field{inner[0], inner.at(1)}
			declared := p.place(inner.split(","))
			if declared.position.File != "" {
				v.Declared = declared.position
			}
			if declared.scope != 0 {
				v.Scope = declared.scope
			}
		}
	case "expr":
		for _, element := range clause[1:].split(":") {
			operator := strings.HasPrefix(element[0].Text, "op_") || element.is(0, "fragment")
			v.Expression = append(v.Expression, Element{p.span(element), operator})
		}
	case "transform":
		v.Expression = append(v.Expression, Element{clause[0], true}, Element{p.span(clause), false})
	}
}

// debugValue restates an allocation, given its text from the type on. Only a stack slot can be moved.
func debugValue(allocation *Inst, typeAndVariable string) string {
	if allocation.Opcode == "alloc_box" {
		return "debug_value " + allocation.Results[0].Text + " : $" + typeAndVariable
	}
	text := "debug_value "
	for _, mark := range allocation.Marks {
		if mark == "moveable_value_debuginfo" || mark == "moved" {
			text += "[" + mark + "] "
		}
	}
	return text + allocation.Results[0].Text + " : $*" + typeAndVariable
}
