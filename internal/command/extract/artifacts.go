package extract

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/safefile"
)

// artifact is a message of Cargo about a crate that it has built, or found up to date.
type artifact struct {
	Reason   string `json:"reason"`
	Manifest string `json:"manifest_path"`
	Target   struct {
		Source string `json:"src_path"`
	} `json:"target"`
	Profile struct {
		Test bool `json:"test"`
	} `json:"profile"`
	Files []string `json:"filenames"`
}

// artifactsIn returns them in an order that does not depend on timing.
func artifactsIn(messages []byte) (artifacts []artifact) {
	for line := range bytes.Lines(messages) {
		var a artifact
		if json.Unmarshal(line, &a) == nil && a.Reason == "compiler-artifact" && len(a.Files) > 0 { // a macro may print other lines
			artifacts = append(artifacts, a)
		}
	}
	slices.SortFunc(artifacts, func(a, b artifact) int {
		return cmp.Or(strings.Compare(a.within(), b.within()), strings.Compare(a.Manifest, b.Manifest), slices.Compare(a.Files, b.Files))
	})
	return artifacts
}

// within names a crate after the folder of its package and its first source file.
func (a artifact) within() string {
	home := filepath.Dir(a.Manifest)
	source, err := filepath.Rel(home, a.Target.Source)
	if err != nil || !filepath.IsLocal(source) {
		source = filepath.Base(a.Target.Source)
	}
	if a.Profile.Test {
		source += ".test"
	}
	return strings.TrimPrefix(filepath.ToSlash(filepath.Join(filepath.Base(home), source)), "/")
}

// products holds, by their sizes, the files that rustc has written beside some IR.
type products map[int64][]product

type product struct{ path, stem string }

func productsIn(target string) products {
	found := products{}
	_ = filepath.WalkDir(target, func(path string, entry fs.DirEntry, _ error) error { // what cannot be read will be missed
		if entry == nil || entry.IsDir() {
			return nil
		}
		folder, name := filepath.Split(path)
		name, _, _ = strings.Cut(name, ".")
		for _, stem := range []string{folder + name, folder + strings.TrimPrefix(name, "lib")} {
			_, noIR := os.Stat(stem + ".ll")
			if info, err := entry.Info(); noIR == nil && err == nil {
				found[info.Size()] = append(found[info.Size()], product{path, stem})
				break
			}
		}
		return nil
	})
	return found
}

// of finds what rustc wrote for a crate. Cargo may name only a link to that, or a copy of it.
func (p products) of(crate artifact) (made product, found bool) {
	for _, same := range []func(a, b string) bool{safefile.Same, func(a, b string) bool { return stampOf(a).Hash == stampOf(b).Hash }} {
		for _, file := range crate.Files {
			if info, err := os.Stat(file); err == nil {
				if at := slices.IndexFunc(p[info.Size()], func(made product) bool { return same(made.path, file) }); at >= 0 {
					return p[info.Size()][at], true
				}
			}
		}
	}
	return product{}, false
}
