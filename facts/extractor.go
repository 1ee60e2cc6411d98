package facts

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// extractor writes the rows of one relation for one scope. If it cannot decode something, it sets err,
// and the rows are dropped.
type extractor struct {
	*module
	scope     scope
	code      *ir.Code // that of the scope's section
	numbering          // likewise
	reads     parts
	err       error
	// described holds the shared entities whose rows some module has taken on. It is nil for one module.
	described *sync.Map

	full    [][]value.ID
	current []value.ID
	// unbroken keeps all rows in current, which otherwise gives way to a new block when it is full.
	unbroken bool

	recent    []row // the rows that addOnce has written about the present subject
	recentSet map[row]bool

	words map[string]value.ID
	memo
}

// memo is what an extractor has learnt of its module, and keeps from one scope to the next.
type memo struct {
	ids       internedIDs
	meanings  traitMeanings
	positions positionReader
	sources   map[ir.Ref]*sourceText // by scope
	rounded   []*ir.Span             // in order
}

const maxColumns = 5

type row [maxColumns]value.ID

func (x *extractor) add(columns ...value.ID) {
	const smallestBlock, largestBlock = 64, 1 << 16
	if cap(x.current)-len(x.current) < len(columns) && !x.unbroken {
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

func (x *extractor) self() value.ID { return x.numbering[ir.KindModule] }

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
