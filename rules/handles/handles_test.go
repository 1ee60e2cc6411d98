package handles_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

// storingBlock uses the handle in a local, may then store a global's there, and branches.
type storingBlock struct {
	stores     string
	successors [2]int
}

// reachingStores gives the globals whose stores reach each reachable block, by trying all paths.
func reachingStores(blocks []storingBlock) map[int]packtest.Expected {
	reaching := map[int]packtest.Expected{}
	var visit func(block int, global string)
	visit = func(block int, global string) {
		if reaching[block] == nil {
			reaching[block] = packtest.Expected{}
		}
		if reaching[block][global] {
			return
		}
		reaching[block].Add(global)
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
	want := packtest.Expected{}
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
				want.Add(fmt.Sprintf("@f%d:%%use%d", seed, block), global)
			}
		}
	}
	packtest.Load(t, module.String(), `
handles.source(/buffer, Global) :- global(Global, "variable", _).
handles.takes_address(/buffer, "@use", 0).
outcome(Call, fn:string:concat(Global)) :- handles.handle(_, Call, _, Global).
outcome(Call, "several") :- handles.problem(Call, _).`).Expect("outcome(Call, Global)", want)
}

func TestHandlesOfAnotherAPI(t *testing.T) {
	rules := irdl.File{Name: "textures.mg", Text: packtest.ReadFile(t, "../../examples/textures/textures.mg")}
	got := packtest.Rewritten(t, `
%struct.texture = type { i64 }
@grass = global %struct.texture zeroinitializer
@stone = global %struct.texture zeroinitializer
declare <4 x float> @sample(i64, float, float)
define void @shade(float %u) {
  %stone = load i64, ptr @stone
  %a = call <4 x float> @sample(i64 %stone, float %u, float 0.0)
  %grass = load i64, ptr @grass
  %b = call <4 x float> @sample(i64 %grass, float %u, float 1.0)
  ret void
}
`, nil, rules)
	llvmtest.Run(t, "llvm-as", got, "-disable-output")
	for _, call := range []string{"%a = call <4 x float> @sample_bound(i32 1, float %u", "%b = call <4 x float> @sample_bound(i32 0, float %u"} {
		if !strings.Contains(got, call) {
			t.Errorf("no %s in\n%s", call, got)
		}
	}
}
