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
	_, err := llvm.Disassembler(t.Context())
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
		bitcode, err := llvm.Edited{Before: llvm.Text{texts[0]}, After: llvm.Text{texts[1]}}.Assemble(t.Context())
		if got := fmt.Sprint(bitcode.File, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", texts, got, want)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	llvmtest.Tool(t, "llvm-as")
	bitcode, err := llvm.Edited{After: llvm.Text{"\uFEFF@g = global", " i8 7\r\n"}}.Assemble(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if text := llvmtest.Run(t, "llvm-dis", bitcode.File); !strings.Contains(text, "@g = global i8 7") {
		t.Error(text)
	}
}

func TestStandbyDoesTheWorkOrIsEnded(t *testing.T) {
	starts := filepath.Join(t.TempDir(), "starts")
	install(t, map[string]string{"llvm-as-22": `echo started >> "` + starts + `"; read text; echo "$text"`})
	edited := llvm.Edited{After: llvm.Text{"text\n"}}
	edited.Standby = edited.StartAssembler(t.Context())
	assembled, err := edited.Assemble(t.Context())
	if log, _ := os.ReadFile(starts); err != nil || assembled.File != "text\n" || string(log) != "started\n" {
		t.Errorf("got %q and %v, after %q", assembled.File, err, log)
	}
	edited.StartAssembler(t.Context()).Dismiss() // it would wait for its input for ever
}

func TestMessagesAreAboutTheTextInItsOwnOrder(t *testing.T) {
	install(t, map[string]string{"llvm-as-22": `read text; [ "$text" = before ] || { echo "wrong: $text" >&2; exit 1; }`})
	_, err := llvm.Edited{Before: llvm.Text{"before"}, After: llvm.Text{"after"}, Reordered: llvm.Text{"reordered"}}.Assemble(t.Context())
	if !strings.HasSuffix(fmt.Sprint(err), "wrong: after") {
		t.Error(err)
	}
}

func TestAnOptionalFlagIsLeftOutOnceItIsRefused(t *testing.T) {
	install(t, map[string]string{"llvm-as-16": `case $1 in
-disable*) echo "Unknown command line argument '$1'" >&2; exit 1;;
*) echo "$*";;
esac`})
	if assembled, err := (llvm.Edited{}).Assemble(t.Context()); err != nil || assembled.File != "-o -\n" {
		t.Errorf("got %q, %v", assembled.File, err)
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
		if err := (llvm.Edited{After: llvm.Text{text}}).Verify(t.Context()); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
