// Package diagram draws rows as a graph, in Graphviz DOT, Mermaid or SVG.
package diagram

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/spelling"
	"github.com/irdl/irdl/ir"
)

// Options say what to draw.
type Options struct {
	// Columns name the tail, the head and perhaps the label of the edges. They are the goal's own by default.
	Columns []string
	// Code shows the IR of blocks and instructions in their nodes.
	Code bool
}

// Graph is nodes and edges with their final texts, which are lines that cannot drive a terminal.
type Graph struct {
	// groups[0] holds what belongs to no function.
	groups []group
	edges  []edge
	nodes  int
	// wide says that the graph reads better from left to right.
	wide bool
	code bool
}

// group is the nodes of one function.
type group struct {
	title string
	nodes []node
}

type node struct {
	number int
	name   []string
	code   []string
	// square is for blocks and instructions.
	square bool
}

type edge struct {
	from, to int
	label    string
}

// New makes a graph of a result's rows.
func New(db *irdl.Database, result *irdl.Result, options Options) (*Graph, error) {
	columns, err := chooseColumns(table.Table{Columns: result.Columns}, options.Columns)
	if err != nil {
		return nil, err
	}
	b := builder{Graph: &Graph{groups: []group{{}}, code: options.Code}, db: db, numbers: map[value.ID]int{}, groupOf: map[string]int{"": 0}}
	seen := map[edge]bool{}
	for row := range result.Sorted() {
		e := edge{from: b.node(row[columns[0]]), to: b.node(row[columns[1]])}
		if len(columns) > 2 {
			_, label := b.split(row[columns[2]])
			e.label = shorten(table.Line(label), maxName)
		}
		if !seen[e] {
			seen[e], b.edges = true, append(b.edges, e)
		}
	}
	b.wide = len(b.groups[0].nodes) > 0
	return b.Graph, nil
}

// Edges returns the number of edges.
func (g *Graph) Edges() int { return len(g.edges) }

func chooseColumns(rows table.Table, names []string) ([]int, error) {
	switch n := len(rows.Columns); {
	case names != nil && len(names) != 2 && len(names) != 3:
		return nil, fmt.Errorf("a graph needs two or three columns, FROM,TO[,LABEL], not %d", len(names))
	case names != nil:
	case n < 2:
		return nil, fmt.Errorf("a graph needs a goal with two or three variables, FROM, TO and perhaps LABEL; this one has %d", n)
	case n > 3:
		return nil, fmt.Errorf("the goal has %d variables (%s); choose two or three with --columns FROM,TO[,LABEL]", n, strings.Join(rows.Columns, ", "))
	default:
		names = rows.Columns
	}
	columns := make([]int, len(names))
	for i, name := range names {
		var err error
		if columns[i], err = rows.Column(name); err != nil {
			return nil, err
		}
	}
	return columns, nil
}

type builder struct {
	*Graph
	db      *irdl.Database
	numbers map[value.ID]int
	groupOf map[string]int
}

// Limits that keep one node from dwarfing the picture.
const (
	maxName      = 400
	nameWidth    = 50
	maxCodeWidth = 90
	maxCodeLines = 60
)

func (b *builder) node(id value.ID) int {
	if number, ok := b.numbers[id]; ok {
		return number
	}
	function, name := b.split(id)
	if _, ok := b.groupOf[function]; !ok {
		b.groupOf[function] = len(b.groups)
		b.groups = append(b.groups, group{title: shorten(table.Line(readable(function)), 2*nameWidth)})
	}
	entity, _ := b.db.Source().Resolve(id)
	if entity.Ref.Kind() == ir.KindGlobal {
		name = readable(name)
	}
	n := node{number: b.nodes, square: function != ""}
	for line := range slices.Chunk([]rune(shorten(table.Line(name), maxName)), nameWidth) {
		n.name = append(n.name, string(line))
	}
	if place, ok := b.db.Source().Place(id); ok && b.code && function != "" {
		n.code = codeLines(entity.Module.Slice(place.Span))
	}
	in := &b.groups[b.groupOf[function]]
	in.nodes, b.numbers[id] = append(in.nodes, n), n.number
	b.nodes++
	return n.number
}

// noise is what a reader of a picture does not want: labels, debug records, attachments and comments.
var noise = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:"[^"]*"|[-\w$.]+):.*|^;.*|^#dbg_.*|.*call void @llvm\.dbg\..*|(?:, ![\w.]+ !\d+)+$`)
})

// split separates the spelling of a function's part from that of the function.
func (b *builder) split(id value.ID) (function, name string) {
	text := b.db.Values.Text(id)
	if parts, _ := spelling.Parse(text); parts.Local != "" && b.db.Values.Kind(id) == value.Entity {
		return parts.Module + parts.Global, parts.Local
	}
	return "", text
}

// readable demangles the name in a global's spelling.
func readable(global string) string {
	name, _ := spelling.Parse(global)
	if plain, ok := name.Demangled(); ok {
		return name.Module + plain
	}
	return global
}

func codeLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = noise().ReplaceAllString(strings.TrimSpace(line), ""); line != "" {
			lines = append(lines, shorten(table.Line(line), maxCodeWidth))
		}
	}
	if cut := len(lines) - maxCodeLines; cut > 1 {
		lines = append(lines[:maxCodeLines-1], fmt.Sprintf("… %d more", cut), lines[len(lines)-1])
	}
	return lines
}

func shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}
