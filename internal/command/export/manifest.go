package export

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/rules"
)

// Manifest describes an export.
type Manifest struct {
	Version int    `json:"format_version"`
	Tool    string `json:"irdl_version"`
	Modules int    `json:"modules"`
	// Files are those of a folder that belong to the export, and that the next one may replace.
	Files  []string `json:"files,omitempty"`
	Tables []Table  `json:"tables"`
}

// Table is a relation, under a name that SQL, Soufflé and Mangle all accept.
type Table struct {
	Name     string `json:"name"`
	Relation string `json:"relation"`
	Doc      string `json:"doc,omitempty"`
	// Columns start with that of the module.
	Columns []Column `json:"columns"`
	Rows    int64    `json:"rows"`
}

// Column is a column of a table.
type Column struct {
	Name string `json:"name"`
	// Type is the one that the relation declares, such as "/inst" or "/number|/string".
	Type string `json:"type"`
}

// Types that are stored as numbers. All others are stored as text.
const (
	numberType = "/number"
	floatType  = "/float64"
)

// Plan compiles the rules for an export of the named relations. Without names, it takes the base
// relations and the public ones of the set's files and packs.
func Plan(set *irdl.RuleSet, names []string, tool string) (*irdl.Program, *Manifest, error) {
	known, err := set.Relations()
	if err != nil {
		return nil, nil, err
	}
	chosen, err := choose(set, known, names)
	if err != nil {
		return nil, nil, err
	}
	manifest := &Manifest{Version: Version, Tool: tool}
	var premises []string
	for _, relation := range chosen {
		table := tableOf(relation)
		if at := slices.IndexFunc(manifest.Tables, func(t Table) bool { return strings.EqualFold(t.Name, table.Name) }); at >= 0 {
			return nil, nil, fmt.Errorf("%s and %s would both be the table %s; rename one", manifest.Tables[at].Relation, relation.Name, table.Name)
		}
		manifest.Tables = append(manifest.Tables, table)
		if strings.Contains(relation.Name, ".") {
			blanks := strings.TrimSuffix(strings.Repeat("_, ", len(relation.Columns)), ", ")
			premises = append(premises, fmt.Sprintf("wanted() :- %s(%s).", relation.Name, blanks))
		}
	}
	// Naming a relation loads its pack, without selecting that pack's findings and edits.
	program, err := set.With(irdl.File{Name: "<export>", Text: "Package irdl_export!\n" + strings.Join(premises, "\n")}).Compile("")
	return program, manifest, err
}

func choose(set *irdl.RuleSet, known []irdl.Declaration, names []string) (chosen []irdl.Declaration, err error) {
	var knownNames []string
	for _, relation := range known {
		knownNames = append(knownNames, relation.Name)
		switch named := slices.Contains(names, relation.Name); {
		case named && relation.Deferred:
			return nil, fmt.Errorf("%s is deferred, so it has no rows of its own; export a rule that calls it", relation.Name)
		case named || len(names) == 0 && !relation.Deferred && isDefault(set, relation):
			chosen = append(chosen, relation)
		}
	}
	for _, name := range names {
		if !slices.Contains(knownNames, name) {
			return nil, fmt.Errorf("there is no relation %s%s", name, diag.Suggest(name, knownNames))
		}
	}
	return chosen, nil
}

func isDefault(set *irdl.RuleSet, relation irdl.Declaration) bool {
	pack, _, inPack := strings.Cut(relation.Name, ".")
	return slices.ContainsFunc(facts.Schema().Relations, func(base irdl.Declaration) bool { return base.Name == relation.Name }) ||
		slices.ContainsFunc(set.Files, func(file irdl.File) bool { return file.Name == relation.Position.File }) ||
		inPack && slices.Contains(rules.Library(set.Packs).Packages(), pack) ||
		relation.Name == "finding" && len(set.Files)+len(set.Packs) > 0
}

func tableOf(relation irdl.Declaration) Table {
	table := Table{
		// One underscore would make dbg.variable the base relation dbg_variable.
		Name: strings.NewReplacer(".", "__", ":", "_").Replace(relation.Name), Relation: relation.Name,
		Doc: strings.Join(strings.Fields(relation.Doc), " "), Columns: []Column{{"module", "/module"}},
	}
	for _, column := range relation.Columns {
		name := snakeCase(column.Name)
		for n := 2; slices.ContainsFunc(table.Columns, func(c Column) bool { return c.Name == name }); n++ {
			name = fmt.Sprint(snakeCase(column.Name), "_", n)
		}
		table.Columns = append(table.Columns, Column{name, column.Type})
	}
	return table
}

func snakeCase(name string) string {
	var out strings.Builder
	previous := 'A'
	for _, r := range name {
		if unicode.IsUpper(r) && !unicode.IsUpper(previous) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return out.String()
}
