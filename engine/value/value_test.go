package value_test

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/value"
)

func TestConcurrentInterningGivesOneIDForEachConstant(t *testing.T) {
	table := value.NewTable()
	ids := make([][]value.ID, 4)
	var workers sync.WaitGroup
	for worker := range ids {
		workers.Go(func() {
			for n := range int64(5000) {
				number := table.Number((n - 2500) * 977)
				ids[worker] = append(ids[worker], number, table.String(fmt.Sprint(n)), table.Name(fmt.Sprint(n)), table.List(number))
			}
		})
	}
	workers.Wait()
	for _, other := range ids[1:] {
		if !slices.Equal(other, ids[0]) {
			t.Fatal("two workers got different ids")
		}
	}
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(ids[0])))); distinct != len(ids[0]) {
		t.Errorf("%d constants share %d ids", len(ids[0]), distinct)
	}
	if got := table.Literals(ids[0][:4]); got != `-2442500, "0", 0, [ -2442500]` {
		t.Errorf("got %s", got)
	}
}

func TestOrderDoesNotDependOnInterning(t *testing.T) {
	table := value.NewTable()
	spell := func(int) string { return "" }
	list, text, spelled := table.List(), table.String("b"), table.Spelled("a")
	second := table.Reserve(&value.Range{Count: 2, Rank: 2, Spell: spell})
	first := table.Reserve(&value.Range{Count: 1, Rank: 1, Spell: spell})
	rising := []value.ID{table.Number(math.MinInt64), table.Number(-65536), table.Number(-65535), table.Number(0),
		table.Number(1<<21 - 1), table.Number(1 << 21), table.Float(-2), table.Float(1), first, second, second + 1, spelled,
		table.String("a"), text, table.Name("/a"), list, table.List(text)}
	for i, a := range rising {
		for j, b := range rising {
			if got := table.Compare(a, b); (got < 0) != (i < j) || (got == 0) != (i == j) {
				t.Errorf("comparing items %d and %d gives %d", i, j, got)
			}
		}
	}
}

func TestMangleReadsQuotedTextBack(t *testing.T) {
	for _, text := range []string{"", `"\`, "a\nb\tc\r\x1b\x00", "é日本\u202e\U000e0001", "\xff\xc3"} {
		quoted := value.Quote(text)
		if got, err := ast.Unescape(quoted[1:len(quoted)-1], true); got != text || err != nil {
			t.Errorf("%q became %s, which reads as %q, %v", text, quoted, got, err)
		}
	}
}
