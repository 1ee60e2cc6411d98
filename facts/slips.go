package facts

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dustin/go-humanize/english"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// lexicon returns what is known of the constants that can match the base relations.
func lexicon() engine.Lexicon {
	return engine.Lexicon{Vocabularies: slices.Clip(baseVocabularies()), SortsOf: sortsOf, Misspelling: misspelling}
}

// forms holds the patterns that tell what a spelling names, with no module at hand.
var forms = sync.OnceValue(func() (f struct{ module, metadata, name, label, plainName *regexp.Regexp }) {
	f.module = regexp.MustCompile(`^(<stdin>|[^@%!"\s][^"]*\.(ll|bc|sil|o|obj|a|lib|rlib|c|cc|cpp|cxx|m|mm|cu|cl|rs|swift)|[\w.-]*/[\w./-]+)([#(\[][^:]*)?$`)
	f.metadata = regexp.MustCompile(`(?s)^!(\d+|\w+\(.*\)|\{.*\}|".*")$`)
	f.name = regexp.MustCompile(`c?"[^"]*"|[@%]("[^"]*"|[-\w$.]+)`)
	f.label = regexp.MustCompile(`blockaddress\([^)]*\)`)
	f.plainName = regexp.MustCompile(`^("[^"]*"|[^\s"@%,:()*]+)$`)
	return f
})

// sortsOf returns the sorts of the entities that a text could spell in some module. It is Lexicon.SortsOf.
func sortsOf(text string) []string {
	// Nearly all strings of the rules are words or prose, which no pattern needs to see.
	if text == "" || !strings.ContainsAny(text, "@%![{<./0123456789") && !ir.IsTypeWord(firstWord(text)) {
		return nil
	}
	if sorts := sortsInModule(text); sorts != nil {
		return sorts
	}
	for at, c := range text {
		if c != ':' || at == 0 {
			continue
		}
		// Any file may hold a module, but "f:%x" is a local that lacks its @.
		if rest := text[at+1:]; strings.HasPrefix(rest, "@") && !strings.ContainsAny(text[:at], "@") || forms().module.MatchString(text[:at]) {
			return sortsInModule(rest)
		}
	}
	if forms().module.MatchString(text) {
		return []string{"module"}
	}
	return nil
}

func firstWord(text string) string {
	return text[:strings.IndexAny(text+" ", " *(")]
}

func sortsInModule(text string) []string {
	switch parts := symbolParts(text); {
	case parts != nil:
		return sortsOfSymbol(parts)
	case strings.HasPrefix(text, "!") && forms().metadata.MatchString(text):
		return []string{"metadata"}
	case strings.IndexAny(text, "<[{%") != 0 && !ir.IsTypeWord(firstWord(text)):
		return nil
	}
	interned, ok := parseAlone(text)
	switch {
	case !ok && strings.Contains(text, "* getelementptr ") && strings.HasSuffix(text, ")"):
		// With typed pointers, its type depends on the fields of a struct.
	case !ok:
		return nil
	case interned.IsType:
		return []string{"type"}
	}
	return []string{"constant"}
}

func sortsOfSymbol(parts []string) []string {
	switch {
	case !forms().plainName.MatchString(parts[1]) || parts[2] != "" && !forms().plainName.MatchString(parts[2]):
		return nil
	case parts[4] != "":
		return []string{"record"}
	case parts[3] != "":
		return []string{"inst"}
	case parts[2] != "":
		return []string{"param", "block", "inst"}
	}
	return []string{"function", "variable"}
}

var scratchModule = sync.OnceValue(func() *ir.Module {
	m, _ := ir.Parse("", "%T = type opaque\n@g = external global i8\n") // the text is sound
	return m
})

// parseAlone reads a type or a constant with stand-ins for the names in it.
func parseAlone(text string) (ir.Interned, bool) {
	text = forms().name.ReplaceAllStringFunc(forms().label.ReplaceAllString(text, "null"), func(token string) string {
		return cmp.Or(map[byte]string{'@': "@g", '%': "%T"}[token[0]], token)
	})
	return scratchModule().ParseInterned(text)
}

