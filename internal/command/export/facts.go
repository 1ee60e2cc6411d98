package export

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/table"
)

// factsFile writes Soufflé's form: a row a line, with tabs between the fields.
type factsFile struct {
	out *bufio.Writer
	// types are those that the declarations give the columns after the module's.
	types [][]string
	float func(float64) string
}

// narrowExtension is that of the copy of a table for a Soufflé with 32-bit floats.
const narrowExtension = ".facts32"

// factsOutputs returns the files of some tables.
func factsOutputs(tables []Table) (outputs []output) {
	for i, t := range tables {
		var types [][]string
		for _, column := range t.Columns[1:] {
			types = append(types, plainTypes(column))
		}
		add := func(extension string, float func(float64) string) {
			outputs = append(outputs, output{i, t.Name + extension, func(out *bufio.Writer) tableFile { return factsFile{out, types, float} }})
		}
		if add(".facts", wideFloat); t.hasFloats() {
			add(narrowExtension, narrowFloat)
		}
	}
	return outputs
}

func (t Table) hasFloats() bool {
	return slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Type == floatType })
}

// plainTypes returns the alternatives of a column's type, with entities as strings:
// the modules are not there when the facts are read.
func plainTypes(column Column) []string {
	types := strings.Split(column.Type, "|")
	for i, name := range types {
		if _, isEntity := irdl.Schema().EntityTypes[name]; isEntity {
			types[i] = "/string"
		}
	}
	slices.Sort(types)
	return slices.Compact(types)
}

func (f factsFile) write(b batch) error {
	module := escape(b.module)
	cells := make([]func(value.ID) string, len(f.types))
	for i, types := range f.types {
		cells[i] = table.Cached(func(id value.ID) string { return f.field(b.values, id, types) })
	}
	for row := range b.rows {
		f.out.WriteString(module)
		for i, id := range row {
			f.out.WriteByte('\t')
			f.out.WriteString(cells[i](id))
		}
		if err := f.out.WriteByte('\n'); err != nil {
			return err
		}
	}
	return nil
}

func (factsFile) finish() error { return nil }

func (f factsFile) field(values *value.Table, id value.ID, types []string) string {
	text := values.Text(id)
	isAny := types[0] == "/any"
	switch {
	case len(types) == 1 && types[0] == floatType:
		return f.float(values.Float64(id))
	case !isAny && !slices.Contains(types, "/string"):
		return values.Literal(id)
	}
	// A string of digits must not read back as a number.
	if (isAny || slices.Contains(types, numberType)) && values.Kind(id) != value.Number {
		if _, err := strconv.ParseInt(text, 10, 64); err == nil {
			return fmt.Sprintf(`\x%02x%s`, text[0], text[1:])
		}
	}
	return escape(text)
}

func escape(text string) string { return table.Line(strings.ReplaceAll(text, `\`, `\\`)) }

// declarations returns the files that let irdl and Soufflé read the tables, by name.
func declarations(tables []Table) map[string]string {
	var mangle, souffle strings.Builder
	fmt.Fprintf(&mangle, "# irdl export, format %d. To read it: irdl query -r schema.mg --facts . GOAL\n", Version)
	fmt.Fprintf(&souffle, "// irdl export, format %d. To read it: #include this file, and run souffle -F on its folder.\n", Version)
	for _, t := range tables {
		var variables, bounds, attributes []string
		for _, column := range t.Columns {
			variable := camelCase(column.Name)
			variables, bounds = append(variables, variable), append(bounds, bound(plainTypes(column)))
			attributes = append(attributes, variable+": "+souffleType(column))
		}
		fmt.Fprintf(&mangle, "\nDecl %s(%s)\n  descr [doc(%s), escaped()]\n  bound [%s].\n",
			t.Name, strings.Join(variables, ", "), value.Quote(t.Doc), strings.Join(bounds, ", "))
		fmt.Fprintf(&souffle, "\n.decl %s(%s)\n", t.Name, strings.Join(attributes, ", "))
		if t.hasFloats() {
			fmt.Fprintf(&souffle, "#if RAM_DOMAIN_SIZE == 32\n.input %s(filename=%q)\n#else\n.input %[1]s\n#endif\n", t.Name, t.Name+narrowExtension)
		} else {
			fmt.Fprintf(&souffle, ".input %s\n", t.Name)
		}
	}
	return map[string]string{"schema.mg": mangle.String(), "schema.dl": souffle.String()}
}

func camelCase(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:min(1, len(word))]) + word[min(1, len(word)):]
	}
	return strings.Join(words, "")
}

func bound(types []string) string {
	composites := map[string]string{"/list": "fn:List(/any)", "/pair": "fn:Pair(/any, /any)", "/map": "fn:Map(/any, /any)", "/struct": "fn:Struct()"}
	for i, name := range types {
		types[i] = cmp.Or(composites[name], name)
	}
	if len(types) == 1 {
		return types[0]
	}
	return "fn:Union(" + strings.Join(types, ", ") + ")"
}

func souffleType(column Column) string {
	return cmp.Or(map[string]string{numberType: "number", floatType: "float"}[column.Type], "symbol")
}
