package rules_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// storingBlock uses the handle in a local, may then store a global's there, and branches.
type storingBlock struct {
	stores     string
	successors [2]int
}

// reachingStores gives the globals whose stores reach each reachable block, by trying all paths.
func reachingStores(blocks []storingBlock) map[int]rowSet {
	reaching := map[int]rowSet{}
	var visit func(block int, global string)
	visit = func(block int, global string) {
		if reaching[block] == nil {
			reaching[block] = rowSet{}
		}
		if reaching[block][global] {
			return
		}
		reaching[block].add(global)
		if blocks[block].stores != "" {
			global = blocks[block].stores
		}
		for _, next := range blocks[block].successors {
			visit(next, global)
		}
	}
	visit(0, "@a")
	return reaching
}

func TestHandlesFollowRandomControlFlow(t *testing.T) {
	var module strings.Builder
	module.WriteString("@a = global ptr null\n@b = global ptr null\n@c = global ptr null\ndeclare i32 @use(ptr)\n")
	want := rowSet{}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		blocks := make([]storingBlock, 2+random.IntN(20))
		for i := range blocks {
			next := min(i+1, len(blocks)-1)
			blocks[i].stores = []string{"", "", "", "@a", "@b", "@c"}[random.IntN(6)]
			blocks[i].successors = [2]int{next, []int{next, min(i+2+random.IntN(3), len(blocks)-1), random.IntN(len(blocks))}[random.IntN(3)]}
		}
		fmt.Fprintf(&module, "define void @f%d(i1 %%which) {\n%%local = alloca ptr\n%%first = load ptr, ptr @a\nstore ptr %%first, ptr %%local\nbr label %%b0\n", seed)
		for i, block := range blocks {
			fmt.Fprintf(&module, "b%d:\n%%use%[1]d = call i32 @use(ptr %%local)\n", i)
			if block.stores != "" {
				fmt.Fprintf(&module, "%%h%d = load ptr, ptr %s\nstore ptr %%h%[1]d, ptr %%local\n", i, block.stores)
			}
			fmt.Fprintf(&module, "br i1 %%which, label %%b%d, label %%b%d\n", block.successors[0], block.successors[1])
		}
		module.WriteString("}\n")
		for block, globals := range reachingStores(blocks) {
			for global := range globals {
				if len(globals) > 1 {
					global = "several"
				}
				want.add(fmt.Sprintf("@f%d:%%use%d", seed, block), global)
			}
		}
	}
	expectRows(t, newSubject(t, module.String()).ruledRows("outcome(Call, Global)", `
handles.source(/buffer, Global) :- global(Global, "variable", _).
handles.takes_address(/buffer, "@use", 0).
outcome(Call, fn:string:concat(Global)) :- handles.handle(_, Call, _, Global).
outcome(Call, "several") :- handles.problem(Call, _).`), want)
}
