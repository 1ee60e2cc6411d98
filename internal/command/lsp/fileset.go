package lsp

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/rules"
)

// fileSet is the files as the editor sees them: its buffers, and else the disk. It is safe for concurrent use.
type fileSet struct {
	builtIn *builtIns

	mutex         sync.Mutex
	buffers, disk map[string]*file
}

func newFileSet(cache string) *fileSet {
	return &fileSet{builtIn: newBuiltIns(cache), buffers: map[string]*file{}, disk: map[string]*file{}}
}

func nameOf(location uri.URI) string {
	if location.IsFile() {
		return filepath.Clean(location.FsPath())
	}
	return location.String()
}

func (s *fileSet) open(location uri.URI, text string, version int32) *file {
	if original := s.builtIn.copiedTo(nameOf(location)); original != nil {
		return original
	}
	f := newFile(nameOf(location), location, text)
	f.version = protocol.NewOptional(version)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.buffers[f.name] = f
	return f
}

func (s *fileSet) close(location uri.URI) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.buffers, nameOf(location))
}

// opened returns the editor's buffers, by name.
func (s *fileSet) opened() []*file {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.SortedFunc(maps.Values(s.buffers), func(a, b *file) int { return cmp.Compare(a.name, b.name) })
}

func (s *fileSet) at(location uri.URI) (*file, error) {
	if original := s.builtIn.copiedTo(nameOf(location)); original != nil {
		return original, nil
	}
	return s.read(nameOf(location))
}

func (s *fileSet) read(name string) (*file, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if buffer := s.buffers[name]; buffer != nil {
		return buffer, nil
	}
	stamp, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if known := s.disk[name]; known != nil && (inputs.Stamps{known.stamp}).Equal(inputs.Stamps{stamp}) {
		return known, nil
	}
	if !stamp.Mode().IsRegular() {
		return nil, &os.PathError{Op: "read", Path: name, Err: os.ErrInvalid}
	}
	read, err := inputs.ReadRules(name)
	if err != nil {
		return nil, err
	}
	s.disk[name] = newFile(name, uri.File(name), read[0].Text)
	s.disk[name].stamp = stamp
	return s.disk[name], nil
}

// readAll leaves out what cannot be read.
func (s *fileSet) readAll(names []string) (files []*file) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if f, err := s.read(name); err == nil {
			files = append(files, f)
		}
	}
	return files
}

// ofPack returns the files of a pack's folder that say that they are part of it, saved or not.
func (s *fileSet) ofPack(pack rules.Pack) []*file {
	if pack.BuiltIn {
		return s.builtIn.packs[pack.Name]()
	}
	var names []string
	entries, _ := os.ReadDir(pack.Dir) // it may be yet to be made
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".mg" && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, filepath.Join(pack.Dir, entry.Name()))
		}
	}
	for _, buffer := range s.opened() {
		if filepath.Dir(buffer.name) == pack.Dir {
			names = append(names, buffer.name)
		}
	}
	return slices.DeleteFunc(s.readAll(names), func(f *file) bool { return f.pkg != rules.PackageOf(pack.Name) })
}
