package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/peterh/liner"

	"github.com/irdl/irdl/internal/command/report"
	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/parallel"
)

// IsInteractive reports whether a person is at both ends.
func IsInteractive() bool { return report.IsTerminal(os.Stdin) && report.IsTerminal(os.Stdout) }

// Interact prompts on the terminal until the user leaves or the context ends. Ctrl-C only stops the present input.
func (s *Session) Interact(ctx context.Context) (err error) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	editor := liner.NewLiner()
	defer func() { err = errors.Join(err, editor.Close()) }()
	editor.SetCtrlCAborts(true)
	editor.SetMultiLineMode(true)
	editor.SetTabCompletionStyle(liner.TabPrints)
	editor.SetWordCompleter(s.complete)
	history := openHistory(editor)
	next := func(continued bool) (string, error) {
		prompt := "irdl> "
		if continued {
			prompt = "  ... "
		}
		return parallel.Start(ctx, func() (string, error) { return editor.Prompt(prompt) })()
	}
	s.greet()
	for {
		stopWarming := s.warm(ctx)
		input, err := readInput(next, true)
		stopWarming()
		switch {
		case errors.Is(err, liner.ErrPromptAborted):
			continue
		case errors.Is(err, io.EOF):
			fmt.Fprintln(s.out)
			return nil
		case err != nil:
			return err
		}
		if err := history.add(oneLine(input)); err != nil {
			s.err.line(yellow, "warning: the history will not be saved: "+err.Error())
		}
		if errors.Is(s.handleUntil(ctx, interrupts, input), errQuit) {
			return nil
		}
	}
}

func (s *Session) greet() {
	if len(s.db.Modules) == 0 {
		s.note("No module is open. :open PATH opens one, and :help says more.")
		return
	}
	s.note("%s is open. Try function(F, Name), or :help.", table.Line(strings.Join(s.config.Modules, ", ")))
}

func (s *Session) handleUntil(ctx context.Context, interrupts chan os.Signal, input string) error {
	select {
	case <-interrupts: // one that came too late for the last input is not meant for this
	default:
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-interrupts:
			cancel()
		case <-ctx.Done():
		}
	}()
	return s.handle(ctx, input)
}
