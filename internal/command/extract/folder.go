// Package extract keeps the IR of projects in a folder, and redoes only what has changed.
//
// Paths within the folder start at the one that holds all the sources, and a second command for a.c gives a.c.2.ll. Only the modules
// that the manifest lists are read. Stack frames come from the build's own compiler while the project is there and unchanged.
// After that they come from llc, or for a GCC build are an error.
package extract

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/irdl/irdl/internal/backend"
	"github.com/irdl/irdl/internal/command/compdb"
	"github.com/irdl/irdl/internal/command/jsonfile"
	"github.com/irdl/irdl/internal/safefile"
	"github.com/irdl/irdl/ir"
)

// ManifestName is that of the file which lists a folder's modules.
const ManifestName = "irdl-extract.json"

const format = 1

// UnoptimisedEnding follows the name of a module's file in that of its unoptimised form.
const UnoptimisedEnding = ".O0"

// Folder is the outcome of an extraction.
type Folder struct {
	Format   int     `json:"format"`
	Writer   string  `json:"writer"`
	Projects []stamp `json:"projects"`
	// Errors tell of the projects that failed as a whole.
	Errors  []string       `json:"errors,omitempty"`
	Options compdb.Options `json:"options"`
	// Skipped holds the files that clang does not turn into IR.
	Skipped []string  `json:"skipped,omitempty"`
	Modules []*Module `json:"modules"`
	Stamps  []stamp   `json:"stamps"`

	path     string
	changed  func() []bool // by stamp
	commands sync.Map      // from a database to a function that returns its commands by their fingerprints
}

// Module is one compilation.
type Module struct {
	// File is the path of its IR within the folder, and Within that of its source within the project. Both have forward slashes.
	File   string `json:"file"`
	Within string `json:"within"`
	// Unoptimised marks a second form of the module before it, for the checks of what the source says.
	Unoptimised bool `json:"unoptimised,omitempty"`
	// Error says why there is no such file.
	Error string `json:"error,omitempty"`
	// Object is what the project's own build makes of it.
	Object string `json:"object,omitempty"`

	Project     string `json:"project"`
	Fingerprint string `json:"fingerprint,omitempty"` // of its command in a compilation database
	Product     string `json:"product,omitempty"`     // the path of a crate's file within Cargo's folder
	ForGCC      bool   `json:"for_gcc,omitempty"`
	Written     stamp  `json:"written"`
	// Reads holds the indices of the stamps of what it is made from.
	Reads indices `json:"reads"`

	reads []stamp
}

// indices is written as one string, or each number would take a line.
type indices []int

func (list indices) MarshalText() ([]byte, error) {
	return []byte(strings.Trim(fmt.Sprint([]int(list)), "[]")), nil
}

func (list *indices) UnmarshalText(text []byte) error {
	for field := range strings.FieldsSeq(string(text)) {
		index, err := strconv.Atoi(field)
		if err != nil {
			return err
		}
		*list = append(*list, index)
	}
	return nil
}

// IsFolder reports whether an extraction has written to a folder.
func IsFolder(path string) bool {
	_, err := os.Stat(filepath.Join(path, ManifestName))
	return err == nil
}

// Open reads the list of a folder's modules.
func Open(path string) (*Folder, error) {
	f, manifest := &Folder{path: path}, filepath.Join(path, ManifestName)
	err := jsonfile.Read(manifest, "the list that irdl extract writes", f)
	if err == nil && f.Format != format {
		err = fmt.Errorf("%s has format %d, and this irdl reads format %d", manifest, f.Format, format)
	} else if err == nil && !f.isSound() {
		err = fmt.Errorf("%s is damaged", manifest)
	}
	if err != nil {
		return nil, fmt.Errorf("%w\nnote: remove %s, and extract again", err, path)
	}
	f.changed = sync.OnceValue(func() []bool {
		changed := make([]bool, len(f.Stamps))
		for i, then := range f.Stamps {
			if !then.isFolder() {
				changed[i] = then.hasChanged()
			}
		}
		return changed
	})
	return f, nil
}

