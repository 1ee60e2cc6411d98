package abi_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// library is a random C or C++ library. Some of its types are reached from its exports, and some are not.
type library struct {
	*rand.Rand
	cxx       bool
	enums     [][]string
	records   []*libraryRecord
	functions []*libraryFunction
	variables []*libraryVariable
}

type libraryRecord struct {
	keyword, name, attribute string
	bases, virtuals          []string
	members                  []*declarator
}

// declarator is a name with a type. The suffix holds dimensions or the width of a bit-field.
type declarator struct{ declared, name, suffix string }

func (d declarator) String() string { return d.declared + " " + d.name + d.suffix }

type libraryFunction struct {
	prefix, result, name string
	parameters           []string
}

type libraryVariable struct {
	prefix string
	declarator
}

var scalarTypes = []string{"char", "short", "int", "unsigned", "long", "float", "double"}

func oneOf[T any](l *library, from []T) T { return from[l.IntN(len(from))] }

func newLibrary(seed uint64) *library {
	l := &library{Rand: rand.New(rand.NewPCG(seed, 1)), cxx: seed%2 == 1}
	for i := range 2 {
		l.enums = append(l.enums, []string{fmt.Sprint("A", i), fmt.Sprint("B", i), fmt.Sprint("C", i)})
	}
	for range 6 {
		l.records = append(l.records, l.newRecord())
	}
	for i := range 3 {
		function := &libraryFunction{result: l.anyType(), name: fmt.Sprint("f", i)}
		for range 1 + l.IntN(3) {
			function.parameters = append(function.parameters, l.anyType())
		}
		l.functions = append(l.functions, function)
		l.variables = append(l.variables, &libraryVariable{declarator: declarator{l.anyType(), fmt.Sprint("v", i), oneOf(l, []string{"", "", "[4]"})}})
	}
	return l
}

func (l *library) newRecord() *libraryRecord {
	r := &libraryRecord{keyword: oneOf(l, []string{"struct", "struct", "struct", "struct", "union"}), name: fmt.Sprint("R", len(l.records))}
	for i := range 2 + l.IntN(3) {
		member := &declarator{l.anyType(), fmt.Sprintf("%s_m%d", r.name, i), oneOf(l, []string{"", "", "", "[3]", "[2][3]"})}
		if r.keyword == "union" {
			member.declared = oneOf(l, scalarTypes)
		} else if l.IntN(6) == 0 {
			member.declared, member.suffix = "unsigned", fmt.Sprint(" : ", 1+l.IntN(9))
		}
		r.members = append(r.members, member)
	}
	if l.cxx && r.keyword == "struct" {
		for _, base := range l.records {
			if base.keyword == "struct" && l.IntN(4) == 0 {
				r.bases = append(r.bases, oneOf(l, []string{"", "", "virtual "})+base.name)
			}
		}
		for i := range l.IntN(2) * (1 + l.IntN(3)) {
			r.virtuals = append(r.virtuals, fmt.Sprintf("%s_do%d", r.name, i))
		}
	}
	return r
}

func (l *library) anyType() string {
	choices := []string{oneOf(l, scalarTypes), oneOf(l, scalarTypes), oneOf(l, []string{"enum E0", "enum E1", "number", "char *", "void *", "struct Opaque *"})}
	if len(l.records) > 0 {
		r := oneOf(l, l.records)
		choices = append(choices, oneOf(l, []string{r.name + "_t", r.keyword + " " + r.name + " *", r.name + "_t *", r.name + "_callback"}))
	}
	return oneOf(l, choices)
}

func (l *library) String() string {
	text := &strings.Builder{}
	text.WriteString("typedef int number; struct Opaque;\n")
	for i, constants := range l.enums {
		fmt.Fprintf(text, "enum E%d { %s };\n", i, strings.Join(constants, ", "))
	}
	for _, r := range l.records {
		r.write(text)
	}
	for _, f := range l.functions {
		parameters := slices.Clone(f.parameters)
		for i, declared := range parameters {
			if declared != "..." {
				parameters[i] += fmt.Sprint(" p", i)
			}
		}
		fmt.Fprintf(text, "%s %s %s(%s) { __builtin_trap(); }\n", f.prefix, f.result, f.name, strings.Join(parameters, ", "))
	}
	for _, v := range l.variables {
		fmt.Fprintf(text, "%s %s = {};\n", v.prefix, v.declarator)
	}
	// Every type has debug info, whether an export reaches it or not.
	text.WriteString("void inside(void) { enum E0 e0; enum E1 e1; ")
	for _, r := range l.records {
		fmt.Fprintf(text, "%s_t *a_%[1]s; ", r.name)
	}
	return text.String() + "}\n"
}

func (r *libraryRecord) write(text *strings.Builder) {
	fmt.Fprintf(text, "%s %s %s ", r.keyword, r.attribute, r.name)
	if len(r.bases) > 0 {
		text.WriteString(": " + strings.Join(r.bases, ", "))
	}
	text.WriteString(" { ")
	for _, member := range r.members {
		fmt.Fprintf(text, "%s; ", member)
	}
	for _, name := range r.virtuals {
		fmt.Fprintf(text, "virtual void %s(); ", name)
	}
	fmt.Fprintf(text, "};\ntypedef %s %s %[2]s_t; typedef int (*%[2]s_callback)(%[2]s_t *);\n", r.keyword, r.name)
	for _, name := range slices.Sorted(slices.Values(r.virtuals)) {
		fmt.Fprintf(text, "void %s::%s() {}\n", r.name, name)
	}
}
