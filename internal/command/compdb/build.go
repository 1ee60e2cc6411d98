package compdb

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// build is what the commands of one database share.
type build struct {
	// headers maps each precompiled header to the text that it is made from.
	headers map[string]string

	mutex      sync.Mutex
	toolchains map[string]*toolchainAnswer
}

// purpose is what an entry of a database is for.
type purpose int

const (
	noCode purpose = iota
	precompiles
	// A file's code is taken from the entries with the greatest of these.
	runsFrontEnd
	preprocesses
	compiles
)

var (
	codeLanguages  = family(`(objective-)?c(\+\+)?(-module)? (c\+\+-|objective-c-)?cpp-output cl clcpp cuda hip`)
	stopsEarly     = family(`-E -MM? -fsyntax-only`)
	headerSuffixes = []string{".gch", ".pch"}
)

func (c Command) purpose(v invocation) purpose {
	switch {
	case strings.HasSuffix(v.language, "-header") || slices.Contains(flatten(v.options), "-emit-pch") || slices.Contains(headerSuffixes, filepath.Ext(c.object(v))):
		return precompiles
	case v.language == "" && !Compiles(c.File) || v.language != "" && !codeLanguages(v.language):
		return noCode
	case len(v.words) > 0 && v.isFrontEnd():
		return runsFrontEnd
	case has(v.options, stopsEarly):
		return preprocesses
	}
	return compiles
}

var (
	onlyTells         = family(`--version --help.* -### -dump(version|machine|fullversion|specs) --?print-.*`)
	codelessLanguages = family(`assembler.* .*-header`)
	// otherSources are the endings of IR, and of the languages that other compilers take.
	otherSources = family(`\.(ll|bc|f|for|ftn|fpp|f\d\d|adb|go|swift|zig|rs)`)
)

// MakesCode reports whether a command line compiles some source, as far as its words tell.
func MakesCode(words []string) bool {
	words, err := Command{Directory: ".", Arguments: words}.words()
	if err != nil { // the compiler will say why
		return false
	}
	options, language, hasSource := parseOptions(words[1:]), "", false
	for _, o := range options {
		if name, isLanguage := o.value("-x"); isLanguage {
			language = strings.TrimPrefix(name, "none")
		} else if o.name() == "-" || !strings.HasPrefix(o.name(), "-") {
			hasSource = hasSource || language != "" && !codelessLanguages(language) ||
				language == "" && (Compiles(o.name()) || otherSources(strings.ToLower(filepath.Ext(o.name()))))
		}
	}
	return hasSource && !has(options, stopsEarly) && !has(options, onlyTells)
}

// sift returns the commands that give each file's code, and the files that have none. Bear records every run of
// a compiler, so one file may have an entry for its dependencies, one for the driver and one for the front end.
func sift(all []Command) (commands []Command, skipped []string) {
	shared := &build{headers: map[string]string{}, toolchains: map[string]*toolchainAnswer{}}
	purposes, best := make([]purpose, len(all)), map[string]purpose{}
	for i, c := range all {
		v, _ := c.parse() // a command that cannot be read says why when it is run
		if purposes[i] = c.purpose(v); purposes[i] == precompiles {
			shared.headers[c.object(v)] = c.File
		}
		best[c.File] = max(best[c.File], purposes[i])
	}
	for i, c := range all {
		if c.build = shared; best[c.File] <= precompiles {
			skipped = append(skipped, c.File)
		} else if purposes[i] == best[c.File] {
			commands = append(commands, c)
		}
	}
	return commands, slices.Compact(skipped)
}

// withHeadersAsText replaces precompiled headers by their text. The build may not have made them yet, and
// only the compiler that did can read them, with the same options.
func (b *build) withHeadersAsText(v invocation) (options []option) {
	for _, o := range v.options {
		precompiled, isPrecompiled := o.value("-include-pch")
		header, isIncluded := o.value("-include")
		switch {
		case len(o) == 4 && o[1] == "-include-pch": // CMake gives the text too
			if text := b.textOf(v, o[3]); text != "" && !slices.Contains(flatten(v.options), "-include") {
				options = append(options, option{"-include", text})
			}
		case isPrecompiled && b.textOf(v, precompiled) != "":
			options = append(options, option{"-include", b.textOf(v, precompiled)})
		case isIncluded && !isPrecompiled:
			options = append(options, option{"-include", b.included(v, header)})
		default:
			options = append(options, o)
		}
	}
	return options
}

// textOf returns the header that a precompiled one is made from, or "".
func (b *build) textOf(v invocation, precompiled string) string {
	precompiled = resolve(v.directory, precompiled)
	if b != nil && b.headers[precompiled] != "" {
		return b.headers[precompiled]
	}
	if beside := strings.TrimSuffix(precompiled, filepath.Ext(precompiled)); exists(beside) {
		return beside
	}
	return ""
}

// included returns the text for an -include. GCC takes NAME.gch from any include folder, and Meson has no NAME there.
func (b *build) included(v invocation, name string) string {
	folders := []string{v.directory}
	for _, o := range v.options {
		if folder, ok := o.value("-I"); ok {
			folders = append(folders, resolve(v.directory, folder))
		}
	}
	for _, folder := range folders {
		path := resolve(folder, name)
		if exists(path) {
			break
		}
		if text := b.textOf(v, path+".gch"); text != "" {
			return text
		}
	}
	return name
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