// sortForms says what each sort is called and how it is written. The first that a column allows speaks for it.
var sortForms = []struct{ sort, noun, form string }{
	{"function", "function", `"@f"`},
	{"variable", "variable", `"@g"`},
	{"inst", "instruction", `"@f:%x" or "@f:%entry:3"`},
	{"param", "parameter", `"@f:%n"`},
	{"block", "block", `"@f:%entry"`},
	{"record", "debug record", `"@f:%entry:3#0"`},
	{"constant", "constant", `"i32 0"`},
	{"type", "type", `"i32", "ptr" or "%struct.S"`},
	{"metadata", "metadata node", `"!12"`},
	{"module", "module", `"a.ll"`},
}

// misspelling says why no module has an entity of some sorts with a spelling. It is Lexicon.Misspelling.
func misspelling(text string, sorts []string) (why string, certain bool) {
	fits := func(text string) bool {
		return slices.ContainsFunc(sortsOf(text), func(sort string) bool { return slices.Contains(sorts, sort) })
	}
	if fits(text) || slices.Equal(sorts, []string{"module"}) && sortsOf(text) == nil {
		return "", false
	}
	var nouns, examples []string
	for _, known := range sortForms {
		if slices.Contains(sorts, known.sort) {
			nouns, examples = append(nouns, known.noun), append(examples, known.form)
		}
	}
	switch {
	case len(sorts) == len(sortForms):
		nouns, examples = []string{"entity"}, []string{`"@f", "@f:%x", "i32 0" or "!12"`}
	case len(sorts) > 3:
		nouns, examples = []string{"value"}, []string{`"@f", "@f:%x" or "i32 0"`}
	}
	why = fmt.Sprintf("%s is no %s", value.Quote(text), english.WordSeries(nouns, "or"))
	certain = text != "undef" // as SIL spells it
	if right := respellings(text, sorts); slices.ContainsFunc(right, fits) {
		return why + "; did you mean " + value.Quote(right[slices.IndexFunc(right, fits)]) + "?", certain
	}
	return why + "; write one like " + examples[0], certain
}

// sourceTypes gives what people write for a type or a constant, and what the IR usually has for it.
var sourceTypes = map[string]string{
	"int": "i32", "unsigned": "i32", "long": "i64", "short": "i16", "char": "i8", "bool": "i1", "pointer": "ptr", "ptr*": "ptr",
	"void*": "ptr", "f16": "half", "f32": "float", "f64": "double", "u8": "i8", "u16": "i16", "u32": "i32", "u64": "i64",
	"int8": "i8", "int16": "i16", "int32": "i32", "int64": "i64",
	"null": "ptr null", "nullptr": "ptr null", "ptr nullptr": "ptr null", "ptr 0": "ptr null", "true": "i1 true", "false": "i1 false",
	"undef": "i32 undef", "poison": "i32 poison", "zeroinitializer": "i32 0",
}

// respellings returns what may have been meant by a wrong spelling, the likeliest first.
func respellings(text string, sorts []string) []string {
	text = strings.Trim(text, " \t,;'\"")
	function, local, isLocal := strings.Cut(strings.TrimPrefix(text, "@"), ":")
	name := strings.TrimLeft(text, "@%")
	right := []string{text}
	if !slices.Contains(sorts, "function") || slices.Contains(sorts, "constant") {
		right = append(right, sourceTypes[strings.ToLower(text)], strings.ToLower(text), strings.ReplaceAll(text, "x", " x "))
	}
	switch _, isNumber := strconv.Atoi(text); {
	case isNumber == nil:
		right = append(right, "i32 "+text, "!"+text)
	case isLocal:
		right = append(right, "@"+function+":%"+strings.TrimLeft(local, ":%"))
	case strings.Contains(text, " @") || strings.Contains(text, " %"):
		_, operand, _ := strings.Cut(text, " ")
		right = append(right, respellings(operand, sorts)...)
	case strings.HasPrefix(text, "%"):
		right = append(right, "@FUNCTION:"+text, "@"+name)
	case sortsOf(text) == nil:
		right = append(right, "@"+strings.TrimSuffix(name, "()"), "@FUNCTION:%"+name)
		if strings.Contains(name, ".") {
			right = append(right, "%"+name)
		}
	}
	return right
}

// Alternatives returns the names of a function's parts if a spelling looks like one,
// and else those of the globals and the types. It implements engine.Source.
func (s *Source) Alternatives(spelling string) ([]string, error) {
	return s.Names(spelling[:strings.Index(spelling, ":%")+1])
}
