package compdb

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// option is an argument of a compiler, with the value that follows it if it takes one.
type option []string

func (o option) name() string { return o[0] }

// value returns what an option such as -o gives, whether it is joined to the name or not.
func (o option) value(name string) (string, bool) {
	if o.name() == name && len(o) > 1 {
		return o[1], true
	}
	rest, ok := strings.CutPrefix(o.name(), name)
	return strings.TrimPrefix(rest, "="), ok && len(o) == 1
}

func (o option) String() string { return strings.Join(o, " ") }

// matcher tells whether an option's name is one of some.
type matcher func(name string) bool

// family takes its members as regular expressions. It keeps its answers, since a database has the same options in every entry.
func family(members string) matcher {
	pattern := sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)^(?:` + strings.Join(strings.Fields(members), "|") + `)$`)
	})
	var answers sync.Map
	return func(name string) bool {
		answer, known := answers.Load(name)
		if !known {
			answer = pattern().MatchString(name)
			answers.Store(name, answer)
		}
		return answer.(bool)
	}
}

var takesValue = family(`-[oxDUILlBFTuzeAG] -main-file-name --output -M[FTQJ] -include -include-pch -imacros -iquote -isystem -isystem-after -idirafter
	-isysroot -iprefix -iwithprefix -iwithprefixbefore -iframework -imultilib -imultiarch -ivfsoverlay -cxx-isystem --sysroot --?specs --param
	-X[a-z_0-9-]+ -mllvm -target -arch -framework -resource-dir -wrapper --config -aux-info -auxbase -auxbase-strip -dumpbase -dumpbase-ext
	-dumpdir --?serialize-diagnostics -dependency-file -dependency-dot -module-dependency-dir -index-store-path -index-unit-output-path
	-gen-cdb-fragment-path -serialize-diagnostic-file -header-include-file -diagnostic-log-file -opt-record-file -split-dwarf-output
	-stack-usage-file -fdebug-compilation-dir`)

// role is what an option does, as far as running its command again goes.
type role int

const (
	// target options say which machine, ABI and dialect the code is for. So does any that is not known.
	target role = iota
	// source options say what text is compiled. They vary from file to file.
	source
	// output options choose what a compiler writes, or make it write something beside its output.
	output
	// instrumentation adds code that is not the program's.
	instrumentation
	// incidental options are about warnings, debug info, assembling and linking.
	incidental
)

var roles = []struct {
	role    role
	members matcher
}{
	{output, family(`-[cSEPCHv] -CC -d[DMNIU] -o.* --output(=.*)? -fsyntax-only --precompile -emit-(llvm|llvm-bc|obj)
		-M -M[MDGPV] -MMD -M[FTQJ].* --write-(user-)?dependencies -dependency-(file|dot) -module-dependency-dir -fdeps-.*
		--?serialize-diagnostics -serialize-diagnostic-file -header-include-file -diagnostic-log-file
		-index-(store|unit-output)-path -gen-cdb-fragment-path -dump(dir|base|base-ext) -aux(-info.*|base|base-strip) --?save-(temps|stats).*
		-fstack-usage -stack-usage-file -fcallgraph-info.* -fdump-.* -fopt-info.* -ftime-(trace|report).* -time(=.*)? -fproc-stat-report.*
		-fsave-optimization-record.* -foptimization-record-.* -fmodule-(output|mapper).* -fmodules-(cache-path.*|ts) -fthin-link-bitcode.*
		-gsplit-dwarf.* -split-dwarf-output -fcrash-diagnostics.* -gen-reproducer.* -fdiagnostics-(add-output|set-output|format).*
		-fcompare-debug.* -fprofile-note=.* -fpch-(preprocess|deps) -fanalyzer.* -fdirectives-only
		-fdebug-prefix-map.* -f(debug|file)-compilation-dir.* -gmodules -gsimple-template-names`)}, // with the last line, debug info would say less
	{instrumentation, family(`-f(no-)?sanitize.* -fasan-.* --?coverage -f(no-)?(test|condition|path)-coverage -f(no-)?coverage-.* -f(cs-)?profile.*
		-fauto-profile.* -fbranch-probabilities -fpseudo-probe-for-profiling -fmemory-profile.* -pg? -finstrument-function.* -fxray-.*
		-mfentry.* -m(record|nop)-mcount -mprofile-kernel -fpatchable-function-entry=.*`)},
	{source, family(`-[DUI].* -include.* --include.* -imacros.* -iquote.* -isystem.* -idirafter.* -Wp,.* -Xpreprocessor -fmacro-prefix-map=.*`)},
	{incidental, family(`-W.* -w --?pedantic(-errors)? -g(\d|gdb\d?|z.*|line-.*|mlt|toggle)? -f(no-)?diagnostics-.* -fmessage-length=.* -fmax-errors=.*
		-frandom-seed=.* -pipe -[lLT].* -[uze] -X(linker|assembler) -shared.* -static.* -rdynamic -(no-)?pie -fuse-ld=.*`)},
}

func (o option) role() role {
	name := o.name()
	if name == "-Xclang" && len(o) > 1 {
		name = o[1]
	}
	for _, known := range roles {
		if known.members(name) {
			return known.role
		}
	}
	return target
}

// parseOptions groups arguments into options. Each file is one too.
func parseOptions(args []string) (options []option) {
	for len(args) > 0 {
		length := 1
		switch {
		case args[0] == "--":
			for _, file := range args[1:] {
				if strings.HasPrefix(file, "-") {
					file = "./" + file
				}
				options = append(options, option{file})
			}
			return options
		case args[0] == "-Xclang" && len(args) > 3 && args[2] == "-Xclang" && takesValue(args[1]):
			length = 4
		case takesValue(args[0]):
			length = min(2, len(args))
		}
		options, args = append(options, option(args[:length:length]).forPreprocessor()...), args[length:]
	}
	return options
}

// forPreprocessor takes apart the options that give the preprocessor several things to do.
func (o option) forPreprocessor() (options []option) {
	if paths, ok := o.value("-ffile-prefix-map"); ok {
		return []option{{"-fmacro-prefix-map=" + paths}}
	}
	if !strings.HasPrefix(o.name(), "-Wp,") {
		return []option{o}
	}
	// Here -MD takes the name of its file.
	inner := strings.NewReplacer(",-MD,", ",-MF,", ",-MMD,", ",-MF,").Replace(o.name())
	for _, each := range parseOptions(strings.Split(inner, ",")[1:]) {
		if each.role() != output {
			options = append(options, option{"-Wp," + strings.Join(each, ",")})
		}
	}
	return options
}

var inputExtensions = slices.Concat(sourceExtensions, []string{".h", ".hpp", ".s", ".o", ".obj", ".lo", ".a", ".so", ".dylib", ".lib"})

// isInput reports whether an argument names a file to compile or link.
func isInput(arg string) bool {
	return !strings.HasPrefix(arg, "-") && slices.Contains(inputExtensions, strings.ToLower(filepath.Ext(arg)))
}

// having returns the options that have one of some roles.
func having(options []option, wanted ...role) []option {
	return slices.DeleteFunc(slices.Clone(options), func(o option) bool { return !slices.Contains(wanted, o.role()) })
}

func without(options []option, names matcher) []option {
	return slices.DeleteFunc(slices.Clone(options), func(o option) bool { return names(o.name()) })
}

func has(options []option, names matcher) bool {
	return slices.ContainsFunc(options, func(o option) bool { return names(o.name()) })
}

func includes(options []option, wanted option) bool {
	return slices.ContainsFunc(options, func(o option) bool { return slices.Equal(o, wanted) })
}

func flatten(options []option) (args []string) {
	for _, o := range options {
		args = append(args, o...)
	}
	return args
}
