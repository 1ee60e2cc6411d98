package typelayout_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// record is a random struct, class or union. It is kept in parts, so that it can be written in another order.
type record struct {
	keyword, name, attribute, bases, methods string
	pack                                     int
	members                                  []member
	// obscure says that the record, or one within it, is shaped by something that debug info leaves out.
	obscure bool
}

var obscuring = regexp.MustCompile(`packed|(char|short|unsigned|long) : \d`)

// member is a declaration. An anonymous struct or union has the name "", and an unnamed bit-field ":".
type member struct{ name, text string }

func (r record) String() string {
	var text strings.Builder
	for _, m := range r.members {
		text.WriteString(m.text + "; ")
	}
	definition := fmt.Sprintf("%s %s %s %s { %s %s};\n", r.keyword, r.attribute, r.name, r.bases, r.methods, &text)
	if r.pack > 0 {
		return fmt.Sprintf("#pragma pack(push, %d)\n%s#pragma pack(pop)\n", r.pack, definition)
	}
	return definition
}

const prelude = `
typedef int lax __attribute__((aligned(1)));
typedef short strict __attribute__((aligned(8)));
typedef float float2 __attribute__((vector_size(8)));
typedef float float3 __attribute__((ext_vector_type(3)));
typedef int int8 __attribute__((vector_size(32)));
typedef void (*callback)(void);
enum wide { WIDE = 1 }; enum __attribute__((packed)) narrow { NARROW = 1 };
struct three { char bytes[3]; }; struct six { short words[3]; }; struct twelve { int words[3]; };
#ifdef __SIZEOF_INT128__
typedef __int128 huge;
#else
typedef long long huge;
#endif
#ifdef __cplusplus
struct Blank {}; struct Void {}; struct Host { int data; void method(); };
typedef int Host::*data_pointer; typedef void (Host::*method_pointer)();
#endif
`

var (
	commonTypes = []string{"char", "char", "char", "short", "short", "int", "int", "long", "long long", "float", "double", "void *"}
	rareTypes   = []string{
		"long double", "huge", "_Complex float", "_Complex double", "_Complex long double", "_Complex int", "lax", "strict", "float2", "float3",
		"int8", "callback", "enum wide", "enum narrow", "_BitInt(7)", "_BitInt(24)", "_BitInt(40)", "_BitInt(100)", "_Atomic(char)",
		"_Atomic(long long)", "_Atomic(double)", "_Atomic(struct three)", "_Atomic(struct six)", "_Atomic(struct twelve)", "_Atomic(_Complex float)",
	}
	classTypes    = []string{"Blank", "Void", "data_pointer", "method_pointer", "decltype(nullptr)", "bool"}
	bitFieldTypes = map[string]int{"char": 8, "short": 16, "unsigned": 32, "long long": 64}
)

// generator makes records, each of which may hold the earlier ones.
type generator struct {
	*rand.Rand
	cxx     bool
	records []record
	// usable are the records that may be members, and classes those that may be bases.
	usable, classes []string
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) pick(from []string) string { return from[g.IntN(len(from))] }

func (g *generator) recent(from []string) string { return g.pick(from[max(0, len(from)-8):]) }

func (g *generator) add() {
	r := record{keyword: "struct", name: fmt.Sprint("R", len(g.records))}
	switch {
	case g.chance(8):
		r.keyword = "union"
	case g.cxx:
		g.makeClass(&r)
	}
	if g.chance(7) {
		r.attribute = "__attribute__((packed))"
	}
	if g.chance(7) {
		r.attribute += fmt.Sprintf(" __attribute__((aligned(%d)))", 1<<g.IntN(6))
	}
	if g.chance(8) {
		r.pack = 1 << g.IntN(4)
	}
	count := 1 + g.IntN(7)
	if g.cxx && g.chance(12) {
		count = 0
	}
	for i := range count {
		r.members = append(r.members, g.member(&r, fmt.Sprint("m", i)))
	}
	if !g.cxx && r.keyword == "struct" && r.members[0].name != ":" && g.chance(8) {
		r.members = append(r.members, member{"rest", g.pick(commonTypes) + " rest[]"})
	} else {
		g.usable = append(g.usable, r.keyword+" "+r.name)
	}
	text := r.String()
	r.obscure = obscuring.MatchString(text) || slices.ContainsFunc(g.records, func(earlier record) bool {
		return earlier.obscure && regexp.MustCompile(`\b`+earlier.name+`\b`).MatchString(text)
	})
	g.records = append(g.records, r)
}

func (g *generator) makeClass(r *record) {
	var names, bases []string
	for g.chance(45) {
		name := g.pick([]string{"Blank", "Void"})
		if g.classes != nil && g.chance(85) {
			name = g.recent(g.classes)
		}
		if !slices.Contains(names, name) {
			names, bases = append(names, name), append(bases, g.pick([]string{"", "", "virtual "})+name)
		}
	}
	if bases != nil {
		r.bases = ": " + strings.Join(bases, ", ")
	}
	r.methods = g.pick([]string{"", "", "", "SELF() {}", "SELF() = default; SELF(int) {}", "SELF() = default;", "virtual void of_SELF() {}", "private:"})
	r.methods = strings.ReplaceAll(r.methods, "SELF", r.name)
	g.classes = append(g.classes, r.name)
}

func (g *generator) member(owner *record, name string) member {
	switch {
	case g.chance(12):
		declared := g.pick([]string{"char", "short", "unsigned", "long long"})
		if g.chance(10) {
			return member{":", fmt.Sprintf("%s : %d", declared, g.IntN(bitFieldTypes[declared]))}
		}
		return member{name, fmt.Sprintf("%s %s : %d", declared, name, 1+g.IntN(bitFieldTypes[declared]))}
	case g.chance(4) && !slices.ContainsFunc(owner.members, func(m member) bool { return m.name == "" }):
		return member{"", fmt.Sprintf("%s { %s inner_a; %s inner_b; }", g.pick([]string{"struct", "union"}), g.pick(commonTypes), g.pick(commonTypes))}
	}
	declared, overlappable := g.pick(commonTypes), false
	switch {
	case g.chance(15):
		declared = g.pick(rareTypes)
	case g.usable != nil && g.chance(18) && (!g.cxx || owner.keyword != "union"):
		declared, overlappable = g.recent(g.usable), g.cxx
	case g.cxx && g.chance(8):
		declared, overlappable = g.pick(classTypes), true
	}
	text := declared + " " + name
	switch {
	case overlappable && g.chance(40):
		text = "[[no_unique_address]] " + text
	case declared != "strict" && g.chance(12):
		text += fmt.Sprintf("[%d]", 1+g.IntN(5))
	}
	if g.chance(3) {
		text += fmt.Sprintf(" __attribute__((aligned(%d)))", 1<<g.IntN(5))
	}
	if g.chance(2) {
		text += " __attribute__((packed))"
	}
	return member{name, text}
}
