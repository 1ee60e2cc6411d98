package facts

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// Place is where an entity is in the IR text.
type Place struct {
	diag.Position
	Source string // the line that it starts on
	Span   ir.Span
}

// Place returns where an entity is written. It returns false for what has no one place,
// such as a constant.
func (s *Source) Place(id value.ID) (Place, bool) {
	e, ok := s.locate(id)
	if !ok {
		return Place{}, false
	}
	m, span := e.module, e.module.SpanIn(e.section.Code, e.ref)
	if span.End == 0 {
		return Place{}, false
	}
	line, start := m.Line(span.Start), m.LineStart(span.Start)
	at := diag.At(m.Name, m.Text[start:], int(span.Start-start), "")
	at.Line = line
	return Place{at.Position, at.Source, span}, true
}

// SourcePosition is a place in the program's source, as debug info gives it.
type SourcePosition struct {
	diag.Position        // Line and Column are 0 where they are not known
	Directory     string // that of the compilation, to which File may be relative
	Function      string // the name of the subprogram around it, if any
}

// Path returns the file's name, joined to the directory if it is relative.
func (p SourcePosition) Path() string {
	if filepath.IsAbs(p.File) {
		return p.File
	}
	return filepath.Join(p.Directory, p.File)
}

// SourcePositions returns where debug info puts an entity, and then each call that it was inlined
// through, outermost last. A block has the position of its first instruction with a line, a parameter
// that of its function, and a metadata node its own file and line. Without debug info there is none.
func (s *Source) SourcePositions(id value.ID) ([]SourcePosition, error) {
	e, ok := s.locate(id)
	if !ok {
		return nil, nil
	}
	if e.module.SIL != nil {
		return silSource(e.module.Module, e.ref), nil
	}
	r := positionReader{module: e.module.Module}
	var positions []SourcePosition
	seen := map[ir.Ref]bool{}
	for ref := r.debugNode(e.section.Code, e.ref); !seen[ref]; ref = r.node(ref).ref("inlinedAt") {
		position, ok := r.at(ref)
		if !ok {
			break
		}
		position.Function = r.enclosing(ref, func(scope ir.Ref) bool { return r.kind(scope) == "DISubprogram" }).text("name")
		seen[ref], positions = true, append(positions, position)
	}
	return positions, r.err
}

// node gives the fields of a metadata node by name. One that is absent reads as zero.
type node struct {
	module *ir.Module
	fields []ir.Field
}

func (n node) field(name string) *ir.Field {
	for i := range n.fields {
		if n.module.Slice(n.fields[i].Name) == name {
			return &n.fields[i]
		}
	}
	return &ir.Field{}
}

func (n node) ref(name string) ir.Ref { return n.field(name).Ref }

func (n node) number(name string) int {
	number, _ := fieldNumber(n.module, n.field(name))
	return int(number)
}

func (n node) text(name string) string {
	if field := n.field(name); field.Kind == ir.FieldString {
		return n.module.FieldText(*field)
	}
	return ""
}

// positionReader follows debug info from a location to its file, decoding only the nodes on the way.
type positionReader struct {
	module *ir.Module
	files  map[ir.Ref]SourcePosition // by scope
	err    error
}

func (r *positionReader) node(ref ir.Ref) node {
	if ref.Kind() != ir.KindNode && ref.Kind() != ir.KindInline {
		return node{module: r.module}
	}
	fields, err := r.module.Fields(ref)
	r.err = cmp.Or(r.err, err)
	return node{r.module, fields}
}

func (r *positionReader) kind(ref ir.Ref) string {
	if ref.Kind() != ir.KindNode {
		return ""
	}
	return r.module.NodeKind(&r.module.Nodes[ref.Index()])
}

// enclosing returns the first of a node and its scopes that want accepts.
func (r *positionReader) enclosing(ref ir.Ref, want func(ir.Ref) bool) node {
	for seen := (map[ir.Ref]bool{}); ref != 0 && !seen[ref]; ref = r.node(ref).ref("scope") {
		if want(ref) {
			return r.node(ref)
		}
		seen[ref] = true
	}
	return r.node(0)
}

// at returns the position of a DILocation, or of any node with a line and a file.
func (r *positionReader) at(ref ir.Ref) (SourcePosition, bool) {
	n := r.node(ref)
	if r.kind(ref) == "DIGlobalVariableExpression" {
		ref = n.ref("var")
		n = r.node(ref)
	}
	if n.ref("file") == 0 {
		ref = n.ref("scope")
	}
	position, ok := r.files[ref]
	if !ok {
		scope := r.enclosing(ref, func(scope ir.Ref) bool { return r.node(scope).ref("file") != 0 })
		file := r.node(scope.ref("file"))
		position.File, position.Directory = file.text("filename"), file.text("directory")
		if r.files == nil {
			r.files = map[ir.Ref]SourcePosition{}
		}
		r.files[ref] = position
	}
	position.Line, position.Column = n.number("line"), n.number("column")
	return position, position.File != ""
}

// debugNode returns the node that tells where an entity is in the source, or 0.
func (r *positionReader) debugNode(code *ir.Code, ref ir.Ref) ir.Ref {
	m := r.module
	switch ref.Kind() {
	case ir.KindNode, ir.KindInline:
		return ref
	case ir.KindParam:
		return r.debugNode(code, m.Params[ref.Index()].Function)
	case ir.KindGlobal:
		first, _ := slices.BinarySearchFunc(m.Attachments, ref, func(a ir.Attachment, owner ir.Ref) int {
			return cmp.Compare(a.Owner, owner)
		})
		for i := first; i < len(m.Attachments) && m.Attachments[i].Owner == ref; i++ {
			if m.Trait(m.Attachments[i].Name).Name == "dbg" {
				return m.Attachments[i].Node
			}
		}
	case ir.KindBlock, ir.KindInst:
		return r.location(code, ref)
	default:
	}
	return 0
}

func (r *positionReader) location(code *ir.Code, ref ir.Ref) ir.Ref {
	if ref.Kind() == ir.KindInst {
		return code.Insts[ref.Index()].Location
	}
	block := &code.Blocks[ref.Index()]
	for _, inst := range code.Insts[block.First:block.End] {
		if !inst.Op.IsRecord() && r.node(inst.Location).number("line") != 0 {
			return inst.Location
		}
	}
	return 0
}
