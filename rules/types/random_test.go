package types_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A scalar is a type of testdata/values.h. Its name is that of its globals there.
type scalar struct{ name, spelling, parameter, constant string }

var (
	numbers = []scalar{
		{"double", "double", "d", "A_DOUBLE"}, {"float", "float", "f", "A_FLOAT"},
		{"long", "long long", "l", "A_LONG"}, {"int", "int", "i", "A_INT"},
	}
	pointers = []scalar{{name: "doubles", spelling: "double *"}, {name: "longs", spelling: "long long *"}}
)

// Every function takes the scenario's tag, which is 0 or 1, and a number of each type.
const commonParameters, commonArguments = "int tag, double d, float f, long long l, int i", "tag, d, f, l, i"

// A field is a scalar within a member, and the text that selects it.
type field struct {
	scalar
	selector string
}

// A member is a scalar, an array or a struct.
type member struct {
	name   string
	fields []field
}

// A record is a union of two members, or a struct of one. Its members are m0 and m1, after the prefix.
type record struct {
	name, prefix string
	members      []member
}

// An object is a record in memory, with the member that it holds under each tag.
type object struct {
	*record
	holds [2]int
}

// A variable is a way to reach an object.
type variable struct {
	*object
	whole   string    // the record, as an lvalue
	members [2]string // likewise
}

func direct(o *object, whole string) variable {
	return variable{o, whole, [2]string{whole + o.prefix + ".m0", whole + o.prefix + ".m1"}}
}

// behind reaches the members by casting a void pointer.
func behind(o *object, pointer string) variable {
	v := variable{object: o, whole: fmt.Sprintf("(*(%s *)%s)", o.name, pointer)}
	for i, m := range o.members {
		v.members[i] = fmt.Sprintf("(*(%s *)%s)", m.name, pointer)
	}
	return v
}

// A generator writes a program in two files. It follows the program's run under both tags, so
// that each member is read only while it is held.
type generator struct {
	*rand.Rand
	throws  bool
	header  strings.Builder
	files   [2]strings.Builder
	records []*record
	names   int
	tags    []int // those that have passed all checks so far
}

// A function is one that is being written.
type function struct {
	*generator
	file, depth int
	body        strings.Builder
	variables   []variable
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) fresh(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

// randomProgram returns the two files of a program in C, or with throws in C++.
func randomProgram(seed, scenarios int, throws bool) [2]string {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), throws: throws}
	for range 6 {
		g.records = append(g.records, g.newRecord())
	}
	var attempts strings.Builder
	for range scenarios {
		g.tags = []int{0, 1}
		name, f := g.fresh("scenario"), &function{generator: g}
		f.line("double d = the_double; float f = the_float; long long l = the_long; int i = the_int;")
		f.declare()
		f.call()
		f.statements()
		fmt.Fprintf(&g.files[0], "void %s(int tag) {\n%s}\n", name, &f.body)
		fmt.Fprintf(&attempts, "  attempt(%s);\n", name)
	}
	fmt.Fprintf(&g.files[0], "void scenarios(void) {\n%s}\n", &attempts)
	var files [2]string
	for i := range files {
		files[i] = g.header.String() + g.files[i].String()
		if throws {
			files[i] = "extern \"C\" {\n" + files[i] + "}\n"
		}
	}
	return files
}

func (g *generator) newMember() member {
	m := member{name: g.fresh("M")}
	anyScalar := func() scalar { return pick(g, slices.Concat(numbers, numbers[:2], []scalar{pick(g, pointers...)})...) }
	switch first := anyScalar(); g.IntN(4) {
	case 0, 1:
		m.fields = []field{{first, ""}}
		fmt.Fprintf(&g.header, "typedef %s %s;\n", first.spelling, m.name)
	case 2:
		m.fields = []field{{first, "[0]"}, {first, "[1]"}}
		fmt.Fprintf(&g.header, "typedef %s %s[2];\n", first.spelling, m.name)
	default:
		g.header.WriteString("typedef struct {")
		for i := range 2 + g.IntN(2) {
			s := anyScalar()
			m.fields = append(m.fields, field{s, fmt.Sprint(".f", i)})
			fmt.Fprintf(&g.header, " %s f%d;", s.spelling, i)
		}
		fmt.Fprintf(&g.header, " } %s;\n", m.name)
	}
	return m
}

func (g *generator) newRecord() *record {
	r := &record{name: g.fresh("R"), members: []member{g.newMember()}}
	definition := fmt.Sprintf("struct { %s m0; }", r.members[0].name)
	if g.IntN(5) > 0 {
		r.members = append(r.members, g.newMember())
		definition = fmt.Sprintf("union { %s m0; %s m1; }", r.members[0].name, r.members[1].name)
	}
	if g.IntN(4) == 0 {
		r.prefix, definition = ".inner", fmt.Sprintf("struct { %s inner; }", definition)
	}
	fmt.Fprintf(&g.header, "typedef %s %s;\n", definition, r.name)
	return r
}

