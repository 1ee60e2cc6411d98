package rewrite

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/irdl/irdl/ir"
)

// addition is elements for an array with appending linkage, such as llvm.used. They are joined as a linker would.
type addition struct {
	row      *row
	element  string // their type
	elements []string
	suffix   string // what follows the initialiser
}

// appendingArray reads the definition of such an array.
func appendingArray(text string) (a addition, ok bool) {
	if nextToken(text, skipName(text, 0)).text != "appending" {
		return a, false
	}
	opening := strings.IndexByte(text[skipName(text, 0):], '[') + skipName(text, 0)
	typeEnd := bracketEnd(text, opening)
	times, initialiser := nextToken(text, nextToken(text, opening+1).end()), nextToken(text, typeEnd)
	if times.text != "x" || times.end() >= typeEnd || initialiser.text != "[" {
		return a, false
	}
	list, closing := elements(text, initialiser.start)
	for _, el := range list {
		a.elements = append(a.elements, text[el.start:el.end])
	}
	a.element, a.suffix = strings.Trim(text[times.end():typeEnd-1], space), text[min(closing+1, len(text)):]
	return a, true
}

// collectEntries turns the rows for LLVM's own lists into additions.
func (e *editor) collectEntries() {
	function, data := "ptr", "ptr"
	if space := e.module.DataLayout.Setting("program_addrspace"); e.module.TypedPointers && space != 0 {
		function, data = fmt.Sprintf("void () addrspace(%d)*", space), "i8*"
	} else if e.module.TypedPointers {
		function, data = "void ()*", "i8*"
	} else if space != 0 {
		function = fmt.Sprintf("ptr addrspace(%d)", space)
	}
	for _, r := range slices.Concat(e.rows[addsConstructor], e.rows[addsDestructor]) {
		name, entry := "@llvm.global_ctors", fmt.Sprintf("{ i32, %s, %s }", function, data)
		if r.relation == addsDestructor {
			name = "@llvm.global_dtors"
		}
		if priority, _ := e.values.Int(r.cells[1]); priority < 0 || priority > 65535 {
			e.fail(r, "a priority is a number from 0 to 65535")
		} else if callee, old := e.namedGlobal(r); old != 0 && !e.takesNothing(old) {
			e.fail(r, "%s is not a function, or needs arguments", callee)
		} else {
			text := fmt.Sprintf("%s { i32 %d, %s %s, %s null }", entry, priority, function, callee, data)
			e.additions[name] = append(e.additions[name], addition{row: r, element: entry, elements: []string{text}})
		}
	}
	for _, r := range e.rows[marksUsed] {
		text, old := e.namedGlobal(r)
		if old == 0 && e.module.TypedPointers {
			e.fail(r, "with typed pointers, the type of %s must be known; add it in an earlier stage", text)
		} else if old != 0 && e.global(old).Pointer != 0 && e.module.Type(e.global(old).Pointer).Spelling != data {
			cast := "bitcast"
			if e.global(old).AddrSpace != 0 {
				cast = "addrspacecast"
			}
			text = fmt.Sprintf("%s (%s %s to %s)", cast, e.module.Type(e.global(old).Pointer).Spelling, text, data)
		}
		e.additions["@llvm.used"] = append(e.additions["@llvm.used"], addition{r, data, []string{data + " " + text}, `, section "llvm.metadata"`})
	}
}

func (e *editor) takesNothing(function ir.Ref) bool {
	g := e.global(function)
	return g.Kind != ir.Variable && (g.FirstParam == g.EndParam || e.signatures[function] != nil)
}

// namedGlobal spells the global in the first column of a row, and returns it too if the input has it.
func (e *editor) namedGlobal(r *row) (name string, old ir.Ref) {
	faults := len(e.faults)
	if name = e.fragment(r, r.cells[0], 0); len(e.faults) > faults {
		return name, 0
	}
	if name[0] != '@' || nextToken(name, 0).text != name {
		e.fail(r, "%s is not a global; write an entity, \"@name\" or [/global, Name]", shorten(name))
		return name, 0
	}
	if old = e.Ref(r.cells[0]); old == 0 {
		old = e.module.LookupGlobal(name[1:])
	}
	if old.Kind() != ir.KindGlobal || e.globalName(old) != symbol(name) || e.deleter(old) != nil {
		return name, 0
	}
	r.place = int(e.span(old).Start)
	return name, old
}

// writeArrays adds the elements that the arrays lack, and the arrays that the module lacks.
func (e *editor) writeArrays() {
	for _, name := range slices.Sorted(maps.Keys(e.additions)) {
		additions, array := e.additions[name], e.module.LookupGlobal(name[1:])
		if array == 0 || e.deleter(array) != nil {
			first, all := additions[0], newElements(nil, additions)
			var texts []string
			for _, el := range all {
				texts = append(texts, el.text)
			}
			e.add(first.row, e.placeDeclaration(name, fmt.Sprintf("%s = appending global [%d x %s] [%s]%s",
				name, len(all), first.element, strings.Join(texts, ", "), first.suffix)))
			continue
		}
		for _, a := range additions {
			a.row.place = int(e.span(array).Start)
		}
		if e.editable(additions[0].row, array) {
			e.extendArray(array, additions)
		}
	}
}

// newElements returns the elements of some additions, less those that were there before each.
func newElements(old []string, additions []addition) (added []definition) {
	present := map[string]bool{}
	for _, a := range additions {
		for _, text := range old {
			present[canonical(text)] = true
		}
		for _, text := range a.elements {
			if !present[canonical(text)] {
				added = append(added, definition{a.row, text})
			}
		}
		old = a.elements
	}
	return added
}

func (e *editor) extendArray(array ir.Ref, additions []addition) {
	r := additions[0].row
	parts := e.parts(r, array)
	content, _ := findPart(parts, ir.PartType, 0)
	initialiser, defined := findPart(parts, ir.PartOperand, 0)
	old, listed := appendingArray(e.withNewNames(e.module.Slice(e.span(array))))
	if g := e.global(array); g.Linkage != "appending" || !defined || !listed && e.module.Type(g.Type).Length > 0 || e.module.Type(g.Type).Kind != "array" {
		e.fail(r, "the module has @%s already, and not as a list with appending linkage", g.Name)
		return
	}
	added := newElements(old.elements, additions)
	if len(added) == 0 {
		return
	}
	length, end := nextToken(e.module.Text, int(content.Span.Start)+1), emptyAt(initialiser.Span.End-1)
	e.write(r, spanOf(length.start, length.end()), strconv.Itoa(len(old.elements)+len(added)))
	if !listed {
		e.write(r, initialiser.Span, "[")
		end = emptyAt(initialiser.Span.End)
	}
	for i, el := range added {
		if i > 0 || len(old.elements) > 0 {
			el.text = ", " + el.text
		}
		e.write(el.row, end, el.text)
	}
	if !listed {
		e.write(r, end, "]")
	}
}
