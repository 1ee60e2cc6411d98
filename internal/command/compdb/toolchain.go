package compdb

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/internal/lazy"
)

// toolchain says how to get IR that means what a command's own compiler would make of its source.
type toolchain struct {
	// standIn is the clang to run, or "" if the command's own compiler is one.
	standIn string
	// implied are the arguments that make the stand-in act as that compiler.
	implied []string
	// gcc is set if that compiler is a GCC. Its target options are then among the implied ones.
	gcc *gcc
}

func (t *toolchain) clang(own driver) driver {
	if t.standIn != "" {
		own.words = []string{t.standIn}
	}
	return own
}

type toolchainAnswer struct {
	sync.Mutex
	toolchain *toolchain
	err       error
}

// namesFile matches the target options whose meaning depends on the folder that they are run in.
var namesFile = family(`--?specs.* --sysroot.* -isysroot.* -B.* -fplugin.* -iprefix.* -iwithprefix.*`)

// toolchain asks about a compiler once for each set of target options.
func (b *build) toolchain(ctx context.Context, v invocation, options Options) (*toolchain, error) {
	if b == nil {
		return options.byName(ctx, v.driver)
	}
	targeted := having(v.options, target)
	folder := ""
	if len(v.words) > 1 || len(v.environment) > 0 || has(targeted, namesFile) || !filepath.IsAbs(v.words[0]) && filepath.Base(v.words[0]) != v.words[0] {
		folder = v.directory
	}
	key := fmt.Sprintf("%q", [][]string{{folder, v.dialect()}, v.environment, v.words, flatten(targeted)})
	b.mutex.Lock()
	if b.toolchains[key] == nil {
		b.toolchains[key] = &toolchainAnswer{}
	}
	answer := b.toolchains[key]
	b.mutex.Unlock()

	answer.Lock()
	defer answer.Unlock()
	if answer.toolchain == nil && answer.err == nil {
		found, err := options.identify(ctx, v, targeted)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		answer.toolchain, answer.err = found, err
	}
	return answer.toolchain, answer.err
}

// identify goes by a compiler's macros, since a name such as cc or musl-gcc does not tell what it is.
func (o Options) identify(ctx context.Context, v invocation, targeted []option) (*toolchain, error) {
	if strings.HasPrefix(v.name(), "cc1") {
		return nil, fmt.Errorf("%s is GCC's front end, and the database lacks the command that ran it", v.name())
	}
	isClang := strings.Contains(v.name(), "clang") || v.isFrontEnd()
	if !isClang {
		targeted = without(targeted, linkTime)
		macros, err := v.macros(ctx, slices.Concat(flatten(targeted), []string{"-x", v.dialect()}))
		if err == nil && macros["__GNUC__"] == "" && macros["__clang__"] == "" {
			err = fmt.Errorf("%s is neither a GCC nor a clang", v.driver)
		}
		if err != nil && o.Compiler == "" {
			return nil, fmt.Errorf("%w\nnote: irdl asks the build's compiler for its target, headers and ABI; "+
				"to go by its name alone and take clang's defaults, pass --compiler CLANG", err)
		}
		if isClang = macros["__clang__"] != ""; err == nil && !isClang {
			return o.imitate(ctx, v, targeted, macros)
		}
	}
	if isClang && o.Compiler == "" {
		return &toolchain{}, nil
	}
	return o.byName(ctx, v.driver)
}

var crossName = lazy.Regexp(`^(.+-.+?|avr|msp430)-(gcc|cc|clang|g\+\+|c\+\+|clang\+\+)(-[\d.]+)?$`)

// byName takes what a compiler's name says, as arm-none-eabi-g++ does of its target and language.
func (o Options) byName(ctx context.Context, own driver) (t *toolchain, err error) {
	t = &toolchain{}
	if match := crossName().FindStringSubmatch(own.name()); match != nil {
		t.implied = append(t.implied, "--target="+match[1])
	}
	if strings.Contains(own.name(), "++") {
		t.implied = append(t.implied, "--driver-mode=g++")
	}
	t.standIn, err = o.findClang(ctx, own)
	return t, err
}

var definition = lazy.Regexp(`(?m)^#define (\S+) ?(.*?)\r?$`)

// macros returns those that a compiler defines by itself. The arguments end with the language.
func (d driver) macros(ctx context.Context, args []string) (map[string]string, error) {
	text, _, err := d.run(ctx, "", slices.Concat(args, []string{"-E", "-dM", "-"})...)
	macros := map[string]string{}
	for _, match := range definition().FindAllStringSubmatch(text, -1) {
		macros[match[1]] = match[2]
	}
	return macros, err
}
