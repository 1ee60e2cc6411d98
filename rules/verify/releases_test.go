package verify_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

// Each is valid for some releases only. PTR stands for a pointer to i8.
var additions = []string{
	"declare void @h() uwtable(sync)",
	"declare void @h() memory(none)",
	"declare void @h() memory(errnomem: read)",
	"declare void @h() noipa",
	"declare void @h(PTR captures(none))",
	"declare void @h(PTR dead_on_return)",
	"declare void @h(i8 range(i8 0, 1))",
	"declare preserve_nonecc void @h()",
	"@h = global i64 mul (i64 ptrtoint (PTR @g to i64), i64 2)",
	"@h = global i64 shl (i64 ptrtoint (PTR @g to i64), i64 2)",
	"@h = global i64 udiv (i64 ptrtoint (PTR @g to i64), i64 3)",
	"@h = global <2 x i8> splat (i8 1)",
	inFunction("icmp samesign eq i32 1, 2"),
	inFunction("trunc nuw i32 1 to i8"),
	inFunction("add nuw i32 1, 2"),
	inFunction("fpext fast float 1.0 to double"),
	inFunction("ptrtoaddr PTR @g to i64"),
	inFunction("atomicrmw uinc_wrap PTR @g, i8 1 monotonic"),
}

func inFunction(instruction string) string {
	return "define void @h() {\n  %result = " + instruction + "\n  ret void\n}"
}

func madeBy(release int, code string) string {
	return fmt.Sprintf("@g = global i8 0\n%s\n!llvm.ident = !{!0}\n!0 = !{!\"clang version %d.0.0\"}\n", code, release)
}

func add(t *testing.T, module, text string) error {
	t.Helper()
	_, err := packtest.TryRewrite(t, module, nil, irdl.File{Name: "add.mg", Text: fmt.Sprintf("edit.declare(%q).", text)})
	return err
}

// Releases 14 and 22 must be installed. Any between them is asked too if it is.
func TestEditsAreJudgedByTheProducersRelease(t *testing.T) {
	t.Parallel()
	for release := 14; release <= llvmtest.Version; release++ {
		name, pointer := fmt.Sprint("llvm-as-", release), "ptr"
		if _, err := exec.LookPath(name); err != nil && release != 14 && release != llvmtest.Version {
			continue
		}
		if release == 14 {
			pointer = "i8*"
		}
		t.Run(name, func(t *testing.T) {
			assembler := llvmtest.Program(t, name)
			for _, addition := range additions {
				addition = strings.ReplaceAll(addition, "PTR", pointer)
				command := exec.CommandContext(t.Context(), assembler, "-disable-output")
				command.Stdin = strings.NewReader(madeBy(release, addition))
				said, objection := command.CombinedOutput()
				if refusal := add(t, madeBy(release, ""), addition); (refusal == nil) != (objection == nil) {
					t.Errorf("%s\nirdl: %v\nLLVM: %s", addition, refusal, said)
				}
			}
		})
	}
}

func TestTextThatALaterReleaseHasWrittenIsJudgedAsTheNewest(t *testing.T) {
	const samesign = "icmp samesign eq i32 1, 2"
	original, upgraded := madeBy(19, "declare void @f(ptr nocapture)"), madeBy(19, "declare void @f(ptr captures(none))")
	if err := add(t, original, inFunction(samesign)); err == nil || !strings.Contains(err.Error(), "LLVM 19, which made this module, does not read samesign") {
		t.Errorf("in the producer's text: %v", err)
	}
	if err := add(t, upgraded, inFunction(samesign)); err != nil {
		t.Errorf("in later text: %v", err)
	}
	if err := add(t, upgraded, "@h = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 2)"); err == nil {
		t.Error("later text takes a constant expression that is gone")
	}
}
