package rewrite

import (
	"maps"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/lazy"
	"github.com/irdl/irdl/ir"
)

// Assembly is a string to irdl, so it cannot follow a symbol to a new name or new parameters.

// checkAssembly refuses such changes to the globals that the assembly of a module names. That may be another of the program.
func (e *editor) checkAssembly(user *editor) {
	if len(e.renamed)+len(e.signatures) == 0 || len(user.assemblySymbols()) == 0 {
		return
	}
	changed := map[ir.Ref]*row{}
	for function, s := range e.signatures {
		changed[function] = s.cause
	}
	for ref, renamed := range e.renamed {
		changed[ref] = renamed.row
	}
	for _, ref := range slices.Sorted(maps.Keys(changed)) {
		switch g := e.global(ref); {
		case !user.assemblySymbols()[strings.TrimPrefix(ir.Unquote(g.Name), "\x01")]:
		case user == e:
			e.fail(changed[ref], "the module's assembly names @%s, and cannot follow", g.Name)
		case g.Linkable() && e.program.Chosen(g.Name) == e.module && user.module.LookupGlobal(g.Name) == 0:
			e.fail(changed[ref], "the assembly of %s names @%s, and cannot follow", user.module.Name, g.Name)
		}
	}
}

// assemblySymbols returns the words that may be symbols in the module's assembly, and in the inline assembly that stays.
func (e *editor) assemblySymbols() map[string]bool {
	if e.inAssembly != nil {
		return e.inAssembly
	}
	e.inAssembly = map[string]bool{}
	for _, line := range e.module.Asm {
		addSymbols(e.inAssembly, line)
	}
	for callee := range e.keptCalls() {
		if callee.Kind() != ir.KindConstant || e.module.Constant(callee).Kind != "asm" {
			continue
		}
		spelling := e.module.Constant(callee).Spelling
		addSymbols(e.inAssembly, ir.Unquote(nextToken(spelling, strings.IndexByte(spelling, '"')).text))
	}
	return e.inAssembly
}

var (
	// mnemonic matches the start of a statement, up to its operands. Its labels are group 1.
	mnemonic = lazy.Regexp(`(?m)^((?:[ \t]*[\w.$]+:)*)[ \t]*(?:(?:lock|rep\w*)[ \t]+)?[\w.]+(?:[ \t]*$|[ \t]+([^=\s]))`)
	// assemblyWord matches a possible symbol as group 1, or else a register, a suffix such as @PLT, a number or an operand.
	assemblyWord = lazy.Regexp(`("[^"]*"|[\pL_.][\pL\w.$]*)|[%@\d]\w*|\$\{[^}]*\}`)
)

func addSymbols(symbols map[string]bool, assembly string) {
	operands := mnemonic().ReplaceAllString(strings.ReplaceAll(assembly, ";", "\n"), "$1 $2")
	for _, match := range assemblyWord().FindAllStringSubmatch(operands, -1) {
		if word := strings.ReplaceAll(strings.Trim(match[1], `"`), "$$", "$"); word != "" {
			symbols[word], symbols[strings.TrimPrefix(word, "_")] = true, true // Apple's symbols start with one
		}
	}
}
