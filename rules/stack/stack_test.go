package stack_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/compdb"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

var stackSeeds = flag.Int("stack-seeds", 1, "how many random programs have their stack use measured")

// stackBuild is a folder with a source, a.c.
type stackBuild struct {
	*testing.T
	folder string
}

func newStackBuild(t *testing.T, source string) stackBuild {
	b := stackBuild{t, t.TempDir()}
	b.write("a.c", source)
	return b
}

func (b stackBuild) path(name string) string { return filepath.Join(b.folder, name) }

func (b stackBuild) write(name, text string) {
	b.Helper()
	if err := os.WriteFile(b.path(name), []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
}

func (b stackBuild) run(words []string, args ...string) string {
	b.Helper()
	command := exec.CommandContext(b.Context(), words[0], append(words[1:len(words):len(words)], args...)...)
	command.Dir = b.folder
	output, err := command.CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

func (b stackBuild) writeDatabase(compiler []string) {
	text, _ := json.Marshal([]map[string]any{{"directory": ".", "file": "a.c", "arguments": append(compiler[:len(compiler):len(compiler)], "-c", "a.c")}})
	b.write("commands.json", string(text))
}

// figures returns the rows of a goal with a name and a number last.
func (b stackBuild) figures(input, goal string, options compdb.Options) map[string]int {
	b.Helper()
	db, err := inputs.Find([]string{b.path(input)}, &options).Open(b.Context(), irdl.Options{})
	if err != nil {
		b.Fatal(err)
	}
	result, err := db.Query(b.Context(), goal)
	if err != nil {
		b.Fatal(err)
	}
	figures := map[string]int{}
	for row := range result.Strings() {
		figures[row[len(row)-2]], _ = strconv.Atoi(row[len(row)-1])
	}
	return figures
}

const framesSource = `
struct record { long long words[12]; };
void use(void *), take(struct record), many(int, int, int, int, int, int, int, int, int, int);
void empty(void) {}
int leaf(int i) { volatile char a[100]; a[i] = 1; return a[3]; }
void buffers(void) { char a[100]; int b[50]; double c; use(a); use(b); use(&c); }
void passes(struct record *r) { char a[24]; use(a); take(*r); take(r[1]); }
void pushes(void) { many(1, 2, 3, 4, 5, 6, 7, 8, 9, 10); use(0); }
void aligned(void) { _Alignas(128) char a[8]; use(a); }
float spills(float x, float y) { use(0); return x * y; }
`

func TestFramesAreThoseOfStackUsage(t *testing.T) {
	clang := llvmtest.Tool(t, "clang")
	llvmtest.Tool(t, "llc")
	for _, flags := range []string{
		"--target=x86_64-linux-gnu -O0", "--target=i386-linux-gnu -O2 -fPIC",
		"--target=thumbv7em-none-eabihf -mcpu=cortex-m4 -O2 -g", "--target=riscv32 -march=rv32imafc -mabi=ilp32f -O0 -g",
	} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			b, compiler := newStackBuild(t, framesSource), append([]string{clang}, strings.Fields(flags)...)
			b.run(compiler, "-c", "-fstack-usage", "a.c")
			b.run(compiler, "-S", "-emit-llvm", "a.c")
			got := b.figures("a.ll", "function(F, Name), stack.frame(F, Bytes)", compdb.Options{})
			listing := packtest.ReadFile(t, b.path("a.su"))
			for name, bytes := range got {
				if !strings.Contains(listing, fmt.Sprintf(":%s\t%d\t", name, bytes)) {
					t.Errorf("%s has a frame of %d bytes, but clang says\n%s", name, bytes, listing)
				}
			}
			if len(got) != strings.Count(listing, "\n") {
				t.Errorf("the frames are %v, but clang says\n%s", got, listing)
			}
		})
	}
}

