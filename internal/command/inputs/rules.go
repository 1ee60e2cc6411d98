package inputs

import (
	"fmt"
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
