package layout_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rules/internal/packtest"
)

// subject is a module that both the pack and LLVM are asked about.
type subject struct {
	*testing.T
	packtest.Module
	parsed *ir.Module
}

func newSubject(t *testing.T, text string) subject {
	parsed, err := ir.Parse("test.ll", text)
	if err != nil {
		t.Fatal(err)
	}
	return subject{t, packtest.Load(t, text, `
scalar_gep(Gep, Source, Space) :-
  opcode(Gep, "getelementptr"), type_operand(Gep, Source), value_type(Gep, Pointer), type_addrspace(Pointer, Space).`), parsed}
}

func TestLayoutOfRealModules(t *testing.T) {
	packtest.ForRealModules(t, func(t *testing.T, text string) { newSubject(t, text).checkLayout() }, "../../testdata/example.ll")
}

func TestAWideStructTakesLinearlyManyRows(t *testing.T) {
	wide := func(pairs int) string { return "%s = type { i8" + strings.Repeat(", i32, i8", pairs) + " }\n" }
	packtest.GrowsLinearly(t, "layout.field_offset(Struct, Index, Bytes)", 500, wide)
	newSubject(t, wide(2000)).Expect(`layout.field_offset("%s", 4000, Offset), layout.size("%s", Size)`, packtest.Expected{"16000 | 16004": true})
}

func TestLayoutOnTargets(t *testing.T) {
	for seed, triple := range []string{
		"x86_64-linux-gnu", "i386-linux-gnu", "i686-windows-msvc", "armv7-linux-gnueabihf", "aarch64-linux-gnu",
		"avr", "wasm32", "amdgcn-amd-amdhsa", "nvptx64-nvidia-cuda", "s390x-linux-gnu",
	} {
		t.Run(triple, func(t *testing.T) {
			t.Parallel()
			empty := llvmtest.Run(t, "opt", "", "-S", "-mtriple="+triple)
			layout := regexp.MustCompile(`target datalayout = "(.*)"`).FindStringSubmatch(empty)[1]
			newSubject(t, newTypeGenerator(seed).module(layout)).checkLayout()
		})
	}
}

func TestLayoutUnderRandomDataLayouts(t *testing.T) {
	for seed := range 10 {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			generator := newTypeGenerator(100 + seed)
			newSubject(t, generator.module(generator.dataLayout(seed))).checkLayout()
		})
	}
}

// probes is a module of small functions, each of which makes LLVM reveal one number.
type probes struct {
	text    strings.Builder
	names   map[string]string // by signature and body, so that each is asked once
	answers map[string]string
}

// add returns a function that gives what a pattern captures in the optimised probe, or 0 if it is not there.
func (p *probes) add(signature, body string, pattern *regexp.Regexp) func() int64 {
	name, known := p.names[signature+body]
	if !known {
		name = "@probe" + strconv.Itoa(len(p.names))
		p.names[signature+body] = name
		fmt.Fprintf(&p.text, "define %s {\n%s\n}\n", strings.Replace(signature, "@", name, 1), body)
	}
	return func() (number int64) {
		if match := pattern.FindStringSubmatch(p.answers[name]); match != nil {
			number, _ = strconv.ParseInt(match[1], 10, 64)
		}
		return number
	}
}

var (
	probeName      = regexp.MustCompile(`@probe\d+`)
	alignment      = regexp.MustCompile(`, align (\d+)`)
	accessedBytes  = regexp.MustCompile(`"dereferenceable"\(ptr %p, i64 (\d+)\)`)
	constantOffset = regexp.MustCompile(`getelementptr [a-z ]*i8, ptr.* %p, i\d+ (-?\d+)`)
)

// offset asks what a getelementptr of constant indices adds; instcombine folds it to a number of bytes.
func (p *probes) offset(source, pointer string, indices ...string) func() int64 {
	operands := strings.Join(slices.Concat([]string{source, pointer + " %p"}, indices), ", ")
	return p.add(pointer+" @("+pointer+" %p)", "%q = getelementptr "+operands+"\nret "+pointer+" %q", constantOffset)
}

// access asks about one instruction as LLVM reads it: the parser fills in its alignment,
// and assume-builder states how many bytes it touches.
func (p *probes) access(instruction string, pattern *regexp.Regexp) func() int64 {
	return p.add("void @(ptr %p)", "%x = "+instruction+"\nret void", pattern)
}

