package emit

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/link"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// sibling is one of several modules in a file, with its output read.
type sibling struct {
	*Module
	after *ir.Module
}

// reconcile makes modules that were edited apart link as they did. They are one object to the linker:
// in a split LTO unit, the second holds the vtables of the first, and copies of its constant virtual functions.
func reconcile(ctx context.Context, modules []*Module) (err error) {
	siblings := make([]sibling, len(modules))
	for i, m := range modules {
		siblings[i].Module = m
		if siblings[i].after, err = m.output(); err != nil {
			return err
		}
	}
	for i, s := range siblings {
		if err := s.requireDefinitions(siblings); err != nil {
			return err
		}
		repeated := s.addedAgain(siblings[:i])
		if err := s.leaveToOthers(ctx, repeated, s.hasStaleCopy(siblings)); err != nil {
			return err
		}
		if i == 1 && isSplitUnit(siblings) {
			if err := s.refuseSplitState(repeated); err != nil {
				return err
			}
		}
	}
	return nil
}

func global(m *ir.Module, name string) *ir.Global {
	if ref := m.LookupGlobal(name); ref != 0 {
		return &m.Globals[ref.Index()]
	}
	return nil
}

func isLocal(g *ir.Global) bool { return g.Linkage == "private" || g.Linkage == "internal" }

func isCopy(g *ir.Global) bool { return g.Linkage == "available_externally" }

// requireDefinitions fails if the edits took away what this module links to, as a rule that deletes unused functions would.
func (s sibling) requireDefinitions(siblings []sibling) error {
	for i := range s.after.Globals {
		g := &s.after.Globals[i]
		if g.Defined() && !isCopy(g) || slices.ContainsFunc(siblings, func(other sibling) bool { return link.Defines(other.after, g.Name) }) {
			continue
		}
		if at := slices.IndexFunc(siblings, func(other sibling) bool { return link.Defines(other.Input, g.Name) }); at >= 0 && siblings[at].Module != s.Module {
			return fmt.Errorf("the edits take @%s from %s, but %s links to it", diag.Printable(g.Name), siblings[at].Input.Name, s.Input.Name)
		}
	}
	return nil
}

// adds reports whether the edits defined a name.
func (s sibling) adds(name string) bool {
	before, after := global(s.Input, name), global(s.after, name)
	return after != nil && after.Defined() && (before == nil || !before.Defined())
}

// addedAgain returns the definitions that the edits added here and to an earlier module.
func (s sibling) addedAgain(earlier []sibling) (repeated []*ir.Global) {
	for i := range s.after.Globals {
		g := &s.after.Globals[i]
		if s.adds(g.Name) && slices.ContainsFunc(earlier, func(other sibling) bool { return other.adds(g.Name) }) {
			repeated = append(repeated, g)
		}
	}
	return repeated
}

// hasStaleCopy reports whether the edits changed a function of which this module has a copy.
// The linker would fold calls by the copy, and so skip what the edits added.
func (s sibling) hasStaleCopy(siblings []sibling) bool {
	return slices.ContainsFunc(s.after.Globals, func(g ir.Global) bool {
		return isCopy(&g) && slices.ContainsFunc(siblings, func(other sibling) bool {
			return link.Defines(other.Input, g.Name) && (other.changes(g.Name) || s.changes(g.Name))
		})
	})
}

func (s sibling) changes(name string) bool {
	before, after := global(s.Input, name), global(s.after, name)
	return before == nil || after == nil || s.Input.Slice(before.Span) != s.after.Slice(after.Span)
}

// leaveToOthers turns repeated definitions, and the copies if they are stale, into declarations.
func (s *sibling) leaveToOthers(ctx context.Context, repeated []*ir.Global, stale bool) error {
	var edits []splice.Edit
	for _, g := range repeated {
		start := int(g.Span.Start)
		if g.Linkage == "appending" { // a constructor would run twice
			edits = append(edits, splice.Edit{Start: start, End: int(g.Span.End)})
		} else if !isLocal(g) {
			linkage := regexp.MustCompile(`^(?:define|@(?:"[^"]*"|[^\s=]+)\s*=)(\s*` + g.Linkage + `\b|)`).FindStringSubmatchIndex(s.after.Slice(g.Span))
			edits = append(edits, splice.Edit{Start: start + linkage[2], End: start + linkage[3], Text: " available_externally "})
		}
	}
	if len(edits) == 0 && !stale {
		return nil
	}
	tool, err := s.producer().Find(ctx, "opt")
	if err != nil {
		return err
	}
	if s.after, err = ir.Parse(s.Input.Name, splice.Apply(s.Text, edits)); err != nil {
		return err
	}
	if s.Text, err = tool.DropCopies(ctx, withSummary(s.after, "")); err != nil {
		return err
	}
	s.after, err = s.output()
	return err
}

// isSplitUnit tells a split LTO unit, whose first module is for ThinLTO and whose second is not, from joined files.
func isSplitUnit(siblings []sibling) bool {
	return len(siblings) == 2 && hashed(siblings[0].Input) && len(siblings[1].Input.Summaries) > 0 && !hashed(siblings[1].Input)
}

// refuseSplitState fails if both halves of one source file would use a variable of their own where the rules added one.
func (s sibling) refuseSplitState(repeated []*ir.Global) error {
	if !slices.ContainsFunc(repeated, isLocal) {
		return nil
	}
	used, err := s.usedByOriginals()
	for _, g := range repeated {
		if ref := s.after.LookupGlobal(g.Name); err == nil && isLocal(g) && used[ref] && isMutable(s.after, ref) {
			return fmt.Errorf("both modules of this split LTO unit would use an @%s of their own; give it external or weak linkage", diag.Printable(g.Name))
		}
	}
	return err
}

func isMutable(m *ir.Module, ref ir.Ref) bool {
	return m.Globals[ref.Index()].Kind == ir.Variable && !slices.ContainsFunc(m.Traits, func(use ir.TraitUse) bool {
		return use.Owner == ref && m.Trait(use.Trait).Name == "constant"
	})
}

// usedByOriginals returns the globals and constants that those of the input lead to after the edits.
func (s sibling) usedByOriginals() (map[ir.Ref]bool, error) {
	code, err := s.after.Code()
	if err != nil {
		return nil, err
	}
	var work []ir.Ref
	for i := range s.Input.Globals {
		work = append(work, s.after.LookupGlobal(s.Input.Globals[i].Name))
	}
	used := map[ir.Ref]bool{}
	for ; len(work) > 0; work = work[1:] {
		ref := work[0]
		if used[ref] {
			continue
		}
		switch used[ref] = true; ref.Kind() {
		case ir.KindConstant:
			work = append(work, s.after.Constant(ref).Operands...)
		case ir.KindGlobal:
			initial, err := s.after.Initializer(&s.after.Globals[ref.Index()])
			if err != nil {
				return nil, err
			}
			work = append(work, initial)
			first, end := code.BlocksOf(ref)
			for _, block := range code.Blocks[first:end] {
				for inst := block.First; inst < block.End; inst++ {
					work = append(work, code.OperandsOf(int(inst))...)
				}
			}
		}
	}
	return used, nil
}
