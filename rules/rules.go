// Package rules holds the built-in packs: one folder of Mangle files each.
package rules

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/irdl/irdl/engine"
)

//go:embed */*.mg
var builtIn embed.FS

// Library is a tree whose top folders are packs. It implements [engine.Library].
type Library struct {
	FS fs.FS
	// Root stands before the names of files in messages.
	Root string
}

// BuiltIn is the library that ships with irdl.
var BuiltIn = Library{FS: builtIn, Root: "rules"}

// PackageOf returns the Mangle package of a pack: "dbg_clean" for "dbg-clean".
func PackageOf(pack string) string {
	return strings.ReplaceAll(pack, "-", "_")
}

// Packs returns the names of the packs, in order.
func (l Library) Packs() []string {
	var packs []string
	for _, file := range l.files() {
		packs = append(packs, path.Dir(file))
	}
	return slices.Compact(packs)
}

// Packages returns the Mangle package of each pack.
func (l Library) Packages() []string {
	packages := l.Packs()
	for i, pack := range packages {
		packages[i] = PackageOf(pack)
	}
	return packages
}

// Load reads the files of one package.
func (l Library) Load(pkg string) ([]engine.File, error) {
	var files []engine.File
	for _, name := range l.files() {
		if PackageOf(path.Dir(name)) != pkg {
			continue
		}
		text, err := fs.ReadFile(l.FS, name)
		if err != nil {
			return nil, err
		}
		files = append(files, engine.File{Name: path.Join(l.Root, name), Text: string(text)})
	}
	if files == nil {
		return nil, fmt.Errorf("no pack holds package %s", pkg)
	}
	return files, nil
}

func (l Library) files() []string {
	names, _ := fs.Glob(l.FS, "*/*.mg") // fails only on a malformed pattern
	return names
}
