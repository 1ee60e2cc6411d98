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

// Each line of the file is a case: a part of the message, or "valid", then " <- " and some IR in which " ; " ends a line.
// IR that starts with an instruction or a label is the body of a function. LLVM must agree with each verdict.
func TestVerifyAgreesWithLLVM(t *testing.T) {
	t.Parallel()
	opt := llvmtest.Tool(t, "opt")
	program, err := irdl.Compile(irdl.Input{Goal: "verify.fault(_, Message, _)"})
	if err != nil {
		t.Fatal(err)
	}
	cases, surroundings, _ := strings.Cut(packtest.ReadFile(t, "testdata/cases.txt"), "\n# Surroundings\n")
	for line := range strings.Lines(cases) {
		want, code, isCase := strings.Cut(strings.TrimSpace(line), " <- ")
		if !isCase {
			continue
		}
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			text := surround(surroundings, strings.ReplaceAll(code, " ; ", "\n"))
			result, err := irdl.NewDatabase(irdl.Options{Workers: 1}, packtest.Parse(t, "case.ll", text)).Run(t.Context(), program)
			if err != nil {
				t.Fatalf("%s%v", line, err)
			}
			var got string
			for row := range result.Strings() {
				got += row[0] + "\n"
			}
			if want == "valid" && got != "" || want != "valid" && !strings.Contains(got, want) {
				t.Errorf("%sgot: %s", line, got)
			}
			command := exec.CommandContext(t.Context(), opt, "-passes=verify", "-disable-output", "-disable-symbolication")
			command.Stdin = strings.NewReader(text)
			if said, err := command.CombinedOutput(); (err == nil && len(said) == 0) != (want == "valid") {
				t.Errorf("%sLLVM disagrees: %.200s", line, said)
			}
		})
	}
}

// surround puts the code of a case at the mark BODY, and the top-level lines that follow it at the end.
func surround(surroundings, code string) string {
	var body, rest string
	for line := range strings.Lines(code + "\n") {
		if rest != "" || strings.ContainsAny(line[:1], "@!$") || strings.HasPrefix(line, "de") || strings.Contains(line, "= type") {
			rest += line
		} else {
			body += line
		}
	}
	return strings.Replace(surroundings, "BODY\n", body, 1) + rest
}

func TestVerifyFindsNothingInRealModules(t *testing.T) {
	packtest.ForRealModules(t, func(t *testing.T, text string) {
		packtest.Load(t, text, "").Expect("verify.fault(Entity, Message, _)", nil)
	}, "../../testdata/example.ll")
}

func TestRowsGrowWithTheCode(t *testing.T) {
	packtest.GrowsLinearly(t, "verify.fault(Entity, Message, _)", 500, func(n int) string {
		return "define void @f(i32 %v0, i1 %more) {\nbr label %b0\n" +
			packtest.Pieces(n, "b#:\n%v^ = add i32 %v#, %v0\nbr i1 %more, label %b^, label %out\n") +
			fmt.Sprintf("b%d:\nret void\nout:\n%%last = phi i32 ", n) + strings.TrimSuffix(packtest.Pieces(n, "[%v^, %b#], "), ", ") + "\nret void\n}\n"
	})
}
