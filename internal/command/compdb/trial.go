package compdb

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/lazy"
)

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

var quoted = lazy.Regexp(`'(-[^']+)'`)

// accepted returns the options without those that clang rejects.
func (t trial) accepted(ctx context.Context, options []option) []option {
	for {
		_, messages, err := t.traits(ctx, options)
		if err == nil {
			return options
		}
		var named []string
		for line := range strings.Lines(messages) {
			if match := quoted().FindStringSubmatch(line); match != nil && strings.Contains(line, "error:") {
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

var extension = lazy.Regexp(`[+_][^+_]+`)

// nearestProcessor adds the processor that is wanted, with those of its extensions that clang knows by GCC's names.
func (t trial) nearestProcessor(ctx context.Context, wanted, kept []option) []option {
	takes := func(name string) bool {
		_, _, err := t.traits(ctx, append(slices.Clip(kept), option{name}))
		return err == nil
	}
	for _, o := range slices.Backward(wanted) {
		if name := extension().ReplaceAllString(o.name(), ""); processor(name) && takes(name) {
			for _, added := range extension().FindAllString(o.name(), -1) {
				if takes(name + added) {
					name += added
				}
			}
			return append(kept, option{name})
		}
	}
	return kept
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
