package ruletext

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/syntax"
)

// Normal returns a text without a byte-order mark, and with a line feed for each line end.
func Normal(text string) string { return syntax.Normal(text) }

// Span is the bytes from Start to before End.
type Span struct{ Start, End int }

// Touches reports whether an offset is within the span, or at one of its ends.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Index holds the statements and names of a text, which need not be well formed.
type Index struct {
	Text       string
	Statements []Statement

	inComments []Mention // of the goals there
}

// Statement is a declaration, a rule, a fact, or a line of Package or Use.
type Statement struct {
	Span
	// Head is the relation that it declares or derives. Its Name is "" if there is none.
	Head     Mention
	Mentions []Mention
	// Descriptors are the names of those of a declaration.
	Descriptors []string
	// Premises are those of a rule, and Body is these with its transforms.
	Premises []Span
	Body     Span
	// Examples are the goals that a declaration gives.
	Examples []Example

	tokens []syntax.Token
}

// Example is the string of a descriptor example("goal").
type Example struct {
	Span
	Goal string
}

// Role is the way in which a text uses a name.
type Role uint8

// The roles. All before Descriptor may name a relation.
const (
	Declared Role = iota + 1
	Derived
	Read      // as a premise, in an example, or in the string of a descriptor
	Called    // as fn:name, which may be built in
	Type      // as /name, which may be built in, or no type at all
	Merge     // which may be built in
	Parameter // as /name in an instance
	Descriptor
	Predicate
	Package
	Variable
)

// sigils stand before the names of some roles.
var sigils = [Variable + 1]string{Called: "fn:", Type: "/", Parameter: "/"}

// Mention is one use of a name.
type Mention struct {
	Span // without the quotes, the slash or the fn: that it may have
	Role Role
	// Name is as written, but that of a Parameter has the package of its template.
	Name string
	// In is the relation of which a Variable is the argument in a Column, if any.
	In     string
	Column int
}

// NamesRelation reports whether the role is one that a relation can have.
func (m Mention) NamesRelation() bool { return m.Role != 0 && m.Role < Descriptor }

// Defines reports whether the mention is the head of its statement.
func (m Mention) Defines() bool { return m.Role == Declared || m.Role == Derived }

// DefinesType reports whether the statement declares a type.
func (s Statement) DefinesType() bool {
	return slices.ContainsFunc(s.Descriptors, func(name string) bool { return name == "enum" || name == "union" || name == "record" })
}

// NewIndex reads a Normal text.
func NewIndex(text string) *Index {
	index := &Index{Text: text}
	for _, tokens := range syntax.Scan(text) {
		s := Statement{Span: Span{tokens[0].Offset, tokens[len(tokens)-1].End()}, tokens: tokens}
		var at nesting
		for i := range tokens {
			s.note(at, i)
			at = at.after(tokens, i)
		}
		index.Statements = append(index.Statements, s)
	}
	end := 0
	for line := range strings.Lines(text) {
		end += len(line)
		if goal, ok := GoalIn(line); ok {
			index.inComments = append(index.inComments, readBy(goal, end-len(goal))...)
		}
	}
	return index
}

// GoalIn returns the rest of a line of comment that starts with "?-".
func GoalIn(line string) (goal string, ok bool) {
	goal, ok = strings.CutPrefix(strings.TrimLeft(line, "# \t"), "?-")
	return goal, ok && strings.Contains(line[:len(line)-len(goal)], "#")
}

// Mentions yields those of the statements, and then those of the goals in comments.
func (x *Index) Mentions() iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		for _, s := range append(slices.Clip(x.Statements), Statement{Mentions: x.inComments}) {
			for _, m := range s.Mentions {
				if !yield(m) {
					return
				}
			}
		}
	}
}

// Names returns the name constants of the text, such as /top.
func (x *Index) Names() (names []string) {
	for _, s := range x.Statements {
		for _, token := range s.tokens {
			if token.Kind == syntax.ConstantToken {
				names = append(names, token.Text)
			}
		}
	}
	return names
}

// StatementBefore returns the last statement that starts at or before an offset, or an empty one.
func (x *Index) StatementBefore(offset int) Statement {
	if after := sort.Search(len(x.Statements), func(i int) bool { return x.Statements[i].Start > offset }); after > 0 {
		return x.Statements[after-1]
	}
	return Statement{}
}

// MentionAt returns the name under a cursor, which may also be just after it, or on its fn: or slash.
func (x *Index) MentionAt(offset int) (Mention, bool) {
	for _, m := range slices.Concat(x.StatementBefore(offset).Mentions, x.inComments) {
		if (Span{m.Start - len(sigils[m.Role]), m.End}).Touches(offset) {
			return m, true
		}
	}
	return Mention{}, false
}

