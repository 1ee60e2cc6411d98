package renderscript_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

// lowerScript runs the pack, and checks that LLVM accepts the output and a second run changes nothing.
func lowerScript(t *testing.T, text string) string {
	t.Helper()
	lowered := packtest.Rewritten(t, text, []string{"renderscript"})
	llvmtest.Verify(t, lowered)
	if packtest.Rewritten(t, lowered, []string{"renderscript"}) != lowered {
		t.Error("a second run changes the module")
	}
	return lowered
}

func compileScript(t *testing.T, name string, flags ...string) string {
	t.Helper()
	source := packtest.ReadFile(t, "testdata/"+name)
	named := fmt.Sprintf("#line 1 %q\n%s", name, source)
	return llvmtest.Run(t, "clang", named, append(flags, "-w", "-g", "-S", "-emit-llvm", "-x", "c++", "-", "-o", "-")...)
}

var scriptTargets = []string{"--target=armv7-linux-gnueabi", "--target=aarch64-linux-gnu"}

func TestRenderScriptOnCompiledScripts(t *testing.T) {
	for _, target := range scriptTargets {
		for _, level := range []string{"-O0", "-O2"} {
			t.Run(target+level, func(t *testing.T) {
				t.Parallel()
				text := compileScript(t, "script.cpp", target, level)
				packtest.Load(t, text, "").Expect("renderscript.mapping(Global, Number, Type, _)", packtest.Expected{
					"@image | 0 | uchar4": true, "@wide | 1 | long4": true, "@counts | 2 | int": true,
					"@shape | 3 | ": true, "@lookup | 4 | ": true, "@kept | 5 | ": true, "@result | 6 | ": true,
				})
				lowered := packtest.Load(t, lowerScript(t, text), `
slot(Callee, 0) :- declaration(Callee, _), !attribute(Callee, 0, "sret", _).
slot(Callee, 1) :- attribute(Callee, 0, "sret", _).
lowered(Name, Number) :- call(Call, Callee), declaration(Callee, Name), :string:starts_with(Name, "__rsov_"),
  slot(Callee, Index), call_arg(Call, Index, Argument), int_value(Argument, Number).
lowered(Name, Caller) :- calls.edge(Caller, Callee), declaration(Callee, Name), :string:matches(Name, "^_Z.*(ElementAt|GetDim)").`)
				lowered.Expect("lowered(Name, Number)", packtest.Expected{
					"__rsov__Z21rsGetElementAt_uchar413rs_allocationj | 0":      true,
					"__rsov__Z21rsGetElementAt_uchar413rs_allocationjj | 0":     true,
					"__rsov__Z21rsSetElementAt_uchar413rs_allocationDv4_hj | 0": true,
					"__rsov__Z20rsGetElementAt_long413rs_allocationj | 1":       true,
					"__rsov__Z18rsSetElementAt_int13rs_allocationij | 2":        true,

					"__rsov_rsAllocationGetDimX | 0": true, "__rsov_rsAllocationGetDimX | 6": true,
					"__rsov_rsAllocationGetDimY | 3": true, "__rsov_rsAllocationGetDimY | 5": true,
					"__rsov_rsAllocationGetDimZ | 4": true, "__rsov_rsAllocationGetDimZ | 5": true,
					"__rsov_rsAllocationGetDimLOD | 3": true, "__rsov_rsAllocationGetDimFaces | 4": true,

					"_Z25rsGetElementAtYuv_uchar_Y13rs_allocationjj | @kernel": true,
					"_Z19rsAllocationGetDimX13rs_allocation | @given":          true,
				})
			})
		}
	}
}

func TestRenderScriptErrorsStandAtTheCall(t *testing.T) {
	placed := regexp.MustCompile(`error: (.*)\n  errors.cpp:(\d+):`)
	// The handle in this script is one pointer, which each of these targets passes in another way.
	for _, target := range append([]string{"--target=i686-linux-gnu"}, scriptTargets...) {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			_, err := packtest.TryRewrite(t, compileScript(t, "errors.cpp", target), []string{"renderscript"})
			if err == nil {
				t.Fatal("the rewrite succeeded")
			}
			got, want := packtest.Expected{}, packtest.Expected{}
			for _, match := range placed.FindAllStringSubmatch(err.Error(), -1) {
				got.Add(match[2], match[1])
			}
			for i, line := range strings.Split(packtest.ReadFile(t, "testdata/errors.cpp"), "\n") {
				if code, comment, _ := strings.Cut(line, " // "); code != "" && comment != "" {
					want.Add(strconv.Itoa(i+1), comment)
				}
			}
			packtest.Same(t, "errors", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
		})
	}
}

