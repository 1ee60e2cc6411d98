package lsp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"go.lsp.dev/protocol"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/ruletext"
	"github.com/irdl/irdl/internal/core"
)

// quickCount is how long one relation may hold up the counting of the others.
const quickCount = time.Second

// count is the number of a relation's rows, or why that is not known.
type count struct {
	rows    int
	failure string
}

func (c count) label() string {
	if c.failure != "" {
		return "? rows"
	}
	return humanize.Comma(int64(c.rows)) + " " + english.PluralWord(c.rows, "row", "")
}

// firstHeads returns the first statement of each relation that a file declares or derives.
func (u *unit) firstHeads(f *file) (names []string, heads []ruletext.Mention) {
	seen := map[string]bool{"": true}
	for _, statement := range f.index().Statements {
		if head := statement.Head; !seen[head.Name] {
			seen[head.Name] = true
			names, heads = append(names, u.resolve(f, head.Name).name), append(heads, head)
		}
	}
	return names, heads
}

// counting is the relations of a unit that are yet to be counted.
type counting struct {
	*task
	db      *core.Database
	program *engine.Program
	left    []string
}

func (s *server) count(ctx context.Context, m *modules, tasks []*task) {
	db, err := m.open(ctx)
	if err != nil || ctx.Err() != nil {
		return
	}
	var all []*counting
	for _, t := range tasks {
		c := s.startCounting(ctx, m, db, t)
		c.left = slices.DeleteFunc(c.left, func(name string) bool {
			brief, cancel := context.WithTimeout(ctx, quickCount)
			defer cancel()
			result := c.count(brief, name)
			if brief.Err() == nil {
				s.ifCurrent(ctx, func() { t.counts[name] = result })
			}
			return brief.Err() == nil
		})
		all = append(all, c)
		s.refreshHints(ctx)
	}
	patient, cancel := s.withTimeout(ctx)
	defer cancel()
	for _, c := range all {
		for _, name := range c.left {
			result := c.count(patient, name)
			s.ifCurrent(ctx, func() { c.counts[name] = result })
			s.refreshHints(ctx)
		}
	}
}

func (s *server) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, s.config.Timeout, errors.New("stopped after "+s.config.Timeout.String()+"; irdl lsp --timeout allows more"))
}

// startCounting also withdraws the warnings about words that the modules have.
func (s *server) startCounting(ctx context.Context, m *modules, db *core.Database, t *task) *counting {
	c := &counting{task: t, db: db}
	s.ifCurrent(ctx, func() {
		if t.counts = map[string]count{}; t.reviewed != nil && !hasErrors(t.reviewed) {
			for _, f := range t.open {
				names, _ := t.firstHeads(f)
				c.left = append(c.left, slices.DeleteFunc(names, func(name string) bool { return !t.reviewed.HasRows(name) })...)
			}
		}
	})
	if c.left == nil {
		return c
	}
	variant, err := t.program(ctx, db, "", "")
	if err != nil {
		s.ifCurrent(ctx, func() {
			for _, name := range c.left {
				t.counts[name] = count{failure: err.Error()}
			}
		})
		return &counting{}
	}
	c.program = variant.Program
	if slips, err := db.Engine.Slips(ctx, c.program); err == nil && len(c.program.Doubts()) > 0 {
		s.ifCurrent(ctx, func() {
			for _, doubt := range c.program.Doubts() {
				m.refuted[doubt.Text] = !slices.ContainsFunc(slips, func(slip *diag.Message) bool { return slip.Text == doubt.Text })
			}
			t.report = s.reportOf(t, t.reviewed)
			s.publish()
		})
	}
	return c
}

func (c *counting) count(ctx context.Context, name string) count {
	result, err := c.db.Engine.Relation(ctx, c.program, name)
	if err == nil {
		return count{rows: result.Len()}
	}
	return count{failure: stopped(ctx, c.db, err).Error()}
}

// stopped returns why an evaluation failed. If memory ran out, it makes room for the next.
func stopped(ctx context.Context, db *core.Database, err error) error {
	if errors.Is(err, engine.ErrMemoryLimit) {
		db.Engine.Forget()
	}
	return cmp.Or(context.Cause(ctx), err)
}

func (s *server) refreshHints(ctx context.Context) {
	if s.abilities.refreshesHints && ctx.Err() == nil {
		s.background(func() error { return s.client.InlayHintRefresh(s.life) })
	}
}

// InlayHint gives the counts that are known. An editor that cannot be told of later ones gets its answer once all are.
func (s *server) InlayHint(ctx context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	if counted := s.counted; !s.abilities.refreshesHints && s.modules != nil && counted != nil {
		s.aside(ctx, func() {
			select {
			case <-counted:
			case <-ctx.Done():
			}
		})
	}
	f, err := s.files.at(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	u, hints := s.workspace.unitOf(f), []protocol.InlayHint{}
	names, heads := u.firstHeads(f)
	for i, head := range heads {
		at := f.position(head.End)
		line, start := f.line(int(at.Line))
		if rows, known := u.counts[names[i]]; known && params.Range.Start.Line <= at.Line && at.Line <= params.Range.End.Line {
			hint := protocol.InlayHint{Position: f.position(start + len(line)), Label: protocol.String(rows.label()), PaddingLeft: new(true)}
			if rows.failure != "" {
				hint.Tooltip = protocol.String(rows.failure)
			}
			hints = append(hints, hint)
		}
	}
	return hints, nil
}
