package irdl

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
)

// RequireFindings returns an error for rules that would pass every module: none derives finding,
// or a file derives a misspelling of it instead.
func (p *Programs) RequireFindings(ctx context.Context) error {
	// Without modules every rule fails at once, and the proof lists them.
	proof, err := NewDatabase(Options{}).Explain(ctx, p.Program, findingRelation, slices.Repeat([]value.ID{value.None}, 3))
	if err != nil || proof.Holds() {
		return err
	}
	for _, relation := range p.Declarations() {
		name := relation.Name[strings.LastIndexByte(relation.Name, '.')+1:]
		misspelt := !relation.Declared && len(relation.Columns) == 3 && strings.HasPrefix(name, "f") && diag.Suggest(findingRelation, []string{name}) != ""
		if misspelt && !slices.ContainsFunc(proof.Premises, func(rule *engine.Proof) bool { return rule.Rule.File == relation.Position.File }) {
			return fmt.Errorf("%s: %s reports nothing; write finding, or give it a Decl", relation.Position, name)
		}
	}
	if len(proof.Premises) == 0 {
		return errors.New("no chosen rule derives finding, so there is nothing to check")
	}
	return nil
}
