// Package rustc takes the command lines of Rust's compiler apart.
package rustc

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/lazy"
)

// Arguments are those of one run, with the content of each @file in its place.
type Arguments []string

// Parse reads the @files, which have an argument on each line.
func Parse(args []string) (parsed Arguments) {
	for _, arg := range args {
		if name, isFile := strings.CutPrefix(arg, "@"); isFile {
			if text, err := os.ReadFile(name); err == nil { // rustc will say what is wrong
				parsed = append(parsed, strings.Split(strings.TrimSuffix(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n"), "\n")...)
				continue
			}
		}
		parsed = append(parsed, arg)
	}
	return parsed
}

// compilerName matches that of rustc, or of a program that Cargo runs in its place.
var compilerName = lazy.Regexp(`^(rustc|clippy-driver)([-_][\w-]*(\.\d+)*)?(\.exe)?$`)

// CompilerWords returns how many words of a command name rustc, or 0. Cargo may put a second wrapper before it.
func CompilerWords(command []string) int {
	for words := min(len(command), 2); words > 0; words-- {
		if word := command[words-1]; !strings.HasPrefix(word, "-") && compilerName().MatchString(filepath.Base(word)) {
			return words
		}
	}
	return 0
}

// Values returns what each use of an option, such as "--emit" or "-C", gives.
func (a Arguments) Values(option string) (values []string) {
	joined := option
	if strings.HasPrefix(option, "--") {
		joined += "="
	}
	for i, arg := range a {
		if arg == option && i+1 < len(a) {
			values = append(values, a[i+1])
		} else if value, ok := strings.CutPrefix(arg, joined); ok && value != "" {
			values = append(values, value)
		}
	}
	return values
}

// Value returns the last of Values, or "".
func (a Arguments) Value(option string) string {
	values := append([]string{""}, a.Values(option)...)
	return values[len(values)-1]
}

// List returns the values of an option that takes several, with commas between them.
func (a Arguments) List(option string) []string {
	return strings.FieldsFunc(strings.Join(a.Values(option), ","), func(r rune) bool { return r == ',' })
}

// Codegen returns the last value of a -C option, "yes" if it has none, or "" if it is not there.
func (a Arguments) Codegen(name string) (value string) {
	for _, setting := range slices.Concat(a.Values("-C"), a.Values("--codegen")) {
		if key, given, hasValue := strings.Cut(setting, "="); strings.ReplaceAll(key, "_", "-") == name {
			if value = given; !hasValue {
				value = "yes"
			}
		}
	}
	return value
}

// Enables reports whether a -C option is there, and not turned off.
func (a Arguments) Enables(name string) bool {
	return !slices.Contains([]string{"", "n", "no", "off", "false"}, a.Codegen(name))
}

// Emits returns the kinds of output, each with the path that the command gives it or "".
func (a Arguments) Emits() map[string]string {
	kinds := map[string]string{}
	for _, kind := range a.List("--emit") {
		name, path, _ := strings.Cut(kind, "=")
		kinds[name] = path
	}
	if len(kinds) == 0 {
		kinds["link"] = ""
	}
	return kinds
}

// OnlyAsks reports whether the command prints something instead of compiling.
func (a Arguments) OnlyAsks() bool {
	whileCompiling := func(what string) bool {
		return strings.HasPrefix(what, "link-args") || strings.HasPrefix(what, "native-static-libs")
	}
	return a.source() == "" || len(slices.DeleteFunc(a.Values("--print"), whileCompiling)) > 0 ||
		slices.ContainsFunc(a, func(arg string) bool {
			return slices.Contains([]string{"-V", "-vV", "-Vv", "--version", "-h", "--help"}, arg)
		})
}

var takesValue = strings.Fields(`--cfg --check-cfg -L -l --crate-type --crate-name --edition --emit --print -o --out-dir --explain --target
	-A --allow -W --warn --force-warn -D --deny -F --forbid --cap-lints -C --codegen -Z --extern --sysroot --error-format --json --color
	--diagnostic-width --remap-path-prefix --remap-path-scope`)

func (a Arguments) source() (file string) {
	for i := 0; i < len(a); i++ {
		if slices.Contains(takesValue, a[i]) {
			i++
		} else if a[i] == "-" || !strings.HasPrefix(a[i], "-") {
			file = a[i]
		}
	}
	return file
}

// RunsInTheBuild reports whether the crate is a build script or a procedural macro.
func (a Arguments) RunsInTheBuild() bool {
	return slices.Contains(a.List("--crate-type"), "proc-macro") || strings.HasPrefix(a.Value("--crate-name"), "build_script_")
}

// Stem returns the path that the names of the crate's files start with, but for a library's "lib".
func (a Arguments) Stem() string {
	stemOf := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	folder, name := a.Value("--out-dir"), cmp.Or(a.Value("--crate-name"), stemOf(a.source()))
	if output := a.Value("-o"); output != "" {
		folder, name = filepath.Dir(output), stemOf(output)
	} else if name == "-" {
		name = "rust_out"
	}
	return filepath.Join(folder, name+a.Codegen("extra-filename"))
}

// Without returns the arguments but for some options and their values.
func (a Arguments) Without(options ...string) (rest []string) {
	for i := 0; i < len(a); i++ {
		switch {
		case slices.Contains(options, a[i]):
			i++
		case slices.Contains(takesValue, a[i]) && i+1 < len(a):
			rest, i = append(rest, a[i], a[i+1]), i+1
		case !slices.ContainsFunc(options, func(option string) bool { return len(a[i:i+1].Values(option)) > 0 }):
			rest = append(rest, a[i])
		}
	}
	return rest
}
