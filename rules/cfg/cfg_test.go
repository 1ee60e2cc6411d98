package cfg_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

// subject is a module that both the pack and LLVM are asked about.
type subject struct {
	*testing.T
	packtest.Module
	text string
}

func newSubject(t *testing.T, text string) subject {
	return subject{t, packtest.Load(t, text, ""), text}
}

func TestControlFlowOfRealModules(t *testing.T) {
	packtest.ForRealModules(t, func(t *testing.T, text string) {
		s := newSubject(t, text)
		s.checkDominators()
		s.checkLoops()
		s.checkPostDominators()
	}, "../../testdata/example.ll")
}

func TestControlFlowOfRandomGraphs(t *testing.T) {
	s := newSubject(t, randomFunctions(func(random *rand.Rand) graph {
		return graph{}.grow(random, 1+random.IntN(24), false)
	}))
	s.Expect("cfg.dominates(Dominator, Block)", s.checkDominators().ancestors())
	s.checkLoops()
}

func TestPostDominatorsOfRandomGraphs(t *testing.T) {
	s := newSubject(t, randomFunctions(func(random *rand.Rand) graph {
		g := graph{}.grow(random, 1+random.IntN(16), true)
		if g[0] == nil {
			return g.withInfiniteLoop(random) // a function that never returns
		}
		for range random.IntN(3) {
			g = g.withInfiniteLoop(random)
		}
		return g
	}))
	postTree := s.checkPostDominators()
	postDominates := postTree.ancestors()
	s.Expect("cfg.post_dominates(PostDominator, Block)", postDominates)

	controls := packtest.Expected{}
	for _, edge := range s.Cells("block_edge(Branch, Successor)") {
		for block := edge[1]; block != ""; block = postTree[block] {
			if block == edge[0] || !postDominates[block+" | "+edge[0]] {
				controls.Add(edge[0], block)
			}
		}
	}
	s.Expect("cfg.controls(Branch, Block)", controls)
}

func TestNestedLoopsTakeLinearlyManyRows(t *testing.T) {
	nest := func(depth int) string {
		return "define void @f(i1 %c) {\nbr label %head0\nlatch0:\nret void\n" +
			packtest.Pieces(depth, "head#:\nbr label %head^\nlatch^:\nbr i1 %c, label %head#, label %latch#\n") +
			fmt.Sprintf("head%d:\nbr label %%latch%[1]d\n}\n", depth)
	}
	packtest.GrowsLinearly(t, "cfg.loop_depth(Block, _), cfg.loop_parent(Block, _), cfg.ipdom(Block, _)", 500, nest)
	newSubject(t, nest(2000)).Expect(`cfg.loop_depth("@f:%head2000", Depth), cfg.loop_parent("@f:%head1000", Parent), cfg.ipdom("@f:%latch1000", Block)`,
		packtest.Expected{"2000 | @f:%head999 | @f:%latch999": true})
}

// graph lists the successors of each block. No edge leads to block 0.
type graph [][]int

// grow adds blocks with random edges among them. With leadsOut, each has a way to an exit.
func (g graph) grow(random *rand.Rand, blocks int, leadsOut bool) graph {
	for block := range blocks {
		var successors []int
		if block+1 < blocks && random.IntN(10) > 0 {
			if leadsOut || random.IntN(4) > 0 {
				successors = append(successors, block+1+random.IntN(min(2, blocks-block-1)))
			}
			for range max(random.IntN(3), 1-len(successors)) {
				successors = append(successors, 1+random.IntN(blocks-1))
			}
		}
		g = append(g, successors)
	}
	return g
}

// withInfiniteLoop adds a ring with random chords, entered anywhere from the entry block.
func (g graph) withInfiniteLoop(random *rand.Rand) graph {
	first, size := len(g), 1+random.IntN(6)
	for block := range size {
		successors := []int{first + (block+1)%size}
		for range random.IntN(3) {
			successors = append(successors, first+random.IntN(size))
		}
		g = append(g, successors)
	}
	g[0] = append(g[0], first+random.IntN(size))
	return g
}

func randomFunctions(generate func(*rand.Rand) graph) string {
	var text strings.Builder
	for seed := range uint64(400) {
		fmt.Fprintf(&text, "define void @f%d(i32 %%x) {\n", seed)
		for block, successors := range generate(rand.New(rand.NewPCG(seed, 0))) {
			fmt.Fprintf(&text, "b%d:\n", block)
			if len(successors) == 0 {
				text.WriteString("  ret void\n")
				continue
			}
			fmt.Fprintf(&text, "  switch i32 %%x, label %%b%d [", successors[0])
			for i, successor := range successors[1:] {
				fmt.Fprintf(&text, " i32 %d, label %%b%d", i, successor)
			}
			text.WriteString(" ]\n")
		}
		text.WriteString("}\n")
	}
	return text.String()
}