// In these inputs, a comment "; becomes TEXT" gives the new text of its line, and "; adds TEXT" a new declaration.
func TestRenderScriptWritesExactly(t *testing.T) {
	becomes, adds := regexp.MustCompile(`(?m)^( *).* ; becomes (.*)$`), regexp.MustCompile(`(?m)^; adds (.*)$`)
	lines := func(text string) (rows []string) {
		for line := range strings.Lines(text) {
			rows = append(rows, strings.TrimSpace(line))
		}
		slices.Sort(rows)
		return rows
	}
	for _, name := range []string{"typed32.ll", "typed64.ll"} {
		t.Run(name, func(t *testing.T) {
			text := packtest.ReadFile(t, "testdata/"+name)
			input := adds.ReplaceAllString(regexp.MustCompile(" ; becomes .*").ReplaceAllString(text, ""), "")
			packtest.Same(t, "lines", lines(lowerScript(t, input)), lines(adds.ReplaceAllString(becomes.ReplaceAllString(text, "$1$2"), "$1")))
		})
	}
}

// manyAllocations returns a script that asks for the width of n allocations, in one of the forms in scriptForms.
func manyAllocations(n int, form string) string {
	before, after, _ := strings.Cut(strings.NewReplacer(
		"COPY", "call void @llvm.memcpy.p0.p0.i64", "WIDTH", "call i32 @_Z19rsAllocationGetDimX13rs_allocation").Replace(form), "|")
	return "%struct.rs_allocation = type { ptr, ptr, ptr, ptr }\n" + packtest.Pieces(n, "@g# = global %struct.rs_allocation zeroinitializer\n") +
		"declare i32 @_Z19rsAllocationGetDimX13rs_allocation(ptr)\ndeclare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)\n" +
		"define void @kernel() {\n%t = alloca %struct.rs_allocation\n%array = alloca [20000 x i64]\n" + packtest.Pieces(n, before) + packtest.Pieces(n, after) + "ret void\n}\n"
}

// scriptForms are repeated for each allocation, first the part before the bar and then the rest.
var scriptForms = map[string]string{
	"one temporary":    "COPY(ptr %t, ptr @g#, i64 32, i1 false)\nWIDTH(ptr %t)\n",
	"a block for each": "COPY(ptr %t, ptr @g#, i64 32, i1 false)\nbr label %b#\nb#:\nWIDTH(ptr %t)\n",
	"one array":        "%p# = getelementptr i64, ptr %array, i32 #\n%v# = load i32, ptr @g#\nstore i32 %v#, ptr %p#\n|WIDTH(ptr %p#)\n",
	"long-lived locals": "%t# = alloca %struct.rs_allocation\nstore ptr null, ptr %t#\nCOPY(ptr %t#, ptr @g#, i64 32, i1 false)\n" +
		"|br label %b#\nb#:\nWIDTH(ptr %t#)\n",
	"locals written in branches": "%t# = alloca %struct.rs_allocation\nstore ptr null, ptr %t#\nbr i1 poison, label %w#, label %a#\n" +
		"w#:\nCOPY(ptr %t#, ptr @g#, i64 32, i1 false)\nbr label %a#\na#:\n|br label %b#\nb#:\nWIDTH(ptr %t#)\n",
}

func TestRenderScriptWithManyAllocations(t *testing.T) {
	for name, form := range scriptForms {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			packtest.Load(t, manyAllocations(500, form), "").Expect("renderscript.number(Global, 499)", packtest.Expected{"@g499": true})
			packtest.GrowsLinearly(t, "renderscript.number(Global, Number)", 500, func(n int) string { return manyAllocations(n, form) })
		})
	}
}

func BenchmarkRenderScript(b *testing.B) {
	for name, form := range scriptForms {
		for _, n := range []int{2500, 5000, 10000, 20000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				text := manyAllocations(n, form)
				for b.Loop() {
					if _, err := packtest.TryRewrite(b, text, []string{"renderscript"}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
