package export

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/irdl/irdl/internal/safefile"
)

// manifestFile describes the export in a folder.
const manifestFile = "irdl-export.json"

// tableFile encodes one table. It writes to a buffer that keeps the first error.
type tableFile interface {
	write(rows batch) error
	finish() error
}

// output is a file that holds the table of an index.
type output struct {
	table int
	name  string
	open  func(*bufio.Writer) tableFile
}

// folder is an export with files for each table. It is written in a hidden folder
// within its destination, and its files move out of that at the end.
type folder struct {
	path, staging string
	created       bool
	manifest      *Manifest
	earlier       []string // the files of the export that this one replaces

	outputs []output
	files   []*os.File
	buffers []*bufio.Writer
	tables  []tableFile
}

func openFolder(path string, manifest *Manifest, outputs []output, extras map[string]string) (sink, error) {
	f := &folder{path: path, manifest: manifest, outputs: outputs}
	for _, o := range outputs {
		manifest.Files = append(manifest.Files, o.name)
	}
	manifest.Files = append(manifest.Files, slices.Sorted(maps.Keys(extras))...)
	if err := f.claim(); err != nil {
		return nil, err
	}
	err := f.stage()
	for i := 0; i < len(outputs) && err == nil; i++ {
		var file *os.File
		if file, err = os.Create(filepath.Join(f.staging, outputs[i].name)); err == nil {
			buffer := bufio.NewWriterSize(file, 64<<10)
			f.files, f.buffers, f.tables = append(f.files, file), append(f.buffers, buffer), append(f.tables, outputs[i].open(buffer))
		}
	}
	for name, text := range extras {
		if err == nil {
			err = os.WriteFile(filepath.Join(f.staging, name), []byte(text), 0o666)
		}
	}
	if err != nil {
		f.discard()
		return nil, safefile.Failure(path, err)
	}
	return f, nil
}

// claim fails if a file that no export wrote would be lost.
func (f *folder) claim() error {
	var earlier Manifest
	if text, err := os.ReadFile(filepath.Join(f.path, manifestFile)); err == nil && json.Unmarshal(text, &earlier) == nil && earlier.Version > 0 {
		f.earlier = append(slices.DeleteFunc(earlier.Files, func(name string) bool { return name != filepath.Base(name) }), manifestFile)
	}
	for _, name := range append([]string{manifestFile}, f.manifest.Files...) {
		if _, err := os.Lstat(filepath.Join(f.path, name)); err == nil && !slices.Contains(f.earlier, name) {
			return fmt.Errorf("%s is not from an earlier export, so it will not be replaced", filepath.Join(f.path, name))
		}
	}
	return nil
}

func (f *folder) stage() (err error) {
	_, err = os.Stat(f.path)
	f.created = errors.Is(err, fs.ErrNotExist)
	if err = os.MkdirAll(f.path, 0o777); err == nil {
		f.staging, err = os.MkdirTemp(f.path, ".irdl-export-")
	}
	return err
}

func (f *folder) write(table int, rows batch) error {
	for i, o := range f.outputs {
		if o.table != table {
			continue
		}
		if err := cmp.Or(f.tables[i].write(rows), f.buffers[i].Flush()); err != nil {
			return safefile.Failure(f.path, err)
		}
	}
	return nil
}

func (f *folder) commit() (err error) {
	defer func() { err = safefile.Failure(f.path, err) }()
	for i, table := range f.tables {
		if err := cmp.Or(table.finish(), f.buffers[i].Flush(), f.files[i].Close()); err != nil {
			return err
		}
	}
	text, err := json.MarshalIndent(f.manifest, "", "  ")
	if err == nil {
		err = os.WriteFile(filepath.Join(f.staging, manifestFile), append(text, '\n'), 0o666)
	}
	if err != nil {
		return err
	}
	// The old tables go first, so that a kill here cannot leave old and new ones side by side.
	for _, name := range f.earlier {
		if err := os.Remove(filepath.Join(f.path, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range append([]string{manifestFile}, f.manifest.Files...) {
		if err := os.Rename(filepath.Join(f.staging, name), filepath.Join(f.path, name)); err != nil {
			return err
		}
	}
	f.created = false
	return nil
}

func (f *folder) discard() {
	for _, file := range f.files {
		_ = file.Close() // commit has closed it already, or it is about to go
	}
	if f.staging != "" {
		_ = os.RemoveAll(f.staging)
	}
	if f.created {
		_ = os.Remove(f.path)
	}
}