func (f *Folder) isSound() bool {
	return !slices.ContainsFunc(slices.Concat(f.Stamps, f.Projects), func(s stamp) bool { return s.Path == "" }) && !slices.ContainsFunc(f.Modules, func(m *Module) bool {
		return m == nil || !filepath.IsLocal(m.File) || filepath.Ext(strings.TrimSuffix(m.File, UnoptimisedEnding)) != ".ll" ||
			slices.ContainsFunc(m.Reads, func(index int) bool { return index < 0 || index >= len(f.Stamps) })
	})
}

// PathOf returns that of a module's IR.
func (f *Folder) PathOf(m *Module) string { return filepath.Join(f.path, filepath.FromSlash(m.File)) }

// Changed returns a project or a source that has changed since the extraction, or "".
func (f *Folder) Changed() string {
	if at := slices.IndexFunc(f.Projects, stamp.hasChanged); at >= 0 {
		return f.Projects[at].Path
	}
	if at := slices.Index(f.changed(), true); at >= 0 {
		return f.Stamps[at].Path
	}
	return ""
}

func (f *Folder) isStale(m *Module) bool {
	return slices.ContainsFunc(m.Reads, func(index int) bool { return f.changed()[index] })
}

func (f *Folder) save() error {
	numbers := map[stamp]int{}
	f.Stamps = nil
	for _, m := range f.Modules {
		m.Reads = nil
		for _, s := range m.reads {
			if _, listed := numbers[s]; !listed {
				numbers[s], f.Stamps = len(f.Stamps), append(f.Stamps, s)
			}
			m.Reads = append(m.Reads, numbers[s])
		}
	}
	var text strings.Builder
	if err := jsonfile.Write(&text, f); err != nil {
		return err
	}
	return safefile.Write(filepath.Join(f.path, ManifestName), text.String())
}

// lister returns what puts a finished module in its place. That saves the list now and then, so that little
// is lost if the run is killed.
func (f *Folder) lister() func(index int, finished Module) {
	const leastPause, pausePerSave = time.Second, 50
	var mutex sync.Mutex
	due := time.Now().Add(leastPause)
	return func(index int, finished Module) {
		mutex.Lock()
		defer mutex.Unlock()
		*f.Modules[index] = finished
		if start := time.Now(); start.After(due) {
			_ = f.save() // the last save reports what is wrong
			due = time.Now().Add(max(leastPause, pausePerSave*time.Since(start)))
		}
	}
}

// BackEnd measures a module's frames as its compilation database would, for as long as that makes the same module.
func (f *Folder) BackEnd(m *Module, module *ir.Module) ir.BackEnd {
	return func(ctx context.Context) (*ir.Machine, error) {
		command, listed := f.commandsOf(ctx, m)[m.Fingerprint]
		_, gone := os.Stat(command.File)
		if listed && gone == nil && !f.isStale(m) && glanceAt(f.PathOf(m), m.Written).Hash == m.Written.Hash {
			if measure, err := command.BackEnd(ctx, module, f.Options); err != nil {
				return nil, err
			} else if measure != nil {
				return measure(ctx)
			}
		} else if m.ForGCC {
			return nil, errors.New("only GCC can tell them, and the project has changed or is gone since it was extracted")
		}
		return backend.MeasureAlone(ctx, module)
	}
}

func (f *Folder) commandsOf(ctx context.Context, m *Module) map[string]compdb.Command {
	if m.Fingerprint == "" {
		return nil
	}
	once, _ := f.commands.LoadOrStore(m.Project, sync.OnceValue(func() map[string]compdb.Command {
		byFingerprint := map[string]compdb.Command{}
		commands, _, _ := compdb.Read(m.Project) // one that is gone has none
		for _, command := range commands {
			byFingerprint[command.Fingerprint(context.WithoutCancel(ctx), f.Options)] = command
		}
		return byFingerprint
	}))
	return once.(func() map[string]compdb.Command)()
}
