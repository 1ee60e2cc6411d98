package lsp

import (
	"context"
	"slices"
	"sync"

	"go.lsp.dev/protocol"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/internal/parallel"
)

// modules are those of the settings. Their database keeps each relation until a rule behind it changes.
type modules struct {
	server *server
	paths  []string
	// refuted has the texts of the doubts about words that the modules do have. The server's mutex guards it.
	refuted map[string]bool

	mutex  sync.Mutex
	read   bool
	stamps inputs.Stamps
	db     *core.Database
	err    error
}

// open returns the database, after reading the modules if they are new. That goes on if the context ends.
func (m *modules) open(ctx context.Context) (*core.Database, error) {
	return parallel.Start(ctx, func() (*core.Database, error) {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		config := m.server.config
		list := inputs.Find(m.paths, &config.Compile)
		if stamps := list.Stamps(); !m.read || !m.stamps.Equal(stamps) && !m.compiled(stamps) {
			m.read, m.stamps, m.db = true, stamps, nil
			db, err := list.Open(m.server.life, config.Options)
			if m.err = err; err == nil {
				m.db = core.NewDatabase(config.Options, db.Modules...)
			} else {
				m.server.show(protocol.MessageTypeError, "irdl cannot read its modules: "+diag.Printable(err.Error()))
			}
		}
		return m.db, m.err
	})()
}

// compiled reports whether some modules have no file, then and now. Compiling them after each key would be too slow.
func (m *modules) compiled(now inputs.Stamps) bool {
	return len(now) == len(m.stamps) && slices.Contains(m.stamps, nil) && slices.Contains(now, nil)
}

// unrefuted takes nil for modules.
func (m *modules) unrefuted(doubts diag.List) diag.List {
	return slices.DeleteFunc(doubts, func(doubt *diag.Message) bool { return m != nil && m.refuted[doubt.Text] })
}

// program checks a unit's rules with a goal, as they stand for the modules of a database.
func (t *task) program(ctx context.Context, db *core.Database, pkg, goal string) (*core.Variant, error) {
	settings, err := core.ParseSettings(t.define, t.library.Library)
	if err != nil {
		return nil, err
	}
	input := t.input
	input.GoalPackage, input.Goal = pkg, goal
	variant, err := core.Compile(ctx, t.compiler(), input, settings)
	if err != nil {
		return nil, err
	}
	return variant.For(ctx, db)
}
