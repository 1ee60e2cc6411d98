package rewrite_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
)

var update = flag.Bool("update", false, "write the outcomes into testdata, to be read before they are committed")

func rewritten(tb testing.TB, module, rules string) (*irdl.Rewritten, error) {
	tb.Helper()
	rewriter, err := irdl.NewRewriter(nil, irdl.File{Name: "rules.mg", Text: rules})
	if err != nil {
		tb.Fatal(err)
	}
	parsed, err := ir.Parse("in.ll", module)
	if err != nil {
		tb.Fatal(err)
	}
	return rewriter.Rewrite(tb.Context(), irdl.Options{}, parsed)
}

func mustRewrite(tb testing.TB, module, rules string) string {
	tb.Helper()
	result, err := rewritten(tb, module, rules)
	if err != nil {
		tb.Fatal(err)
	}
	return result.Text
}

// changes returns the lines that a rewrite removes and adds, each run with the line before it.
func changes(result *irdl.Rewritten) string {
	_, hunks, _ := strings.Cut(string(result.Diff()), "@@\n")
	return strings.Join(regexp.MustCompile(`(?m)^( .*\n)?([-+].*\n)+`).FindAllString(hunks, -1), "")
}

// Each archive in testdata holds modules (NAME.ll), each followed by cases: rules (NAME.mg) and then
// the changes or the error that they must give (want). Rules that start with "# once" would find
// more to do in their own output.
func TestEdits(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var module string
		for i, file := range archive.Files {
			switch filepath.Ext(file.Name) {
			case ".ll":
				module = string(file.Data)
			case ".mg":
				t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+file.Name, func(t *testing.T) {
					runCase(t, module, string(file.Data), &archive.Files[i+1].Data)
				})
			}
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func runCase(t *testing.T, module, rules string, want *[]byte) {
	result, err := rewritten(t, module, rules)
	got := fmt.Sprintln(err)
	if err == nil {
		got = changes(result)
		for _, warning := range result.Warnings {
			got += fmt.Sprintln(warning)
		}
	}
	if *update {
		*want = []byte(got)
	}
	if got != string(*want) {
		t.Fatalf("got:\n%s\nwant:\n%s", got, *want)
	}
	if err != nil {
		return
	}
	if !strings.HasPrefix(rules, "# once") {
		if again := mustRewrite(t, result.Text, rules); again != result.Text {
			t.Errorf("a second run changes the module again:\n%s", again)
		}
	}
	asOnWindows := func(text string) string {
		return "\uFEFF" + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\r\n")
	}
	if got := mustRewrite(t, asOnWindows(module), rules); strings.TrimSuffix(got, "\r\n") != asOnWindows(result.Text) {
		t.Errorf("with CRLF, a byte-order mark and no final newline:\n%q", got)
	}
	if len(result.Unverifiable) == 0 && !strings.Contains(rules, "as invalid as its input") {
		llvmtest.Verify(t, result.Text)
	}
}

func TestEveryRelationHasACase(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	var cases strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		cases.Write(text)
	}
	for _, relation := range irdl.Schema().Relations {
		if strings.HasPrefix(relation.Name, "edit.") && !strings.Contains(cases.String(), "\n"+relation.Name+"(") {
			t.Errorf("no case derives %s", relation.Name)
		}
	}
}

// The numbers must be those that LLVM gives: its printer closes every gap, and rewrites its comments.
func TestNumbersAreLLVMs(t *testing.T) {
	var body strings.Builder
	for i := range 30 {
		n := 2 + 3*i
		fmt.Fprintf(&body, "  %%%d = mul i32 %%0, 2\n  %%%d = icmp eq i32 %%0, %d\n", n, n+1, i)
		fmt.Fprintf(&body, "  br i1 %%%d, label %%%d, label %%91\n%d:\n", n+1, n+2, n+2)
	}
	print := func(text string) string {
		return regexp.MustCompile(` +;`).ReplaceAllString(llvmtest.Run(t, "opt", text, "-S"), " ;")
	}
	module := print("define void @f(i32 %0) {\n" + body.String() + "  ret void\n}\n")
	got := mustRewrite(t, module, `edit.delete(I) :- inst(I, _, "mul").`)
	if want := print(got); got != want || strings.Contains(got, "mul") {
		t.Errorf("got:\n%s\nLLVM prints it as:\n%s", got, want)
	}
}

// LLVM prints only the nodes that are in use, so its count is the right one.
func TestOrphansAreLLVMs(t *testing.T) {
	const nodes, functions = 300, 40
	count := func(text string) int { return strings.Count(text, " = distinct !{") }
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		var text strings.Builder
		for i := range functions {
			fmt.Fprintf(&text, "declare !note !%d void @f%d()\n", random.IntN(nodes), i)
		}
		for i := range nodes {
			near := func() int { return (i + nodes - 3 + random.IntN(6)) % nodes }
			fmt.Fprintf(&text, "!%d = distinct !{!%d, !%d}\n", i, near(), near())
		}
		module := llvmtest.Run(t, "opt", text.String(), "-S")
		got := mustRewrite(t, module, `edit.drop_attachment(F, "note") :- declaration(F, Name), !:string:ends_with(Name, "0").`)
		if want := count(llvmtest.Run(t, "opt", got, "-S")); count(got) != want || want == count(module) {
			t.Errorf("seed %d: %d of %d nodes are left, and LLVM prints %d", seed, count(got), count(module), want)
		}
	}
}

func TestReportIsCutShort(t *testing.T) {
	module := "define void @f() {\n" + strings.Repeat("  fence seq_cst\n", 25) + "  ret void\n}\n"
	_, err := rewritten(t, module, `edit.set_operand(I, 0, 1) :- inst(I, _, "fence").`)
	if text := fmt.Sprint(err); strings.Count(text, "has no operand 0") != 20 || !strings.HasSuffix(text, "\nand 5 more") {
		t.Errorf("got:\n%s", text)
	}
}

// The manual's rules that derive edits must work on the README's module.
func TestManual(t *testing.T) {
	manual, err := os.ReadFile("../docs/rewriting.md")
	if err != nil {
		t.Fatal(err)
	}
	module, err := os.ReadFile("../testdata/example.ll")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```prolog\n(.*?)```").FindAllSubmatch(manual, -1)
	if len(examples) == 0 {
		t.Fatal("the manual has no example")
	}
	const extra = "declare void @trace()\ndefine void @traced(ptr %p) {\n  call void @trace()\n  store i8 0, ptr %p\n  ret void\n}\n" +
		"define internal i32 @ratio(i32 %a, i32 %b, i32 %unused) {\n  %q = sdiv i32 %a, %b\n  ret i32 %q\n}\n"
	for _, example := range examples {
		got := mustRewrite(t, string(module)+extra, string(example[1]))
		if got == string(module)+extra || mustRewrite(t, got, string(example[1])) != got {
			t.Errorf("these rules should change the module, once:\n%s", example[1])
		}
		llvmtest.Run(t, "llvm-as", got, "-disable-output")
	}
}
