package compdb

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/irdl/irdl/internal/lazy"
)

// gcc is what a GCC says of itself under some target options.
type gcc struct {
	triple string
	macros map[string]string
	// options are those that reach the front end, with what a wrapper, a specs file and GCC's configuration add.
	options []option
	// lost are those of them that change what code means, and that clang lacks.
	lost []option
	// traits holds the value of each of abiTraits.
	traits []int
	// folders is the search path for <headers>.
	folders []string
	// own is the folder of the headers that come with GCC, and clangs that of clang's.
	own, clangs string
}

// linkTime matches the options that leave code generation to the linker.
var linkTime = family(`-flto.* -f(no-)?fat-lto-objects -f(no-)?use-linker-plugin -fwhole-program-vtables -fvirtual-function-elimination`)

var (
	targetLine   = lazy.Regexp(`(?m)^Target: (\S+)`)
	frontEndLine = lazy.Regexp(`(?m)^ ("[^"]*|\S*)\bcc1(plus)?\b.*`)
	searchList   = lazy.Regexp(`(?s)#include <\.\.\.> search starts here:\r?\n(.*?)End of search list`)
)

func askGCC(ctx context.Context, v invocation, targeted []option, macros map[string]string) (*gcc, error) {
	return inScratch(func(scratch string) (*gcc, error) {
		written := filepath.Join(scratch, "probe.s")
		args := slices.Concat(flatten(targeted), []string{"-w", "-S", "-o", written, "-x", v.dialect(), "-"})
		_, verbose, err := v.run(ctx, traitsProbe(), append(args, "-v")...)
		if err != nil {
			return nil, err
		}
		_, plan, err := v.run(ctx, "", append(args, "-###")...)
		if err != nil {
			return nil, err
		}
		own, _, err := v.run(ctx, "", append(flatten(targeted), "-print-file-name=include")...)
		if err != nil {
			return nil, err
		}
		triple, list := targetLine().FindStringSubmatch(verbose), searchList().FindStringSubmatch(verbose)
		words, _ := shellquote.Split(strings.TrimSpace(frontEndLine().FindString(plan)))
		assembly, _ := os.ReadFile(written)
		g := &gcc{macros: macros, traits: readTraits(string(assembly)), own: canonical(v.directory, strings.TrimSpace(own))}
		if triple == nil || list == nil || len(words) == 0 || len(g.traits) != len(abiTraits) {
			return nil, fmt.Errorf("%s does not describe itself as GCC does; configure the build with GCC or clang", v.driver)
		}
		g.triple, g.options = triple[1], without(parseOptions(words[1:]), family(`- -quiet -imulti.* -iplugindir=.*`))
		for line := range strings.Lines(list[1]) {
			g.folders = append(g.folders, resolve(v.directory, strings.TrimSpace(line)))
		}
		return g, nil
	})
}

func canonical(directory, path string) string {
	path = resolve(directory, path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func (g *gcc) number(macro string) int {
	n, _ := strconv.Atoi(strings.TrimSuffix(g.macros[macro], "L")) // an undefined macro is 0, as in #if
	return n
}

// GCC's own headers use its builtins, so clang's take their place in the search path.

func (g *gcc) withClangHeaders(directory string, options []option) []option {
	for i, o := range options {
		for _, name := range []string{"-isystem", "-I", "-idirafter"} {
			if folder, ok := o.value(name); ok && canonical(directory, folder) == g.own {
				options[i] = option{name, g.clangs}
			}
		}
	}
	return options
}

// includeArguments gives clang GCC's search path. The scratch folder gets those of GCC's own headers that are still needed.
func (g *gcc) includeArguments(scratch string) ([]string, error) {
	args := []string{"-nostdinc"}
	for _, folder := range g.folders {
		switch canonical("", folder) {
		case g.own + "-fixed": // its limits.h works only with GCC's own
		case g.own:
			forwarding := filepath.Join(scratch, "include")
			if err := g.forwardHeaders(forwarding); err != nil {
				return nil, err
			}
			args = append(args, "-isystem", forwarding, "-isystem", g.clangs)
		default:
			args = append(args, "-isystem", folder)
		}
	}
	return args, nil
}

// forwardHeaders writes a header that includes GCC's for each that clang lacks, such as quadmath.h.
func (g *gcc) forwardHeaders(folder string) error {
	entries, err := os.ReadDir(g.own)
	if err = cmp.Or(err, os.Mkdir(folder, 0o700)); err != nil {
		return err
	}
	include := func(name string) string { return `#include "` + filepath.ToSlash(filepath.Join(g.own, name)) + "\"\n" }
	// Clang's stdatomic.h gives way to the C library's, and newlib's lacks this line.
	headers := map[string]string{"stdatomic.h": "#include <stdint.h>\n#include_next <stdatomic.h>\n"}
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && name != "syslimits.h" && !exists(filepath.Join(g.clangs, name)) {
			headers[name] = include(name)
		}
	}
	// Without a C library, the two compilers disagree on int_fast16_t and its kin.
	if g.number("__STDC_HOSTED__") == 0 && headers["stdint-gcc.h"] != "" {
		headers["stdint.h"] = include("stdint-gcc.h")
	}
	for name, text := range headers {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}