var (
	functionHeading = regexp.MustCompile(`^\w[\w ]* for function(?:: (.*)| '(.*)':)$`)
	blockName       = regexp.MustCompile(`%(?:"[^"]*"|[-\w.$]+)`)
	treeLevel       = regexp.MustCompile(`^ *\[(\d+)\] `)
	loopDepth       = regexp.MustCompile(`Loop at depth (\d+) containing: `)
)

// printed calls visit with each line of one of opt's printers, and the blocks that it names.
func (s subject) printed(analysis string, visit func(line string, blocks []string)) {
	s.Helper()
	output := llvmtest.Analysis(s, analysis, s.text)
	spellings := map[string]string{}
	for _, row := range s.Cells("function(Function, Name)") {
		spellings[row[1]] = row[0]
	}
	var function string
	for line := range strings.SplitSeq(output, "\n") {
		if heading := functionHeading.FindStringSubmatch(line); heading != nil {
			function = spellings[heading[1]+heading[2]]
			continue
		}
		blocks := blockName.FindAllString(line, -1)
		for i, block := range blocks {
			blocks[i] = function + ":" + block
		}
		visit(line, blocks)
	}
}

// tree maps each block to its parent, and a root to "".
type tree map[string]string

func (s subject) printedTree(analysis string) tree {
	parents := tree{}
	path := []string{""}
	s.printed(analysis, func(line string, blocks []string) {
		if match := treeLevel.FindStringSubmatch(line); match != nil {
			level, _ := strconv.Atoi(match[1])
			path = append(path[:level], "") // the virtual exit has no name
			if blocks != nil {
				path[level], parents[blocks[0]] = blocks[0], path[level-1]
			}
		}
	})
	return parents
}

func (t tree) edges() packtest.Expected {
	rows := packtest.Expected{}
	for block, parent := range t {
		if parent != "" {
			rows.Add(block, parent)
		}
	}
	return rows
}

func (t tree) ancestors() packtest.Expected {
	rows := packtest.Expected{}
	for block := range t {
		for ancestor := block; ancestor != ""; ancestor = t[ancestor] {
			rows.Add(ancestor, block)
		}
	}
	return rows
}

func (s subject) checkDominators() tree {
	dominators := s.printedTree("domtree")
	s.Expect("cfg.idom(Block, Dominator)", dominators.edges())

	reachable, frontier := packtest.Expected{}, packtest.Expected{}
	for block := range dominators {
		reachable.Add(block)
	}
	s.Expect("cfg.reachable(Block)", reachable)

	s.printed("domfrontier", func(_ string, blocks []string) {
		for i := 1; i < len(blocks); i++ {
			frontier.Add(blocks[0], blocks[i])
		}
	})
	s.Expect("cfg.frontier(Block, Join)", frontier)
	return dominators
}

func (s subject) checkPostDominators() tree {
	postDominators := s.printedTree("postdomtree")
	s.Expect("cfg.ipdom(Block, PostDominator)", postDominators.edges())
	return postDominators
}

func (s subject) checkLoops() {
	members, exiting, depths := packtest.Expected{}, packtest.Expected{}, packtest.Expected{}
	innermost, parents, depthOf := tree{}, tree{}, map[string]string{}
	s.printed("loops", func(line string, blocks []string) {
		match := loopDepth.FindStringSubmatch(line)
		if match == nil {
			return
		}
		// A loop is printed after those that hold it, with its header first.
		header := blocks[0]
		parents[header] = innermost[header]
		marks := blockName.Split(line, -1)[1:]
		for i, block := range blocks {
			members.Add(block, header)
			innermost[block], depthOf[block] = header, match[1]
			if strings.Contains(marks[i], "<exiting>") {
				exiting.Add(header, block)
			}
		}
	})
	for block, depth := range depthOf {
		depths.Add(block, depth)
	}
	s.Expect("cfg.in_loop(Block, Header)", members)
	s.Expect("cfg.innermost_loop(Block, Header)", innermost.edges())
	s.Expect("cfg.loop_parent(Header, Parent)", parents.edges())
	s.Expect("cfg.loop_depth(Block, Depth)", depths)
	s.Expect("cfg.loop_exit(Header, From, _)", exiting)
}
