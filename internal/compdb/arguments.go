package compdb

import (
	"slices"
	"strings"
)

// The options that choose what a compiler writes, or make it write something beside its output.
var (
	droppedAlone = []string{"-c", "-S", "-E", "-fsyntax-only", "--precompile", "-M", "-MM", "-MD", "-MMD", "-MG", "-MP", "-MV",
		"--write-dependencies", "--write-user-dependencies", "--coverage", "-coverage", "-ftest-coverage", "-fprofile-arcs", "-fstack-usage"}
	droppedWithValue = []string{"-o", "--output", "-MF", "-MT", "-MQ", "-MJ", "--serialize-diagnostics", "-serialize-diagnostics",
		"-dependency-file", "-dependency-dot", "-module-dependency-dir", "-index-store-path", "-gen-cdb-fragment-path", "-dumpdir"}
	droppedByPrefix = []string{"-MF", "-MT", "-MQ", "-MJ", "-save-temps", "--save-temps", "-save-stats", "--save-stats", "-ftime-trace",
		"-fproc-stat-report", "-fsave-optimization-record", "-foptimization-record-", "-fmodule-output", "-fmodules-cache-path",
		"-fthin-link-bitcode", "-gsplit-dwarf", "-fcrash-diagnostics", "-gen-reproducer", "-fdiagnostics-add-output", "-fcallgraph-info",
		"-fdump-", "-fdeps-", "-fmodule-mapper", "-fmodules-ts",
		// With these, debug info would not say where the sources are.
		"-fdebug-prefix-map", "-fdebug-compilation-dir=", "-ffile-compilation-dir="}
	// CMake gives a precompiled header as text too, and the build may not have made it yet.
	droppedFrontEndWithValue = []string{"-include-pch", "-dependency-file", "-MT", "-serialize-diagnostic-file", "-header-include-file",
		"-diagnostic-log-file", "-opt-record-file", "-split-dwarf-output", "-stack-usage-file"}
)

// withoutOutputs returns the arguments that say how to read and compile the source.
func withoutOutputs(args []string) []string {
	var kept []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return append(kept, args[i:]...)
		case arg == "-Xclang" && i+1 < len(args) && slices.Contains(droppedFrontEndWithValue, args[i+1]):
			i += 3
		case (arg == "-Xclang" || arg == "-mllvm" || arg == "-Xlinker" || arg == "-Xassembler") && i+1 < len(args):
			kept = append(kept, arg, args[i+1])
			i++
		case slices.Contains(droppedWithValue, arg):
			i++
		case slices.Contains(droppedAlone, arg) || slices.ContainsFunc(droppedByPrefix, func(prefix string) bool { return strings.HasPrefix(arg, prefix) }):
		case strings.HasPrefix(arg, "-Wp,"):
			// Here -MD takes the name of its file.
			inner := strings.NewReplacer(",-MD,", ",-MF,", ",-MMD,", ",-MF,").Replace(arg)
			if rest := withoutOutputs(strings.Split(inner, ",")[1:]); len(rest) > 0 {
				kept = append(kept, "-Wp,"+strings.Join(rest, ","))
			}
		case strings.HasPrefix(arg, "-ffile-prefix-map="):
			kept = append(kept, strings.Replace(arg, "file", "macro", 1))
		default:
			kept = append(kept, arg)
		}
	}
	return kept
}

// addOptions puts options last, where they win, but before any "--".
func addOptions(args []string, options ...string) []string {
	end := slices.Index(args, "--")
	if end < 0 {
		end = len(args)
	}
	return slices.Concat(args[:end], options, args[end:])
}
