package sil

import (
	"slices"
	"strings"
)

type parser struct {
	lexer
	line, open tokens // reused by each statement
}

func (p *parser) span(t tokens) Token { return p.slice(t[0].Start, t[len(t)-1].End()) }

func (p *parser) file() []Function {
	var functions []Function
	first, isSIL := p.ahead, false
	indices := map[string]int{}
	for p.more() {
		line := p.statement(false)
		isSIL = isSIL || line.is(0, "sil") || strings.HasPrefix(line.at(0).Text, "sil_")
		if isValueName(line.at(0)) && line.is(1, "=") {
			p.fail(line[0].Start, "this instruction is in no function")
		}
		if !line.is(0, "sil") {
			continue
		}
		f := p.function(line)
		switch earlier, known := indices[f.Name]; {
		case !known:
			indices[f.Name], functions = len(functions), append(functions, f)
		case f.Blocks == nil:
		case functions[earlier].Blocks == nil:
			functions[earlier] = f
		default:
			p.fail(f.Start, "@%.80s is defined twice", f.Name)
		}
	}
	if !isSIL {
		p.fail(first.Start, "this is not SIL: no line starts with sil or sil_stage; have the compiler write it (swiftc -emit-sil)")
	}
	slices.SortFunc(functions, func(a, b Function) int { return a.Start - b.Start })
	return functions
}

func (p *parser) function(header tokens) Function {
	f := Function{Token: p.span(header), Name: p.symbol(header[0].Start, header), Linkage: "public"}
	if isWord(header.at(1)) {
		f.Linkage = header[1].Text
	}
	if p.ahead.Text != "{" {
		return f
	}
	brace := p.take()
	f.Blocks = p.blocks()
	if p.ahead.Text != "}" {
		p.fail(brace.Start, "this function is never closed; is the file cut short?")
	} else if f.Blocks == nil {
		p.fail(brace.Start, "this function has no block")
	}
	end := p.take().End()
	f.Token, f.Body = p.slice(f.Start, end), p.slice(brace.Start, end)
	p.checkEnds(f.Blocks)
	p.checkNames(f.Blocks)
	return f
}

// symbol returns the name in a line that ends with a function's name and type.
func (p *parser) symbol(start int, line tokens) string {
	colon := line.index(":")
	name, named := strings.CutPrefix(line.at(colon-1).Text, "@")
	if !named || name == "" || line[colon:].index("->") < 0 || line.is(len(line)-1, "->") {
		p.fail(start, "expected a function's name and type, such as @f : $() -> ()")
	}
	return name
}

func (p *parser) blocks() []Block {
	var blocks []Block
	for p.more() && p.ahead.Text != "}" && p.ahead.Text != "sil" {
		switch line := p.statement(true); {
		case line == nil:
		case line.isLabel():
			blocks = append(blocks, p.block(line))
		case blocks != nil:
			block := &blocks[len(blocks)-1]
			block.Insts = append(block.Insts, p.inst(line))
			block.Token = p.slice(block.Start, line[len(line)-1].End())
		case !line.is(0, "["): // the function's effects come before its blocks
			p.fail(line[0].Start, "expected a block's label, such as bb0:")
		}
	}
	return blocks
}

func (p *parser) block(header tokens) Block {
	block := Block{Token: p.span(header), Label: header[0]}
	if !header.is(1, "(") {
		return block
	}
	for _, argument := range header.inside(1).split(",") {
		dollar := argument.index("$")
		if !isValueName(argument[0]) || !argument.is(1, ":") || dollar < 0 {
			p.fail(argument[0].Start, "expected an argument such as %%0 : $Int")
			break
		}
		block.Arguments = append(block.Arguments, Argument{argument[0], argument[:dollar].attributes()})
	}
	return block
}

func (p *parser) checkEnds(blocks []Block) {
	for _, block := range blocks {
		end := slices.IndexFunc(block.Insts, func(inst Inst) bool { return slices.Contains(exits, inst.Opcode) || inst.Labels != nil })
		if end < 0 {
			p.fail(block.Start, "this block does not end in a terminator")
		} else if end < len(block.Insts)-1 {
			p.fail(block.Insts[end+1].Start, "this follows the %.80s that ends its block", block.Insts[end].Opcode)
		}
	}
}

func (p *parser) checkNames(blocks []Block) {
	defined := map[string]bool{}
	define := func(names ...Token) {
		for _, name := range names {
			if defined[name.Text] {
				p.fail(name.Start, "%.80s is defined twice", name.Text)
			}
			defined[name.Text] = true
		}
	}
	use := func(what string, names []Token) {
		for _, name := range names {
			if !defined[name.Text] && (what == "block" || isValueName(name)) {
				p.fail(name.Start, "undefined %s %.80s", what, name.Text)
			}
		}
	}
	for _, block := range blocks {
		define(block.Label)
		for _, argument := range block.Arguments {
			define(argument.Name)
		}
		for i := range block.Insts {
			define(block.Insts[i].Results...)
		}
	}
	for _, block := range blocks {
		for i := range block.Insts {
			use("value", block.Insts[i].Operands)
			use("block", block.Insts[i].Labels)
		}
	}
}
