package repl

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/command/inputs"
)

func (s *Session) openModules(ctx context.Context, paths []string) error {
	if slices.Contains(paths, "-") {
		return ErrStandardInput
	}
	before := *s
	err := s.open(ctx, paths)
	if err == nil {
		err = s.adopt(ctx, s.rules) // rules that were written without a module may clash with the IR's relations
	}
	if err != nil {
		*s = before
		return err
	}
	s.note("opened %s", strings.Join(paths, ", "))
	return nil
}

// ErrStandardInput refuses a module called "-".
var ErrStandardInput = errors.New("standard input carries the goals, so it cannot carry a module too")

func (s *Session) open(ctx context.Context, paths []string) error {
	list := inputs.Find(paths, &s.config.Compile)
	stamps := list.Stamps()
	db, err := list.Open(ctx, s.config.Options)
	if err != nil {
		return err
	}
	for _, note := range list.Notes() {
		s.note("%s", note)
	}
	s.config.Modules, s.db, s.stamps, s.answers, s.last = paths, db, stamps, nil, nil
	return nil
}

func (s *Session) modulesChanged() bool {
	return !s.stamps.Equal(inputs.Find(s.config.Modules, &s.config.Compile).Stamps())
}
