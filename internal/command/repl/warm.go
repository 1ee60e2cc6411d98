package repl

import (
	"context"

	"github.com/irdl/irdl"
)

// commonRelations are what most goals start from, the commonest first.
var commonRelations = []string{
	"function", "block", "inst", "call", "operand", "block_edge", "value_type", "declaration", "global", "source_position",
}

// maxWarmBytes bounds the modules for which memory is spent on what nobody has asked for yet.
const maxWarmBytes = 64 << 20

// warm extracts the common relations while the user types. A relation that is kept already costs nothing.
func (s *Session) warm(ctx context.Context) (stop func()) {
	size := 0
	for _, module := range s.db.Modules {
		size += len(module.Text)
	}
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func(db *irdl.Database, set *irdl.RuleSet) {
		defer close(done)
		program, err := irdl.Compile(irdl.Input{})
		// An error shows again when a goal needs the relation.
		for i := 0; i < len(commonRelations) && err == nil && ctx.Err() == nil && 0 < size && size <= maxWarmBytes; i++ {
			_, err = db.Relation(context.WithoutCancel(ctx), program, commonRelations[i])
		}
		if ctx.Err() == nil {
			go set.Relations() //nolint:errcheck // this only has the compiler parse every pack
		}
	}(s.db, s.rules.set)
	return func() {
		cancel()
		<-done
	}
}
