// Package scaffold makes a new pack, with a check and its test.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/irdl/irdl/rules"
)

//go:embed template
var template embed.FS

// Create makes a pack in a folder that does not exist yet, and returns its files.
func Create(dir string) (paths []string, err error) {
	dir = filepath.Clean(dir)
	name := filepath.Base(dir)
	if err := rules.CheckName(name); err != nil {
		return nil, err
	}
	if _, taken := rules.BuiltIn.Find(name); taken {
		return nil, fmt.Errorf("there is a built-in pack %s; choose another name", name)
	}
	if _, err := os.Lstat(dir); err == nil {
		return nil, fmt.Errorf("%s exists already", dir)
	}
	fill := strings.NewReplacer("package_name", rules.PackageOf(name), "NAME", name, "template/", "").Replace
	err = fs.WalkDir(template, "template", func(source string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := template.ReadFile(source)
		path := filepath.Join(dir, fill(source))
		paths = append(paths, path)
		return errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(fill(string(text))), 0o666))
	})
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return paths, nil
}
