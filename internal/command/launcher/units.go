package launcher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/objfile"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/ir"
)

// The endings of what rustc leaves of a codegen unit.
const (
	unoptimisedEnding = ".rcgu.no-opt.bc"
	optimisedEnding   = ".rcgu.bc"
	objectEnding      = ".rcgu.o"
)

// unit is a codegen unit.
type unit struct {
	stem   string
	module *ir.Module
	edited bool
	warned string
}

func (r *rustcRun) editUnits(ctx context.Context) error {
	if r.args.Enables("linker-plugin-lto") && !r.args.Enables("lto") { // it has no machine code, and is edited in the program that takes it in
		return nil
	}
	units, err := r.findUnits()
	if err != nil {
		return err
	}
	each := func(work func(u *unit) error) error {
		return parallel.Each(len(units), func(i int) error { return work(units[i]) })
	}
	if r.rules.Early != nil {
		err = each(func(u *unit) error { return r.editUnit(ctx, u, r.rules.Early, unoptimisedEnding) })
	}
	// Optimised units have shared their code, so if one starts again, all must.
	again := slices.ContainsFunc(units, func(u *unit) bool { return u.edited })
	if err == nil {
		err = each(func(u *unit) error { return r.finishUnit(ctx, u, again) })
	}
	var objects []string
	for _, u := range units {
		if tell(u.warned); u.edited {
			objects = append(objects, u.stem+objectEnding)
		}
	}
	if err != nil || len(objects) == 0 {
		return err
	}
	return r.remakeProducts(ctx, objects)
}

func (r *rustcRun) findUnits() (units []*unit, err error) {
	entries, err := os.ReadDir(r.workshop)
	for _, entry := range entries {
		if stem, isUnit := strings.CutSuffix(filepath.Join(r.workshop, entry.Name()), optimisedEnding); isUnit {
			// The shim for the allocator is not the crate's code, and only LTO makes other units that were never unoptimised.
			if _, never := os.Stat(stem + unoptimisedEnding); never == nil || r.args.Enables("lto") {
				units = append(units, &unit{stem: stem})
			}
		}
	}
	if err == nil && len(units) == 0 {
		err = errors.New("rustc left no bitcode to edit; irdl cc needs its LLVM back end")
	}
	return units, err
}

// editUnit reads the unit from the file with some ending, unless it has its module.
func (r *rustcRun) editUnit(ctx context.Context, u *unit, rules *irdl.Rewriter, ending string) (err error) {
	if u.module == nil {
		if u.module, err = readModule(ctx, filepath.Base(u.stem)+" (IR)", u.stem+ending); err != nil {
			return err
		}
		text := u.module.Text
		if len(u.module.Summaries) > 0 { // it has served its purpose, and would be built again
			text = text[:u.module.Summaries[0].Span.Start]
		}
		if u.module, err = ir.Parse(u.module.Name, text); err != nil {
			return err
		}
	}
	result, err := r.rewrite(ctx, rules, u.module, func(warnings diag.List) { u.warned += warningsText(warnings) })
	if result == nil {
		return err
	}
	if err := result.Check(ctx); err != nil {
		return err
	}
	u.edited = true
	u.module, err = ir.Parse(u.module.Name, result.Text)
	return err
}

func (r *rustcRun) level() string {
	if level := r.args.Codegen("opt-level"); level != "" || !slices.Contains(r.args, "-O") {
		return cmp.Or(level, "0")
	}
	return "3"
}

func (r *rustcRun) finishUnit(ctx context.Context, u *unit, again bool) (err error) {
	if u.edited = again; !again {
		u.module = nil
	} else if u.module, err = runPasses(ctx, u.module, "default<O"+r.level()+">"); err != nil {
		return err
	}
	if r.rules.Late != nil {
		err = r.editUnit(ctx, u, r.rules.Late, optimisedEnding)
	}
	if err == nil && u.edited {
		err = r.generate(ctx, u.module, u.stem+objectEnding)
	}
	u.module = nil
	return err
}

// generate replaces an object, with the settings that rustc gives its own back end and that the IR does not hold.
func (r *rustcRun) generate(ctx context.Context, module *ir.Module, object string) error {
	llc, err := toolOf(ctx, module, "llc")
	if err != nil {
		return err
	}
	embedded, err := embeddedIn(object)
	if err != nil {
		return err
	}
	relocation := "static"
	if strings.Contains(module.Text, `!"PIC Level"`) {
		relocation = "pic"
	} else if chosen := r.args.Codegen("relocation-model"); chosen != "" && chosen != "default" {
		relocation = chosen
	}
	return llc.Compile(ctx, llvm.Text{module.Text, embedded}, object, "-O"+strings.NewReplacer("s", "2", "z", "2").Replace(r.level()),
		"-relocation-model="+relocation, "-function-sections", "-data-sections", "-trap-unreachable", "-generate-arange-section")
}

// embeddedIn returns the IR that keeps an object's bitcode in it. That has no edits: a program that uses it for LTO makes them.
func embeddedIn(object string) (string, error) {
	content, err := os.ReadFile(object)
	found := objfile.Examine(io.NewSectionReader(strings.NewReader(string(content)), 0, int64(len(content))))
	if err != nil || found.Kind != objfile.Embedding {
		return "", err
	}
	bitcode, err := io.ReadAll(found.Bitcode)
	return fmt.Sprintf("\n@rustc.embedded.module = private constant [%d x i8] c%s, section %q, align 1, !exclude !{}\n",
		len(bitcode), ir.Quote(string(bitcode)), found.Section), err
}
