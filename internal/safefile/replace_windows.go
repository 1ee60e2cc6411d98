package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// The library used elsewhere, which also honours the umask, does not build for Windows.
func prepare(path, content string) (pending, error) {
	file, err := os.CreateTemp(filepath.Dir(path), "irdl-")
	if err != nil {
		return pending{}, err
	}
	p := pending{func() error { return atomic.ReplaceFile(file.Name(), path) }, func() { _ = os.Remove(file.Name()) }}
	_, err = io.WriteString(file, content)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		p.discard()
	}
	return p, err
}
