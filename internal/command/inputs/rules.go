package inputs

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/textfile"
)

// ReadRules reads files of rules.
func ReadRules(paths ...string) ([]irdl.File, error) {
	files := make([]irdl.File, len(paths))
	for i, path := range paths {
		if slices.Contains(Extensions, strings.TrimPrefix(filepath.Ext(path), ".")) {
			return nil, fmt.Errorf("%s is a module, not a file of rules; name it without -r", path)
		}
		text, err := textfile.Read(path)
		if err != nil {
			return nil, err
		}
		files[i] = irdl.File{Name: path, Text: text}
	}
	return files, nil
}

// FindRules returns the files that some paths name. A folder stands for its .mg files at any depth, without the hidden ones.
func FindRules(paths []string) (files []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			files = append(files, filepath.Clean(path))
			continue
		}
		before := len(files)
		root := path + string(filepath.Separator) // which follows a link
		err := filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
			switch hidden := err == nil && file != root && strings.HasPrefix(entry.Name(), "."); {
			case hidden && entry.IsDir():
				return fs.SkipDir
			case err == nil && !hidden && !entry.IsDir() && filepath.Ext(file) == ".mg":
				files = append(files, file)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s holds no .mg file", path)
		}
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}
