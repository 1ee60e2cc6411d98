// Package inputs turns the paths of a command line into a list of modules that are yet to be read.
package inputs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/compdb"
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
}

// Open reads the module, or compiles it. Its error names the module.
func (i Input) Open(ctx context.Context) (*ir.Module, error) {
	if text, ok := i.batch.take(ctx, i.Name); ok {
		return ir.Parse(i.Name, text)
	}
	if i.command == nil {
		return irdl.OpenModule(ctx, i.Name)
	}
	module, err := i.command.Module(ctx, i.Name, i.options)
	if err != nil {
		return nil, fmt.Errorf("cannot compile %s: %w", Shorten(i.command.File), err)
	}
	return module, nil
}

// List is modules, each once, in the order of the paths and then of their names.
type List struct {
	Inputs []Input
	// Errors tell of paths that could not be read, or hold no module.
	Errors []error
	// Skipped holds the files of compilation databases that do not compile to IR.
	Skipped []string

	seen map[string]bool
}

// Find lists files, and the modules in folders at any depth. With options, a .json file is a compilation database.
func Find(paths []string, options *compdb.Options) List {
	list := List{seen: map[string]bool{}}
	for _, path := range paths {
		switch info, err := os.Stat(path); {
		case path == "-":
			list.add(Input{Name: path, Within: path})
		case err != nil:
			list.Errors = append(list.Errors, fmt.Errorf("%s: %w", path, errors.Unwrap(err)))
		case info.IsDir():
			list.walk(path)
		case options != nil && strings.EqualFold(filepath.Ext(path), ".json"):
			list.readDatabase(path, *options)
		default:
			list.add(Input{Name: path, Within: filepath.Base(path), Size: info.Size()})
		}
	}
	return list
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

func (l *List) walk(root string) {
	empty := true
	// The separator makes it enter a root that is a symbolic link. Errors are collected, not returned.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			l.Errors = append(l.Errors, err)
		} else if !entry.IsDir() && slices.Contains(Extensions, strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))) {
			empty = false
			l.addFound(root, path)
		}
		return nil
	})
	if !empty {
		return
	}
	advice := ""
	if _, err := os.Stat(filepath.Join(root, "compile_commands.json")); err == nil {
		advice = "; to compile the project, name " + filepath.Join(root, "compile_commands.json")
	}
	l.Errors = append(l.Errors, fmt.Errorf("%s holds no .%s file%s", root, strings.Join(Extensions, " or ."), advice))
}

func (l *List) addFound(root, path string) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file", path)
	}
	if err != nil {
		l.Errors = append(l.Errors, err)
		return
	}
	within, _ := filepath.Rel(root, path) // the walk made the path from the root
	l.add(Input{Name: path, Within: within, Size: info.Size()})
}

func (l *List) readDatabase(path string, options compdb.Options) {
	commands, err := compdb.Read(path)
	if err != nil {
		l.Errors = append(l.Errors, err)
		return
	}
	// A build system may write its entries in any order, and shards must agree on one.
	slices.SortStableFunc(commands, func(a, b compdb.Command) int { return strings.Compare(a.File, b.File) })
	commands = slices.DeleteFunc(commands, func(c compdb.Command) bool {
		skipped := !c.EmitsCode()
		if skipped {
			l.Skipped = append(l.Skipped, Shorten(c.File))
		}
		return skipped
	})
	if len(commands) == 0 {
		l.Errors = append(l.Errors, fmt.Errorf("%s holds no command that compiles C, C++ or their kin", path))
		return
	}
	project := commonFolder(commands[0].File, commands[len(commands)-1].File)
	for _, command := range commands {
		l.Inputs = append(l.Inputs, Compiled(command, strings.TrimPrefix(command.File, project), options))
	}
}

// Compiled returns the module that a command makes.
func Compiled(command compdb.Command, within string, options compdb.Options) Input {
	return Input{Name: Shorten(command.File) + " (IR)", Within: within, command: &command, options: options}
}

// commonFolder returns the folder that holds two files, with a final separator.
func commonFolder(a, b string) string {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	folder, _ := filepath.Split(a[:length])
	return folder
}

// Shorten makes an absolute path relative, if it leads into the working folder.
func Shorten(path string) string {
	here, _ := os.Getwd() // without one, the path stays as it is
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
