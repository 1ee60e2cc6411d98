package dxil_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

var dxilPacks = []string{"dxil", "dxil37"}

var yieldSuspends = irdl.File{Name: "own.mg", Text: `coro.boundary(Inst) :- call(Inst, Callee), declaration(Callee, "yield").`}

// lowered runs a pack, and checks that a second run changes nothing and that the output is in the pack's form.
func lowered(t *testing.T, pack, text string, files ...irdl.File) string {
	t.Helper()
	once, err := packtest.TryRewrite(t, text, []string{pack}, files...)
	if err != nil {
		t.Fatal(err)
	}
	twice, err := packtest.TryRewrite(t, once.Text, []string{pack}, files...)
	if err != nil {
		t.Fatal(err)
	}
	if twice.Changed() {
		t.Errorf("a second run changes:\n%.2000s", twice.Diff())
	}
	if left := regexp.MustCompile(`#dbg_|, !DIAssignID|!DIArgList|@llvm\.dbg\.(assign|label)`).FindString(once.Text); left != "" {
		t.Errorf("the output has %s", left)
	}
	if pack == "dxil" {
		verifyModule(t, once.Text)
	} else if faults := faultsForLLVM37(once.Text); len(faults) > 0 {
		t.Errorf("LLVM 3.7 would reject:\n%s", strings.Join(faults[:min(len(faults), 10)], "\n"))
	}
	return once.Text
}

// verifyModule is a subtest, so that without LLVM only it is skipped.
func verifyModule(t *testing.T, text string) {
	t.Run("verifier", func(t *testing.T) {
		llvmtest.Verify(t, text)
	})
}

// forDXILCases runs the cases that each pack has in an archive.
func forDXILCases(t *testing.T, name string, check func(t *testing.T, pack, input, want string)) {
	for _, pack := range dxilPacks {
		archive, err := txtar.ParseFile(filepath.Join("..", pack, "testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			t.Run(pack+"/"+file.Name, func(t *testing.T) {
				t.Parallel()
				input, want, _ := strings.Cut(string(file.Data), "=>\n")
				check(t, pack, input, want)
			})
		}
	}
}

// spellOut expands the shorthand of records.txtar.
func spellOut(frame, text string) string {
	text = regexp.MustCompile(`\[([a-zA-Z][^\]]*)?\]`).ReplaceAllStringFunc(text, func(list string) string {
		return "!DIExpression(" + regexp.MustCompile(`\b([a-z]|LLVM)\w*`).ReplaceAllString(list[1:len(list)-1], "DW_OP_$0") + ")"
	})
	for _, name := range regexp.MustCompile(`(?m)^(!\d+) = .* ; (\$\w+)$`).FindAllStringSubmatch(frame, -1) {
		text = regexp.MustCompile(regexp.QuoteMeta(name[2])+`\b`).ReplaceAllString(text, name[1])
	}
	return text
}

// bodyOf returns what stands in the place of a frame's BODY, in the shorthand of calls.
func bodyOf(module string) string {
	_, body, _ := strings.Cut(module, "entry:\n")
	body, _, _ = strings.Cut(body, "  ret void")
	for _, node := range regexp.MustCompile(`(?m)^(!\d+) = (!DIExpression.*)`).FindAllStringSubmatch(module, -1) {
		body = strings.ReplaceAll(body, node[1]+")", node[2]+")")
	}
	return regexp.MustCompile(`(?m)^ *(tail call void @llvm\.dbg\.)?|metadata |!dbg `).ReplaceAllString(body, "")
}

func TestDXILRecords(t *testing.T) {
	frame := packtest.ReadFile(t, "testdata/frame.ll")
	forDXILCases(t, "records.txtar", func(t *testing.T, pack, input, want string) {
		input, want = spellOut(frame, input), spellOut(frame, want)
		forms := []string{input}
		if !strings.Contains(input, "declare_value") && !strings.Contains(input, "<2 x") { // AsIntrinsics can write neither
			forms = append(forms, strings.ReplaceAll(packtest.AsIntrinsics(input), "call void @llvm.dbg", "tail call void @llvm.dbg"))
		}
		for _, body := range forms {
			module := strings.Replace(frame, "BODY\n", body, 1)
			if got := bodyOf(lowered(t, pack, module, yieldSuspends)); got != want {
				t.Errorf("from\n%s%s", body, diff.Diff("want", []byte(want), "got", []byte(got)))
			}
		}
	})
}

