package builtin

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"codeberg.org/TauCeti/mangle-go/ast"
	manglebuiltin "codeberg.org/TauCeti/mangle-go/builtin"
	"codeberg.org/TauCeti/mangle-go/functional"
	"codeberg.org/TauCeti/mangle-go/symbols"
	"codeberg.org/TauCeti/mangle-go/unionfind"

	"github.com/irdl/irdl/engine/value"
)

// mangleOps are the functions and predicates that Mangle's own code evaluates: all that
// are not hot and never look inside an entity.
var mangleOps = sync.OnceValue(func() map[string]*Op {
	all := []*Op{function("fn:sum", Number, sumOfList, List)}
	for symbol, signature := range manglebuiltin.Functions {
		reduces := manglebuiltin.IsReducerFunction(symbol)
		takesList := strings.HasSuffix(symbol.Symbol, "min") || strings.HasSuffix(symbol.Symbol, "max") ||
			strings.HasSuffix(symbol.Symbol, ":sum") && symbol != symbols.Sum
		if symbol != symbols.GroupBy && symbol != symbols.Some && (!reduces || takesList) {
			all = append(all, mangleFunction(symbol, signature))
		}
	}
	for symbol := range manglebuiltin.Predicates {
		all = append(all, manglePredicate(symbol))
	}
	return index(all)
})

func mangleFunction(symbol ast.FunctionSym, signature ast.BaseTerm) *Op {
	op := function(symbol.Symbol, Any, func(t *value.Table, in []value.ID) (value.ID, error) {
		result, err := functional.EvalApplyFn(ast.ApplyFn{Function: symbol, Args: toTerms(t, in)}, ast.ConstSubstList{})
		if err != nil {
			return value.None, err
		}
		return FromMangle(t, result), nil
	}, slices.Repeat([]Type{Any}, max(symbol.Arity, 0))...)
	if symbol.Arity < 0 {
		op.Inputs = []Type{Any}
		op.variadic(0)
	}
	if declared, ok := signature.(ast.ApplyFn); ok && symbols.IsFunTypeExpression(declared) {
		if name, ok := declared.Args[0].(ast.Constant); ok && NamedTypes[name.Symbol] != 0 {
			op.Outputs[0] = NamedTypes[name.Symbol]
		}
	}
	return op
}

// NamedTypes are the types that every program knows.
var NamedTypes = map[string]Type{
	"/any": Any, "/number": Number, "/float64": Float, "/time": Time, "/duration": Duration, "/string": String,
	"/bytes": Bytes, "/name": Name, "/pair": Pair, "/list": List, "/map": Map, "/struct": Struct,
}

func manglePredicate(symbol ast.PredicateSym) *Op {
	return test(symbol.Symbol, func(t *value.Table, in []value.ID) (bool, error) {
		bindings := unionfind.New()
		holds, _, err := manglebuiltin.Decide(ast.Atom{Predicate: symbol, Args: toTerms(t, in)}, &bindings)
		return holds && err == nil, err
	}, slices.Repeat([]Type{Any}, symbol.Arity)...)
}

func mangleReducer(name string, input, result Type) *Reducer {
	variable := ast.Variable{Symbol: "X"}
	call := ast.ApplyFn{Function: ast.FunctionSym{Symbol: name, Arity: 1}, Args: []ast.BaseTerm{variable}}
	return &Reducer{Least: 1, Most: 1, Input: input, Result: result,
		Finish: func(t *value.Table, sorted []value.ID) (value.ID, error) {
			rows := make([]ast.ConstSubstList, len(sorted))
			for i, id := range sorted {
				rows[i] = rows[i].Extend(variable, ToMangle(t, id))
			}
			reduced, err := functional.EvalReduceFn(call, rows)
			if err != nil {
				return value.None, err
			}
			return FromMangle(t, reduced), nil
		}}
}

func toTerms(t *value.Table, ids []value.ID) []ast.BaseTerm {
	terms := make([]ast.BaseTerm, len(ids))
	for i, id := range ids {
		terms[i] = ToMangle(t, id)
	}
	return terms
}

// ToMangle converts a value to Mangle's form. An entity becomes its spelling.
func ToMangle(t *value.Table, id value.ID) ast.Constant {
	items := make([]ast.Constant, len(t.Items(id)))
	entries := map[*ast.Constant]*ast.Constant{}
	for i, item := range t.Items(id) {
		if items[i] = ToMangle(t, item); i%2 == 1 {
			entries[&items[i-1]] = &items[i]
		}
	}
	switch t.Kind(id) {
	case value.Number:
		return ast.Number(t.Bits(id))
	case value.Float:
		return ast.Float64(math.Float64frombits(uint64(t.Bits(id))))
	case value.Time:
		return ast.Time(t.Bits(id))
	case value.Duration:
		return ast.Duration(t.Bits(id))
	case value.Bytes:
		return ast.Bytes([]byte(t.Content(id)))
	case value.Name:
		if name, err := ast.Name(t.Content(id)); err == nil {
			return name
		}
	case value.Pair:
		return ast.Pair(&items[0], &items[1])
	case value.List:
		return ast.List(items)
	case value.Map:
		return *ast.Map(entries)
	case value.Struct:
		return *ast.Struct(entries)
	}
	return ast.String(t.Text(id))
}

// FromMangle interns one of Mangle's constants.
func FromMangle(t *value.Table, c ast.Constant) value.ID {
	var items []value.ID
	// The walks below fail only on a constant of another shape, or if a callback does.
	addEntry := func(key, item ast.Constant) error {
		items = append(items, FromMangle(t, key), FromMangle(t, item))
		return nil
	}
	done := func() error { return nil }
	switch c.Type {
	case ast.NumberType:
		return t.Number(c.NumValue)
	case ast.Float64Type:
		return t.Scalar(value.Float, c.NumValue)
	case ast.TimeType:
		return t.Scalar(value.Time, c.NumValue)
	case ast.DurationType:
		return t.Scalar(value.Duration, c.NumValue)
	case ast.StringType:
		return t.String(c.Symbol)
	case ast.BytesType:
		return t.Textual(value.Bytes, c.Symbol)
	case ast.NameType:
		return t.Name(c.Symbol)
	case ast.PairShape:
		first, second, _ := c.PairValue()
		return t.Pair(FromMangle(t, first), FromMangle(t, second))
	case ast.ListShape:
		list, _ := c.ListSeq()
		for item := range list {
			items = append(items, FromMangle(t, item))
		}
		return t.List(items...)
	case ast.MapShape:
		_, _ = c.MapValues(addEntry, done)
		id, _ := keyed(t, value.Map, items)
		return id
	case ast.StructShape:
		_, _ = c.StructValues(addEntry, done)
		id, _ := keyed(t, value.Struct, items)
		return id
	}
	panic("unknown kind of Mangle constant: " + strconv.Itoa(int(c.Type)))
}
