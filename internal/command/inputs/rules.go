package inputs

import (
	"errors"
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
		if IsModule(path) {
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

// IsModule tells by a file's name.
func IsModule(path string) bool { return slices.Contains(Extensions, extension(path)) }

// FindRules returns the files that some paths name. A folder stands for the RulesIn it.
func FindRules(paths []string) (files []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			files = append(files, filepath.Clean(path))
			continue
		}
		found, err := RulesIn(path)
		if err != nil {
			return nil, err
		}
		if files = append(files, found...); len(found) == 0 {
			return nil, fmt.Errorf("%s holds no .mg file", path)
		}
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

// RulesIn returns the .mg files of a folder at any depth, without the hidden ones. It goes on after an error.
func RulesIn(folder string) (files []string, failures error) {
	root := folder + string(filepath.Separator) // which follows a link
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch hidden := err == nil && path != root && strings.HasPrefix(entry.Name(), "."); {
		case err != nil:
			failures = errors.Join(failures, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && filepath.Ext(path) == ".mg":
			files = append(files, path)
		}
		return nil
	})
	return files, failures
}
