// Package safefile writes files so that a full disk or a kill leaves the old content in place.
package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/irdl/irdl/internal/lazy"
)

// descriptor matches the names of files that are already open.
var descriptor = lazy.Regexp(`^/(dev/(stdout|stderr|fd/\d+)|proc/self/fd/\d+)$`)

// Write gives a file new content by renaming a complete copy over it. The file keeps its mode and owner, and a
// symbolic link keeps pointing to it. A device, a pipe or a file that the shell has opened is appended to.
func Write(path, content string) error {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || descriptor().MatchString(path)) {
		return writeDirectly(path, content)
	}
	target, err := follow(path)
	if err == nil {
		err = replace(target, content)
	}
	return Failure(path, err)
}

// pending is the complete new content of a file, under another name.
type pending struct {
	commit  func() error
	discard func()
}

func replace(path, content string) error {
	p, err := prepare(path, content)
	if err != nil {
		return err
	}
	if err = p.commit(); err != nil {
		p.discard()
	}
	return err
}

// Failure makes an error, if there is one, name the destination instead of a temporary file.
func Failure(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if renaming, ok := errors.AsType[*os.LinkError](err); ok {
		err = renaming.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func writeDirectly(path, content string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = io.WriteString(file, content)
	return errors.Join(err, file.Close())
}

// follow returns the file that a path leads to through symbolic links, even if it is yet to be made.
func follow(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return target, err
	}
	folder, name := filepath.Split(path)
	if folder, err = filepath.EvalSymlinks(folder + "."); err != nil {
		return "", err
	}
	switch link, _ := os.Readlink(path); { // fails if the path is no link
	case link == "":
		return filepath.Join(folder, name), nil
	case filepath.IsAbs(link):
		return follow(link)
	default:
		return follow(folder + string(filepath.Separator) + link)
	}
}

// Same reports whether two paths lead to one file.
func Same(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
