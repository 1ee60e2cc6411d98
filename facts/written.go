package facts

import (
	"bytes"
	"crypto"
	_ "crypto/md5" // the hashes that debug info may name
	_ "crypto/sha1"
	_ "crypto/sha256"
	"encoding/hex"
	"os"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

var checksumKinds = map[string]crypto.Hash{"CSK_MD5": crypto.MD5, "CSK_SHA1": crypto.SHA1, "CSK_SHA256": crypto.SHA256}

// leadingWord returns an identifier with any qualifiers, if there is one, and the next character that is not blank.
func leadingWord(text []byte) (word, next []byte) {
	rest := text
	for {
		name := bytes.TrimPrefix(rest, []byte("::"))
		if first, _ := utf8.DecodeRune(name); !startsName(first) {
			break
		}
		rest = bytes.TrimLeftFunc(name, func(r rune) bool { return startsName(r) || unicode.IsNumber(r) })
	}
	after := bytes.TrimLeft(rest, " \t\f\r")
	_, size := utf8.DecodeRune(after)
	return text[:len(text)-len(rest)], after[:size]
}

func startsName(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) }

func sourceWordRows(x *extractor) {
	x.eachNumberedNode(isLocation, func(id value.ID, _ string, fields []ir.Field) {
		location := node{x.Module, fields}
		if rest := x.sourceOf(location.ref("scope")).from(location.number("line"), location.number("column")); len(rest) > 0 {
			word, next := leadingWord(rest)
			x.add(id, x.word(string(word)), x.word(string(next)))
		}
	})
	x.fail(x.positions.err)
}

// sourceOf returns the source file of a scope of debug info. Each file is read once.
func (x *extractor) sourceOf(scope ir.Ref) *sourceText {
	if x.sources[scope] == nil {
		r := &x.positions
		ref := r.enclosing(scope, func(ref ir.Ref) bool { return r.node(ref).ref("file") != 0 }).ref("file")
		file := r.node(ref)
		read, _ := x.sourceTexts.LoadOrStore(ref, sync.OnceValue(func() *sourceText { return readSourceText(file) }))
		if x.sources == nil {
			x.sources = map[ir.Ref]*sourceText{}
		}
		x.sources[scope] = read.(func() *sourceText)()
	}
	return x.sources[scope]
}

// sourceText is a source file as it was compiled. It has no lines if that is not to be had.
type sourceText struct{ lines [][]byte }

func readSourceText(file node) *sourceText {
	const largest = 1 << 26
	at := SourcePosition{Directory: file.text("directory")}
	at.File = file.text("filename")
	kind, known := checksumKinds[file.module.FieldText(*file.field("checksumkind"))]
	if info, err := os.Stat(at.Path()); !known || err != nil || !info.Mode().IsRegular() || info.Size() == 0 || info.Size() > largest {
		return &sourceText{}
	}
	text, err := os.ReadFile(at.Path())
	hash := kind.New()
	hash.Write(text)
	if err != nil || hex.EncodeToString(hash.Sum(nil)) != file.text("checksum") {
		return &sourceText{}
	}
	return &sourceText{bytes.Split(text, []byte("\n"))}
}

// from returns the rest of a line. Both numbers count from 1, and columns are bytes.
func (s *sourceText) from(line, column int) []byte {
	if line < 1 || line > len(s.lines) || column < 1 || column > len(s.lines[line-1]) {
		return nil
	}
	return s.lines[line-1][column-1:]
}
