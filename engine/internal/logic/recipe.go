package logic

import (
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/value"
)

// recipe describes a call that no rule writes. Unlike its op, it can be saved.
type recipe struct {
	conversion *conversion
	// Without a conversion, it tests that a value has a shape, or else one of some kinds.
	shape *shape
	kinds builtin.Type
	// complaint, if set, makes an error of a value that fails the test.
	complaint string
}

func (r recipe) op() *builtin.Op {
	admits := func(t *value.Table, id value.ID) bool { return r.shape.admits(t, id) }
	switch {
	case r.conversion != nil:
		return r.conversion.op()
	case r.shape == nil:
		return builtin.Conform(r.kinds, r.complaint)
	case r.complaint == "":
		return builtin.Test(r.shape.signature(), admits)
	}
	return builtin.Check(r.shape.signature(), r.complaint, admits)
}

// opOf returns the op of a recipe, and remembers the recipe if the program is to be saved.
func (c *compiler) opOf(r recipe) *builtin.Op {
	op := r.op()
	if c.saving() {
		c.recipes[op] = r
	}
	return op
}
