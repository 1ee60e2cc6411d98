package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
)

// RequireFindings returns an error for rules that were chosen in vain: none derives finding outside
// the files that always run, or a file derives a misspelling of it instead.
func RequireFindings(program *irdl.Program, alwaysRuns func(file string) bool) error {
	const finding = "finding"
	var files []string
	for _, rule := range program.Rules(finding) {
		files = append(files, rule.File)
	}
	resembles := func(name string) bool {
		return strings.HasPrefix(bareName(name), "f") && diag.Suggest(finding, []string{bareName(name)}) != ""
	}
	for _, relation := range program.DeclarationsNamed(resembles) {
		if !relation.Declared && len(relation.Columns) == 3 && !slices.Contains(files, relation.Position.File) {
			return fmt.Errorf("%s: %s reports nothing; write finding, or give it a Decl", relation.Position, bareName(relation.Name))
		}
	}
	if len(slices.DeleteFunc(files, alwaysRuns)) == 0 {
		return errors.New("no chosen rule derives finding, so there is nothing to check")
	}
	return nil
}

func bareName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// RequireEdits returns an error for rules that could not change any module.
func RequireEdits(program *irdl.Program) error {
	for _, relation := range program.DeclarationsNamed(func(name string) bool { return strings.HasPrefix(name, "edit.") }) {
		if len(program.Rules(relation.Name)) > 0 {
			return nil
		}
	}
	return errors.New("no chosen rule derives an edit, so there is nothing to check")
}
