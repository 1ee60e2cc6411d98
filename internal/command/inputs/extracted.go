package inputs

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/irdl/irdl/internal/command/extract"
	"github.com/irdl/irdl/ir"
)

// readExtracted adds the modules that irdl extract has put in a folder, which is root or lies within it.
// To be read as their projects, they go by the paths of their sources, and keep their compilers.
func (l *List) readExtracted(root, path string, asProjects bool) {
	folder, err := extract.Open(path)
	if err != nil {
		l.Errors = append(l.Errors, err)
		return
	}
	for _, message := range folder.Errors {
		l.Errors = append(l.Errors, fmt.Errorf("%s is incomplete: %s", filepath.Clean(path), message))
	}
	if len(folder.Errors)+len(folder.Modules) == 0 {
		l.Errors = append(l.Errors, fmt.Errorf("%s holds no module", filepath.Clean(path)))
	}
	for _, file := range folder.Skipped {
		l.skipped = append(l.skipped, shorten(file))
	}
	prefix, _ := filepath.Rel(root, path) // the walk made the path from the root
	unoptimised := map[string]string{}
	for _, m := range folder.Modules {
		if m.Unoptimised {
			unoptimised[strings.TrimSuffix(m.File, extract.UnoptimisedEnding)] = folder.PathOf(m)
		}
	}
	missing := ""
	for _, m := range folder.Modules {
		input := Input{Name: folder.PathOf(m), Within: filepath.Join(prefix, filepath.FromSlash(m.File)), object: m.Object, unoptimised: unoptimised[m.File]}
		info, err := os.Stat(input.Name)
		if m.Error != "" {
			err = fmt.Errorf("%s is missing: %s", input.Name, m.Error)
		}
		if err != nil && missing+extract.UnoptimisedEnding != m.File {
			l.Errors, missing = append(l.Errors, err), m.File
		}
		if err != nil || m.Unoptimised {
			continue
		}
		if input.Size = info.Size(); asProjects {
			input.Within = filepath.Join(prefix, filepath.FromSlash(m.Within))
			input.backEnd = func(module *ir.Module) ir.BackEnd { return folder.BackEnd(m, module) }
		}
		l.add(input)
	}
	if changed := folder.Changed(); changed != "" {
		l.stale = append(l.stale, fmt.Errorf("%s has changed since irdl extract wrote %s", shorten(changed), filepath.Clean(path)))
	}
}

// RequireCurrent makes it an error that an extracted folder is out of date, since a check would pass code that it has not seen.
func (l *List) RequireCurrent() {
	for _, stale := range l.stale {
		l.Errors = append(l.Errors, fmt.Errorf("%w; run it again", stale))
	}
	l.stale = nil
}
