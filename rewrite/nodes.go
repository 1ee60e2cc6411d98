package rewrite

import (
	"strconv"
	"strings"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// newNodes holds the rows of edit.node. A node gets its number and its line when a text first uses it.
type newNodes struct {
	byKey       map[value.ID]*newNode
	byText      map[string]int  // the nodes that an equal one can share, old and new
	indexed     map[string]bool // the kinds whose old nodes are in byText
	first, next int             // the numbers from first up to next are new
	added       []definition
}

type newNode struct {
	row     *row
	name    string
	pending bool
}

func (n *newNodes) numbers() []int {
	var numbers []int
	for number := n.first; number < n.next; number++ {
		numbers = append(numbers, number)
	}
	return numbers
}

func (e *editor) collectNodes() {
	if len(e.rows[makesNode]) == 0 {
		return
	}
	n := &e.nodes
	n.byKey = map[value.ID]*newNode{}
	for _, r := range e.rows[makesNode] {
		if earlier := n.byKey[r.cells[0]]; earlier != nil {
			e.clash(earlier.row, r)
		}
		n.byKey[r.cells[0]] = &newNode{row: r}
	}
}

// indexNodes finds the nodes of a kind that will be in the output as they are in the input.
func (e *editor) indexNodes(kind string) {
	n := &e.nodes
	if n.indexed == nil {
		n.byText, n.indexed = map[string]int{}, map[string]bool{}
	}
	n.indexed[kind] = true
	for i, node := range e.module.Nodes {
		ref := ir.MakeRef(ir.KindNode, i)
		if e.module.Slice(node.Kind) == kind && !node.Distinct && !e.isModified(ref) && e.uses.replaced[ref] == nil && len(e.usesIn(node.Span)) == 0 {
			text := e.module.Slice(e.body(ref))
			if _, ok := n.byText[text]; !ok {
				n.byText[text] = int(node.Number)
			}
		}
	}
}

// newNode returns the name of the node with a key.
func (e *editor) newNode(user *row, key value.ID) string {
	n := &e.nodes
	node := n.byKey[key]
	if node == nil {
		e.fail(user, "no edit.node has the key %s", shorten(e.values.Literal(key)))
		return ""
	}
	switch {
	case node.name != "":
		return node.name
	case node.pending: // in a cycle, so its text depends on its number
		node.name = e.takeNode()
		return node.name
	}
	node.pending = true
	text := e.fragment(node.row, node.row.cells[1], 0)
	if node.name == "" {
		node.name = e.nodeWithText(node.row, text)
	} else {
		n.added = append(n.added, definition{node.row, node.name + " = " + text})
	}
	return node.name
}

// nodeWithText returns the name of a new node, or of an equal one if it is not distinct.
func (e *editor) nodeWithText(r *row, text string) string {
	n := &e.nodes
	if kind := kindOf(text); !n.indexed[kind] {
		e.indexNodes(kind)
	}
	if number, ok := n.byText[text]; ok {
		return "!" + strconv.Itoa(number)
	}
	name := e.takeNode()
	if !strings.HasPrefix(text, "distinct") {
		n.byText[text] = n.next - 1
	}
	n.added = append(n.added, definition{r, name + " = " + text})
	return name
}

// kindOf returns the kind of node that a text starts with, such as "DIFile", or "" for a tuple.
func kindOf(text string) string { return strings.TrimPrefix(nextToken(text, 0).text, "!") }

// takeNode returns a name that no node has.
func (e *editor) takeNode() string {
	n := &e.nodes
	if n.next == 0 {
		for _, node := range e.module.Nodes {
			n.next = max(n.next, int(node.Number)+1)
		}
		n.first = n.next
	}
	n.next++
	return "!" + strconv.Itoa(n.next-1)
}

func (e *editor) writeNodes() {
	for _, node := range e.nodes.added {
		if len(e.module.Nodes) == 0 {
			e.add(node.row, e.atEnd(node.text))
		} else {
			e.add(node.row, e.lines.After(int(e.module.Nodes[len(e.module.Nodes)-1].Span.End), node.text))
		}
	}
}

// atEnd adds lines after everything else.
func (e *editor) atEnd(lines string) splice.Edit { return e.lines.After(len(e.module.Text), lines) }
