//go:build !windows

package safefile

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

func prepare(path, content string) (pending, error) {
	// The copy is not named after the file, whose name may be as long as names can be.
	folder := filepath.Dir(path)
	file, err := renameio.NewPendingFile(filepath.Join(folder, "irdl-"), renameio.WithTempDir(folder), renameio.WithPermissions(0o666))
	if err != nil {
		return pending{}, err
	}
	p := pending{func() error { return os.Rename(file.Name(), path) }, func() { _ = os.Remove(file.Name()) }}
	if err = inherit(file.File, path); err == nil {
		_, err = io.WriteString(file, content)
	}
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil { // a program may have more files than can be open
		p.discard()
	}
	return p, err
}

// inherit gives a file the mode of the one that it replaces, and its owner and group as far as the user may.
func inherit(file *os.File, path string) error {
	old, err := os.Stat(path)
	if os.IsNotExist(err) {
		return nil
	} else if err != nil {
		return err
	}
	if owner, ok := old.Sys().(*syscall.Stat_t); ok && file.Chown(int(owner.Uid), int(owner.Gid)) != nil {
		_ = file.Chown(-1, int(owner.Gid)) // only root may give a file away
	}
	return file.Chmod(old.Mode())
}
