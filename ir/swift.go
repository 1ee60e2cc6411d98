package ir

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/ir/sil"
)

// SIL is what a module of Swift's intermediate language has beyond the common model.
//
// Such a module has no types. Its opcodes are OpCall for apply and begin_apply, OpInvoke for
// try_apply, OpBr for other terminators and OpNone for the rest. A debug_value that names a
// variable is a record, and so is the variable of an allocation, which has that one's span.
type SIL struct {
	Opcodes []string        // as written, for each of Code.Insts
	Sources []diag.Position // the loc of each of Code.Insts
	// Definitions has one for each of Module.Params. Those are the arguments of all blocks,
	// and the results of instructions that list theirs.
	Definitions []Definition
	// Implied holds, for the record of an allocation, the debug_value that would say the same.
	Implied map[Ref]string

	names map[uint32]string // of blocks and results, by the offset at which they are written
}

// Definition is the block or instruction that defines a value, and the value's index there.
type Definition struct {
	Owner Ref
	Index int
}

func isSIL(m *Module) bool {
	return strings.EqualFold(filepath.Ext(m.Name), ".sil") || !startsLikeIR(m) && sil.Detect(m.Text)
}

// silReader puts SIL's functions into a module.
type silReader struct {
	*Module
	out    Code
	locals map[string]Ref // of the present function, as written
	uses   []sil.Token    // one for each of its operands that is yet to be resolved
}

func (m *Module) readSIL() error {
	functions, err := sil.Parse(m.Name, m.Text)
	if err != nil {
		return err
	}
	r := &silReader{Module: m}
	m.SIL = &SIL{Implied: map[Ref]string{}, names: map[uint32]string{}}
	m.DataLayout, _ = ParseDataLayout("")
	for _, f := range functions {
		m.addGlobal(Global{Name: f.Name, Span: spanOfToken(f.Token), Body: spanOfToken(f.Body), Linkage: silLinkage(f.Linkage)})
	}
	for i := range functions {
		r.function(MakeRef(KindGlobal, i), &functions[i])
	}
	if m.bodies.done.Store(true); len(r.out.Blocks) > 0 {
		m.bodies.sections = []*Code{&r.out}
	}
	return nil
}

func spanOfToken(token sil.Token) Span { return makeSpan(token.Start, token.End()) }

// silLinkage returns the linkage in LLVM that links in the same way.
func silLinkage(linkage string) string {
	switch {
	case strings.HasSuffix(linkage, "_external"):
		return "available_externally"
	case linkage == "private":
		return "internal"
	case linkage == "shared" || strings.HasSuffix(linkage, "non_abi"):
		return "linkonce_odr"
	}
	return "external"
}

func (r *silReader) function(ref Ref, f *sil.Function) {
	g := &r.Globals[ref.Index()]
	if g.FirstParam, g.EndParam = len(r.Params), len(r.Params); f.Blocks != nil {
		g.EndParam += len(f.Blocks[0].Arguments)
	}
	r.addTrait(&r.Annotations, ref, FunctionSlot, Trait{Kind: Property, Name: "linkage", Value: g.Linkage})
	r.locals, r.uses = map[string]Ref{}, r.uses[:0]
	for i := range f.Blocks {
		r.block(ref, &f.Blocks[i])
	}
	for _, block := range f.Blocks {
		name := block.Label.Text
		if r.locals["%"+name] != 0 { // blocks and values share their spellings
			name += ".block"
		}
		r.SIL.names[uint32(block.Start)] = name
	}
	for _, use := range r.uses {
		operand := r.locals[use.Text]
		if operand == 0 {
			operand = r.symbol(use.Text)
		}
		r.out.Operands = append(r.out.Operands, operand)
	}
}

// symbol returns undef or a function. One that the file does not declare is declared by its use.
func (r *silReader) symbol(written string) Ref {
	name, isFunction := strings.CutPrefix(written, "@")
	if !isFunction {
		return r.pools.constants.intern(written, func(index int) Constant {
			return Constant{Ref: MakeRef(KindConstant, index), Spelling: written, Kind: written, Type: &Type{}, Details: noDetails}
		}).Ref
	}
	if r.globalNames.get(name) == 0 {
		r.addGlobal(Global{Name: name, Linkage: "external"})
	}
	return r.globalNames.get(name)
}

func (r *silReader) block(function Ref, block *sil.Block) {
	ref, first := MakeRef(KindBlock, len(r.out.Blocks)), len(r.out.Insts)
	r.locals[block.Label.Text] = ref
	for i, argument := range block.Arguments {
		value := r.define(function, argument.Name, Definition{ref, i})
		for _, attribute := range argument.Attributes {
			r.addTrait(&r.out.Annotations, value, FunctionSlot, Trait{Kind: Flag, Name: attribute})
		}
	}
	next := Inst{Block: ref, Number: NoResult}
	for i := range block.Insts {
		inst := &block.Insts[i]
		if inst.Variable == nil || inst.Variable.DebugValue != "" {
			r.inst(function, next, inst, i == len(block.Insts)-1)
			next.Position++
		}
		if inst.Variable != nil {
			r.record(next, inst)
		}
	}
	r.out.Blocks = append(r.out.Blocks, Block{spanOfToken(block.Token), function, Named, uint32(first), uint32(len(r.out.Insts))})
}

