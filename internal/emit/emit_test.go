package emit_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// project is a folder with the files of testdata in it.
type project struct {
	*testing.T
	dir string
}

func newProject(t *testing.T) project {
	t.Helper()
	t.Parallel()
	p := project{t, t.TempDir()}
	if err := os.CopyFS(p.dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	return p
}

// run runs a program in the folder, with arguments that hold no spaces.
func (p project) run(program, arguments string) string {
	p.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(p.Context(), program, strings.Fields(arguments)...)
	command.Dir, command.Stderr = p.dir, &stderr
	output, err := command.Output()
	if err != nil {
		p.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return string(output)
}

func (p project) clang(arguments string) { p.Helper(); p.run(llvmtest.Tool(p, "clang"), arguments) }

func (p project) read(name string) []byte {
	p.Helper()
	content, err := os.ReadFile(filepath.Join(p.dir, name))
	if err != nil {
		p.Fatal(err)
	}
	return content
}

func (p project) tryRewrite(rules, input, output string) error {
	p.Helper()
	rewriter, err := irdl.NewRewriter(nil, irdl.File{Name: "rules.mg", Text: rules})
	if err != nil {
		p.Fatal(err)
	}
	modules, err := irdl.OpenModules(p.Context(), filepath.Join(p.dir, input))
	if err != nil {
		p.Fatal(err)
	}
	result, err := rewriter.Rewrite(p.Context(), irdl.Options{}, modules[0])
	if err != nil {
		p.Fatal(err)
	}
	return result.WriteFile(p.Context(), filepath.Join(p.dir, output))
}

func (p project) rewrite(rules, file string) {
	p.Helper()
	if err := p.tryRewrite(rules, file, file); err != nil {
		p.Fatal(err)
	}
}

// refuses checks that a rewrite in place fails, and leaves the file as it was.
func (p project) refuses(rules, file, want string) {
	p.Helper()
	before := p.read(file)
	if err := p.tryRewrite(rules, file, file); !strings.Contains(fmt.Sprint(err), want) || !bytes.Equal(before, p.read(file)) {
		p.Errorf("got %v, want the file whole and %q", err, want)
	}
}

// prints links a program with each linker, and runs it.
func (p project) prints(want, arguments string) {
	p.Helper()
	for _, linker := range []string{"lld", "gold"} {
		llvmtest.Program(p, map[string]string{"gold": "ld.gold", "lld": fmt.Sprint("ld.lld-", llvmtest.Version)}[linker])
		p.clang("-fuse-ld=" + linker + " -o program " + arguments)
		if got := p.run(filepath.Join(p.dir, "program"), ""); got != want+"\n" {
			p.Errorf("with %s the program prints %q, want %q", linker, got, want)
		}
	}
}

// markRules write a variable that the old summary says is only read, and call a function that it says is dead.
const markRules = `
edit.declare("declare void @note()").
edit.insert(/start, Block, 1, "store i32 7, ptr @level\ncall void @note()") :- entry_block("@work", Block).`

func TestSummariesDescribeTheNewCode(t *testing.T) {
	for _, lto := range []string{"-flto=thin", "-flto=full", "-flto=thin -funified-lto"} {
		t.Run(lto, func(t *testing.T) {
			p := newProject(t)
			p.clang("-O2 -g -c main.c work.c " + lto)
			p.rewrite(markRules, "work.o")
			p.prints("level 7, notes 1", "-O2 main.o work.o "+lto)
		})
	}
}

func TestInferredAttributesDoNotOutliveTheirTruth(t *testing.T) {
	p := newProject(t)
	p.clang("-O2 -flto=full -c pure.c square.c")
	p.rewrite(`edit.declare("@calls = external global i32").
edit.insert(/start, Block, 1, "%before = atomicrmw add ptr @calls, i32 1 monotonic") :- entry_block("@square", Block).`, "square.o")
	p.prints("16, calls 2", "-O2 -flto=full pure.o square.o")
}

func TestSummariesInText(t *testing.T) {
	for _, lto := range []string{"-flto=thin", "-flto=full"} {
		t.Run(lto, func(t *testing.T) {
			p := newProject(t)
			p.clang("-O2 -c main.c " + lto)
			p.clang("-O2 -S work.c -o work.ll " + lto)
			p.rewrite(markRules, "work.ll")
			p.run(llvmtest.Tool(t, "llvm-as"), "work.ll -o work.o")
			p.prints("level 7, notes 1", "-O2 main.o work.o "+lto)
		})
	}
}

func TestTheLinkersCacheSeesTheChange(t *testing.T) {
	p := newProject(t)
	const link = "-O2 -flto=thin main.o work.o -Wl,--plugin-opt=cache-dir=cache"
	p.clang("-O2 -flto=thin -c main.c work.c")
	p.rewrite(markRules, "work.o")
	hash := regexp.MustCompile(`hash: \([1-9].*`)
	before := hash.FindString(p.run(llvmtest.Tool(t, "llvm-dis"), "work.o -o -"))
	p.clang("-fuse-ld=gold -o program " + link)
	p.rewrite(`edit.set_operand(Store, 0, "8") :- inst(Store, _, "store"), operand(Store, 0, "i32 7").`, "work.o")
	if after := hash.FindString(p.run(llvmtest.Tool(t, "llvm-dis"), "work.o -o -")); before == "" || after == "" || before == after {
		t.Errorf("the hash went from %q to %q", before, after)
	}
	p.clang("-fuse-ld=gold -o program " + link)
	if got := p.run(filepath.Join(p.dir, "program"), ""); got != "level 8, notes 1\n" {
		t.Error(got)
	}
}

func TestRustObjects(t *testing.T) {
	p := newProject(t)
	p.run(llvmtest.Program(t, "rustc"), "--edition=2021 --crate-type=lib -O -Cpanic=abort -Clinker-plugin-lto --emit=obj work.rs")
	p.clang("-O2 -flto=thin -c main.c")
	p.rewrite(markRules, "work.o")
	p.prints("level 7, notes 1", "-O2 -flto=thin main.o work.o")
}

// countRules count the calls of virtual functions, and set the counter in a constructor.
const countRules = `
edit.declare("@visits = global i32 0").
edit.declare("define internal void @begin() {\n  %n = atomicrmw add ptr @visits, i32 100 seq_cst\n  ret void\n}").
edit.declare("@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @begin, ptr null}]").
counted(Function) :- function(Function, Name), :string:contains(Name, "sides"), source_position(Function, _, _, _).
edit.insert(/start, Block, 1, [[/local, 1], " = atomicrmw add ptr @visits, i32 1 seq_cst"]) :- counted(Function), entry_block(Function, Block).`

func TestSplitUnits(t *testing.T) {
	for _, split := range []string{"-fwhole-program-vtables", "-fsanitize=cfi -fno-sanitize-ignorelist"} {
		t.Run(split, func(t *testing.T) {
			p := newProject(t)
			options := "-O2 -g -flto=thin -fvisibility=hidden -fno-rtti -fno-exceptions " + split
			p.clang(options + " -c shapes.cpp draw.cpp")
			p.rewrite(countRules, "shapes.o")
			p.run(llvmtest.Tool(t, "llvm-modextract"), "-n 1 shapes.o -o second.bc")
			p.prints("7 sides, visits 102", "-O2 -flto=thin shapes.o draw.o")
		})
	}
}

func TestSplitUnitsThatWouldNotLinkAreRefused(t *testing.T) {
	p := newProject(t)
	p.clang("-O2 -flto=thin -fwhole-program-vtables -fno-rtti -c shapes.cpp")
	p.refuses(`edit.delete(Function) :- function(Function, Name), :string:contains(Name, "sides"), !operand(_, _, Function).`,
		"shapes.o", "shapes.o (module 2) links to it")
	p.refuses(`
edit.declare("@count = internal global i32 0").
edit.declare("define internal i32 @counting() {\n  %n = atomicrmw add ptr @count, i32 1 seq_cst\n  ret i32 %n\n}").
edit.replace(Table, [Table, " = constant ptr @counting"]) :- initializer(Table, _), global(Table, _, "_ZTV6Square").`,
		"shapes.o", "would use an @count of their own")
	if err := p.tryRewrite(countRules, "shapes.o", "shapes.ll"); !strings.Contains(fmt.Sprint(err), "it holds 2 modules, and text can hold only one") {
		t.Error(err)
	}
}

func TestJoinedFiles(t *testing.T) {
	p := newProject(t)
	p.clang("-O2 -flto=thin -c main.c work.c")
	p.run(llvmtest.Tool(t, "llvm-cat"), "-b work.o main.o -o both.o")
	p.rewrite(markRules, "both.o")
	p.run(llvmtest.Tool(t, "llvm-modextract"), "-b -n 0 both.o -o first.o")
	p.run(llvmtest.Tool(t, "llvm-modextract"), "-b -n 1 both.o -o second.o")
	p.prints("level 7, notes 1", "-O2 -flto=thin first.o second.o")
}

func TestAnOlderProducerReadsTheOutput(t *testing.T) {
	p := newProject(t)
	clang := llvmtest.Program(t, "clang-14")
	llvmtest.Program(t, "opt-14")
	rules := strings.ReplaceAll(markRules, "ptr @level", "i32* @level")
	for _, step := range [][3]string{
		{"-c -flto=thin", "a.o", "a.o"}, {"-c -emit-llvm", "a.bc", "a.bc"}, {"-c -emit-llvm", "a.bc", "a.ll"}, {"-S -emit-llvm", "a.ll", "a.bc"},
	} {
		p.run(clang, "-O2 -g work.c "+step[0]+" -o "+step[1])
		if err := p.tryRewrite(rules, step[1], step[2]); err != nil {
			t.Fatal(err)
		}
		p.run(clang, "-o program main.c -x ir "+step[2])
		if got := p.run(filepath.Join(p.dir, "program"), ""); got != "level 7, notes 1\n" {
			t.Errorf("%s: %s", step, got)
		}
	}
}