// randomCalls writes functions that fill their buffers and call later ones in all the ways that take stack. Each call is made.
func randomCalls(random *rand.Rand) string {
	const count = 7
	text := "struct big { long words[9]; };\nvolatile int one = 1;\n" +
		"#define FILL(a) for (int i = 0; i < (int)sizeof a; i++) a[i * one] = 1\n"
	var calls [count]string
	for n := count - 1; n >= 0; n-- {
		kind := []struct{ params, args string }{
			{"int a", "3"}, {"struct big a", "(struct big){{one}}"}, {"int a, ...", "1, 2, 3, 4, 5, 6, 7, 8, 9, 1.0"},
			{"long a, long b, long c, long d, long e, long f, long g, long h, long j", "1, 2, 3, 4, 5, 6, one, one, one"},
		}[random.IntN(4)]
		body := fmt.Sprintf("_Alignas(%d) volatile char bytes[%d]; FILL(bytes);", []int{1, 1, 1, 64}[random.IntN(4)], 1+random.IntN(300))
		for later := n + 1; later < count; later++ {
			if later == n+1 || random.IntN(4) == 0 {
				body += " " + calls[later]
			}
		}
		linkage := []string{"", "static", "static __attribute__((noinline))"}[random.IntN(3)]
		text += fmt.Sprintf("%s void f%d(%s) { %s bytes[0] = 2; }\n", linkage, n, kind.params, body)
		// A type of its own keeps a pointer from closing a cycle.
		if calls[n] = fmt.Sprintf("f%d(%s);", n, kind.args); random.IntN(3) == 0 {
			params, args := strings.Repeat("float, ", n)+"float", strings.Repeat("0, ", n)+"0"
			text += fmt.Sprintf("static void through%d(%s) { %s one = 1; }\nvoid (*volatile pointer%[1]d)(%[2]s) = through%[1]d;\n", n, params, calls[n])
			calls[n] = fmt.Sprintf("pointer%d(%s);", n, args)
		}
	}
	return text + "void root(void) { " + calls[0] + " one = 1; }\n"
}

// stackPainter prints how much of a painted stack a call of root overwrites, at the worst of several alignments.
const stackPainter = `#include <stdio.h>
#include <string.h>
void root(void);
static _Alignas(4096) unsigned char stack[1 << 16];
int main(void) {
  long most = 0;
  for (unsigned char *top = stack + sizeof stack; top > stack + sizeof stack - 128; top -= 16) {
    memset(stack, 0xA5, sizeof stack);
    __asm__ volatile("mov %%rsp, %%rbx; mov %0, %%rsp; call root; mov %%rbx, %%rsp" : : "r"(top)
                     : "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "memory");
    unsigned char *lowest = stack;
    while (*lowest == 0xA5) lowest++;
    if (top - lowest > most) most = top - lowest;
  }
  printf("%ld", most);
}`

func TestChainsCoverWhatARunUses(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the painter is for x86-64 Linux")
	}
	clang, gcc := llvmtest.Tool(t, "clang"), llvmtest.Program(t, "gcc")
	for seed := range *stackSeeds {
		for _, compiler := range [][]string{{gcc, "-O0"}, {gcc, "-O2"}, {clang, "-O2"}} {
			t.Run(fmt.Sprint(seed, filepath.Base(compiler[0]), compiler[1]), func(t *testing.T) {
				t.Parallel()
				compiler := []string{compiler[0], compiler[1], "-std=gnu2x", "-fno-stack-protector"}
				b := newStackBuild(t, randomCalls(rand.New(rand.NewPCG(uint64(seed), 0))))
				b.write("painter.c", stackPainter)
				b.writeDatabase(compiler)
				b.run(compiler, "-c", "-fstack-usage", "a.c")
				b.run(append([]string{clang}, compiler[1:]...), "-g", "-S", "-emit-llvm", "a.c")
				b.run([]string{gcc}, "painter.c", "a.o")
				used, _ := strconv.Atoi(b.run([]string{b.path("a.out")}))
				depth := func(input string, options compdb.Options) int {
					return b.figures(input, "function(F, Name), stack.depth(F, Bytes)", options)["root"]
				}
				if counted := depth("commands.json", compdb.Options{}); counted < used || counted > used*5/4+128 {
					t.Errorf("a run uses %d bytes, and the compiler's figures add up to %d", used, counted)
				}
				if counted := depth("a.ll", compdb.Options{StackUsage: []string{b.folder}}); counted < used {
					t.Errorf("a run uses %d bytes, and the .su file's figures add up to %d", used, counted)
				}
			})
		}
	}
}

// Each function calls the next two, so there are exponentially many chains.
func TestRowsGrowWithTheCalls(t *testing.T) {
	const goal, estimate = `stack.depth("@f0", Bytes)`, "stack.estimate()."
	ladder := func(n int) string {
		return packtest.Repeat(n, func(i int) string {
			return fmt.Sprintf("define void @f%d() {\n%%slot = alloca i64\ncall void @f%d()\ncall void @f%d()\nret void\n}\n", i, i+1, i+2)
		}) + fmt.Sprintf("declare void @f%d()\ndeclare void @f%d()\n", n, n+1)
	}
	packtest.Load(t, ladder(500), estimate).Expect(goal, packtest.Expected{"4000": true})
	packtest.GrowsLinearly(t, goal, 500, ladder, estimate)
}
