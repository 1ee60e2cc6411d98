package compdb

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/irdl/irdl/internal/lazy"
)

var (
	// untranslatable options change what a program means in a way that clang has no word for, or takes and ignores.
	untranslatable = family(`-fplan9-extensions -fsso-struct=(big|little)-endian -funsigned-bitfields -fno-signed-bitfields -fcond-mismatch
		-fgnu-tm -fleading-underscore -fplugin=.*randomize_layout.* -fabi-version=[1-9] -mbit-align -mno-bit-align`)
	// essential options change it too, so clang must take them.
	essential = family(`-std=.* -ansi -f(wide-)?exec-charset=.* -finput-charset=.* -mfloat-abi=.* -mfp16-format=alternative -mregparm=.* -mrtd
		-f(pcc|reg)-struct-return -fpack-struct.* -m(16|32|x32|64) -fopenmp -fopenacc`)
	// gccOnly options mean something else to clang, or nothing that IR shows.
	gccOnly = family(`-fplugin.* --param.* -nostdinc.* -iprefix.* -iwithprefix.* -g[^d].* -fmodules -fpreprocessed
		-f(wide-exec|exec|input)-charset=(?i:utf-?8|ascii|us-ascii)`)
	processor = family(`-march=.* -mcpu=.* -mmcu=.*`)
	// integerMacros are those from which <stdint.h> makes its types.
	integerMacros = lazy.Regexp(`^(__(U?INT(\d+|_LEAST\d+|_FAST\d+|PTR|MAX)|WINT|SIG_ATOMIC)_(TYPE__|MAX__|MIN__|WIDTH__|C\(c\))|_FORTIFY_SOURCE)$`)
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
	if !has(kept, processor) {
		kept = trial.nearestProcessor(ctx, wanted, kept)
	}
	g.lost = lostOptions(g.options, wanted, kept)
	if kept, err = trial.matchTraits(ctx, g, kept); err != nil {
		return nil, fmt.Errorf("%s cannot lay out data as %s does: %w", clang, v.driver, err)
	}
	added := without(having(g.options, source), family(`-I.* -isystem.* -idirafter.*`)) // those are in the search path
	t.implied = slices.Concat(trial.base, flatten(kept), g.integerTypes(), flatten(added))
	return t, nil
}

// lostOptions returns those of GCC's that matter, and that clang is not given.
func lostOptions(all, wanted, kept []option) []option {
	lost := slices.DeleteFunc(slices.Clone(all), func(o option) bool { return !untranslatable(o.name()) })
	for _, o := range wanted {
		// GCC's driver adds the -march that follows from an -mcpu. Either will do.
		if !includes(kept, o) && (essential(o.name()) || processor(o.name()) && !has(kept, processor)) {
			lost = append(lost, o)
		}
	}
	return lost
}

// requireSameMeaning fails unless GCC makes the same code of the source without the options that clang lacks.
// Many AVR projects pass -funsigned-bitfields, for one, and have no field that it changes.
func (c compilation) requireSameMeaning(ctx context.Context, scratch string) error {
	if c.gcc == nil || len(c.gcc.lost) == 0 {
		return nil
	}
	plain := c
	plain.options = slices.DeleteFunc(slices.Clone(c.options), func(o option) bool { return includes(c.gcc.lost, o) })
	with, err := c.assembly(ctx, scratch)
	if err != nil {
		return err
	}
	// What a wrapper or a specs file adds cannot be taken away.
	removable := !slices.ContainsFunc(c.gcc.lost, func(o option) bool { return !includes(c.options, o) })
	if without, err := plain.assembly(ctx, scratch); removable && err == nil && without == with {
		return nil
	}
	var flags []string
	for _, o := range c.gcc.lost {
		flags = append(flags, "--remove-arg="+o.name())
	}
	return fmt.Errorf("%s changes what the code means, and %s has nothing like it\nnote: to check the code as it is without that, pass %s",
		strings.Join(flatten(c.gcc.lost), " "), program(c.standIn), shellquote.Join(flags...))
}

func (c compilation) assembly(ctx context.Context, scratch string) (string, error) {
	if err := c.runGCC(ctx, scratch, "-g0", "-fno-verbose-asm", "-fno-record-gcc-switches"); err != nil {
		return "", err
	}
	text, err := os.ReadFile(filepath.Join(scratch, "frames.s"))
	return string(text), err
}

// defaults spells out the dialect that a GCC takes when it is told nothing.
func (g *gcc) defaults(dialect string) (options []option) {
	add := func(condition bool, name string) {
		if condition {
			options = append(options, option{name})
		}
	}
	add(!has(g.options, family(`-std=.* -ansi`)), "-std="+g.standard(dialect))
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
		if integerMacros().MatchString(macro) {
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
	case armFloatUnit:
		return option{"-mfpu=" + map[int]string{0: "none", 4: "fpv4-sp-d16", 12: "vfpv3-d16"}[value]}
	case mixedBitsSize:
		return choose(value > 4, "-mms-bitfields", "-mno-ms-bitfields")
	}
	return nil
}
