// Package bounds_test runs a program that the pass has given checks.
package bounds_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/passes/passtest"
)

func TestStopsJustTheAccessesOutsideTheirObject(t *testing.T) {
	runtime := passtest.Link(t, nil, "-c", "runtime/objects.cpp")
	pass := irdl.Config{Packs: []string{"../bounds"}}
	for _, level := range []string{"-O0", "-O2"} {
		plain := passtest.Compile(t, []string{"testdata/buffers.c"}, level, "-g")
		checked := passtest.Rewrite(t, plain, pass)
		original := passtest.Link(t, plain)
		program := passtest.Link(t, checked, runtime, "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free")
		for _, kind := range []string{"global", "local", "sized", "heap", "memset"} {
			for _, index := range []string{"0", "7"} {
				want, _ := exec.CommandContext(t.Context(), original, kind, index).Output()
				if got, err := exec.CommandContext(t.Context(), program, kind, index).CombinedOutput(); err != nil || string(got) != string(want) {
					t.Errorf("%s %s[%s]: got %q, %v; want %q", level, kind, index, got, err, want)
				}
			}
			for _, index := range []string{"8", "1000", "-2"} {
				if got, err := exec.CommandContext(t.Context(), program, kind, index).CombinedOutput(); err == nil || !strings.HasPrefix(string(got), "bounds: ") {
					t.Errorf("%s %s[%s] is not stopped: %q, %v", level, kind, index, got, err)
				}
			}
		}

		// Only alloc knows what sum is given, and only range how far its index goes.
		_, sum, _ := strings.Cut(checked[0].Text, " i32 @sum(ptr noundef %0)")
		if sum, _, _ = strings.Cut(sum, "\n}"); level == "-O0" && (sum == "" || strings.Contains(sum, "@bounds_check")) {
			t.Errorf("sum is checked: %s", sum)
		}
		if again := passtest.Rewrite(t, checked, pass); again[0].Text != checked[0].Text {
			t.Errorf("%s: a second run adds checks again", level)
		}
	}
}