func (r *silReader) define(function Ref, name sil.Token, definition Definition) Ref {
	ref := MakeRef(KindParam, len(r.Params))
	r.Params = append(r.Params, Param{Span: spanOfToken(name), Name: name.Text[1:], Function: function})
	r.locals[name.Text], r.SIL.Definitions = ref, append(r.SIL.Definitions, definition)
	return ref
}

// add appends an instruction or record. The operands that are added next are its own.
func (r *silReader) add(item Inst, written *sil.Inst) Ref {
	ref := MakeRef(KindInst, len(r.out.Insts))
	item.Span, item.FirstOperand = spanOfToken(written.Token), uint32(len(r.out.Operands)+len(r.uses))
	r.out.Insts = append(r.out.Insts, item)
	r.SIL.Opcodes, r.SIL.Sources = append(r.SIL.Opcodes, written.Opcode), append(r.SIL.Sources, written.Source)
	for _, mark := range written.Marks {
		r.addTrait(&r.out.Annotations, ref, FunctionSlot, Trait{Kind: Flag, Name: mark})
	}
	return ref
}

func (r *silReader) inst(function Ref, item Inst, inst *sil.Inst, last bool) {
	switch {
	case inst.Callee != nil && last:
		item.Op = OpInvoke
	case inst.Callee != nil:
		item.Op = OpCall
	case last:
		item.Op = OpBr
	}
	if inst.Text[0] == '%' && len(inst.Results) == 1 {
		item.Number, r.SIL.names[uint32(inst.Start+1)] = Named, inst.Results[0].Text[1:]
	}
	ref := r.add(item, inst)
	for i, result := range inst.Results {
		if r.locals[result.Text] = ref; item.Number != Named {
			r.define(function, result, Definition{ref, i})
		}
	}
	if r.uses = append(append(r.uses, inst.Operands...), inst.Labels...); inst.Function != "" {
		r.uses = append(r.uses, sil.Token{Text: "@" + inst.Function})
	}
	if inst.Callee != nil {
		r.addAttributes(ref, FunctionSlot, inst.Callee.Attributes)
		for i, argument := range inst.Callee.Arguments {
			r.addAttributes(ref, i, argument.Attributes)
		}
	}
}

func (r *silReader) record(item Inst, inst *sil.Inst) {
	item.Op = OpDbgValue
	if inst.Opcode == "alloc_box" {
		item.Op = OpDbgAddr
	}
	ref, operands := r.add(item, inst), inst.Operands
	if text := inst.Variable.DebugValue; text != "" {
		r.SIL.Implied[ref], operands = text, inst.Results
	}
	r.uses = append(r.uses, operands[0])
	r.out.Records = append(r.out.Records,
		Record{Inst: ref, Variable: r.variable(inst.Variable), Expression: r.expression(inst.Variable.Expression), Values: 1})
}

// variable spells all that identifies one, so that equal variables are one entity.
func (r *silReader) variable(v *sil.Variable) Ref {
	field := func(f sil.Field, kind FieldKind) Field {
		return Field{Name: spanOfToken(f.Key), Value: spanOfToken(f.Value), Kind: kind}
	}
	spelling, fields := strings.TrimSpace(v.Binding+" "+v.Name.Value.Text), []Field{field(v.Name, FieldString)}
	if v.Argument.Key.Text != "" {
		spelling, fields = spelling+", argno "+v.Argument.Value.Text, append(fields, field(v.Argument, FieldNumber))
	}
	if v.Declared.File != "" {
		spelling += fmt.Sprintf(", loc %q:%d:%d", v.Declared.File, v.Declared.Line, v.Declared.Column)
	}
	if v.Scope != 0 {
		spelling += fmt.Sprint(", scope ", v.Scope)
	}
	return r.inline("SILVariable", spelling, fields)
}

func (r *silReader) expression(elements []sil.Element) Ref {
	texts, fields := make([]string, len(elements)), make([]Field, len(elements))
	for i, element := range elements {
		texts[i], fields[i] = element.Text, Field{Value: spanOfToken(element.Token), Kind: FieldString}
		if element.Operator {
			fields[i].Kind = FieldKeywords
		}
	}
	return r.inline("SILExpression", strings.ReplaceAll(strings.Join(texts, ":"), "\r", ""), fields)
}

func (r *silReader) inline(kind, content string, fields []Field) Ref {
	spelling := "!" + kind + "(" + content + ")"
	return r.pools.inlines.intern(spelling, func(index int) Inline {
		return Inline{Ref: MakeRef(KindInline, index), Spelling: spelling, Kind: kind, Fields: fields}
	}).Ref
}

func (r *silReader) addAttributes(call Ref, slot int, names []string) {
	for _, name := range names {
		r.addTrait(&r.out.Annotations, call, slot, Trait{Kind: Attribute, Name: name})
	}
}

func (r *silReader) addTrait(to *Annotations, owner Ref, slot int, trait Trait) {
	interned := r.pools.traits.intern(trait, func(index int) Trait {
		trait.ID = uint32(index)
		return trait
	})
	to.Traits = append(to.Traits, TraitUse{owner, int32(slot), interned.ID})
}
