package extract

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// stamp is the state of a file, or of the names in a folder, whose path then ends in a separator.
type stamp struct {
	Path string `json:"path"`
	Size int64  `json:"size,omitempty"`
	Time int64  `json:"time,omitempty"`
	// Hash is absent for what cannot be read, and unknown for a file that changed as it was compiled.
	Hash string `json:"hash"`
}

const (
	absent  = "absent"
	unknown = "unknown"
)

func (s stamp) isFolder() bool { return os.IsPathSeparator(s.Path[len(s.Path)-1]) }

func stampOf(path string) stamp {
	s, hash := stamp{Path: path, Hash: absent}, sha256.New()
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case s.isFolder():
		err = listHeaders(hash, path)
	case info.Mode().IsRegular():
		s.Size, s.Time, err = info.Size(), info.ModTime().UnixNano(), copyFile(hash, path)
	}
	if err == nil {
		s.Hash = hashText(hash.Sum(nil))
	}
	return s
}

func hashText(sum []byte) string { return fmt.Sprintf("%x", sum[:16]) }

func copyFile(to io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = io.Copy(to, file)
	return err
}

// notHeaders are the endings of the files that come and go as people work.
var notHeaders = strings.Fields(".c .cc .cpp .cxx .m .mm .o .obj .lo .a .so .d .ll .bc .su .gcno .gcda .dwo .json .log .txt .md .orig .tmp")

func listHeaders(to io.Writer, folder string) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); err == nil && name[0] != '.' && !slices.Contains(notHeaders, filepath.Ext(name)) {
			_, err = fmt.Fprintln(to, name)
		}
	}
	return err
}

// glanceAt is stampOf, but takes a file whose size and time are those of an earlier stamp to be the same.
func glanceAt(path string, earlier stamp) stamp {
	if info, err := os.Stat(path); err == nil && info.Size() == earlier.Size && info.ModTime().UnixNano() == earlier.Time {
		earlier.Path = path
		return earlier
	}
	return stampOf(path)
}

// hasChanged is false for a file that is gone, as the IR may have moved to a machine without the sources.
func (s stamp) hasChanged() bool {
	now := glanceAt(s.Path, s)
	return (now.Hash != s.Hash || s.Hash == unknown) && now.Hash != absent
}

// stamps looks at each path once.
type stamps struct{ known sync.Map }

func (s *stamps) of(path string) stamp {
	once, ok := s.known.Load(path)
	if !ok {
		once, _ = s.known.LoadOrStore(path, sync.OnceValue(func() stamp { return stampOf(path) }))
	}
	return once.(func() stamp)()
}
