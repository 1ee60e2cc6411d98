// Package repl is the interactive prompt: modules are loaded once, and then asked many goals.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/compdb"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/command/report"
	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/lazy"
)

// Config is what a session starts with.
type Config struct {
	// Modules are paths as [inputs.Find] takes them.
	Modules []string
	Compile compdb.Options
	// Rules name their Files by path, so that they can be read again.
	Rules   irdl.Config
	Options irdl.Options
	// Limit bounds the context of each input. It may be nil.
	Limit func(context.Context) (context.Context, context.CancelFunc)
	// Results go to Out, and all else to Err.
	Out, Err io.Writer
}

// Session is modules, rules, and all that has been derived from them.
type Session struct {
	config   Config
	out, err painter

	db     *irdl.Database
	stamps inputs.Stamps // of the modules' files, when they were read
	rules  rulebook
	// earlier is what :undo goes back to, latest last.
	earlier []rulebook
	// saved is what :save last wrote to each path.
	saved map[string]string
	// warned is the warnings about rules that have been shown.
	warned map[string]bool

	// answers holds the latest goals' results, while the rules and modules stay the same.
	answers []answer
	// relations is nil until completion or :schema needs it.
	relations []irdl.Declaration

	format table.Format
	limit  int
	last   *listing
	// moreLines goes on with a text that was cut, if that came after the last rows.
	moreLines func()
}

// Open reads the modules and checks the rules.
func Open(ctx context.Context, config Config) (*Session, error) {
	s := &Session{
		config: config, out: newPainter(config.Out), err: newPainter(config.Err),
		saved: map[string]string{}, warned: map[string]bool{}, format: table.Aligned,
	}
	if report.IsTerminal(config.Out) {
		s.limit = defaultLimit
	}
	if err := s.open(ctx, config.Modules); err != nil {
		return nil, err
	}
	return s, s.adopt(ctx, rulebook{files: config.Rules.Files})
}

// errQuit ends the session.
var errQuit = errors.New("quit")

// handle runs one input and reports its error, which it also returns.
func (s *Session) handle(ctx context.Context, input string) error {
	if s.config.Limit != nil {
		var cancel context.CancelFunc
		ctx, cancel = s.config.Limit(ctx)
		defer cancel()
	}
	err := s.execute(ctx, strings.TrimSpace(input))
	var positioned *diag.Message
	switch {
	case err == nil || errors.Is(err, errQuit):
	case errors.Is(err, context.Canceled):
		s.err.line(yellow, "interrupted")
	case errors.Is(err, context.DeadlineExceeded):
		s.err.line(red, "error: "+context.Cause(ctx).Error())
	case errors.As(err, &positioned):
		s.err.line(red, err.Error())
	default:
		s.err.line(red, "error: "+err.Error())
	}
	return err
}

var (
	bareWord   = lazy.Regexp(`^[a-z][\w.]*$`)
	bareEntity = lazy.Regexp(`^"?(?:[^\s()"]+:)?(?:[@%]|!\d)`)
)

func (s *Session) execute(ctx context.Context, input string) error {
	if name, argument, ok := splitCommand(input); ok {
		c, err := findCommand(name)
		if err != nil {
			return err
		}
		return c.call(ctx, s, argument)
	}
	switch goal, isGoal := strings.CutPrefix(input, "?-"); {
	case isBlank(input):
		return nil
	case isGoal:
		return s.ask(ctx, goal)
	case input == "help" || input == "?":
		return s.help(ctx, "")
	case input == "quit" || input == "exit":
		return errQuit
	case bareWord().MatchString(input) && s.isOnlyAGlobal(input):
		return s.show(ctx, input)
	case bareWord().MatchString(input):
		return s.schema(ctx, input)
	case (bareEntity().MatchString(input) || fileAndLine().MatchString(input)) && !strings.Contains(masked(input), "="):
		return s.show(ctx, input)
	case isDefinition(input) || looksLikeFacts(input) && s.acceptsFacts(splitClauses(input)[0].relation):
		return s.define(ctx, input)
	}
	return s.ask(ctx, input)
}

func (s *Session) isOnlyAGlobal(name string) bool {
	if id, err := s.db.Source().Entity("@" + name); err != nil || id == value.None {
		return false
	}
	_, isRelation := s.relation(name)
	return !isRelation
}

// acceptsFacts tells the user's own relations, new ones included, and open ones from those that can only be asked.
func (s *Session) acceptsFacts(name string) bool {
	relation, known := s.relation(name)
	return !known || relation.Open || relation.Position.File != "" && !strings.Contains(name, ".")
}

func (s *Session) relation(name string) (irdl.Declaration, bool) {
	relations, _ := s.allRelations() // if they cannot be listed, the command that follows says why
	if at := slices.IndexFunc(relations, func(r irdl.Declaration) bool { return r.Name == name }); at >= 0 {
		return relations[at], true
	}
	return irdl.Declaration{}, false
}

func (s *Session) allRelations() (relations []irdl.Declaration, err error) {
	switch {
	case s.relations != nil:
	case len(s.db.Modules) > 0:
		s.relations, err = s.rules.set.Relations()
	default:
		var program *irdl.Program
		if program, err = s.rules.set.Compile(""); err == nil {
			s.relations = program.Declarations()
		}
	}
	return s.relations, err
}

func (s *Session) note(format string, args ...any) { s.err.line(faint, fmt.Sprintf(format, args...)) }

func (s *Session) warn(warnings diag.List) {
	if len(warnings) > 0 {
		s.err.line(yellow, warnings.Error())
	}
}
