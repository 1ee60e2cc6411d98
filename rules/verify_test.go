package rules_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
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
	cases, surroundings, _ := strings.Cut(readFile(t, "verify/testdata/cases.txt"), "\n# Surroundings\n")
	for line := range strings.Lines(cases) {
		want, code, isCase := strings.Cut(strings.TrimSpace(line), " <- ")
		if !isCase {
			continue
		}
		text := surround(surroundings, strings.ReplaceAll(code, " ; ", "\n"))
		module, err := ir.Parse("case.ll", text)
		if err != nil {
			t.Errorf("%s%v", line, err)
			continue
		}
		result, err := irdl.NewDatabase(irdl.Options{Workers: 1}, module).Run(t.Context(), program)
		if err != nil {
			t.Errorf("%s%v", line, err)
			continue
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
	forRealModules(t, func(s subject) { s.expect("verify.fault(Entity, Message, _)", rowSet{}) })
}
