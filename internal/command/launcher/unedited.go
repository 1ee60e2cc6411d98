package launcher

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/command/rustc"
)

// Build scripts and procedural macros run within the build, which need not have what the new code calls. Nothing tells
// a wrapper which libraries they will use, and the program may use the same ones. So each rlib is kept without its edits too.

const uneditedFolder = ".irdl-unedited"

// keepUnedited sets an rlib aside while it gets its edits. Both then have one time, which shows that they belong together.
func keepUnedited(rlib, folder string, edit func() error) error {
	kept := filepath.Join(folder, uneditedFolder, filepath.Base(rlib))
	if err := cmp.Or(os.MkdirAll(filepath.Dir(kept), 0o777), copyFile(rlib, kept), edit()); err != nil {
		return err
	}
	return os.Chtimes(kept, modified(rlib), modified(rlib))
}

// unedited returns the path of a library as rustc made it.
func unedited(path string) string {
	kept := filepath.Join(filepath.Dir(path), uneditedFolder, filepath.Base(path))
	if when := modified(kept); !when.IsZero() && when.Equal(modified(path)) {
		return kept
	}
	return path
}

// buildWithoutEdits compiles a crate that runs within the build.
func buildWithoutEdits(ctx context.Context, compiler []string, args rustc.Arguments) error {
	args = slices.Clone(args)
	for i := 1; i < len(args); i++ {
		switch name, path, _ := strings.Cut(args[i], "="); {
		case args[i-1] == "--extern" && path != "":
			args[i] = name + "=" + unedited(path)
		case args[i-1] == "-L" && name == "dependency" && !modified(filepath.Join(path, uneditedFolder)).IsZero():
			view, err := os.MkdirTemp(filepath.Join(path, uneditedFolder), "view-")
			if err != nil {
				return err
			}
			defer func() { _ = os.RemoveAll(view) }()
			if err := linkUnedited(path, view); err != nil {
				return err
			}
			args[i] = name + "=" + view
		}
	}
	return PassOn(ctx, slices.Concat(compiler, args))
}

// linkUnedited gives a new folder the libraries of another, without their edits.
func linkUnedited(folder, view string) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); err == nil && slices.Contains([]string{".rlib", ".rmeta", ".so", ".dylib", ".dll"}, filepath.Ext(name)) {
			if err = os.Link(unedited(filepath.Join(folder, name)), filepath.Join(view, name)); os.IsNotExist(err) {
				err = nil // another crate is being built again
			}
		}
	}
	return err
}
