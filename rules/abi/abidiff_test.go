package abi_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

var libraries = flag.Int("libraries", 2, "compare pack abi with abidiff on `N` random libraries, each changed in half of the ways")

func swapTwo[T any](l *library, items []T) {
	if len(items) > 1 {
		i := l.IntN(len(items) - 1)
		items[i], items[i+1] = items[i+1], items[i]
	}
}

func dropOne[T any](l *library, items []T) []T {
	if len(items) == 0 {
		return nil
	}
	i := l.IntN(len(items))
	return slices.Delete(items, i, i+1)
}

func insertOne[T any](l *library, items []T, item T) []T {
	return slices.Insert(items, l.IntN(len(items)+1), item)
}

// picked is the parts of a library that a change works on.
type picked struct {
	*library
	record   *libraryRecord
	member   *declarator
	function *libraryFunction
	variable *libraryVariable
}

var libraryChanges = map[string]func(p picked){
	"nothing": func(picked) {},
	"add member": func(p picked) {
		p.record.members = insertOne(p.library, p.record.members, &declarator{oneOf(p.library, scalarTypes), "added", ""})
	},
	"remove member":   func(p picked) { p.record.members = dropOne(p.library, p.record.members) },
	"reorder members": func(p picked) { swapTwo(p.library, p.record.members) },
	"rename member":   func(p picked) { p.member.name += "_renamed" },
	"retype member":   func(p picked) { p.member.declared = oneOf(p.library, []string{"int", "unsigned", "long", "short"}) },
	"point elsewhere": func(p picked) {
		p.member.declared, p.member.suffix = oneOf(p.library, []string{"char *", "void *", "long *"}), ""
	},
	"qualify member": func(p picked) { p.member.declared = "volatile " + p.member.declared },
	"resize member": func(p picked) {
		p.member.suffix = strings.NewReplacer("[2][3]", "[3][2]", "[3]", "[4]", ": ", ": 1").Replace(p.member.suffix)
	},
	"wrap member":       func(p picked) { *p.member = declarator{declared: fmt.Sprintf("union { %s; char other; }", p.member)} },
	"pack":              func(p picked) { p.record.attribute = "__attribute__((packed))" },
	"align":             func(p picked) { p.record.attribute = "__attribute__((aligned(16)))" },
	"append constant":   func(p picked) { p.enums[0] = append(p.enums[0], "LAST") },
	"insert constant":   func(p picked) { p.enums[0] = slices.Insert(p.enums[0], 1, "SECOND") },
	"remove constant":   func(p picked) { p.enums[0] = dropOne(p.library, p.enums[0]) },
	"widen enum":        func(p picked) { p.enums[1] = append(p.enums[1], "HUGE = 1L << 40") },
	"remove base":       func(p picked) { p.record.bases = dropOne(p.library, p.record.bases) },
	"reorder bases":     func(p picked) { swapTwo(p.library, p.record.bases) },
	"remove virtual":    func(p picked) { p.record.virtuals = dropOne(p.library, p.record.virtuals) },
	"reorder virtuals":  func(p picked) { swapTwo(p.library, p.record.virtuals) },
	"add parameter":     func(p picked) { p.function.parameters = insertOne(p.library, p.function.parameters, "int") },
	"add ellipsis":      func(p picked) { p.function.parameters = append(p.function.parameters, "...") },
	"retype parameter":  func(p picked) { p.function.parameters[0] = p.anyType() },
	"qualify parameter": func(p picked) { p.function.parameters[0] += " const" },
	"retype result":     func(p picked) { p.function.result = p.anyType() },
	"remove function":   func(p picked) { p.functions = dropOne(p.library, p.functions) },
	"add function": func(p picked) {
		p.functions = append(p.functions, &libraryFunction{"", "int", "added", []string{"int"}})
	},
	"hide function":     func(p picked) { p.function.prefix = `__attribute__((visibility("hidden")))` },
	"weaken function":   func(p picked) { p.function.prefix = "__attribute__((weak))" },
	"convention":        func(p picked) { p.function.prefix = "__attribute__((ms_abi))" },
	"retype variable":   func(p picked) { p.variable.declared = p.anyType() },
	"resize variable":   func(p picked) { p.variable.suffix = "[5]" },
	"make static":       func(p picked) { p.variable.prefix = "static" },
	"make thread-local": func(p picked) { p.variable.prefix = "thread_local" },
	"add virtual": func(p picked) {
		if len(p.record.virtuals) > 0 {
			p.record.virtuals = insertOne(p.library, p.record.virtuals, "added")
		}
	},
	"function to variable": func(p picked) {
		p.variables, p.functions = append(p.variables, &libraryVariable{declarator: declarator{"int", p.functions[0].name, ""}}), p.functions[1:]
	},
}