func TestDXILRandomRecords(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	frame := packtest.ReadFile(t, "testdata/frame.ll")
	for range 8 {
		body := "%slot = alloca [3 x i32], !DIAssignID $id0\n#dbg_assign(i1 poison, $s, [], $id0, ptr %slot, [], $here)\n" + packtest.Repeat(150, func(i int) string {
			piece := pick("LLVM_fragment, 0, 32", "LLVM_fragment, 32, 32", "LLVM_fragment, 32, 64", "LLVM_fragment, 4, 8")
			value := pick("i32 %a", "i32 %a", "i32 poison", "i32 undef", "!{}")
			return pick(
				"#dbg_value("+value+", $s, ["+pick("", piece, "not, stack_value, "+piece)+"], $here)",
				"#dbg_value("+value+", $n, [], "+pick("$first", "$second")+")",
				"#dbg_value(!DIArgList(i32 %a"+pick("", ", i32 %b")+"), $s, [LLVM_arg, 0, "+piece+"], $here)",
				"#dbg_assign("+value+", $s, ["+pick("", piece)+"], "+pick("$id1", "$id2")+", ptr %slot, [], $here)",
				pick("store i32 %a, ptr %slot, !DIAssignID $id1", "call void @fill(ptr %slot)", "#dbg_label($again, $here)"),
				pick("call void @work()", "call void @yield()", fmt.Sprintf("br label %%b%d\nb%[1]d:", i)),
			) + "\n"
		})
		for _, pack := range dxilPacks {
			lowered(t, pack, strings.Replace(frame, "BODY\n", spellOut(frame, body), 1), yieldSuspends)
		}
	}
}

const commonNodes = `!90 = !DIFile(filename: "f.c", directory: "/")
!91 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!92 = !{i32 2, !"Debug Info Version", i32 3}
!llvm.module.flags = !{!92}
`

func TestDXILModules(t *testing.T) {
	forDXILCases(t, "modules.txtar", func(t *testing.T, pack, input, want string) {
		verifyModule(t, input+commonNodes)
		got := lowered(t, pack, input+commonNodes)
		for line := range strings.Lines(want) {
			if part, absent := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "no "); absent && strings.Contains(got, part) {
				t.Errorf("the output has %s", part)
			} else if !absent && !strings.Contains("\n"+got, "\n"+line) {
				t.Errorf("the output lacks %s", line)
			}
		}
		if t.Failed() {
			t.Log(got)
		}
	})
}

func TestDXILRefusesUnsplitCoroutines(t *testing.T) {
	for _, pack := range dxilPacks {
		_, err := packtest.TryRewrite(t, "declare void @g()\ndefine void @f() presplitcoroutine {\n  ret void\n}\n", []string{pack})
		if err == nil || !strings.Contains(err.Error(), "in.ll:2:1") || !strings.Contains(err.Error(), "run coro-split first") {
			t.Errorf("%s: got %v", pack, err)
		}
	}
}

func TestDXILRefusesSIL(t *testing.T) {
	rewriter, err := irdl.NewRewriter([]string{"dxil"})
	if err != nil {
		t.Fatal(err)
	}
	module := packtest.Parse(t, "in.sil", "sil_stage canonical\nsil @f : $() -> () {\nbb0:\n  unreachable\n}\n")
	if _, err := rewriter.Rewrite(t.Context(), irdl.Options{}, module); err == nil || !strings.Contains(err.Error(), "not from SIL") {
		t.Errorf("got %v", err)
	}
}

func TestDXILReportsExactlyTheChanges(t *testing.T) {
	const retains = "!0 = distinct !DISubprogram(retainedNodes: !1)\n!1 = !{!2}\n!2 = !DILocalVariable(scope: !0)\n"
	for module, want := range map[string]bool{
		"declare void @f() nofree\n": true,
		"define void @f() {\n  %s = alloca i8, !DIAssignID !0\n  ret void\n}\n!0 = distinct !DIAssignID()\n": true,
		"declare void @f() nounwind\n" + retains: false,
	} {
		if result, err := packtest.TryRewrite(t, module, []string{"dxil"}); err != nil || result.Changed() != want {
			t.Errorf("%s: want a change to be %v; error %v", module, want, err)
		}
	}
}

func TestDXILUsersKeepAttributes(t *testing.T) {
	own := irdl.File{Name: "own.mg", Text: `dxil.kept_attribute("noundef").`}
	if got := lowered(t, "dxil", "declare void @f(i8 noundef) nofree\n", own); got != "declare void @f(i8 noundef)\n" {
		t.Error(got)
	}
}

