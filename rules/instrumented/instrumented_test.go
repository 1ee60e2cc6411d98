package instrumented_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
)

const fourFaults = `
void use(void *);
short slots[3];
void past_global(void) { slots[3] = 1; }
void past_local(int n) { int pair[2], bit = 1; if (n > 1 << (bit + 1)) pair[2] = 1; use(pair); }
void long_copy(char *from) { char to[8]; __builtin_memcpy(to, from, 99); use(to); }
long *dangling(void) { long gone = 0, *kept = &gone; return kept; }
`

// An option either leaves every fault to be found, or its module is reported as unseen.
func TestInstrumentationHidesNoFault(t *testing.T) {
	program, err := irdl.Compile(irdl.Input{Packs: []string{"faults"}})
	if err != nil {
		t.Fatal(err)
	}
	for options, cure := range map[string]string{
		"-fsanitize=address":                                     "-fsanitize=address",
		"-fsanitize=kernel-address":                              "-fsanitize=address",
		"-fsanitize=hwaddress":                                   "-fsanitize=hwaddress",
		"-fsanitize=memory":                                      "-fsanitize=memory",
		"-fsanitize=thread":                                      "-fsanitize=thread",
		"-fsanitize=dataflow":                                    "-fsanitize=dataflow",
		"-fsanitize=type":                                        "-fsanitize=type",
		"-fsanitize=numerical":                                   "-fsanitize=numerical",
		"-fmemory-profile":                                       "-fmemory-profile",
		"-fsanitize=local-bounds":                                "-fsanitize=bounds",
		"-fsanitize=undefined -fsanitize-trap=all":               "-fsanitize=undefined",
		"-fsanitize=undefined -fno-sanitize-recover=all":         "-fsanitize=undefined",
		"-fsanitize-coverage=func,trace-loads,trace-stores":      "trace-loads",
		"-fsanitize=undefined":                                   "",
		"-fsanitize=shift -fno-sanitize-recover=all":             "",
		"-fsanitize=signed-integer-overflow -fsanitize-trap=all": "",
		"-fsanitize=safe-stack":                                  "",
		"-fsanitize=fuzzer-no-link":                              "",
		"-fprofile-instr-generate":                               "",
	} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			common := strings.Fields("--target=x86_64-linux-gnu -fno-sanitize-ignorelist -w -S -emit-llvm -o - -x c -")
			module, err := ir.Parse("a.ll", llvmtest.Run(t, "clang", fourFaults, slices.Concat(strings.Fields(options), common)...))
			if err != nil {
				t.Fatal(err)
			}
			db := irdl.NewDatabase(irdl.Options{}, module)
			found, err := db.Findings(t.Context(), program)
			if err != nil {
				t.Fatal(err)
			}
			switch unseen := found.Unseen; {
			case cure == "" && (len(found.List) != 4 || len(unseen) > 0):
				t.Errorf("%d findings and %v; want 4 and nothing unseen", len(found.List), unseen)
			case cure != "" && (len(unseen) == 0 || !strings.Contains(unseen[0].Message, cure)):
				t.Errorf("unseen: %v; want a word of %s", unseen, cure)
			}
		})
	}
}
