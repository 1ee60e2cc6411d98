package backend

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/irdl/irdl/internal/lazy"
	"github.com/irdl/irdl/ir"
)

// Machine relates the entries of a listing to the functions of a module. It fails if one that must have code has no entry.
func (l *Listing) Machine(m *ir.Module) (*ir.Machine, error) {
	machine, symbols := &ir.Machine{Reporter: ir.ClangListing}, func(e entry) []string { return []string{e.name} }
	if slices.ContainsFunc(l.entries, func(e entry) bool { return e.fromGCC }) {
		sources, err := sourceFunctions(m)
		if err != nil {
			return nil, err
		}
		machine.Reporter, symbols = ir.GCCListing, sources.symbols
	}
	index := map[string]int{}
	function := func(symbol string) *ir.MachineFunction {
		if _, ok := index[symbol]; !ok {
			index[symbol], machine.Functions = len(machine.Functions), append(machine.Functions, listed(symbol, 0, ""))
		}
		return &machine.Functions[index[symbol]]
	}
	for _, e := range l.entries {
		for _, symbol := range symbols(e) {
			if clone := cloneSuffix().FindString(e.name); clone != "" && e.fromGCC {
				symbol = addClone(function, symbol, clone)
			}
			f := function(symbol)
			if f.Frame = max(f.Frame, e.bytes); e.qualifiers == "dynamic" {
				f.Details["dynamic"] = 1
			}
		}
	}
	for _, g := range m.Globals {
		// GCC lists neither thunks, nor the functions that it inlined everywhere.
		needed := isCompiled(g) && (machine.Reporter == ir.ClangListing || g.Linkage == "external" && !strings.HasPrefix(g.Name, "_ZT"))
		if _, ok := index[symbolOf(g)]; needed && !ok {
			return nil, fmt.Errorf("%s has no frame for @%s, so it is of another build", l.name, g.Name)
		}
	}
	return machine, nil
}

var cloneSuffix = lazy.Regexp(`(\.(\d+|isra|constprop|part|cold|localalias|lto_priv|_omp_fn))+$`)

// addClone puts a clone at the end of a chain of calls from its original, as a listing does not say which of them calls which.
func addClone(function func(string) *ir.MachineFunction, original, suffix string) string {
	last := original
	for last != original+suffix {
		if len(function(last).Callees) == 0 {
			function(last).Callees = []string{original + suffix}
		}
		last = function(last).Callees[0]
	}
	return last
}

// sourceFunction is a function that a module defines, or has inlined.
type sourceFunction struct {
	symbol string
	line   int
}

// byPlainName holds functions under the last part of their names, without parameters.
type byPlainName map[string][]sourceFunction

func sourceFunctions(m *ir.Module) (byPlainName, error) {
	isSubprogram := func(node *ir.Node) bool { return node.Distinct && m.NodeKind(node) == "DISubprogram" }
	fields, err := m.Metadata(isSubprogram)
	if err != nil {
		return nil, err
	}
	functions, lines := byPlainName{}, map[string]int{}
	for _, g := range m.Globals {
		if g.Kind == ir.Function && g.Defined() {
			lines[symbolOf(g)] = 0
		}
	}
	for i := range m.Nodes {
		if !isSubprogram(&m.Nodes[i]) {
			continue
		}
		values := map[string]string{}
		for _, field := range fields[i] {
			values[m.Slice(field.Name)] = ir.Unquote(m.Slice(field.Value))
		}
		lines[cmp.Or(values["linkageName"], values["name"])] = int(number(values["line"]))
	}
	for symbol, line := range lines {
		name := plainName(demangle.Filter(symbol, demangle.NoParams))
		functions[name] = append(functions[name], sourceFunction{symbol, line})
	}
	return functions, nil
}

// symbols returns the functions that an entry may be about: those of its name, and of these the ones on its line if there are any.
func (all byPlainName) symbols(e entry) (symbols []string) {
	name := cloneSuffix().ReplaceAllString(e.name, "")
	named := all[plainName(name)]
	onLine := slices.ContainsFunc(named, func(f sourceFunction) bool { return f.line == e.line })
	for _, function := range named {
		if !onLine || function.line == e.line {
			symbols = append(symbols, function.symbol)
		}
	}
	if symbols == nil {
		return []string{name}
	}
	// The instances of a template share a line. Where GCC spells the arguments in another way, the entry counts for all.
	if arguments := listedArguments(name); arguments != "" {
		if same := slices.DeleteFunc(slices.Clone(symbols), func(symbol string) bool { return templateArguments(symbol) != arguments }); len(same) > 0 {
			symbols = same
		}
	}
	slices.Sort(symbols)
	return symbols
}

// listedArguments makes "int,10" of "void f(T) [with T = int; int N = 10]".
func listedArguments(name string) string {
	_, list, _ := strings.Cut(strings.TrimSuffix(name, "]"), " [with ")
	var arguments []string
	for binding := range strings.SplitSeq(list, "; ") {
		_, argument, _ := strings.Cut(binding, " = ")
		arguments = append(arguments, argument)
	}
	return strings.ReplaceAll(strings.Join(arguments, ","), " ", "")
}

// templateArguments makes "int,10" of the symbol of f<int, 10>, or of C<int>::f<10>.
func templateArguments(symbol string) string {
	var arguments []string
	var visit func(demangle.AST) bool
	visit = func(node demangle.AST) bool {
		template, ok := node.(*demangle.Template)
		if ok {
			template.Name.Traverse(visit)
			for _, argument := range template.Args {
				arguments = append(arguments, demangle.ASTToString(argument))
			}
		}
		return !ok
	}
	if tree, err := demangle.ToAST(symbol, demangle.NoParams); err == nil {
		tree.Traverse(visit)
	}
	return strings.ReplaceAll(strings.Join(arguments, ","), " ", "")
}

var (
	innermostBrackets = lazy.Regexp(`<[^<>]*>|\([^()]*\)|\[[^\[\]]*\]`)
	operator          = lazy.Regexp(`\boperator\b|<lambda`)
	lastName          = lazy.Regexp(`(~?[\w.$]+)(?: const| volatile| &&?| mutable| static|\s)*$`)
)

// plainName makes "max" of "T ns::max(T, T) [with T = int]". All operators and lambdas have one name.
func plainName(name string) string {
	if operator().MatchString(name) {
		return "operator"
	}
	for innermostBrackets().MatchString(name) {
		name = innermostBrackets().ReplaceAllString(name, "")
	}
	if match := lastName().FindStringSubmatch(name); match != nil {
		return match[1]
	}
	return name
}