// CommentAbove returns the lines of comment that directly precede a statement, without their signs.
func (x *Index) CommentAbove(s Statement) string {
	start := 0
	if s.Start > 0 {
		start = x.StatementBefore(s.Start - 1).End
	}
	var comment []string
	for i, line := range strings.Split(strings.TrimSuffix(x.Text[start:s.Start], "\n"), "\n") {
		if text, ok := strings.CutPrefix(strings.TrimSpace(line), "#"); ok && (i > 0 || start == 0) {
			comment = append(comment, strings.TrimSpace(text))
		} else {
			comment = nil
		}
	}
	return strings.Join(comment, " ")
}

// note records what a token says.
func (s *Statement) note(at nesting, i int) {
	token := s.tokens[i]
	s.noteBody(at, i)
	m := Mention{Span: Span{token.Offset, token.End()}}
	switch token.Kind {
	case syntax.VariableToken:
		if token.Text != "_" {
			m.Role = Variable
		}
		if len(at) == 1 {
			m.In, m.Column = at[0].name, at[0].item
		}
	case syntax.NameToken:
		m.Role = s.roleOfName(at, i)
	case syntax.ConstantToken:
		m.Role = at.roleOfConstant(i+1 < len(s.tokens) && s.tokens[i+1].Is(":"))
	case syntax.StringToken:
		if m.Role, m.Start, m.End = at.roleOfString(), m.Start+1, m.End-1; at.descriptor() == "example" {
			s.noteExample(token)
		}
	default:
	}
	if m.Role == 0 {
		return
	}
	m.Start += len(sigils[m.Role])
	m.Name = token.Text[m.Start-token.Offset : m.End-token.Offset]
	switch {
	case m.Defines():
		s.Head = m
	case m.Role == Descriptor:
		s.Descriptors = append(s.Descriptors, m.Name)
	case m.Role == Parameter && !strings.Contains(m.Name, "."):
		template := strings.Trim(s.tokens[at[1].opener+1].Text, "\"'`")
		m.Name = template[:strings.LastIndexByte(template, '.')+1] + m.Name
	}
	s.Mentions = append(s.Mentions, m)
}

func (s *Statement) roleOfName(at nesting, i int) Role {
	switch first, name := s.tokens[0], s.tokens[i].Text; {
	case strings.HasPrefix(name, "fn:"):
		return Called
	case strings.HasPrefix(name, ":"):
		return Predicate
	case i == 0:
		return Derived
	case i == 1 && first.Is("Decl"):
		return Declared
	case i == 1 && (first.Is("Use") || first.Is("Package")):
		return Package
	case len(at) == 1 && at[0].bracket == "[":
		return Descriptor
	}
	return Read
}

func (s *Statement) noteBody(at nesting, i int) {
	token := s.tokens[i]
	if i == 0 || len(s.Premises) == 0 && !s.tokens[i-1].IsArrow() || len(at) == 0 && (token.Is(".") || token.Is(",")) {
		return
	}
	inPremises := len(s.Premises) == 0 || s.Premises[len(s.Premises)-1].End == s.Body.End
	if inPremises && !token.Is("|>") {
		if len(s.Premises) == 0 || len(at) == 0 && s.tokens[i-1].Is(",") {
			s.Premises = append(s.Premises, Span{Start: token.Offset})
		}
		s.Premises[len(s.Premises)-1].End = token.End()
	}
	if len(s.Premises) > 0 {
		s.Body = Span{s.Premises[0].Start, token.End()}
	}
}

// noteExample records a goal, and the relations that it reads.
func (s *Statement) noteExample(literal syntax.Token) {
	if goal, err := ast.Unescape(literal.Text[1:len(literal.Text)-1], true); err == nil {
		s.Examples = append(s.Examples, Example{Span{literal.Offset, literal.End()}, goal})
	}
	s.Mentions = append(s.Mentions, readBy(strings.ReplaceAll(literal.Text[1:len(literal.Text)-1], `\"`, ` "`), literal.Offset+1)...)
}

// readBy returns the relations and functions of a goal that stands at some offset.
func readBy(goal string, offset int) (mentions []Mention) {
	const lead = "goal() :- "
	shift := offset - len(lead)
	for m := range NewIndex(lead + goal).Mentions() {
		if m.Role == Read || m.Role == Called {
			m.Span = Span{m.Start + shift, m.End + shift}
			mentions = append(mentions, m)
		}
	}
	return mentions
}
