package logic

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"
	"github.com/dustin/go-humanize/english"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/syntax"
	"github.com/irdl/irdl/engine/value"
)

// Extent says how complete a Vocabulary is.
type Extent uint8

const (
	// Fixed words are all that there can be.
	Fixed Extent = iota
	// Growing words are all that are known. Another is a slip unless the input has it.
	Growing
	// Open words are some of many. Another is a slip only if it is nearly one of them, and the input lacks it.
	Open
)

// Vocabulary is the strings or names that a column holds.
type Vocabulary struct {
	Relation, Column string
	// If KeyColumn is set, the words are those of the rows that have Key there.
	KeyColumn, Key string
	// Noun is what messages call one of the words.
	Noun string
	// Words are names if the column holds no strings.
	Words  []string
	Extent Extent
	// Sigils are the characters that a user may wrongly put before a word.
	Sigils string
	// Source, if set, is an open relation of the host. The words are those that rules put in its column of the same name.
	Source string
	// Foreign, if set, tells the words for which the vocabulary counts as Open.
	Foreign func(word string) bool
}

// vocabularyOf returns the words of a column in the rows that match some terms, or nil if it may hold any.
func (r *Relation) vocabularyOf(column int, row []Term) *Vocabulary {
	for _, v := range r.Vocabularies {
		if v.Column != r.Columns[column] {
			continue
		}
		if v.KeyColumn == "" {
			return v
		}
		if at := slices.Index(r.Columns, v.KeyColumn); row != nil && !row[at].IsVariable() && row[at].Constant.Value.Symbol == v.Key {
			return v
		}
	}
	return nil
}

// complete returns a vocabulary with the words of its Source, and whether those are all known.
func (t *tracer) complete(v *Vocabulary) (_ *Vocabulary, known bool) {
	if v.Source == "" {
		return v, true
	}
	r, full := t.relations[v.Source], *v
	written := t.supplyOf(place{r, slices.Index(r.Columns, v.Column), ""})
	for w := range written.words {
		full.Words = append(full.Words, w.text)
	}
	return &full, !written.hasStrings()
}

// besideWords returns the types of the values other than words that a column with a vocabulary may hold.
func (r *Relation) besideWords(column int) builtin.Type {
	if !r.Typed {
		return 0
	}
	return r.Types[column] &^ anyWord
}

// readWords reads the descriptor words([Column, ...], Word, ...).
func (c *compiler) readWords(r *Relation, descr syntax.Term) {
	if len(descr.Args) < 2 {
		c.errorf(descr.Span, `expected words([Column], "word", ...)`)
		return
	}
	var words []string
	for _, arg := range descr.Args[1:] {
		if words = append(words, arg.Value.Symbol); !arg.IsString() && (arg.Kind != syntax.Constant || arg.Value.Type != ast.NameType) {
			c.errorf(arg.Span, "words are strings or names")
		}
	}
	for _, column := range c.columnList(r, descr.Args[0]).List() {
		name := r.Columns[column]
		r.Vocabularies = append(r.Vocabularies, &Vocabulary{Relation: r.Name, Column: name, Noun: name + " of " + r.Name, Words: words})
	}
}

// admits reports whether a word may be one of the vocabulary's, or else whether only the input can tell.
func (v *Vocabulary) admits(text string) (admitted, unsure bool) {
	extent := v.Extent
	if v.Foreign != nil && v.Foreign(text) {
		extent = Open
	}
	if v.withoutSigil(text) != text {
		return false, true
	}
	if slices.Contains(v.Words, text) || extent == Open && diag.Misspelt(text, v.Words) == "" {
		return true, false
	}
	return false, extent != Fixed && v.Source == ""
}

func (v *Vocabulary) withoutSigil(text string) string {
	return cmp.Or(strings.TrimLeft(text, v.Sigils), text)
}

func (w word) String() string {
	if w.kind == builtin.Name {
		return w.text
	}
	return value.Quote(w.text)
}

func (v *Vocabulary) words() (words []word) {
	for _, text := range v.Words {
		if strings.HasPrefix(text, "/") {
			words = append(words, word{builtin.Name, text})
		} else {
			words = append(words, word{builtin.String, text})
		}
	}
	return words
}

// advise ends a message about a word with the nearest right one, or with all of them if they are few.
func advise(wrong word, right []word, others builtin.Type) string {
	if _, err := strconv.ParseInt(wrong.text, 10, 64); err == nil && others&builtin.Number != 0 {
		return "; did you mean " + wrong.text + ", without quotes?"
	}
	var texts, literals []string
	for _, w := range right {
		texts, literals = append(texts, w.text), append(literals, w.String())
	}
	if near := diag.NearestWord(wrong.text, texts); near != "" {
		return "; did you mean " + literals[slices.Index(texts, near)] + "?"
	}
	const mostListed = 30
	slices.Sort(literals)
	if literals = slices.Compact(literals); len(literals) == 0 || len(literals) > mostListed {
		return ""
	}
	return "; want " + english.WordSeries(literals, "or")
}

// WordFault says why a string in a facts file can match nothing, or returns "".
func (r *Relation) WordFault(column int, text string) string {
	v := r.vocabularyOf(column, nil)
	if v == nil && r.fieldFaults != nil && r.fieldFaults[column] != nil {
		return r.fieldFaults[column](text)
	}
	if v == nil || v.Extent != Fixed || slices.Contains(v.Words, text) {
		return ""
	}
	wrong := word{builtin.String, text}
	return wrong.String() + " is no " + v.Noun + advise(wrong, v.words(), 0)
}

// SpellingFault says why a text spells no entity of some sorts, or returns "". The input may have found one by it.
func (r *Relation) SpellingFault(text string, sorts builtin.Type, found bool) string {
	if r.lexicon == nil || r.lexicon.Fault == nil || found {
		return ""
	}
	why, _ := r.lexicon.Fault(text, sorts)
	return why
}
