package ruletext

import (
	"slices"
	"strings"

	"github.com/irdl/irdl/engine/internal/syntax"
)

// Slot is the kind of thing that can be written at some place.
type Slot uint8

// The slots.
const (
	NoSlot Slot = iota // a comment, or a name that the writer chooses
	HeadSlot
	PremiseSlot
	ValueSlot
	DescriptorSlot
	TypeSlot
	PackageSlot
	MergeSlot
	OperatorSlot  // of a graph
	RelationSlot  // in the string of a descriptor
	BlockSlot     // descr or bound
	TransformSlot // do or let
	GroupSlot     // after do
)

// Cursor tells what is being written at an offset.
type Cursor struct {
	Slot Slot
	// Word is what has been typed of a name, or the whole of a string with its quotes.
	Word     Span
	InString bool
	// Statement is empty between statements.
	Statement Statement
	// Atom is the innermost relation or function whose arguments are open.
	Atom Atom
	// Column is the column whose values are meant: the Atom's own, or one of a variable that is being compared.
	Column Atom
}

// Atom is a place among the arguments of a name, which is "" if there is none.
type Atom struct {
	Name  string
	Index int
	// Strings has the text of each argument that is a string, and "" for the others.
	Strings []string
}

const (
	letters        = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	wordCharacters = letters + "0123456789_.:/"
)

// CursorAt looks only at the tokens, so the statement may be unfinished.
func (x *Index) CursorAt(offset int) Cursor {
	s := x.StatementBefore(offset)
	c := Cursor{Word: Span{len(strings.TrimRight(x.Text[:offset], wordCharacters)), offset}}
	gapStart := 0
	for _, token := range s.tokens {
		closed := token.Kind == syntax.StringToken
		if (closed || token.Kind == syntax.StrayToken && token.Text[0] == '"') && token.Offset < offset && (offset < token.End() || offset == token.End() && !closed) {
			if c.Word, c.InString = (Span{token.Offset, offset}), true; closed {
				c.Word.End = token.End()
			}
		}
		if token.Offset < offset {
			gapStart = min(token.End(), offset)
		}
	}
	gap := x.Text[gapStart:offset]
	if strings.Contains(gap[strings.LastIndexByte(gap, '\n')+1:], "#") {
		return Cursor{}
	}
	before := slices.IndexFunc(s.tokens, func(t syntax.Token) bool { return t.End() > c.Word.Start })
	if before < 0 {
		before = len(s.tokens)
	}
	if before == 0 || before == len(s.tokens) && s.isFinished() {
		c.Slot = HeadSlot
		return c
	}
	var at nesting
	for i := range before {
		at = at.after(s.tokens, i)
	}
	c.Statement, c.Slot = s, s.slot(at, s.tokens[before-1], c.InString)
	for _, open := range at {
		if open.bracket == "(" && at.descriptor() == "" {
			c.Atom = s.atom(open)
		}
	}
	if c.Column = s.compared(at, before); c.Column.Name == "" && len(at) == 1 {
		c.Column = c.Atom
	}
	return c
}

func (s Statement) isFinished() bool {
	last := s.tokens[len(s.tokens)-1]
	return last.Is(".") || last.Is("!") && s.Head.Name == ""
}

func (s Statement) slot(at nesting, previous syntax.Token, inString bool) Slot {
	switch descriptor := at.descriptor(); {
	case previous.Is("Use"):
		return PackageSlot
	case at.inBlock("bound") || descriptor == "union" || descriptor == "record":
		return TypeSlot
	case at.inBlock("descr") && len(at) == 1:
		return DescriptorSlot
	case descriptor == "merge" && at[1].item == 1:
		return MergeSlot
	case descriptor == "graph" && at[1].item == 0:
		return OperatorSlot
	case inString && at.roleOfString() == Read:
		return RelationSlot
	case descriptor != "" && !inString:
		return ValueSlot
	case s.Head.Role == Declared && len(at) == 0 && previous.Closes():
		return BlockSlot
	case s.Head.Role != Derived:
		return NoSlot
	case previous.Is("do"):
		return GroupSlot
	case len(at) == 0 && (previous.Is("|>") || previous.Is(",") && s.transformsAt(previous.Offset)):
		return TransformSlot
	case len(at) == 0 && !inString && (previous.IsArrow() || previous.Is(",") || previous.Is("!")):
		return PremiseSlot
	case len(at) == 0 && previous.Closes():
		return NoSlot
	}
	return ValueSlot
}

func (s Statement) transformsAt(offset int) bool {
	return slices.ContainsFunc(s.tokens, func(t syntax.Token) bool { return t.Is("|>") && t.Offset < offset })
}

func (s Statement) atom(open level) Atom {
	atom := Atom{Name: open.name, Index: open.item}
	for _, tokens := range arguments(s.tokens, open.opener) {
		text := ""
		if len(tokens) == 1 && tokens[0].Kind == syntax.StringToken {
			text = tokens[0].Text[1 : len(tokens[0].Text)-1]
		}
		atom.Strings = append(atom.Strings, text)
	}
	return atom
}

// compared returns a column of the variable in "Variable = ", another comparison or ":list:member(Variable, [" before some token.
func (s Statement) compared(at nesting, before int) Atom {
	var variable string
	switch previous := s.tokens[before-1]; {
	case len(at) == 0 && before > 1 && slices.ContainsFunc([]string{"=", "!=", "<", "<=", ">", ">="}, previous.Is):
		variable = s.tokens[before-2].Text
	case len(at) == 2 && at[0].name == ":list:member" && at[0].item == 1:
		variable = s.tokens[at[0].opener+1].Text
	}
	var scan nesting
	for i, token := range s.tokens {
		if token.Text == variable && len(scan) == 1 && scan[0].opener > 1 && scan[0].name != "" && !strings.Contains(scan[0].name, ":") {
			return s.atom(scan[0])
		}
		scan = scan.after(s.tokens, i)
	}
	return Atom{}
}
