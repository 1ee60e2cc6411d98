package ruletext

import (
	"strings"

	"github.com/irdl/irdl/engine/internal/syntax"
)

// joint is the place before a token, by what a line break there means.
type joint uint8

const (
	tight      joint = iota // only a comment breaks the line here
	item                    // before an item in brackets: the writer's break stays
	body                    // before the first premise
	premise                 // before a later premise, or a let
	stage                   // before "|>"
	block                   // before descr or bound
	descriptor              // before a descriptor other than the first
)

// piece is a token with all that stands before it.
type piece struct {
	syntax.Token
	gap           string // the spaces and comments, as written
	joint         joint
	spaced        bool // a space comes first, unless the line breaks
	opens, closes bool
}

func (p piece) commented() bool { return strings.Contains(p.gap, "#") }

// broken reports whether the writer has started a line with the piece, at a place where that stays.
func (p piece) broken() bool {
	return p.commented() || p.joint != tight && strings.Contains(p.gap, "\n")
}

// split returns the pieces of each statement of a well-formed text, and the gap at its end.
func split(text string) (statements [][]piece, rest string) {
	end, carried := 0, ""
	for _, tokens := range syntax.Scan(text) {
		var pieces []piece
		for i, token := range tokens {
			p := piece{Token: token, gap: joinGaps(carried, text[end:token.Offset])}
			end, carried = token.End(), ""
			switch {
			case token.Is(",") && endsList(tokens[i+1]):
				carried = p.gap
				continue
			case token.IsArrow():
				p.Text = ":-"
				fallthrough
			case token.Is(","), i == len(tokens)-1: // these end a line rather than start one
				carried, p.gap = p.gap, ""
			case i > 0 && tokens[i-1].Is("|>") && !p.commented() && strings.Contains(p.gap, "\n"):
				pieces[len(pieces)-1].gap += "\n"
			}
			pieces = append(pieces, p)
		}
		if !strings.Contains(carried, "#") {
			carried = ""
		}
		statements = append(statements, classify(pieces))
	}
	return statements, joinGaps(carried, text[end:])
}

// endsList reports whether a comma before a token is a trailing one.
func endsList(next syntax.Token) bool {
	return next.Closes() || next.Is(">") || next.Is(".") || next.Is("|>")
}

// joinGaps returns the gap that remains when the token between two moves away.
func joinGaps(first, second string) string {
	if !strings.Contains(first, "\n") {
		return second
	}
	if line, rest, several := strings.Cut(second, "\n"); several && !strings.Contains(line, "#") {
		second = rest
	}
	return strings.TrimRight(first, blanks+"\n") + "\n" + second
}

const blanks = " \t\f"

// classify finds the brackets, joints and spaces of a statement.
func classify(pieces []piece) []piece {
	var open []int
	for i := 1; i < len(pieces); i++ {
		p, previous := &pieces[i], pieces[i-1]
		p.opens = p.Opens() || p.Is("<") && previous.Kind == syntax.TypeToken
		p.closes = p.Closes() || p.Is(">") && len(open) > 0
		inDescr := len(open) == 1 && pieces[open[0]-1].Is("descr")
		switch {
		case p.closes:
			open = open[:len(open)-1]
		case previous.Is(",") && inDescr:
			p.joint = descriptor
		case len(open) > 0 && (previous.Is(",") || previous.opens && !inDescr):
			p.joint = item
		case previous.Is(","):
			p.joint = premise
		case previous.IsArrow():
			p.joint = body
		case p.Is("|>"):
			p.joint = stage
		case p.Is("descr") || p.Is("bound"):
			p.joint = block
		}
		if p.spaced = needsSpace(previous, *p, i == len(pieces)-1); p.opens {
			open = append(open, i)
		}
	}
	return pieces
}

func needsSpace(previous, p piece, last bool) bool {
	switch {
	// Without a space, Mangle's lexer would read each of these as one token: "/top." "[-" "<-" "X:"
	case last:
		return p.Is(".") && previous.Kind == syntax.ConstantToken
	case previous.opens:
		return p.Text[0] == '-' && (previous.Is("[") || previous.Is("<"))
	case p.Is(":"):
		return previous.Kind == syntax.VariableToken && previous.Text != "_"
	}
	return !p.closes && !p.Is(",") && !p.Is("(") && !previous.Is("!") && previous.Kind != syntax.TypeToken
}