func (s subject) newProbes() *probes {
	p := &probes{names: map[string]string{}, answers: map[string]string{}}
	fmt.Fprintf(&p.text, "target datalayout = %q\n", s.parsed.DataLayout.Text)
	for _, named := range s.parsed.NamedTypes {
		fmt.Fprintln(&p.text, s.parsed.Slice(named.Span))
	}
	return p
}

func (s subject) ask(p *probes, args ...string) {
	output := llvmtest.Run(s, "opt", p.text.String(), append(args, "-S", "-disable-verify")...)
	for _, function := range strings.Split(output, "\ndefine ")[1:] {
		p.answers[probeName.FindString(function)] = function
	}
}

// expectation is a row whose last cell LLVM has yet to give.
type expectation struct {
	cells  []string
	answer func() int64
}

func (s subject) checkLayout() {
	offsets, accesses := s.newProbes(), s.newProbes()
	goals := map[string][]expectation{}
	want := func(goal string, answer func() int64, cells ...string) {
		goals[goal] = append(goals[goal], expectation{cells, answer})
	}
	for _, row := range s.Cells(`type_kind(Type, Kind), !:list:member(Kind, ["void", "function", "label", "metadata", "token", "opaque"])`) {
		t, kind := row[0], row[1]
		want("layout.align(Type, Bytes)", accesses.access("load "+t+", ptr %p", alignment), t)
		want("layout.preferred_align(Type, Bytes)", accesses.access("alloca "+t, alignment), t)
		if kind == "vector" && strings.HasPrefix(t, "<vscale") {
			continue
		}
		want("layout.store_size(Type, Bytes)", accesses.access("load "+t+", ptr %p", accessedBytes), t)
		want("layout.size(Type, Bytes)", offsets.offset(t, "ptr", "i32 1"), t)
	}
	for _, row := range s.Cells(`type_kind(Struct, "struct"), type_field(Struct, Index, _)`) {
		want("layout.field_offset(Struct, Index, Bytes)", offsets.offset(row[0], "ptr", "i32 0", "i32 "+row[1]), row...)
	}
	for name, g := range s.geps() {
		base := offsets.offset(g.source, g.pointer, g.indices...)
		want(`layout.gep_constant_part(Gep, Bytes), scalar_gep(Gep, _, _)`, base, name)
		if g.variables == nil {
			want(`layout.gep_offset(Gep, Bytes), scalar_gep(Gep, _, _)`, base, name)
		}
		for _, position := range g.variables {
			indices := slices.Clone(g.indices)
			indices[position-1] = "i32 1"
			moved := offsets.offset(g.source, g.pointer, indices...)
			want(`layout.gep_stride(Gep, Position, _, Bytes), scalar_gep(Gep, _, _)`,
				func() int64 { return moved() - base() }, name, strconv.Itoa(position))
		}
	}
	s.ask(offsets, "-passes=instcombine<no-verify-fixpoint>")
	s.ask(accesses, "-passes=assume-builder", "-enable-knowledge-retention")
	for goal, expectations := range goals {
		rows := packtest.Expected{}
		for _, e := range expectations {
			rows.Add(append(e.cells, strconv.FormatInt(e.answer(), 10))...)
		}
		s.Expect(goal, rows)
	}
}

// gep is a getelementptr with 0 in place of each variable index.
type gep struct {
	source, pointer string
	indices         []string
	variables       []int // positions among the operands
}

func (s subject) geps() map[string]*gep {
	geps := map[string]*gep{}
	for _, row := range s.Cells(`scalar_gep(Gep, Source, Space)`) {
		geps[row[0]] = &gep{source: row[1], pointer: "ptr addrspace(" + row[2] + ")"}
	}
	integers := map[string]bool{}
	for _, row := range s.Cells(`constant(Constant, "integer")`) {
		integers[row[0]] = true
	}
	for _, row := range s.Cells(`scalar_gep(Gep, _, _), operand(Gep, Position, Index), Position > 0`) {
		g, index := geps[row[0]], row[2]
		if !integers[index] {
			index, g.variables = "i32 0", append(g.variables, len(g.indices)+1)
		}
		g.indices = append(g.indices, index)
	}
	return geps
}
