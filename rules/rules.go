// Package rules finds packs, which are folders of Mangle files, and holds the built-in ones.
package rules

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/textfile"
)

//go:embed */*.mg
var embedded embed.FS

// Pack is a folder whose .mg files make up one Mangle package.
type Pack struct {
	Name string
	// Dir is the folder as messages name it.
	Dir     string
	BuiltIn bool

	folder fs.FS
}

// Library is packs in the order in which they are searched. It implements [engine.Layered].
type Library []Pack

// BuiltIn is the library that ships with irdl.
var BuiltIn = builtIn()

// builtInDir is where messages say that the built-in packs are.
const builtInDir = "rules"

func builtIn() Library {
	var library Library
	entries, _ := embedded.ReadDir(".") // reading what is embedded cannot fail
	for _, entry := range entries {
		folder, _ := fs.Sub(embedded, entry.Name())
		library = append(library, Pack{entry.Name(), path.Join(builtInDir, entry.Name()), true, folder})
	}
	return library
}

// PackageOf returns the Mangle package of a pack: "dbg_clean" for "dbg-clean".
func PackageOf(pack string) string {
	return strings.ReplaceAll(pack, "-", "_")
}

// CheckName returns an error if a folder's name cannot be that of a pack.
func CheckName(name string) error {
	if valid, _ := regexp.MatchString(`^[a-z][a-zA-Z0-9_-]*$`, name); !valid { // the pattern is sound
		return fmt.Errorf("%q cannot name a pack: start with a small letter, and go on with letters, digits, - and _", name)
	}
	return nil
}

// Open returns the pack in a folder.
func Open(dir string) (Pack, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Pack{}, err
	}
	pack := Pack{Name: filepath.Base(absolute), Dir: filepath.Clean(dir), folder: os.DirFS(dir)}
	if _, err := os.ReadDir(dir); err != nil {
		return pack, fmt.Errorf("a pack is a folder of .mg files: %w", err)
	}
	if len(pack.fileNames()) == 0 {
		return pack, fmt.Errorf("%s is no pack: it holds no .mg file", dir)
	}
	return pack, CheckName(pack.Name)
}

// Search returns the packs that lie directly in a folder.
func Search(dir string) (Library, error) {
	entries, err := os.ReadDir(dir)
	var library Library
	for _, entry := range entries {
		if pack, err := Open(filepath.Join(dir, entry.Name())); err == nil {
			library = append(library, pack)
		}
	}
	return library, err
}

func (p Pack) fileNames() []string {
	names, _ := fs.Glob(p.folder, "[^.]*.mg") // fails only on a malformed pattern
	return names
}

func (p Pack) fileName(name string) string { return path.Join(filepath.ToSlash(p.Dir), name) }

// Holds reports whether a file of rules, as messages name it, is one of the pack's.
func (p Pack) Holds(file string) bool { return file == p.fileName(path.Base(file)) }

// Paths returns those of the files of a pack that is not built in.
func (p Pack) Paths() (paths []string) {
	for _, name := range p.fileNames() {
		paths = append(paths, filepath.Join(p.Dir, name))
	}
	return paths
}

// Files reads the rules of a pack.
func (p Pack) Files() ([]engine.File, error) {
	var files []engine.File
	for _, name := range p.fileNames() {
		content, err := fs.ReadFile(p.folder, name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Dir, err)
		}
		text, err := textfile.Decode(p.fileName(name), content)
		if err != nil {
			return nil, err
		}
		files = append(files, engine.File{Name: p.fileName(name), Text: text})
	}
	return files, nil
}

// Doc returns the comment at the top of the file that is named after the pack, or else of its first file.
func (p Pack) Doc() (string, error) {
	files, err := p.Files()
	if err != nil {
		return "", err
	}
	main := slices.IndexFunc(files, func(file engine.File) bool {
		return PackageOf(path.Base(file.Name)) == PackageOf(p.Name)+".mg"
	})
	return OpeningComment(files[max(main, 0)].Text), nil
}

// OpeningComment returns the comment at the top of a file of rules, without its signs.
func OpeningComment(text string) string {
	var doc strings.Builder
	for line := range strings.Lines(text) {
		comment, ok := strings.CutPrefix(strings.TrimSpace(line), "#")
		if !ok {
			break
		}
		doc.WriteString(strings.TrimPrefix(comment, " ") + "\n")
	}
	return doc.String()
}

// Find returns the first pack that has a name, or whose package has.
func (l Library) Find(name string) (Pack, bool) {
	for _, pack := range l {
		if PackageOf(pack.Name) == PackageOf(name) {
			return pack, true
		}
	}
	return Pack{}, false
}

// Packs returns the names of the packs that no earlier one hides, in order.
func (l Library) Packs() []string {
	names, seen := make([]string, 0, len(l)), make(map[string]bool, len(l))
	for _, pack := range l {
		if pkg := PackageOf(pack.Name); !seen[pkg] {
			names, seen[pkg] = append(names, pack.Name), true
		}
	}
	slices.Sort(names)
	return names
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
	pack, ok := l.Find(pkg)
	if !ok {
		return nil, fmt.Errorf("no pack holds package %s", pkg)
	}
	return pack.Files()
}

// Layers returns the packages of the user's packs, and the built-in packs.
func (l Library) Layers() (own []string, builtIn engine.Library) {
	users := slices.DeleteFunc(slices.Clone(l), func(p Pack) bool { return p.BuiltIn })
	return users.Packages(), slices.DeleteFunc(slices.Clone(l), func(p Pack) bool { return !p.BuiltIn })
}
