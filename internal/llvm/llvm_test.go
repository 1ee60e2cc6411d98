package llvm_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// install puts shell scripts, by name, alone on PATH.
func install(t *testing.T, scripts map[string]string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in tools are shell scripts")
	}
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
}

func TestFindTakesTheNewest(t *testing.T) {
	for plain, want := range map[int]string{14: "opt-19", 19: "opt", 23: "opt"} {
		install(t, map[string]string{
			"opt": fmt.Sprintf("echo Some LLVM version %d.1.0", plain), "opt-9": "", "opt-19": "", "opt-viewer": "", "llc-30": "",
		})
		if tool, err := llvm.Find(t.Context(), "opt"); err != nil || filepath.Base(tool.Path) != want {
			t.Errorf("beside opt %d: got %v, %v, want %s", plain, tool, err, want)
		}
	}
}

func TestMissingTool(t *testing.T) {
	install(t, nil)
	_, err := llvm.Disassemble(t.Context(), llvm.Bitcode{})
	if want := "reading bitcode needs llvm-dis: no llvm-dis or llvm-dis-VERSION on PATH; install LLVM"; fmt.Sprint(err) != want {
		t.Error(err)
	}
}

func TestAnOlderLLVMsWarningIsAFailure(t *testing.T) {
	install(t, map[string]string{"llvm-as-14": `case $1 in
-disable*) echo "Unknown command line argument '$1'" >&2; exit 1;;
*) echo "warning: ignoring invalid debug info in <stdin>" >&2;;
esac`})
	want := "llvm-as-14 rejects the module (invalid debug info):\nwarning: ignoring invalid debug info in <stdin>"
	if _, err := (llvm.Edited{}).Assemble(t.Context()); !strings.HasPrefix(fmt.Sprint(err), want) {
		t.Error(err)
	}
}

func TestAssembleUsesTheNewestThatTakesTheInput(t *testing.T) {
	install(t, map[string]string{
		"llvm-as-22": `read text; case $text in new) echo 22;; *) exit 1;; esac`,
		"llvm-as-16": `read text; case $text in new|old|lax) echo 16;; *) exit 1;; esac`,
		"llvm-as-14": `read text; case $text in old|older) echo 14;; *) exit 1;; esac`,
	})
	for texts, want := range map[[2]string]string{
		{"new", "new"}: "22", {"old", "old"}: "16", {"older", "older"}: "14",
		{"new", "lax"}: "llvm-as-22 rejects", {"old", "older"}: "llvm-as-16 rejects", {"bad", "bad"}: "take the input either",
	} {
		bitcode, err := llvm.Edited{Before: texts[0], After: texts[1]}.Assemble(t.Context())
		if got := fmt.Sprint(bitcode.File, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", texts, got, want)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	llvmtest.Tool(t, "llvm-as")
	bitcode, err := llvm.Edited{After: "\uFEFF@g = global i8 7\r\n"}.Assemble(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	modules, err := llvm.SplitBitcode(bitcode.File)
	if err != nil {
		t.Fatal(err)
	}
	if text, err := llvm.Disassemble(t.Context(), modules[0]); err != nil || !strings.Contains(text, "@g = global i8 7") {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestVerifyCanFail(t *testing.T) {
	llvmtest.Tool(t, "llvm-as")
	for text, want := range map[string]string{
		"define i8 @f() { %x = add i8 %x, 1 ret i8 %x }": "Only PHI nodes may reference their own value",
		`define void @f() !dbg !1 { ret void }
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition)`: "must have a compile unit",
	} {
		if err := (llvm.Edited{After: text}).Verify(t.Context()); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
