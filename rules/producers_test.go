package rules_test

import (
	"context"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rules"
	"github.com/irdl/irdl/rules/internal/packtest"
)

// everyPack is all the built-in analyses as one program, and each rewrite whose output LLVM reads.
type everyPack struct {
	analyses  *irdl.Program
	rewriters map[string]*irdl.Rewriter
	noEdits   *irdl.Rewriter
}

var compileEveryPack = sync.OnceValues(func() (all everyPack, err error) {
	all.rewriters = map[string]*irdl.Rewriter{}
	for _, pack := range []string{"dbg-clean", "coro", "dxil", "enzyme", "renderscript"} {
		if all.rewriters[pack], err = irdl.NewRewriter([]string{pack}); err != nil {
			return all, err
		}
	}
	if all.noEdits, err = irdl.NewRewriter(nil); err != nil {
		return all, err
	}
	uses := "Package all! Use " + strings.Join(rules.BuiltIn.Packages(), "! Use ") + "!"
	all.analyses, err = irdl.Compile(irdl.Input{Support: []irdl.File{{Name: "all.mg", Text: uses}}})
	return all, err
})

// The limit turns a rule that runs away into a failure that names it.
var modestMemory = irdl.Options{MaxMemory: 3 << 30}

func (all everyPack) analyse(ctx context.Context, t *testing.T, module *ir.Module) {
	db := irdl.NewDatabase(modestMemory, module)
	for _, relation := range all.analyses.Declarations() {
		if relation.Private || relation.Deferred {
			continue
		}
		if _, err := db.Relation(ctx, all.analyses, relation.Name); err != nil && !strings.Contains(err.Error(), "coroutines are not split yet") {
			t.Errorf("%s: %v", relation.Name, err)
			return
		}
	}
}

func (all everyPack) rewrite(ctx context.Context, t *testing.T, pack string, module *ir.Module) {
	once, err := all.rewriters[pack].Rewrite(ctx, modestMemory, module)
	if err != nil {
		if !strings.Contains(err.Error(), "DXIL has no coroutines") {
			t.Errorf("%s: %v", pack, err)
		}
		return
	}
	if !once.Changed() {
		return
	}
	if err := once.Verify(ctx); err != nil && !strings.Contains(err.Error(), "takes the input either") {
		t.Errorf("%s: %v", pack, err)
	}
	if module, err = ir.Parse(module.Name, once.Text); err != nil {
		t.Fatalf("%s: %v", pack, err)
	}
	if twice, err := all.rewriters[pack].Rewrite(ctx, modestMemory, module); err != nil {
		t.Errorf("%s, run again: %v", pack, err)
	} else if twice.Changed() {
		t.Errorf("%s changes its own output:\n%.1500s", pack, twice.Diff())
	}
}

var functionProperties = regexp.MustCompile(`for function '(.*)':\nBasicBlockCount: (\d+)\n(?:.*\n)*?TotalInstructionCount: (\d+)`)

const sizes = `
block_size(Function, Block, Size) :-
  cfg.reachable(Block), block(Block, Function), inst(_, Block, _) |> do fn:group_by(Function, Block), let Size = fn:count().
function_size(Name, Blocks, Instructions) :-
  function(Function, Name), block_size(Function, _, Size) |> do fn:group_by(Name), let Blocks = fn:count(), let Instructions = fn:sum(Size).
`

// checkCounts compares the size of each function with LLVM's, which leaves out unreachable blocks.
func checkCounts(t *testing.T, text string) {
	code, _, _ := strings.Cut(text, "\n^0 = ") // opt cannot pass over every kind of summary
	want := packtest.Expected{}
	for _, counts := range functionProperties.FindAllStringSubmatch(llvmtest.Analysis(t, "func-properties", code), -1) {
		want.Add(counts[1:]...)
	}
	packtest.Load(t, text, sizes).Expect("function_size(Name, Blocks, Instructions)", want)
}

// checkEveryPack requires that a module is read whole, that no analysis fails on it, and that each
// rewrite keeps it valid and is complete in one run.
func checkEveryPack(t *testing.T, text string) {
	all, err := compileEveryPack()
	if err != nil {
		t.Fatal(err)
	}
	checkCounts(t, text)
	module := packtest.Parse(t, "in.ll", text)
	if same, err := all.noEdits.Rewrite(t.Context(), modestMemory, module); err != nil || same.Text != text {
		t.Errorf("a rewrite without edits changes the text: %v", err)
	}
	all.analyse(t.Context(), t, module)
	for pack := range all.rewriters {
		all.rewrite(t.Context(), t, pack, module)
	}
}

func TestEveryPackOnRealModules(t *testing.T) {
	llvmtest.Tool(t, "llvm-as")
	packtest.ForRealModules(t, checkEveryPack, "../testdata/example.ll")
}

func TestEveryPackOnUnusualProducers(t *testing.T) {
	for _, command := range []string{
		"mixed.c -O1 -fopenmp -fsanitize=address --target=x86_64-linux-gnu",
		"mixed.c -Os --target=avr -mmcu=atmega328p",
		"mixed.cpp -std=c++20 -O2 --target=x86_64-linux-gnu -Xclang -disable-llvm-passes",
		"mixed.cpp -std=c++20 -O1 --target=x86_64-windows-msvc -flto=thin",
		"object.m -O1 --target=arm64-apple-macos -fobjc-arc",
		"kernel.cl -O0 --target=amdgcn-amd-amdhsa -nogpulib",
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			args := append(strings.Fields(command), "-g", "-S", "-emit-llvm", "-o", "-")
			args[0] = filepath.Join("..", "facts", "testdata", "sources", args[0])
			checkEveryPack(t, llvmtest.Run(t, "clang", "", args...))
		})
	}
}

func TestEveryPackOnRandomModules(t *testing.T) {
	for seed := range 4 {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			random := llvmtest.Run(t, "llvm-stress", "", "-size", "150", "-seed", strconv.Itoa(seed))
			checkEveryPack(t, llvmtest.Run(t, "opt", random, "-S", "-passes=debugify"))
		})
	}
}
