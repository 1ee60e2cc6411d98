// Package rewrite makes the edits that rules derive. It checks them all, then splices them all into
// the module's text, or none. It knows no pack. [Declarations] describes the edit relations.
package rewrite

import (
	"context"
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// Derivation is what rules have derived from one module.
type Derivation interface {
	// Rows returns the rows of a relation, sorted.
	Rows(ctx context.Context, relation string) ([][]value.ID, error)
	// Prepare says that Rows will be asked for some relations, which can then be derived together.
	Prepare(ctx context.Context, relations []string) error
	// Release says that all rows have been read, so the relations behind them need not be kept.
	Release()
	// Rule returns the place of a rule that derives a row.
	Rule(ctx context.Context, relation string, row []value.ID) (diag.Position, error)
	// Values returns the table that the rows' constants are in.
	Values() *value.Table
	// Ref returns the module's entity for a constant, or 0.
	Ref(id value.ID) ir.Ref
	// SourcePositions returns where debug info puts an entity, and each call that it was inlined through.
	SourcePositions(id value.ID) ([]diag.Position, error)
}

// Output is a module after its edits.
type Output struct {
	Text string
	// Module is Text as read again, if checking the edits called for that.
	Module *ir.Module
	// Unverifiable holds the rules' reasons why current LLVM cannot read Text.
	Unverifiable []string
	// Trail says where the text changed.
	Trail Trail

	editor *editor
}

// Apply makes the edits of one stage. If they are at fault, the error is a [diag.List].
func Apply(ctx context.Context, module *ir.Module, derivation Derivation) (*Output, error) {
	e, err := start(ctx, module, derivation, nil)
	if err != nil {
		return nil, err
	}
	return e.complete(ctx)
}

// start reads the rows of a module, and plans all that does not depend on the other modules of its program, if it has one.
func start(ctx context.Context, module *ir.Module, derivation Derivation, whole *program) (*editor, error) {
	code, err := module.Code()
	if err != nil {
		return nil, err
	}
	e := &editor{
		Derivation: derivation, module: module, code: code, values: derivation.Values(), program: whole,
		lines: splice.NewLines(module.Text, ";"), rows: map[*relation][]*row{},
		claims: map[subject]claim{}, locals: freshLocals{}, flow: newFlow(), symbols: newSymbols(),
	}
	if err := e.checkRefusals(ctx); err != nil {
		return nil, err
	}
	if err := e.read(ctx); err != nil {
		return nil, err
	}
	if module.SIL == nil {
		e.plan()
	}
	return e, nil
}

func (e *editor) complete(ctx context.Context) (*Output, error) {
	var output *Output
	if e.module.SIL != nil {
		e.lines = splice.NewLines(e.module.Text, "//")
		output = e.editSIL()
	} else {
		e.acceptOffers()
		e.checkReuse()
		e.writeGroups()
		e.writeNodes()
		if edits := e.arrange(); len(e.faults) == 0 {
			output = e.finish(edits)
		}
	}
	if len(e.faults) > 0 {
		return nil, e.report(ctx)
	}
	for _, r := range e.rows[unverifiable] {
		output.Unverifiable = append(output.Unverifiable, e.values.Text(r.cells[0]))
	}
	output.editor = e
	return output, ctx.Err()
}

// row is one derived edit.
type row struct {
	relation *relation
	cells    []value.ID
	index    int32 // in editor.origins
	// place is the offset in the module at which its faults are shown, or -1.
	place int
}

// editor turns the rows of one stage into splices.
type editor struct {
	Derivation
	module  *ir.Module
	code    *ir.Code
	values  *value.Table
	lines   splice.Lines
	program *program // or nil if the module is edited alone

	rows     map[*relation][]*row
	origins  []*row
	modified *table[bool] // see isModified
	gone     table[*row]  // those that are deleted or replaced as a whole
	claims   map[subject]claim

	uses   substitutions
	locals freshLocals
	nodes  newNodes
	groups newGroups
	flow   flow
	symbols

	listEdits   [][]*row // for each node or record
	fieldOrders map[string][]string
	sections    []ir.Span
	// A text often takes several parts of one entity, which is then read only once.
	lastRead  ir.Ref
	lastParts []ir.Part

	edits  []splice.Edit
	faults []fault
}

func (e *editor) read(ctx context.Context) error {
	names := []string{warns.name}
	for _, relation := range editRelations {
		names = append(names, relation.name)
	}
	if err := e.Prepare(ctx, names); err != nil {
		return err
	}
	for _, relation := range editRelations {
		rows, err := e.Rows(ctx, relation.name)
		if err != nil {
			return err
		}
		all, first := make([]row, len(rows)), len(e.origins)
		for i, cells := range rows {
			all[i] = row{relation: relation, cells: cells, index: int32(first + i), place: -1}
			e.origins = append(e.origins, &all[i])
		}
		e.rows[relation] = slices.Clip(e.origins[first:])
	}
	e.edits = make([]splice.Edit, 0, len(e.origins))
	if len(e.origins) > 0 {
		e.Release()
	}
	return nil
}

// isModified reports whether some row changes an entity.
func (e *editor) isModified(ref ir.Ref) bool {
	if e.modified == nil {
		e.modified = &table[bool]{}
		for _, relation := range modifying {
			for _, r := range e.rows[relation] {
				e.modified.set(e.Ref(r.cells[0]), true)
			}
		}
	}
	return e.modified.get(ref)
}

// plan adds the splices. Any text may mention what is deleted, renamed or renumbered, so that is settled first.
// New text at one offset keeps the order in which it is added, which decides much of the rest.
func (e *editor) plan() {
	e.listEdits = e.byFirstCell(setsField, dropsField, appends)
	e.collectNodes()
	e.deleteEntities()
	e.findUses()
	e.steerEdges()
	e.insertItems()
	e.replaceEntities()
	e.collectSettings()
	e.writeRenames()
	e.renumberAllocsize()
	e.editSettings(leading, afterParameters)
	e.editAttributes()
	e.editSettings(afterAttributes, required)
	e.editSignatures()
	e.checkAssembly(e)
	e.addBundles()
	e.editAttachments()
	e.writeRoutes()
	e.repairPhis()
	e.editOperands()
	e.editFields()
	e.cloneFunctions()
	e.declareGlobals()
	e.substituteUses()
}

// arrange takes the splices that have been added, in order.
func (e *editor) arrange() []splice.Edit {
	edits, clashes := splice.Arrange(e.edits)
	e.edits = nil
	for _, clash := range clashes {
		e.clash(e.origins[clash.First.Origin], e.origins[clash.Second.Origin])
	}
	return edits
}

// add records a splice that a row asks for.
func (e *editor) add(r *row, edit splice.Edit) {
	edit.Origin, edit.Class = r.index, e.classOf(r)
	e.edits = append(e.edits, edit)
}

func (e *editor) write(r *row, span ir.Span, text string) {
	e.add(r, splice.Edit{Start: int(span.Start), End: int(span.End), Text: e.lines.Convert(text)})
}

// cut removes a piece of a statement with the blanks before it.
func (e *editor) cut(r *row, span ir.Span) {
	e.add(r, splice.Edit{Start: int(e.endBefore(span.Start)), End: int(span.End), Removal: true})
}

// endBefore returns an offset moved back over blanks.
func (e *editor) endBefore(offset uint32) uint32 {
	return uint32(len(strings.TrimRight(e.module.Text[:offset], " \t")))
}

func spanOf(start, end int) ir.Span { return ir.Span{Start: uint32(start), End: uint32(end)} }

func emptyAt(offset uint32) ir.Span { return ir.Span{Start: offset, End: offset} }
