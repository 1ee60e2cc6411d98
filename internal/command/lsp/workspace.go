package lsp

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/rules"
)

// workspace knows, under one set of settings, which files are checked together.
type workspace struct {
	files    *fileSet
	roots    []string
	settings Settings
	// library is the packs that the settings give, and chosen the packages that they select.
	library rules.Library
	chosen  []string
	fault   error // of the settings

	projects map[string]*project // by the folder of their packs; "" is for files outside packs
	current  map[string]bool     // those whose folder has been read since it may have changed
	units    map[string]*unit
	// found has the files of rules under the roots, as of the last walk. Large trees take long.
	found atomic.Pointer[[]string]
}

// project is a folder of packs, which may use each other.
type project struct {
	library  rules.Library
	compiler func() *engine.Compiler
	// catalogue describes the relations of all packs. It may return nil.
	catalogue func() *engine.Draft
}

func newWorkspace(files *fileSet, roots []string, settings Settings) *workspace {
	w := &workspace{files: files, roots: slices.Clip(roots), settings: settings, projects: map[string]*project{}, units: map[string]*unit{}}
	w.forgetFolders()
	return w
}

func (w *workspace) find() (names []string) {
	for _, root := range w.roots {
		found, _ := inputs.RulesIn(root) // a folder that cannot be read has no rules to change
		names = append(names, found...)
	}
	w.found.Store(new(names))
	return names
}

// forgetFolders is for when packs may have come or gone.
func (w *workspace) forgetFolders() {
	w.current, w.library, w.chosen = map[string]bool{}, rules.BuiltIn, nil
	set, err := irdl.NewRuleSet(irdl.Config{Packs: w.settings.Packs, PackPath: w.settings.PackPath})
	if w.fault = err; err == nil {
		w.library, w.chosen = set.Library, rules.Library(set.Packs).Packages()
	}
	for _, name := range w.settings.Rules {
		_, err := w.files.read(name)
		w.fault = errors.Join(w.fault, err)
	}
}

// warm finds and reads all files, so that a search of them need not. Any goroutine may call it.
func (w *workspace) warm() error {
	for _, f := range slices.Concat(w.files.readAll(w.find()), w.builtInFiles()) {
		f.index()
	}
	return nil
}

func (w *workspace) builtInFiles() []*file {
	files := []*file{w.files.builtIn.schema()}
	for _, pack := range rules.BuiltIn {
		files = append(files, w.files.ofPack(pack)...)
	}
	return files
}

// usersFiles returns all that may read a relation of a unit.
func (w *workspace) usersFiles(u *unit) []*file {
	if w.found.Load() == nil {
		w.find()
	}
	names := slices.Concat(*w.found.Load(), w.settings.Rules)
	for _, f := range w.files.opened() {
		names = append(names, f.name)
	}
	for _, pack := range u.library {
		if !pack.BuiltIn {
			for _, f := range w.files.ofPack(pack) {
				names = append(names, f.name)
			}
		}
	}
	return w.files.readAll(names)
}

// projectOf keeps a compiler, and with it all that it has parsed, for as long as the packs are the same.
func (w *workspace) projectOf(folder string) *project {
	old := w.projects[folder]
	if w.current[folder] {
		return old
	}
	p := &project{library: slices.Concat(w.packsIn(folder), w.library)}
	if folder == builtInFolder {
		p.library = rules.BuiltIn
	}
	p.compiler = sync.OnceValue(func() *engine.Compiler { return engine.NewCompiler(core.Schema(), overlay{p.library, w.files}) })
	if old != nil && slices.EqualFunc(old.library, p.library, func(a, b rules.Pack) bool { return a.Dir == b.Dir }) {
		p.compiler = old.compiler
	}
	p.catalogue = sync.OnceValue(func() *engine.Draft {
		loading := core.Loading(p.library)
		draft, _ := p.compiler().Glance(context.Background(), engine.Input{Support: loading}, loading[0].Name)
		return draft
	})
	w.projects[folder], w.current[folder] = p, true
	return p
}

// builtInFolder stands for the folder of the built-in packs.
const builtInFolder = "<built in>"

func (w *workspace) packsIn(folder string) (packs rules.Library) {
	if !filepath.IsAbs(folder) {
		return nil
	}
	packs, _ = rules.Search(folder) // an open file may be all that there is
	for _, f := range w.files.opened() {
		if pack, ok := packOf(f); ok && filepath.Dir(pack.Dir) == folder && !slices.ContainsFunc(packs, func(p rules.Pack) bool { return p.Dir == pack.Dir }) {
			packs = append(packs, pack)
		}
	}
	return slices.DeleteFunc(packs, func(pack rules.Pack) bool { return len(w.files.ofPack(pack)) == 0 })
}

// packOf returns the pack of a file, if its package is named after its folder.
func packOf(f *file) (rules.Pack, bool) {
	if f.builtIn {
		return rules.BuiltIn.Find(path.Base(path.Dir(f.name)))
	}
	dir := filepath.Dir(f.name)
	return rules.Pack{Name: filepath.Base(dir), Dir: dir}, filepath.IsAbs(dir) && f.pkg == rules.PackageOf(filepath.Base(dir))
}

func (w *workspace) unitOf(f *file) *unit {
	pack, inPack := packOf(f)
	key, folder, loose := f.name, "", []string{f.name}
	switch {
	case slices.Contains(w.settings.Rules, f.name):
		key, loose, inPack = strings.Join(w.settings.Rules, " "), w.settings.Rules, false
	case f.builtIn:
		key, folder, loose = path.Dir(f.name), builtInFolder, nil
	case inPack:
		key, folder, loose = pack.Dir, filepath.Dir(pack.Dir), nil
		if !slices.ContainsFunc(w.projectOf(folder).library, func(p rules.Pack) bool { return p.Dir == key }) {
			delete(w.current, folder) // its Package line is new
		}
	}
	if w.units[key] == nil {
		w.units[key] = &unit{key: key, loose: loose, glances: map[*file]func() *engine.Draft{}}
		if inPack {
			w.units[key].pack = &pack
		}
	}
	w.units[key].workspace, w.units[key].project = w, w.projectOf(folder)
	return w.units[key]
}

// overlay is a library whose files are as the editor has them.
type overlay struct {
	rules.Library
	files *fileSet
}

func (o overlay) Load(pkg string) ([]engine.File, error) {
	pack, ok := o.Find(pkg)
	if !ok {
		return nil, fmt.Errorf("no pack holds package %s", pkg)
	}
	return engineFiles(o.files.ofPack(pack)), nil
}

func engineFiles(files []*file) []engine.File {
	converted := make([]engine.File, len(files))
	for i, f := range files {
		converted[i] = engine.File{Name: f.name, Text: f.text}
	}
	return converted
}
