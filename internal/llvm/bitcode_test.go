package llvm_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

func TestSplitBitcode(t *testing.T) {
	bare := llvmtest.Run(t, "llvm-as", "@first = global i8 1", "-o", "-")
	wrapped := llvmtest.Run(t, "llvm-as", `target triple = "arm64-apple-macosx"`+"\n@second = global i8 2", "-o", "-")
	signature := regexp.MustCompile(`record string = '(LLVM.*)'`).FindStringSubmatch(llvmtest.Run(t, "llvm-bcanalyzer", bare, "-dump"))[1]
	modules, err := llvm.SplitBitcode(bare + wrapped + bare + "\n")
	if err != nil || len(modules) != 3 {
		t.Fatal(len(modules), err)
	}
	for i, name := range []string{"@first", "@second", "@first"} {
		if text := llvmtest.Run(t, "llvm-dis", modules[i].File(), "-o", "-"); !strings.Contains(text, name) || modules[i].Producer != signature {
			t.Errorf("module %d, of %q:\n%s", i, modules[i].Producer, text)
		}
	}
	for content, want := range map[string]string{bare[:4]: "ends before its module", bare[:100]: "cut short at byte", bare + "and more": fmt.Sprint("at byte ", len(bare))} {
		if _, err := llvm.SplitBitcode(content); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzSplitBitcode(f *testing.F) {
	f.Add(llvmtest.Run(f, "llvm-as", "@g = global i8 1", "-o", "-"))
	f.Fuzz(func(t *testing.T, content string) {
		modules, err := llvm.SplitBitcode(content)
		if err != nil {
			return
		}
		if again, err := llvm.SplitBitcode(llvm.JoinBitcode(modules)); err != nil || len(again) != len(modules) {
			t.Errorf("%d modules became %d: %v", len(modules), len(again), err)
		}
	})
}

func TestOnlyToolsThatTheProducerCanFollowWrite(t *testing.T) {
	install(t, map[string]string{
		"llvm-as-22": `read text; echo 22`,
		"llvm-as-19": `read text; case $text in new) exit 1;; *) echo 19;; esac`,
	})
	for _, test := range []struct{ ident, text, want string }{
		{"Debian clang version 19.1.7", "old", "19"},
		{"Debian clang version 19.1.7", "new", "22"}, // a later opt has worked on it
		{"clang version 20.1.0", "old", "19"},
		{"clang version 20.1.0", "new", "does not take the input"},
		{"rustc version 1.86.0 (05f9846f8 2025-03-31)", "old", "19"},
		{"rustc version 1.95.0 (59807616e 2026-04-14)", "old", "22"},
		{"clang version 14.0.6", "old", "PATH has no llvm-as of LLVM 14"},
		{"by hand", "old", "22"},
	} {
		edited := llvm.Edited{Before: llvm.Text{test.text}, After: llvm.Text{test.text}, Producer: llvm.NamedProducer([]string{test.ident})}
		if bitcode, err := edited.Assemble(t.Context()); bitcode.File != test.want+"\n" && (err == nil || !strings.Contains(err.Error(), test.want)) {
			t.Errorf("%v: got %q, %v", test, bitcode.File, err)
		}
	}
	for producer, want := range map[string]string{"LLVM20.1.8": "PATH has no llvm-as of LLVM 20", "APPLE_1_1600.0.26.6_0": "is no release of LLVM"} {
		edited := llvm.Edited{Producer: llvm.ProducerOf(llvm.Bitcode{Producer: producer})}
		if _, err := edited.Assemble(t.Context()); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", producer, err, want)
		}
	}
}

func TestVerifyEditsBlamesOnlyTheEdits(t *testing.T) {
	llvmtest.Tool(t, "llvm-as")
	const (
		sound        = "define i8 @f() { ret i8 0 }\n"
		broken       = "define i8 @f() { %x = add i8 %x, 1 ret i8 %x }\n"
		badDebugInfo = `define void @g() !dbg !1 { ret void }
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DISubprogram(name: "g", spFlags: DISPFlagDefinition)`
	)
	for texts, fails := range map[[2]string]bool{
		{sound, sound}: false, {sound, broken}: true, {broken, broken}: false, {sound, sound + badDebugInfo}: true,
		{sound + badDebugInfo, sound + badDebugInfo}: false, {sound + badDebugInfo, broken + badDebugInfo}: true,
	} {
		if err := (llvm.Edited{Before: llvm.Text{texts[0]}, After: llvm.Text{texts[1]}}).VerifyEdits(t.Context()); (err != nil) != fails {
			t.Errorf("%q: got %v", texts, err)
		}
	}
}
