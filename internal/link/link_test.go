package link_test

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/link"
	"github.com/irdl/irdl/ir"
)

// unit reads "dir/a.o: main ?needed ~weak ^constructor". Its source file is its base name without the ending.
func unit(t testing.TB, description string) []*link.Unit {
	t.Helper()
	object, symbols, _ := strings.Cut(description, ":")
	text := fmt.Sprintf("source_filename = %q\n", strings.TrimSuffix(path.Base(object), path.Ext(object)))
	for symbol := range strings.FieldsSeq(symbols) {
		switch name := symbol[1:]; symbol[0] {
		case '?':
			text += "declare void @" + name + "()\n"
		case '^':
			text += "@llvm.global_ctors = appending global [1 x ptr] [ptr @" + name + "]\ndefine internal void @" + name + "() { ret void }\n"
		case '~':
			text += "define weak void @" + name + "() { ret void }\n"
		default:
			text += "define void @" + symbol + "() { ret void }\n"
		}
	}
	module, err := ir.Parse(object, text)
	if err != nil {
		t.Fatal(err)
	}
	return link.Units([]*ir.Module{module}, "/build/"+object)
}

func TestPrograms(t *testing.T) {
	for name, test := range map[string]struct{ units, programs, unclear string }{
		"no clash": {"a.o: main ~f; b.o: f; c.o: ~f g", "a.o b.o c.o", ""},
		"tools and a library": {"a.o: main ?f; b.o: main ?g; f.o: f ?h; g.o: g; h.o: h; unused.o: u",
			"a.o f.o h.o unused.o; b.o g.o unused.o", ""},
		"helpers of one name":    {"x/a.o: main ?f; x/p.o: f; y/b.o: main ?f; y/q.o: f", "x/a.o x/p.o; y/b.o y/q.o", ""},
		"another symbol decides": {"a.o: main ?f ?p; b.o: main ?f ?q; p.o: f p; q.o: f q", "a.o p.o; b.o q.o", ""},
		"an amalgamation":        {"lua.o: main ?f; f.o: f; one.o: main f", "lua.o f.o; one.o", ""},
		"a function of the C library that another program has too": {"a.o: main ?error; b.o: main error", "a.o; b.o", ""},
		"static and shared": {"t/a.o: main ?f ?g; so/f.o: f; so/g.o: g; so/u.o: u; st/f.o: f; st/g.o: g; st/u.o: u",
			"t/a.o so/f.o so/g.o so/u.o; t/a.o st/f.o st/g.o st/u.o", ""},
		"libtool":                      {"a.o: main ?f ?g; f.o: f; f.lo: f; g.o: g; g.lo: g", "a.o f.o g.o; a.o f.lo g.lo", ""},
		"a source in each test":        {"x/a.o: main ?f; x/f.o: f; y/b.o: main ?f; y/f.o: f", "x/a.o x/f.o; y/b.o y/f.o", ""},
		"two libraries":                {"x/a.o: a ?f; x/p.o: f; y/b.o: b ?f; y/q.o: f; y/c.o: c", "x/a.o x/p.o; y/b.o y/q.o y/c.o", ""},
		"a library with two back ends": {"a.o: a ?f; p.o: f; q.o: f", "a.o p.o; a.o q.o", ""},
		"a test with a stub": {"app/app.dir/a.o: main ?f; app/test.dir/t.o: main ?f; app/test.dir/stub.o: f; hal/hal.dir/hal.o: f",
			"app/app.dir/a.o hal/hal.dir/hal.o; app/test.dir/t.o app/test.dir/stub.o", ""},
		"a constructor beside another main": {"x/a.o: main; y/b.o: main; y/p.o: ^start", "x/a.o; y/b.o y/p.o; x/a.o y/p.o", ""},
		"a constructor of another target":   {"x.dir/a.o: main; y.dir/b.o: main; y.dir/p.o: ^start", "x.dir/a.o; y.dir/b.o y.dir/p.o", ""},
		"each tool with each build": {"t/a.o: main ?f; t/b.o: main ?f; so/f.o: f; st/f.o: f",
			"t/a.o so/f.o; t/a.o st/f.o; t/b.o so/f.o; t/b.o st/f.o", ""},
		"plugins": {"p.o: init ?f; q.o: init; f.o: f", "p.o f.o; q.o", ""},
		"a handler that a test also needs": {"fw/a.o: main ~irq; test/t.o: main ?send; drivers/uart.o: irq send",
			"fw/a.o drivers/uart.o; test/t.o drivers/uart.o", ""},
		"another program's override": {"x/a.o: main ~hook; y/b.o: main ~hook; y/p.o: hook", "x/a.o; y/b.o y/p.o; x/a.o y/p.o", ""},

		"two definitions of what is needed": {"a.o: main ?f; p.o: f; q.o: f", "a.o; p.o; q.o", "p.o and q.o each define 'f',"},
		"two overrides":                     {"a.o: main ~f; p.o: f; q.o: f", "a.o; p.o; q.o", "p.o and q.o each define 'f',"},
		"a duplicate in one program":        {"a.o: main buf ?f; p.o: f buf", "a.o; p.o", "a.o and p.o each define 'buf',"},
		"a near stub, and the real thing":   {"x/a.o: main ?f; x/p.o: f; y/q.o: f", "x/a.o x/p.o; y/q.o", "x/p.o and y/q.o each define 'f',"},
	} {
		var units []*link.Unit
		for description := range strings.SplitSeq(test.units, "; ") {
			units = append(units, unit(t, description)...)
		}
		programs, errs := link.Programs(units)
		var got []string
		for _, program := range programs {
			var names []string
			for _, member := range program {
				names = append(names, member.Modules[0].Name)
			}
			got = append(got, strings.Join(names, " "))
		}
		if !slices.Equal(got, strings.Split(test.programs, "; ")) {
			t.Errorf("%s: got %q, want %s", name, got, test.programs)
		}
		if err := errors.Join(errs...); (err == nil) != (test.unclear == "") || !strings.Contains(fmt.Sprint(err), test.unclear) {
			t.Errorf("%s: got %v, want %q", name, err, test.unclear)
		}
	}
}

// BenchmarkPrograms has 200 tests, and a library of 2,000 files that is built twice.
func BenchmarkPrograms(b *testing.B) {
	var units []*link.Unit
	for i := range 200 {
		units = append(units, unit(b, fmt.Sprintf("tests/t%d.dir/t%[1]d.o: main ?f%d", i, 5*i))...)
	}
	for i := range 2 * 2000 {
		units = append(units, unit(b, fmt.Sprintf("src/lib%d.dir/f%d.o: f%[2]d ?f%d", i%2, i/2, i/4-1))...)
	}
	for b.Loop() {
		if programs, errs := link.Programs(units); len(programs) != 2*200 || len(errs) > 0 {
			b.Fatal(len(programs), errs)
		}
	}
}
