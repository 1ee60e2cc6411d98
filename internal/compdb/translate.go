package compdb

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
)

var (
	// untranslatable options change what a program means in a way that clang has no word for, or takes and ignores.
	untranslatable = family(`-fplan9-extensions -fsso-struct=(big|little)-endian -funsigned-bitfields -fno-signed-bitfields -fcond-mismatch
		-fgnu-tm -fleading-underscore -fplugin=.*randomize_layout.* -fabi-version=[1-9] -mstructure-size-boundary=(32|64) -mbit-align -mno-bit-align`)
	// essential options change it too, so clang must take them.
	essential = family(`-std=.* -ansi -f(wide-)?exec-charset=.* -finput-charset=.* -mabi=.* -mfloat-abi=.* -mfp16-format=.* -mregparm=.* -mrtd
		-f(pcc|reg)-struct-return -fpack-struct.* -m(16|32|x32|64) -fopenmp -fopenacc`)
	// gccOnly options mean something else to clang, or nothing that IR shows.
	gccOnly = family(`-fplugin.* --param.* -nostdinc.* -isysroot.* -iprefix.* -iwithprefix.* -g[^d].* -fmodules -fpreprocessed
		-f(wide-exec|exec|input)-charset=(?i:utf-?8|ascii|us-ascii)`)
	processor = family(`-march=.* -mcpu=.* -mmcu=.*`)
	// integerMacros are those from which <stdint.h> makes its types.
	integerMacros = regexp.MustCompile(`^(__(U?INT(\d+|_LEAST\d+|_FAST\d+|PTR|MAX)|WINT|SIG_ATOMIC)_(TYPE__|MAX__|MIN__|WIDTH__|C\(c\))|_FORTIFY_SOURCE)$`)
)

// imitate finds the arguments under which clang compiles as a GCC does, or says why there are none.
func (o Options) imitate(ctx context.Context, v invocation, targeted []option, macros map[string]string) (*toolchain, error) {
	g, err := askGCC(ctx, v, targeted, macros)
	if err != nil {
		return nil, err
	}
	t := &toolchain{gcc: g}
	if t.standIn, err = o.findClang(ctx, v.driver); err != nil {
		return nil, err
	}
	clang := t.clang(v.driver)
	resources, _, err := clang.run(ctx, "", "-print-resource-dir")
	if err != nil {
		return nil, err
	}
	g.clangs = filepath.Join(strings.TrimSpace(resources), "include")
	trial := trial{clang: clang, dialect: v.dialect(), base: []string{"--target=" + g.triple}, extra: flatten(having(parseOptions(o.Extra), target))}
	if strings.Contains(v.name(), "++") {
		trial.base = append(trial.base, "--driver-mode=g++")
	}
	if _, _, err := trial.traits(ctx, nil); err != nil {
		return nil, fmt.Errorf("%s compiles for %s, but %w", v.driver, g.triple, err)
	}
	wanted := slices.Concat(g.defaults(v.dialect()), without(having(g.options, target), gccOnly))
	kept := trial.accepted(ctx, wanted)
	if lost := lostMeaning(g.options, wanted, kept); lost != nil {
		return nil, fmt.Errorf("%s changes what the code means, and %s has nothing like it\n"+
			"note: to check the code as it is without that, pass %s", lost, clang, shellquote.Join("--remove-arg="+lost.name()))
	}
	if kept, err = trial.matchTraits(ctx, g, kept); err != nil {
		return nil, fmt.Errorf("%s cannot lay out data as %s does: %w", clang, v.driver, err)
	}
	added := without(having(g.options, source), family(`-I.* -isystem.* -idirafter.*`)) // those are in the search path
	t.implied = slices.Concat(trial.base, flatten(kept), g.integerTypes(), flatten(added))
	return t, nil
}

// lostMeaning returns an option of GCC's that matters, and that clang is not given.
func lostMeaning(all, wanted, kept []option) option {
	for _, o := range all {
		if untranslatable.MatchString(o.name()) {
			return o
		}
	}
	for _, o := range wanted {
		dropped := !slices.ContainsFunc(kept, func(k option) bool { return slices.Equal(k, o) })
		// GCC's driver adds the -march that follows from an -mcpu. Either will do.
		if dropped && (essential.MatchString(o.name()) || processor.MatchString(o.name()) && !has(kept, processor)) {
			return o
		}
	}
	return nil
}

// defaults spells out the dialect that a GCC takes when it is told nothing.
func (g *gcc) defaults(dialect string) (options []option) {
	add := func(condition bool, name string) {
		if condition {
			options = append(options, option{name})
		}
	}
	add(!has(g.options, family(`-std=.* -ansi`)), "-std="+g.standard(dialect))
	add(dialect == "c" && g.number("__GNUC__") < 10, "-fcommon")
	add(dialect == "c" && g.number("__GNUC_GNU_INLINE__") > 0, "-fgnu89-inline")
	add(g.number("__cpp_sized_deallocation") > 0, "-fsized-deallocation")
	add(g.number("__PIC__") == 0, "-fno-pic")
	return options
}

