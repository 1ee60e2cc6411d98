package launcher

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/irdl/irdl/internal/command/depfile"
	"github.com/irdl/irdl/internal/safefile"
)

// listRuleFiles adds them to what a job has said that it depends on.
func (r *clangRun) listRuleFiles(j job) error {
	list := j.value("-dependency-file")
	files := slices.DeleteFunc(slices.Clone(r.rules.Files), func(path string) bool { // the build itself changes these
		return safefile.Same(path, ".") || safefile.Same(path, filepath.Dir(list)) || safefile.Same(path, filepath.Dir(j.output()))
	})
	if j.has("--show-includes") { // Ninja reads these lines of clang-cl
		for _, path := range files {
			if _, err := fmt.Fprintln(os.Stdout, "Note: including file:", path); err != nil {
				return err
			}
		}
	}
	return amend(list, func(text string) string { return depfile.Make.Extend(text, files) })
}

// amend changes a file that the compiler has written beside its output, unless there is none or it went to a stream.
func amend(path string, change func(text string) string) error {
	if info, _ := os.Lstat(path); info == nil || !info.Mode().IsRegular() {
		return nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return safefile.Write(path, change(string(text)))
}
