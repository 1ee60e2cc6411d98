// Package builtin holds the functions, predicates, reducers and merges that rules may call.
package builtin

import (
	"fmt"
	"maps"
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// Type is a set of possible values: a bit for each value.Kind, and from FirstSort up,
// a bit for each of the host's sorts of entity.
type Type uint64

// FirstSort is the lowest bit that stands for a sort of entity.
const FirstSort = 16

// Entity stands in for the bit of value.Entity, which no type has.
const (
	Number   Type = 1 << value.Number
	Float    Type = 1 << value.Float
	Time     Type = 1 << value.Time
	Duration Type = 1 << value.Duration
	String   Type = 1 << value.String
	Bytes    Type = 1 << value.Bytes
	Name     Type = 1 << value.Name
	Pair     Type = 1 << value.Pair
	List     Type = 1 << value.List
	Map      Type = 1 << value.Map
	Struct   Type = 1 << value.Struct
	Entity        = ^Type(1<<FirstSort - 1)
	Any           = Number | Float | Time | Duration | String | Bytes | Name | Pair | List | Map | Struct | Entity
)

// TypeOf returns the type of all values of a kind.
func TypeOf(kind value.Kind) Type {
	if kind == value.Entity {
		return Entity
	}
	return 1 << kind
}

// Op is a function or a predicate. A function's result counts as its last argument.
type Op struct {
	Name string
	// Detail tells apart the ops of one name that a program makes.
	Detail string
	// Inputs are the types of the arguments that must be known. If Variadic, the last repeats,
	// and there are at least Least.
	Inputs   []Type
	Variadic bool
	Least    int
	// Outputs are the types of the arguments that it yields. They follow the inputs, unless OutputFirst.
	Outputs     []Type
	OutputFirst bool
	// Many is set if one input can yield several rows, and Total if no input is an error
	// but one whose result is past the limits of a value.
	Many, Total bool

	// Exactly one of these is set. Yield appends distinct rows of outputs; a predicate without
	// outputs appends one arbitrary id if it holds.
	Apply func(t *value.Table, in []value.ID) (value.ID, error)
	Yield func(t *value.Table, in, out []value.ID) ([]value.ID, error)

	// Keyed, if set, is the same predicate with its first output as a further input.
	Keyed *Op

	// Arithmetic and Accepts repeat an op on two numbers in a form that runs on whole batches.
	Arithmetic func(a, b int64) (result int64, ok bool)
	Accepts    Ordering
	// ApplyAll repeats Apply for the inputs of a batch, end to end. Where that would fail, the result is None.
	ApplyAll func(t *value.Table, in, results []value.ID)
}

// Ordering is a set of outcomes of a comparison.
type Ordering uint8

// The outcomes of a comparison.
const (
	Less Ordering = 1 << iota
	Same
	Greater
)

// InputType returns the type of the i-th input.
func (op *Op) InputType(i int) Type { return op.Inputs[min(i, len(op.Inputs)-1)] }

// Takes reports whether the op can have some number of inputs.
func (op *Op) Takes(inputs int) bool {
	return op.Variadic && inputs >= op.Least || inputs == len(op.Inputs) && !op.Variadic
}

// Run appends to out what the op yields, after checking the kinds of its inputs.
func (op *Op) Run(t *value.Table, in, out []value.ID) ([]value.ID, error) {
	for i, id := range in {
		if wanted := op.InputType(i); wanted != Any && wanted&TypeOf(t.Kind(id)) == 0 {
			if op.Total {
				return out, nil
			}
			return out, fmt.Errorf("%s is of the wrong type (%s)", t.Brief(id), t.Kind(id))
		}
	}
	if op.Apply == nil {
		return op.Yield(t, in, out)
	}
	result, err := op.Apply(t, in)
	if err == nil {
		err = t.CheckLimits(result)
	}
	if err != nil {
		return out, err
	}
	return append(out, result), nil
}

var ops = index(numberOps(), textOps(), collectionOps(), latticeOps(), prefixOps(), stridedOps(), jsonOps(), []*Op{secondsOp()})

func index(groups ...[]*Op) map[string]*Op {
	byName := map[string]*Op{}
	for _, op := range slices.Concat(groups...) {
		byName[op.Name] = op
	}
	return byName
}

// Lookup returns the function or predicate of a name, or nil.
func Lookup(name string) *Op {
	if op := ops[name]; op != nil {
		return op
	}
	return mangleOps()[name]
}

// Names lists all functions, predicates and reducers.
func Names() []string {
	return slices.Concat(slices.Collect(maps.Keys(ops)), slices.Collect(maps.Keys(mangleOps())), slices.Collect(maps.Keys(reducers)))
}

// Conform returns a predicate that holds for values of a type and is an error for all others.
func Conform(wanted Type, complaint string) *Op {
	return Check("", complaint, func(t *value.Table, id value.ID) bool { return wanted&TypeOf(t.Kind(id)) != 0 })
}

// Check returns a predicate that holds for some values and is an error for all others.
func Check(detail, complaint string, holds func(*value.Table, value.ID) bool) *Op {
	op := test("bound", func(t *value.Table, in []value.ID) (bool, error) {
		if !holds(t, in[0]) {
			return false, fmt.Errorf("%s, not %s", complaint, t.Brief(in[0]))
		}
		return true, nil
	}, Any)
	op.Detail = detail
	return op
}

// Test returns a predicate that holds for some values.
func Test(detail string, holds func(*value.Table, value.ID) bool) *Op {
	op := test("type", func(t *value.Table, in []value.ID) (bool, error) { return holds(t, in[0]), nil }, Any)
	op.Detail = detail
	return op.total()
}

type (
	applyFunc = func(t *value.Table, in []value.ID) (value.ID, error)
	yieldFunc = func(t *value.Table, in, out []value.ID) ([]value.ID, error)
)

func function(name string, result Type, apply applyFunc, inputs ...Type) *Op {
	return &Op{Name: name, Inputs: inputs, Outputs: []Type{result}, Apply: apply}
}

func test(name string, holds func(t *value.Table, in []value.ID) (bool, error), inputs ...Type) *Op {
	return &Op{Name: name, Inputs: inputs, Yield: func(t *value.Table, in, out []value.ID) ([]value.ID, error) {
		ok, err := holds(t, in)
		if ok {
			out = append(out, in[0])
		}
		return out, err
	}}
}

// pattern makes a predicate that takes its first argument apart, and is false for other kinds.
func pattern(name string, inputs, outputs []Type, yield yieldFunc) *Op {
	return &Op{Name: name, Inputs: inputs, Outputs: outputs, Total: true, Yield: yield}
}

func (op *Op) variadic(least int) *Op {
	op.Variadic, op.Least = true, least
	return op
}

func (op *Op) batched(applyAll func(t *value.Table, in, results []value.ID)) *Op {
	op.ApplyAll = applyAll
	return op
}

func (op *Op) total() *Op {
	op.Total = true
	return op
}

func truth(t *value.Table, holds bool) value.ID {
	if holds {
		return t.Name("/true")
	}
	return t.Name("/false")
}