func (f *function) line(format string, args ...any) { fmt.Fprintf(&f.body, "  "+format+"\n", args...) }

func (f *function) anyVariable() variable { return pick(f.generator, f.variables...) }

// alike picks a variable of the same record.
func (f *function) alike(v variable) variable {
	return pick(f.generator, slices.DeleteFunc(slices.Clone(f.variables), func(other variable) bool { return other.record != v.record })...)
}

// known gives the member that a variable holds, if that does not depend on the tag.
func (f *function) known(v variable) (int, bool) {
	first := v.holds[f.tags[0]]
	return first, first == v.holds[f.tags[len(f.tags)-1]]
}

func (f *function) statements() {
	kinds := []func(){
		f.declare, f.read, f.read, f.read, f.read, f.overwrite, f.overwrite, f.copy, f.choose, f.check, f.check,
		f.castEarly, f.search, f.pun, f.call, f.call,
	}
	for range f.IntN(5) {
		pick(f.generator, kinds...)()
	}
}

// declare makes an object on the stack, on the heap or in a global.
func (f *function) declare() {
	o, name := &object{record: pick(f.generator, f.records...)}, f.fresh("v")
	if len(f.variables) > 0 && f.IntN(2) == 0 {
		o.record = f.anyVariable().record
	}
	v := direct(o, name)
	switch f.IntN(6) {
	case 0:
		f.line("void *%s = malloc(sizeof(%s));", name, o.name)
		v = behind(o, name)
	case 1:
		f.line("static %s %s;", o.name, name)
	default:
		f.line("%s %s%s;", o.name, name, pick(f.generator, "", "", " = {}"))
	}
	f.variables = append(f.variables, v)
	f.write(v)
}

func (f *function) overwrite() { f.write(f.anyVariable()) }

func (f *function) write(v variable) {
	v.holds = [2]int{f.IntN(len(v.record.members)), f.IntN(len(v.record.members))}
	if held, ok := f.known(v); ok {
		f.line("%s", f.assignments(v, held))
	} else {
		f.line("if (tag) { %s} else { %s}", f.assignments(v, v.holds[1]), f.assignments(v, v.holds[0]))
	}
}

func (f *function) assignments(v variable, held int) string {
	var text strings.Builder
	for _, field := range v.record.members[held].fields {
		value := "the_" + field.name
		if field.parameter != "" {
			value = pick(f.generator, value, field.parameter, field.constant, "twice_"+field.name+" - "+field.parameter)
		}
		fmt.Fprintf(&text, "%s%s = %s; ", v.members[held], field.selector, value)
	}
	return text.String()
}

// use gives a global, and a value for it that copies a field of a member or computes with it.
func (f *function) use(m member, lvalue string) (global, value string) {
	field := pick(f.generator, m.fields...)
	value = lvalue + field.selector
	switch choice := f.IntN(3); {
	case choice == 0:
		return "out_" + field.name, value
	case field.parameter == "":
		return "out_double", fmt.Sprintf("%s[%d] * 0.3", value, f.IntN(2))
	case choice == 1:
		return "out_double", value + " * 0.3"
	default:
		return "out_" + field.name, "twice_" + field.name + " - " + value
	}
}

func (f *function) read() {
	v := f.anyVariable()
	tag := pick(f.generator, f.tags...)
	global, value := f.use(v.record.members[v.holds[tag]], v.members[v.holds[tag]])
	if _, ok := f.known(v); ok {
		f.line("%s = %s;", global, value)
		return
	}
	otherGlobal, otherValue := f.use(v.record.members[v.holds[1-tag]], v.members[v.holds[1-tag]])
	f.line(pick(f.generator,
		"if (tag == %[1]d) %[2]s = %[3]s;",
		"%[2]s = tag == %[1]d ? %[3]s : 0;",
		"out_int = tag == %[1]d && %[3]s != 0;",
		"if (tag == %[1]d) %[2]s = %[3]s; else %[4]s = %[5]s;",
		"for (int n = 0; n < two; n++) if (tag == %[1]d) %[2]s = %[3]s;",
	), tag, global, value, otherGlobal, otherValue)
}

func (f *function) copy() {
	to := f.anyVariable()
	from := f.alike(to)
	if f.IntN(4) == 0 {
		f.line("{ %s t = %s; %[2]s = %[3]s; %[3]s = t; }", to.name, to.whole, from.whole)
		to.holds, from.holds = from.holds, to.holds
		return
	}
	f.line(pick(f.generator,
		"%[1]s = %[2]s;",
		"__builtin_memmove(&%[1]s, &%[2]s, sizeof %[1]s);",
		"{ char t[sizeof %[1]s]; __builtin_memcpy(t, &%[2]s, sizeof t); __builtin_memcpy(&%[1]s, t, sizeof t); }",
	), to.whole, from.whole)
	to.holds = from.holds
}

