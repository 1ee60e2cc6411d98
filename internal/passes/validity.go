package passes

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite"
	"github.com/irdl/irdl/rules"
)

// The relations of pack verify through which a rewrite checks its result.
const (
	changedRelation     = "verify.changed"
	lostRelation        = "verify.lost_attributes"
	dialectRelation     = "verify.other_dialect"
	typedRelation       = "verify.typed_pointers"
	releaseRelation     = "verify.release"
	tooNewRelation      = "verify.too_new"
	faultRelation       = "verify.fault"
	unknownWordRelation = "verify.unknown_word"
)

// verifier is always the built-in pack, so that no pack of the user's can turn the checks off by its name.
var verifier = sync.OnceValues(func() (*engine.Program, error) {
	return core.Compiler(rules.BuiltIn).Compile(engine.Input{Packs: []string{"verify"}})
})

// Prepare starts to load the verifier if some pass may write text, so that this overlaps with deriving the edits.
func (s Sequence) Prepare() {
	writes := func(p Pass) bool {
		return slices.ContainsFunc([]string{"edit.insert", "edit.replace", "edit.set_attribute", "edit.set_field", "edit.set_operand",
			"edit.guard", "edit.insert_on_edge", "edit.clone", "edit.drop_param", "edit.add_param"},
			func(relation string) bool { return len(p.Rules.Program.Rules(relation)) > 0 })
	}
	if slices.ContainsFunc(s, writes) {
		go verifier() //nolint:errcheck // its user gets the same error
	}
}

// newFlaws returns what is wrong with the result and was not with the input, those nearest to an edit first.
func (r *Result) newFlaws(ctx context.Context, options engine.Options) ([]rewrite.Charge, error) {
	if r.history.Harmless() || r.Input.SIL != nil {
		return nil, nil
	}
	if err := r.read(); err != nil {
		return nil, err
	}
	changes := r.history.Changes()
	changed, err := changes.Entities(r.module)
	if err != nil || len(changed.Changed)+len(changed.LostAttributes) == 0 {
		return nil, noteLines(err, r)
	}
	before, after, err := r.compare(ctx, options, changed, llvm.NamedProducer(r.Input.Compilers()).Version)
	if err == nil && before.tooNew { // a later LLVM has written the text since its producer did
		before, after, err = r.compare(ctx, options, changed, math.MaxInt)
	}
	if err != nil {
		return nil, err
	}
	excuses := map[flawKey]int{}
	for _, flaw := range before.flaws {
		excuses[keyOf(r.Input, flaw)]++
	}
	alike := map[flawKey][]rewrite.Flaw{}
	for _, flaw := range after.flaws {
		if key := keyOf(r.module, flaw); !before.unknownWords[flaw.Message] {
			alike[key] = append(alike[key], flaw)
		}
	}
	var charges []rewrite.Charge
	for key, flaws := range alike {
		if surplus := len(flaws) - excuses[key]; surplus > 0 {
			charges = append(charges, blameAll(changes, r.module, flaws)[:surplus]...)
		}
	}
	slices.SortFunc(charges, nearestFirst)
	return charges, nil
}

// compare judges the result as a release of LLVM would, and the input too if the result has flaws. Release 0 is an unknown one.
func (r *Result) compare(ctx context.Context, options engine.Options, changed rewrite.Touched, release int) (before, after verdict, err error) {
	after, err = r.examine(ctx, options, r.module, changed, release)
	if err != nil || len(after.flaws) == 0 {
		return before, after, noteLines(err, r)
	}
	before, err = r.examine(ctx, options, r.Input, rewrite.Touched{}, release)
	return before, after, err
}

func blameAll(changes rewrite.Changes, result *ir.Module, flaws []rewrite.Flaw) []rewrite.Charge {
	charges := make([]rewrite.Charge, len(flaws))
	for i, flaw := range flaws {
		charges[i] = changes.Blame(result, flaw)
	}
	slices.SortFunc(charges, nearestFirst)
	return charges
}

