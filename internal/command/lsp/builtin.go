package lsp

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
	"go.lsp.dev/uri"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/reference"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/rules"
)

// builtIns are the files that ship with irdl. Editors can only open files, so each has a copy
// in a cache, which is written when an answer first leads there.
type builtIns struct {
	cache string
	packs map[string]func() []*file
	// schema declares the relations that no pack does.
	schema func() *file
}

// schemaName is that of the schema's file, and of its folder in the cache.
const schemaName = "schema"

var schemaRelations = sync.OnceValue(func() map[string]engine.Declaration {
	byName := map[string]engine.Declaration{}
	for _, relation := range core.Schema().Relations {
		byName[relation.Name] = relation
	}
	return byName
})

func newBuiltIns(cache string) *builtIns {
	b := &builtIns{cache: cache, packs: map[string]func() []*file{}}
	b.schema = sync.OnceValue(func() *file { return b.newFile(path.Join(schemaName, schemaName+".mg"), schemaText()) })
	for _, pack := range rules.BuiltIn {
		b.packs[pack.Name] = sync.OnceValue(func() (files []*file) {
			embedded, _ := pack.Files() // which cannot fail
			for _, f := range embedded {
				files = append(files, b.newFile(f.Name, f.Text))
			}
			return files
		})
	}
	return b
}

// newFile places the copy by the hash of its text, so that releases do not share it.
func (b *builtIns) newFile(name, text string) *file {
	copied := filepath.Join(b.cache, path.Base(path.Dir(name)), fmt.Sprintf("%016x", xxhash.Sum64String(text)), path.Base(name))
	f := newFile(name, uri.File(copied), text)
	f.builtIn = true
	return f
}

// copiedTo returns the file whose copy has a path, or nil.
func (b *builtIns) copiedTo(copied string) *file {
	var files []*file
	if folder := filepath.Base(filepath.Dir(filepath.Dir(copied))); folder == schemaName {
		files = []*file{b.schema()}
	} else if pack := b.packs[folder]; pack != nil {
		files = pack()
	}
	for _, f := range files {
		if nameOf(f.uri) == copied {
			return f
		}
	}
	return nil
}

func (f *file) writeCopy() error {
	copied := nameOf(f.uri)
	if info, err := os.Stat(copied); err == nil && info.Size() == int64(len(f.text)) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(copied), 0o777); err != nil {
		return err
	}
	_ = os.Remove(copied) // one that was cut short is read-only too
	return os.WriteFile(copied, []byte(f.text), 0o444)
}

func schemaText() string {
	var text strings.Builder
	text.WriteString("# The relations that irdl itself declares: the facts of a module, and the findings and edits that rules derive.\n")
	for _, relation := range core.Schema().Relations {
		descriptors := []string{"doc(" + value.Quote(relation.Doc) + ")"}
		if relation.Example != "" {
			descriptors = append(descriptors, "example(`"+strings.ReplaceAll(relation.Example, `\`, `\\`)+"`)")
		}
		if relation.Open {
			descriptors = append(descriptors, "open()")
		}
		types := make([]string, len(relation.Columns))
		for i, column := range relation.Columns {
			if types[i] = column.Type; strings.Contains(column.Type, "|") {
				types[i] = "fn:Union(" + strings.ReplaceAll(column.Type, "|", ", ") + ")"
			}
		}
		fmt.Fprintf(&text, "\nDecl %s\n  descr [%s]\n  bound [%s].\n", reference.Signature(relation), strings.Join(descriptors, ",\n         "), strings.Join(types, ", "))
	}
	return text.String()
}