// choose takes one of two objects by the tag, as a value or by its address.
func (f *function) choose() {
	one := f.anyVariable()
	other, name := f.alike(one), f.fresh("v")
	o := &object{one.record, [2]int{other.holds[0], one.holds[1]}}
	if f.IntN(2) == 0 {
		f.line("%s %s = tag ? %s : %s;", o.name, name, one.whole, other.whole)
		f.variables = append(f.variables, direct(o, name))
		return
	}
	f.line(pick(f.generator, "void *%[1]s = tag ? &%[2]s : &%[3]s;", "void *%[1]s = &%[3]s; if (tag) %[1]s = &%[2]s;"), name, one.whole, other.whole)
	all := f.variables
	f.variables = []variable{behind(o, name)}
	pick(f.generator, f.read, f.overwrite)()
	f.variables, other.holds[0], one.holds[1] = all, o.holds[0], o.holds[1]
}

// check lets only one tag pass.
func (f *function) check() {
	f.tags = []int{pick(f.generator, f.tags...)}
	failures := []string{"exit(1)", "abort()", "longjmp(way_out, 1)", "fail()", "fail_quietly()", "for (;;) fail_quietly()"}
	if f.throws {
		failures = append(failures, "throw 1", "throw 2", "throw 3")
	}
	if f.IntN(5) == 0 {
		f.line("require(tag == %d);", f.tags[0])
	} else {
		f.line("if (tag != %d) %s;", f.tags[0], pick(f.generator, failures...))
	}
	if f.IntN(2) == 0 {
		f.read()
	}
}

// castEarly casts a pointer before it knows that the cast is right.
func (f *function) castEarly() {
	v, tag, name := f.anyVariable(), pick(f.generator, f.tags...), f.fresh("p")
	m := v.record.members[v.holds[tag]]
	global, value := f.use(m, "(*"+name+")")
	f.line("%s *%s = (%[1]s *)&%[3]s; if (tag == %d) %s = %s;", m.name, name, v.whole, tag, global, value)
}

// search skips one object in a loop, and reads the next.
func (f *function) search() {
	skipped, found := f.anyVariable(), f.anyVariable()
	if held, ok := f.known(found); ok {
		m := found.record.members[held]
		global, value := f.use(m, fmt.Sprintf("(*(%s *)p)", m.name))
		f.line("{ void *all[] = {&%s, &%s}, *p; int n = 0; for (;;) { p = all[n++]; out_int = 0; if (n != two) continue; %s = %s; if (n >= two) break; } }",
			skipped.whole, found.whole, global, value)
	}
}

func (f *function) pun() {
	f.line("%s", pick(f.generator,
		"{ union { double d; long long l; } u; u.d = punned_double * (two - 1); out_long = u.l; }",
		"{ union { float f; int i; } u; u.f = punned_float; out_double = u.i; }",
		"{ long long bits; __builtin_memcpy(&bits, &punned_double, 8); double x; __builtin_memcpy(&x, &bits, 8); out_double = x * 0.3; }",
	))
}

// call writes a new function, in either file, and calls it.
func (f *function) call() {
	if f.depth == 3 {
		return
	}
	callee := &function{generator: f.generator, file: f.IntN(2), depth: f.depth + 1}
	parameters, arguments := commonParameters, commonArguments
	for range 1 + f.IntN(2) {
		v, name := f.anyVariable(), f.fresh("a")
		declaration, argument, inside := v.name+" *", "&"+v.whole, direct(v.object, "(*"+name+")")
		switch f.IntN(3) {
		case 0:
			declaration, argument, inside = v.name+" ", v.whole, direct(&object{v.record, v.holds}, name)
		case 1:
			declaration, inside = "void *", behind(v.object, name)
		}
		parameters, arguments = parameters+", "+declaration+name, arguments+", "+argument
		callee.variables = append(callee.variables, inside)
	}
	pick(f.generator, callee.read, callee.overwrite, callee.check, callee.declare)()
	callee.statements()

	name, result := f.fresh("f"), "void"
	call := fmt.Sprintf("%s(%s)", name, arguments)
	if f.IntN(6) == 0 {
		call = fmt.Sprintf("({ __typeof__(%s) *volatile target = %[1]s; target(%s); })", name, arguments)
	}
	if f.IntN(2) == 0 {
		returned, kept := callee.anyVariable(), f.fresh("v")
		callee.line("return %s;", returned.whole)
		result, call = returned.name, fmt.Sprintf("%s %s = %s", returned.name, kept, call)
		f.variables = append(f.variables, direct(&object{returned.record, returned.holds}, kept))
	}
	f.line("%s;", call)

	signature := fmt.Sprintf("%s%s %s(%s)", pick(f.generator, "", "__attribute__((noinline)) "), result, name, parameters)
	if callee.file == f.file && f.IntN(2) == 0 {
		signature = "static " + signature
	} else {
		fmt.Fprintf(&f.header, "%s;\n", signature)
	}
	fmt.Fprintf(&f.files[callee.file], "%s {\n%s}\n", signature, &callee.body)
}