func TestDXILLeavesModulesWithoutDebugInfo(t *testing.T) {
	for seed := range 5 {
		module := llvmtest.Run(t, "llvm-stress", "", "-size=200", fmt.Sprint("-seed=", seed)) +
			"!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"PIC Level\", i32 2}\n"
		for _, pack := range dxilPacks {
			result, err := packtest.TryRewrite(t, module, []string{pack})
			if err != nil {
				t.Fatal(err)
			}
			if result.Changed() || len(result.Unverifiable) > 0 {
				t.Errorf("%s, seed %d: %v\n%s", pack, seed, result.Unverifiable, result.Diff())
			}
		}
	}
}

// instructionsOf returns a module's instructions without what the packs may change in them.
func instructionsOf(t *testing.T, text string) []string {
	t.Helper()
	s := packtest.Load(t, text, "")
	var all []string
	for _, goal := range []string{"inst(Inst, _, Opcode)", "operand(Inst, Index, Value), inst(Inst, _, _)"} {
		for _, row := range s.Cells(goal) {
			all = append(all, strings.Join(row, " "))
		}
	}
	return all
}

func TestDXILOnRealModules(t *testing.T) {
	check := func(t *testing.T, text string) {
		for _, pack := range dxilPacks {
			if !slices.Equal(instructionsOf(t, lowered(t, pack, text)), instructionsOf(t, text)) {
				t.Errorf("%s changes instructions", pack)
			}
		}
		checkDiscoveryOrder(t, lowered(t, "dxil", text))
	}
	packtest.ForRealModules(t, check, "../../testdata/example.ll")
	for _, flags := range []string{"-O0 -fdebug-macro", "-O2", "-O2 -xc++ -gkey-instructions", "-O1 -gline-tables-only"} {
		t.Run(flags, func(t *testing.T) {
			source, words := packtest.ReadFile(t, "testdata/slots.c"), strings.Fields("-xc -g "+flags+" -S -emit-llvm -o- -")
			check(t, llvmtest.Run(t, "clang", source, words...))
		})
	}
}

// checkDiscoveryOrder compares the lists of subprograms with the order in which LLVM's own finder prints them.
// It leaves out the debug calls: LLVM reads them as records, and visits those after their instruction.
func checkDiscoveryOrder(t *testing.T, text string) {
	text = regexp.MustCompile(`.*call void @llvm\.dbg\..*`).ReplaceAllString(text, "")
	printed := llvmtest.Analysis(t, "module-debuginfo", text)
	s := packtest.Load(t, text, "")
	linkageNames := map[string]string{}
	for _, row := range s.Cells(`md_string(Subprogram, "linkageName", Name)`) {
		linkageNames[row[0]] = row[1]
	}
	var got, want []string
	listed := map[string]bool{}
	for _, row := range s.Cells(`dxil.unit_subprogram(_, Order, Subprogram), md_string(Subprogram, "name", Name), !md_ref(Subprogram, "declaration", _)`) {
		name := cmp.Or(linkageNames[row[1]], row[2])
		got, listed[name] = append(got, name), true
	}
	for _, match := range regexp.MustCompile(`(?m)^Subprogram: (.*?)(?: from .*?)?(?: \('(.*)'\))?$`).FindAllStringSubmatch(printed, -1) {
		if name := cmp.Or(match[2], match[1]); listed[name] {
			want = append(want, name)
		}
	}
	if len(want) == 0 && strings.Contains(text, " unit: ") || !slices.Equal(got, want) {
		t.Errorf("subprograms:\n%.2000s", diff.Diff("LLVM", []byte(strings.Join(want, "\n")), "irdl", []byte(strings.Join(got, "\n"))))
	}
}

func TestDXILVariablesInSlotsReachTheDebugger(t *testing.T) {
	gdb := llvmtest.Program(t, "gdb")
	module := llvmtest.Run(t, "clang", packtest.ReadFile(t, "testdata/slots.c"), "-xc", "-g", "-O2", "-S", "-emit-llvm", "-o-", "-")
	if !strings.Contains(module, "#dbg_assign") {
		t.Fatal("clang wrote no assign record")
	}
	program := filepath.Join(t.TempDir(), "slots")
	llvmtest.Run(t, "clang", lowered(t, "dxil", module), "-xir", "-O2", "-Xclang", "-disable-llvm-passes", "-o", program, "-")
	arguments := []string{"-batch", "-nx", program}
	for _, command := range []string{"break stop", "run", "up", "print n", "print b", "continue", "up", "print b"} {
		arguments = append(arguments, "-ex", command)
	}
	shown, err := exec.CommandContext(t.Context(), gdb, arguments...).CombinedOutput()
	for _, want := range []string{"$1 = 42", "$2 = {left = 1, top = 8, right = 3}", "$3 = {left = 1, top = 9, right = 3}"} {
		if !strings.Contains(string(shown), want) {
			t.Errorf("gdb does not show %s (%v):\n%s", want, err, shown)
		}
	}
}
