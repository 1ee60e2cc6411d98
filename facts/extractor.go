package facts

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/ir"
)

// extractor writes the rows of one relation for one module. Its methods decode what they need.
// If that fails they yield nothing and set err, and the rows are dropped.
type extractor struct {
	*module
	err error
	// described holds the shared entities whose rows some module has taken on. It is nil for one module.
	described *sync.Map

	full    [][]value.ID
	current []value.ID

	recent    []row // the rows that addOnce has written about the present subject
	recentSet map[row]bool

	ids   internedIDs
	words map[string]value.ID
}

const maxColumns = 5

type row [maxColumns]value.ID

func (x *extractor) add(columns ...value.ID) {
	const smallestBlock, largestBlock = 64, 1 << 17
	if cap(x.current)-len(x.current) < len(columns) {
		x.full = x.finish()
		x.current = make([]value.ID, 0, min(max(4*cap(x.current), smallestBlock), largestBlock))
	}
	x.current = append(x.current, columns...)
}

// addOnce is add for rows that the text may repeat. Those with one first column must come together.
func (x *extractor) addOnce(columns ...value.ID) {
	const longestScan = 24
	var r row
	copy(r[:], columns)
	if len(x.recent) > 0 && x.recent[0][0] != r[0] {
		x.recent, x.recentSet = x.recent[:0], nil
	}
	switch {
	case slices.Contains(x.recent, r) || x.recentSet != nil && x.recentSet[r]:
		return
	case len(x.recent) < longestScan:
		x.recent = append(x.recent, r)
	case x.recentSet == nil:
		x.recentSet = map[row]bool{r: true}
	default:
		x.recentSet[r] = true
	}
	x.add(columns...)
}

func (x *extractor) finish() [][]value.ID {
	if len(x.current) == 0 {
		return x.full
	}
	return append(x.full, x.current)
}

// split runs extract on all cores, over stretches of the indices from 0 to count.
func (x *extractor) split(count int, extract func(part *extractor, first, end int)) {
	const grain = 4096
	parts := make([]extractor, parallel.Batches(count, grain))
	x.fail(parallel.Each(len(parts), func(i int) error {
		part := extractor{module: x.module}
		extract(&part, count*i/len(parts), count*(i+1)/len(parts))
		parts[i] = part
		return part.err
	}))
	for i := range parts {
		x.full = append(x.full, parts[i].finish()...)
	}
}

func (x *extractor) fail(err error) { x.err = cmp.Or(x.err, err) }

// id returns what a use of an entity means.
func (x *extractor) id(ref ir.Ref) value.ID {
	switch kind, index := ref.Kind(), ref.Index(); {
	case kind == ir.KindGlobal:
		return x.linked[index]
	case kind <= ir.KindNode:
		return x.numbered(ref)
	default:
		if index >= len(x.ids[kind]) {
			x.ids[kind] = x.intern(kind)
		}
		return x.ids[kind][index]
	}
}

func (x *extractor) self() value.ID { return x.first[ir.KindModule] }

func (x *extractor) number(n int) value.ID { return x.source.values.Number(int64(n)) }

func (x *extractor) number64(n int64) value.ID { return x.source.values.Number(n) }

func (x *extractor) text(text string) value.ID { return x.source.values.String(text) }

// word is text for strings that repeat, such as keywords. It spares the table's lock.
func (x *extractor) word(text string) value.ID {
	id, ok := x.words[text]
	if !ok {
		if x.words == nil {
			x.words = map[string]value.ID{}
		}
		id = x.text(text)
		x.words[text] = id
	}
	return id
}

