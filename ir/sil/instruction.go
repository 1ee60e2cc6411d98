package sil

import (
	"slices"
	"strings"
)

// The terminators that leave a function, and those that name blocks.
var (
	exits    = []string{"return", "return_borrow", "throw", "throw_addr", "unwind", "unreachable"}
	branches = []string{"br", "yield", "try_apply", "await_async_continuation"}
)

func isBranch(opcode string) bool {
	return slices.Contains(branches, opcode) || strings.HasSuffix(opcode, "_br") || strings.HasPrefix(opcode, "switch_")
}

func (p *parser) inst(line tokens) Inst {
	inst := Inst{Token: p.span(line)}
	inst.Results, line = p.results(line)
	if !isWord(line.at(0)) {
		p.fail(inst.Start, "expected an instruction")
		return inst
	}
	inst.Opcode, line = line[0].Text, line[1:]
	for i := range line.outer() {
		if line.is(i, "[") && line.is(i+2, "]") && !line.is(i-1, "$") {
			inst.Marks = append(inst.Marks, line[i+1].Text)
		}
	}
	inst.Operands = operands(line)
	clauses := line.split(",")
	source := p.place(clauses)
	inst.Source = source.position
	switch inst.Opcode {
	case "function_ref":
		inst.Function = p.symbol(inst.Start, line)
	case "apply", "begin_apply", "try_apply":
		inst.Callee = p.signature(&inst, line)
	case "debug_value", "debug_value_addr", "alloc_stack", "alloc_box":
		inst.Variable = p.variable(&inst, clauses, source)
	}
	if isBranch(inst.Opcode) {
		if inst.Labels = labels(inst.Opcode, clauses); inst.Labels == nil {
			p.fail(inst.Start, "this %.80s names no block", inst.Opcode)
		}
	}
	return inst
}

// results reads `%a =` or `(%a, %b) =`, if a line starts so.
func (p *parser) results(line tokens) (results []Token, rest tokens) {
	if isWord(line[0]) {
		return nil, line
	}
	equals := line.index("=")
	names := line[:max(equals, 0)]
	if names.is(0, "(") {
		names = names.inside(0)
	}
	for _, name := range names.split(",") {
		if results = append(results, name[0]); len(name) > 1 || !isValueName(name[0]) {
			p.fail(name[0].Start, "expected the name of a result, such as %%0")
		}
	}
	return results, line[equals+1:]
}

// operands leaves out the values of a transform block, which are its own.
func operands(line tokens) []Token {
	var found []Token
	braces := 0
	for i, token := range line {
		switch {
		case token.Text == "{":
			braces++
		case token.Text == "}":
			braces--
		case braces == 0 && (isValueName(token) || token.Text == "undef" && !line.is(i-1, ".")):
			found = append(found, token)
		}
	}
	return found
}

// labels reads the clauses `bb1`, `resume bb1` and `case #E.a!enumelt: bb1`.
func labels(opcode string, clauses []tokens) []Token {
	var found []Token
	for i, clause := range clauses {
		switch first, second := clause[0], clause.at(1); {
		case i == 0 && opcode != "br":
		case first.Text == "case":
			parts := clause.split(":")
			found = append(found, parts[len(parts)-1][0])
		case slices.Contains([]string{"resume", "unwind", "normal", "error", "default"}, first.Text) && isWord(second):
			found = append(found, second)
		case isWord(first) && (second.Text == "" || second.Text == "(" || second.Text == "!"):
			found = append(found, first)
		}
	}
	return found
}

// signature reads the type after a call's colon. Its parameters are the brackets before the first arrow.
func (p *parser) signature(call *Inst, line tokens) *Signature {
	function := line[line.index(":")+1:]
	function = function[:max(function.index("->"), 0)]
	bracket := -1
	for i := range function.outer() {
		if function.is(i, "(") {
			bracket = i
		}
	}
	if bracket < 0 || call.Operands == nil {
		p.fail(call.Start, "expected a callee, its arguments, a colon and a function type after %s", call.Opcode)
		return nil
	}
	signature, parameters := &Signature{Attributes: function.attributes()}, function.inside(bracket).split(",")
	for i := len(parameters) - (len(call.Operands) - 1); i < len(parameters); i++ {
		attributes := []string{"out"}
		if i >= 0 {
			attributes = parameters[i][:1].attributes()
		}
		signature.Arguments = append(signature.Arguments, Argument{Attributes: attributes})
	}
	return signature
}