// standard names drafts as every clang does.
func (g *gcc) standard(dialect string) string {
	version, names := g.number("__STDC_VERSION__"), map[int]string{0: "gnu89", 199901: "gnu99", 201112: "gnu11", 201710: "gnu17", 201711: "gnu2x"}
	if dialect == "c++" {
		version = g.number("__cplusplus")
		names = map[int]string{0: "gnu++98", 201103: "gnu++11", 201104: "gnu++14", 201403: "gnu++17", 201704: "gnu++20", 202003: "gnu++2b"}
	}
	var name string
	for _, since := range slices.Sorted(maps.Keys(names)) {
		if version >= since {
			name = names[since]
		}
	}
	return name
}

func (g *gcc) integerTypes() (args []string) {
	for _, macro := range slices.Sorted(maps.Keys(g.macros)) {
		if integerMacros.MatchString(macro) {
			args = append(args, "-U"+strings.TrimSuffix(macro, "(c)"), "-D"+macro+"="+g.macros[macro])
		}
	}
	return args
}

// remedy returns the arguments that give a trait GCC's value, or none.
func (g *gcc) remedy(trait int) option {
	choose := func(condition bool, yes, no string) option {
		if condition {
			return option{yes}
		}
		return option{no}
	}
	switch value := g.traits[trait]; trait {
	case enumSize:
		return choose(value == 1, "-fshort-enums", "-fno-short-enums")
	case charIsUnsigned:
		return choose(value == 1, "-funsigned-char", "-fsigned-char")
	case wcharSize:
		return choose(value == 2, "-fshort-wchar", "-fno-short-wchar")
	case doubleSize:
		return option{"-mdouble=" + strconv.Itoa(8*value)}
	case longDoubleSize:
		return option{"-Xclang", "-mlong-double-" + strconv.Itoa(8*value)}
	case floatConstantSize:
		return option{"-Xclang", "-cl-single-precision-constant"}
	case mixedBitsSize:
		return choose(value > 4, "-mms-bitfields", "-mno-ms-bitfields")
	}
	return nil
}

// trial runs clang on a small source, to learn which options it takes and what they do.
type trial struct {
	clang       driver
	dialect     string
	base, extra []string
}

func (t trial) traits(ctx context.Context, options []option) (values []int, messages string, err error) {
	values, err = inScratch(func(scratch string) ([]int, error) {
		written := filepath.Join(scratch, "probe.ll")
		args := slices.Concat(t.base, flatten(options), t.extra, quiet, []string{"-S", "-emit-llvm", "-o", written, "-x", t.dialect, "-"})
		if _, messages, err = t.clang.run(ctx, traitsInIR(), args...); err != nil {
			return nil, err
		}
		text, err := os.ReadFile(written)
		if values := readTraitsInIR(string(text)); err != nil || len(values) == len(abiTraits) {
			return values, err
		}
		return nil, fmt.Errorf("%s wrote no IR", t.clang)
	})
	return values, messages, err
}

var quoted = regexp.MustCompile(`'(-[^']+)'`)

// accepted returns the options without those that clang rejects.
func (t trial) accepted(ctx context.Context, options []option) []option {
	for {
		_, messages, err := t.traits(ctx, options)
		if err == nil {
			return options
		}
		var named []string
		for line := range strings.Lines(messages) {
			if match := quoted.FindStringSubmatch(line); match != nil && strings.Contains(line, "error:") {
				named = append(named, match[1])
			}
		}
		rest := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return slices.Contains(named, o.name()) })
		if len(rest) == len(options) {
			return t.bisect(ctx, nil, options)
		}
		options = rest
	}
}

// bisect adds to options that clang takes those candidates that it takes too. It is for messages that name no option.
func (t trial) bisect(ctx context.Context, taken, candidates []option) []option {
	all := slices.Concat(taken, candidates)
	if _, _, err := t.traits(ctx, all); err == nil {
		return all
	}
	if half := len(candidates) / 2; half > 0 {
		return t.bisect(ctx, t.bisect(ctx, taken, candidates[:half]), candidates[half:])
	}
	return taken
}

// matchTraits adds the options that make clang's ABI GCC's, and fails if some difference remains.
func (t trial) matchTraits(ctx context.Context, g *gcc, options []option) ([]option, error) {
	values, _, err := t.traits(ctx, options)
	if err != nil {
		return nil, err
	}
	for i, trait := range abiTraits {
		if remedy := g.remedy(i); values[i] != g.traits[i] && remedy != nil {
			if changed, _, err := t.traits(ctx, append(options, remedy)); err == nil {
				options, values = append(options, remedy), changed
			}
		}
		if values[i] != g.traits[i] {
			return nil, fmt.Errorf("%s is %d with GCC and %d with clang\n"+
				"note: --extra-arg gives clang an option, and --remove-arg takes one from both", trait.what, g.traits[i], values[i])
		}
	}
	return options, nil
}