// parseNumber reads a number of 64 bits, signed or not.
func parseNumber(text string) (int64, bool) {
	if digits, hexadecimal := strings.CutPrefix(text, "u0x"); hexadecimal {
		n, err := strconv.ParseUint(digits, 16, 64)
		return int64(n), err == nil
	}
	if text == "" || text[0] != '-' && text[0]-'0' >= 10 {
		return 0, false
	}
	if text[0] == '-' {
		n, err := strconv.ParseInt(text, 10, 64)
		return n, err == nil
	}
	n, err := strconv.ParseUint(text, 10, 64)
	return int64(n), err == nil
}

func (x *extractor) numberOrWord(text string) value.ID {
	if n, ok := parseNumber(text); ok {
		return x.number64(n)
	}
	return x.word(text)
}

func (x *extractor) code() *ir.Code {
	code, err := x.module.code()
	if x.fail(err); err != nil {
		return &ir.Code{}
	}
	return code
}

// globals yields those that are entities of this module, which a merged declaration is not.
func (x *extractor) globals() iter.Seq2[value.ID, *ir.Global] {
	return func(yield func(value.ID, *ir.Global) bool) {
		for i := range x.Globals {
			if ref := ir.MakeRef(ir.KindGlobal, i); !x.merged(ref) && !yield(x.numbered(ref), &x.Globals[i]) {
				return
			}
		}
	}
}

func (x *extractor) params() iter.Seq2[value.ID, *ir.Param] {
	return func(yield func(value.ID, *ir.Param) bool) {
		for i := range x.Params {
			if param := &x.Params[i]; !x.merged(param.Function) && !yield(x.first[ir.KindParam]+value.ID(i), param) {
				return
			}
		}
	}
}

func (x *extractor) blocks() iter.Seq2[value.ID, *ir.Block] {
	return withIDs(x.code().Blocks, &x.first[ir.KindBlock])
}

// items yields instructions and debug records.
func (x *extractor) items() iter.Seq2[value.ID, *ir.Inst] {
	return withIDs(x.code().Insts, &x.first[ir.KindInst])
}

func withIDs[T any](items []T, first *value.ID) iter.Seq2[value.ID, *T] {
	return func(yield func(value.ID, *T) bool) {
		for i := range items {
			if !yield(*first+value.ID(i), &items[i]) {
				return
			}
		}
	}
}

func (x *extractor) insts() iter.Seq2[value.ID, *ir.Inst] {
	return func(yield func(value.ID, *ir.Inst) bool) {
		for id, inst := range x.items() {
			if !inst.Op.IsRecord() && !yield(id, inst) {
				return
			}
		}
	}
}

// operandsOf yields the operands of each instruction whose opcode want accepts.
func (x *extractor) operandsOf(want func(ir.Opcode) bool) iter.Seq2[value.ID, []ir.Ref] {
	return func(yield func(value.ID, []ir.Ref) bool) {
		code := x.code()
		for i := range code.Insts {
			if want(code.Insts[i].Op) && !yield(x.first[ir.KindInst]+value.ID(i), code.OperandsOf(i)) {
				return
			}
		}
	}
}

// eachInterned yields all of a kind that the module uses, but for those that are described already.
func eachInterned[T any](x *extractor, kind ir.Kind, all func() []*T) iter.Seq2[value.ID, *T] {
	return func(yield func(value.ID, *T) bool) {
		if x.fail(x.DecodeValues()); x.err != nil {
			return
		}
		for i, item := range all() {
			id := x.id(ir.MakeRef(kind, i))
			if x.described != nil {
				if _, taken := x.described.LoadOrStore(id, true); taken {
					continue
				}
			}
			if !yield(id, item) {
				return
			}
		}
	}
}

func (x *extractor) types() iter.Seq2[value.ID, *ir.Type] {
	return eachInterned(x, ir.KindType, x.Types)
}

func (x *extractor) constants() iter.Seq2[value.ID, *ir.Constant] {
	return eachInterned(x, ir.KindConstant, x.Constants)
}

func (x *extractor) inlines() iter.Seq2[value.ID, *ir.Inline] {
	return eachInterned(x, ir.KindInline, x.Inlines)
}