func TestAbiAgreesWithAbidiff(t *testing.T) {
	t.Parallel()
	abidiff, outcomes := llvmtest.Program(t, "abidiff"), map[bool]int{}
	compare := packtest.Comparer(t, "abi")
	for seed := range uint64(*libraries) {
		old := buildLibrary(t, newLibrary(seed))
		for i, name := range slices.Sorted(maps.Keys(libraryChanges)) {
			l := newLibrary(seed)
			for range i {
				l.Uint64()
			}
			record := oneOf(l, l.records)
			p := picked{l, record, oneOf(l, record.members), oneOf(l, l.functions), oneOf(l, l.variables)}
			libraryChanges[name](p)
			if l.String() == old.source && name != "nothing" || (uint64(i)+seed+seed/2)%2 == 1 {
				continue
			}
			changed := buildLibrary(t, l)
			report, err := exec.CommandContext(t.Context(), abidiff, "--no-added-syms", "--no-default-suppression", old.object, changed.object).CombinedOutput()
			if status, exited := errors.AsType[*exec.ExitError](err); err != nil && (!exited || status.ExitCode()&3 != 0) {
				t.Fatalf("abidiff: %v\n%s", err, report)
			}
			found := compare(old.module, changed.module)
			outcomes[found != nil]++
			if (found != nil) != (err != nil) && !differsOnPurpose(name, p, found != nil) {
				t.Errorf("seed %d, %s: irdl finds %q\n%sabidiff says\n%s", seed, name, found, changedLines(old.source, changed.source), report)
			}
		}
	}
	if t.Logf("%d changes break something, and %d do not", outcomes[true], outcomes[false]); len(outcomes) < 2 {
		t.Error("the changes are all of one kind")
	}
}

// differsOnPurpose tells whether the manual lets irdl report a change that abidiff passes, or the reverse.
func differsOnPurpose(change string, p picked, reported bool) bool {
	if !reported {
		return change == "qualify member"
	}
	return change == "convention" || change == "align" || change == "resize member" && strings.Contains(p.member.suffix, ":") ||
		p.record.keyword == "union" && slices.Contains([]string{"resize member", "retype member", "point elsewhere"}, change)
}

func changedLines(before, after string) (text string) {
	for _, side := range [][3]string{{"- ", before, after}, {"+ ", after, before}} {
		for line := range strings.Lines(side[1]) {
			if !strings.Contains(side[2], line) {
				text += side[0] + line
			}
		}
	}
	return text
}

type builtLibrary struct{ source, module, object string }

func buildLibrary(t *testing.T, l *library) builtLibrary {
	built := builtLibrary{source: l.String(), object: filepath.Join(t.TempDir(), "library.so")}
	language, standard := "-xc", "-std=c23"
	if l.cxx {
		language, standard = "-xc++", "-std=c++20"
	}
	const target = "--target=x86_64-linux-gnu"
	built.module = llvmtest.Run(t, "clang", built.source, language, standard, target, "-w", "-fPIC", "-gdwarf-4", "-fstandalone-debug", "-S", "-emit-llvm", "-o-", "-")
	llvmtest.Run(t, "clang", built.module, "-xir", target, "-fPIC", "-shared", "-nostdlib", "-fuse-ld=lld", "-o", built.object, "-")
	return built
}
