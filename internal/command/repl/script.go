package repl

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/internal/textfile"
)

// readInput joins lines until they make one input. A blank line ends it too, if blankEnds is set.
func readInput(next func(continued bool) (string, error), blankEnds bool) (input string, err error) {
	for {
		line, err := next(input != "")
		if input += line; err != nil || isComplete(input) || blankEnds && strings.TrimSpace(line) == "" {
			return input, err
		}
		input += "\n"
	}
}

// Script runs the inputs of a text, without prompts. It goes on after an error, and fails at the end if there was one.
func (s *Session) Script(ctx context.Context, text io.Reader) error {
	lines, number := bufio.NewReader(textfile.NewReader(text)), 0
	next := func(bool) (string, error) {
		line, err := parallel.Start(ctx, func() (string, error) { return lines.ReadString('\n') })()
		if number++; number == 1 {
			if fault := cmp.Or(textfile.Check("<stdin>", line), diag.CheckLineEnds("<stdin>", line)); fault != nil {
				return "", fault
			}
		}
		return strings.TrimRight(line, "\r\n"), err
	}
	var failed []string
	for ended := false; !ended; {
		first := number + 1
		input, err := readInput(next, false)
		if ended = errors.Is(err, io.EOF); err != nil && !ended {
			return err
		}
		switch err := s.handle(ctx, input); {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, errQuit):
			ended = true
		case err != nil:
			failed = append(failed, fmt.Sprint(first))
		}
	}
	if failed != nil {
		return fmt.Errorf("the script failed on %s %s", english.PluralWord(len(failed), "line", ""), strings.Join(failed, ", "))
	}
	return nil
}
