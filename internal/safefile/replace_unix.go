//go:build !windows

package safefile

import (
	"io"
	"path/filepath"

	"github.com/google/renameio/v2"
)

func replace(path, content string) error {
	file, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // there is something to clean up only after another error
	if _, err := io.WriteString(file, content); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
