package irdl

import (
	"context"

	"github.com/irdl/irdl/internal/passes"
	"github.com/irdl/irdl/ir"
)

// Phases is [RuleSet.Rewriter] for use within a compiler. It divides the rules by edit.phase, into those for unoptimised IR
// and those for optimised IR. Either may be nil. Both drop the inferred attributes that new code may make false,
// and as the compiler may verify their results anyway, both leave it to the caller to call [Rewritten.Check].
func (s *RuleSet) Phases(ctx context.Context, options Options) (early, late *Rewriter, err error) {
	all, err := s.sequence()
	if err != nil {
		return nil, nil, err
	}
	of := func(some passes.Sequence) *Rewriter {
		if len(some) == 0 {
			return nil
		}
		return &Rewriter{passes: some, unchecked: true}
	}
	first, last, err := all.Phases(ctx, options)
	return of(first), of(last), err
}

// Preparation returns what edit.prepare asks opt to run on a module before it is rewritten, or "".
func (r *Rewriter) Preparation(ctx context.Context, options Options, module *ir.Module) (string, error) {
	return r.passes.Preparation(ctx, options, module)
}

// Check fails, and names the rule at fault, if the edits have made a module invalid.
// Only a rewriter from [RuleSet.Phases] has not done this already.
func (r *Rewritten) Check(ctx context.Context) error {
	for ; len(r.checks) > 0; r.checks = r.checks[1:] {
		if err := r.checks[0](ctx); err != nil {
			return err
		}
	}
	r.checks = nil // they hold on to the modules
	return nil
}
