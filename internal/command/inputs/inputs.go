// Package inputs turns the paths of a command line into a list of modules that are yet to be read.
package inputs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/backend"
	"github.com/irdl/irdl/internal/command/compdb"
	"github.com/irdl/irdl/internal/command/extract"
	"github.com/irdl/irdl/internal/objfile"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/ir"
)

// Extensions are those of the files in a folder that are taken for modules.
var Extensions = []string{"ll", "bc", "sil"}

// Input is a module.
type Input struct {
	Name string
	// Within is its path within the folder or project that was named, or its base name if it was named itself.
	Within string
	// Size is that of its file, or 0.
	Size int64

	command *compdb.Command
	options compdb.Options
	batch   *batch
	member  *objfile.Member
	// object is the absolute path of what its build makes of it, or "".
	object string
	// backEnd, if set, returns that of its module.
	backEnd func(*ir.Module) ir.BackEnd
	// unoptimised, if set, is the path of the file that holds its code as the front end wrote it.
	unoptimised string
	// listings is nil unless .su files were named.
	listings *backend.Listings
}

// Open reads the modules of the file, or compiles it. Its error names the input.
func (i Input) Open(ctx context.Context) ([]*ir.Module, error) {
	modules, err := i.read(ctx)
	if err == nil && i.listings != nil {
		i.listings.Serve(modules)
	} else if err == nil && i.backEnd != nil {
		modules[0].BackEnd = i.backEnd(modules[0])
	}
	return modules, err
}

func (i Input) read(ctx context.Context) ([]*ir.Module, error) {
	if text, ok := i.batch.take(ctx, i.Name); ok {
		module, err := ir.Parse(i.Name, text)
		if err != nil {
			return nil, err
		}
		content, err := os.ReadFile(i.Name) // llc measures the bitcode
		module.Bitcode, module.Content = true, string(content)
		return []*ir.Module{module}, err
	}
	if i.member != nil {
		content, err := i.member.Open()
		if err != nil {
			return nil, err
		}
		return ir.ReadAll(ctx, i.Name, content)
	}
	if i.command == nil {
		return irdl.OpenModules(ctx, i.Name)
	}
	module, err := i.command.Module(ctx, i.Name, i.options)
	if err != nil {
		return nil, fmt.Errorf("cannot compile %s: %w", shorten(i.command.File), err)
	}
	return []*ir.Module{module}, nil
}

// List is modules, each once, in the order of the paths and then of their names.
type List struct {
	Inputs []Input
	// Errors tell of paths that could not be read, or hold no module.
	Errors []error

	skipped []string          // the files of compilation databases that do not compile to IR
	opaque  []*objfile.Member // those that have code, but no bitcode
	stale   []error           // one for each extracted folder whose project has changed
	seen    map[string]bool
	builds  map[string]int // how many commands compile each file
}

// Notes tell of what was left out, or is out of date.
func (l List) Notes() (notes []string) {
	if len(l.skipped) > 0 {
		notes = append(notes, fmt.Sprintf("skipped %s that clang does not turn into IR, such as %s",
			english.Plural(len(l.skipped), "file", ""), diag.Printable(l.skipped[0])))
	}
	if len(l.opaque) > 0 {
		notes = append(notes, fmt.Sprintf("skipped %s without bitcode, such as %s", english.Plural(len(l.opaque), "member", ""), diag.Printable(l.opaque[0].Label)))
	}
	for _, warning := range l.stale {
		notes = append(notes, "warning: "+diag.Printable(warning.Error()))
	}
	return notes
}

// Open reads all the modules into one database.
func (l List) Open(ctx context.Context, options irdl.Options) (*irdl.Database, error) {
	if len(l.Errors) > 0 {
		return nil, errors.Join(l.Errors...)
	}
	modules := make([][]*ir.Module, len(l.Inputs))
	err := parallel.Each(len(modules), func(i int) (err error) {
		modules[i], err = l.Inputs[i].Open(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	return irdl.NewDatabase(options, slices.Concat(modules...)...), nil
}

// Find lists files, and the modules in folders at any depth. With options, a .json file is a compilation database,
// and an archive stands for its members.
func Find(paths []string, options *compdb.Options) List {
	list := List{seen: map[string]bool{}, builds: map[string]int{}}
	var searches []*search
	for _, path := range paths {
		switch info, err := os.Stat(path); {
		case path == "-":
			list.add(Input{Name: path, Within: path})
		case err != nil:
			list.Errors = append(list.Errors, fmt.Errorf("%s: %w", path, errors.Unwrap(err)))
		case info.IsDir():
			searches = append(searches, list.walk(path, options != nil))
		case options != nil && strings.EqualFold(filepath.Ext(path), ".json"):
			list.readDatabase(path, *options)
		case filepath.Base(path) == extract.CargoManifest:
			list.Errors = append(list.Errors, fmt.Errorf("%s is no module; irdl extract %[1]s -o DIR makes a folder of its IR", path))
		case options != nil && objfile.IsArchive(path):
			list.readArchive(path)
		default:
			list.add(Input{Name: path, Within: filepath.Base(path), Size: info.Size()})
		}
	}
	for _, s := range searches { // only now is it known what their archives repeat
		s.finish()
	}
	if options != nil && len(options.StackUsage) > 0 && len(list.Inputs) > 0 {
		list.useListings(options.StackUsage)
	}
	return list
}

func (l *List) useListings(paths []string) {
	listings, err := backend.ReadListings(paths)
	if err != nil {
		l.Errors = append(l.Errors, err)
	}
	for i := range l.Inputs {
		l.Inputs[i].listings = listings
	}
}

// Identity is equal for the paths that lead to one file.
func Identity(path string) string {
	path, _ = filepath.Abs(path) // without a working folder, relative paths fail when they are opened
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func (l *List) add(input Input) {
	if key := Identity(input.Name); !l.seen[key] {
		l.seen[key], l.Inputs = true, append(l.Inputs, input)
	}
}