func nearestFirst(a, b rewrite.Charge) int {
	return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Entity, b.Entity), cmp.Compare(a.Message, b.Message))
}

// flawKey is what stays the same about a flaw while the text around it is edited.
type flawKey struct {
	global  string
	node    uint32
	message string
}

func keyOf(module *ir.Module, flaw rewrite.Flaw) flawKey {
	key := flawKey{message: flaw.Message}
	switch owner := rewrite.Owner(module, flaw.Entity); owner.Kind() {
	case ir.KindGlobal:
		key.global = module.Globals[owner.Index()].Name
	case ir.KindNode:
		key.node = module.Nodes[owner.Index()].Number
	}
	return key
}

// verdict is what pack verify finds in a module.
type verdict struct {
	flaws        []rewrite.Flaw
	unknownWords map[string]bool // the messages about them
	tooNew       bool            // some word is later than the release
}

// examine checks what depends on some entities of a module, or all of it if there are none.
func (r *Result) examine(ctx context.Context, options engine.Options, module *ir.Module, changed rewrite.Touched, release int) (v verdict, err error) {
	program, err := verifier()
	if err != nil {
		return v, err
	}
	options.FactsDir = ""
	db := core.NewDatabase(options, module)
	if err := db.SetEntities(changedRelation, module, changed.Changed); err != nil {
		return v, err
	}
	if err := db.SetEntities(lostRelation, module, changed.LostAttributes); err != nil {
		return v, err
	}
	if len(r.Unverifiable) > 0 {
		db.Engine.SetFacts(dialectRelation, [][]value.ID{{}})
	}
	if keepsToTypedPointers(r.Input) {
		db.Engine.SetFacts(typedRelation, [][]value.ID{{}})
	}
	if release > 0 {
		db.Engine.SetFacts(releaseRelation, [][]value.ID{{db.Values.Number(int64(release))}})
	}
	found := core.Derivation{DB: db, Program: program, Warnings: new(diag.List)}
	faults, err := found.Rows(ctx, faultRelation)
	if err != nil || len(faults) == 0 {
		return v, err
	}
	for _, row := range faults {
		v.flaws = append(v.flaws, rewrite.Flaw{Entity: found.Ref(row[0]), Message: db.Values.Text(row[1]), Other: found.Ref(row[2])})
	}
	late, err := found.Rows(ctx, tooNewRelation)
	if err != nil {
		return v, err
	}
	v.tooNew = len(late) > 0
	words, err := found.Rows(ctx, unknownWordRelation)
	v.unknownWords = map[string]bool{}
	for _, row := range words {
		v.unknownWords[db.Values.Text(row[1])] = true
	}
	return v, err
}

// keepsToTypedPointers looks at the bodies too, which TypedPointers does not.
func keepsToTypedPointers(module *ir.Module) bool {
	code, _ := module.Code() // a rewrite starts by decoding it
	return module.TypedPointers && !slices.ContainsFunc(code.OperandTypes, func(written ir.Ref) bool {
		return written != 0 && module.Type(written).Kind == "pointer" && module.Type(written).Element == nil
	})
}

// accuse returns the error for the flaws that are charged to one stage. It runs the passes again
// to learn that stage's rules, so that a rewrite that succeeds need not keep every stage's rows.
func (s Sequence) accuse(ctx context.Context, options engine.Options, in inputs, result *Result, charges []rewrite.Charge) error {
	stage, total := charges[0].Stage, len(charges)
	charges = slices.DeleteFunc(charges, func(charge rewrite.Charge) bool { return charge.Stage != stage })
	_, err := s.runPasses(ctx, options, in, func(before *Result, output *rewrite.Output) error {
		if before.Input != result.Input || len(before.history) < stage {
			return nil
		}
		var list diag.List
		for _, charge := range charges[:min(len(charges), rewrite.MaxFaults)] {
			message, err := output.Accuse(ctx, result.module, charge)
			if err != nil {
				return err
			}
			list = append(list, message)
		}
		return rewrite.WithRest(list, total)
	})
	return err
}
