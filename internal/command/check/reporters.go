package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
)

// filesDeriving returns the files that have a rule or a fact for a relation.
func filesDeriving(ctx context.Context, program *irdl.Program, relation irdl.Declaration) (files []string, err error) {
	// A row of no values fails every rule at once, and the proof lists them.
	proof, err := irdl.NewDatabase(irdl.Options{}).Explain(ctx, program, relation.Name, make([]value.ID, len(relation.Columns)))
	if err != nil {
		return nil, err
	}
	for _, attempt := range proof.Premises {
		files = append(files, attempt.Rule.File)
	}
	return files, nil
}

// RequireFindings returns an error for rules that were chosen in vain: none derives finding outside
// the files that always run, or a file derives a misspelling of it instead.
func RequireFindings(ctx context.Context, program *irdl.Program, alwaysRuns func(file string) bool) error {
	finding, _ := program.Declaration("finding")
	files, err := filesDeriving(ctx, program, finding)
	if err != nil {
		return err
	}
	for _, relation := range program.Declarations() {
		name := relation.Name[strings.LastIndexByte(relation.Name, '.')+1:]
		misspelt := !relation.Declared && len(relation.Columns) == 3 && strings.HasPrefix(name, "f") && diag.Suggest(finding.Name, []string{name}) != ""
		if misspelt && !slices.Contains(files, relation.Position.File) {
			return fmt.Errorf("%s: %s reports nothing; write finding, or give it a Decl", relation.Position, name)
		}
	}
	if len(slices.DeleteFunc(files, alwaysRuns)) == 0 {
		return errors.New("no chosen rule derives finding, so there is nothing to check")
	}
	return nil
}

// RequireEdits returns an error for rules that could not change any module.
func RequireEdits(ctx context.Context, program *irdl.Program) error {
	for _, relation := range program.Declarations() {
		if strings.HasPrefix(relation.Name, "edit.") {
			if files, err := filesDeriving(ctx, program, relation); err != nil || len(files) > 0 {
				return err
			}
		}
	}
	return errors.New("no chosen rule derives an edit, so there is nothing to check")
}
