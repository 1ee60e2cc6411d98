package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/command/diagram"
	"github.com/irdl/irdl/internal/command/report"
	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/safefile"
)

const (
	defaultLimit = 25
	// The results of maxAnswers goals are kept, if they have at most maxAnswerRows rows.
	maxAnswers    = 32
	maxAnswerRows = 1 << 20
)

type answer struct {
	goal   string
	result *irdl.Result
	rows   table.Table // sorted once
}

// listing is a result, and how much of it has been shown.
type listing struct {
	answer
	shown int
}

func (s *Session) compile(ctx context.Context, goal string) (*irdl.Program, error) {
	if isBlank(goal) {
		return nil, errors.New("a goal is missing")
	}
	program, err := s.rules.set.WithContext(ctx).Compile(goal)
	if err != nil && ctx.Err() == nil && len(s.db.Modules) == 0 {
		return nil, fmt.Errorf("%w\nnote: no module is open; :open PATH opens one", err)
	} else if err != nil {
		return nil, err
	}
	s.warnOnce(program.Warnings())
	return program, nil
}

func (s *Session) solve(ctx context.Context, goal string) (answer, error) {
	if at := slices.IndexFunc(s.answers, func(a answer) bool { return a.goal == goal }); at >= 0 {
		return s.answers[at], nil
	}
	program, err := s.compile(ctx, goal)
	if err != nil {
		return answer{}, err
	}
	result, err := s.db.Run(ctx, program)
	if err != nil {
		return answer{}, err
	}
	a := answer{goal, result, table.Table{Values: result.Values, Columns: result.Columns, Rows: result.Sorted()}}
	if result.Len() <= maxAnswerRows {
		s.answers = append(s.answers[max(0, len(s.answers)-maxAnswers+1):], a)
	}
	return a, nil
}

func (s *Session) ask(ctx context.Context, goal string) error {
	start := time.Now()
	a, err := s.solve(ctx, goal)
	if err != nil {
		return err
	}
	took := time.Since(start)
	s.warn(a.result.Warnings)
	s.last = &listing{answer: a}
	return s.page(ctx, " in "+duration(took))
}

func countRows(n int) string { return fmt.Sprint(n, " ", english.PluralWord(n, "row", "")) }

func duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

// page shows the next rows of the last result, and a line that counts them all.
func (s *Session) page(ctx context.Context, timing string) error {
	total := s.last.result.Len()
	s.moreLines = nil
	if total > 0 || len(s.last.rows.Columns) == 0 || s.format != table.Aligned {
		if err := s.last.rows.Window(s.last.shown, s.limit).Write(ctx, s.out, s.format); err != nil {
			return err
		}
	}
	if s.last.shown = min(total, s.last.shown+s.limit); s.limit == 0 {
		s.last.shown = total
	}
	if rest := total - s.last.shown; rest > 0 {
		s.note("... and %d more; :more shows the next %d", rest, min(rest, s.limit))
	}
	s.note("%s%s", countRows(total), timing)
	return nil
}

var errNoResult = errors.New("there is no result yet; ask a goal first")

func (s *Session) more(ctx context.Context, _ string) error {
	switch {
	case s.moreLines != nil:
		s.moreLines()
		return nil
	case s.last == nil:
		return errNoResult
	case s.last.shown == s.last.result.Len():
		s.note("there are no more rows")
		return nil
	}
	return s.page(ctx, "")
}

func (s *Session) sort(ctx context.Context, keys string) error {
	if s.last == nil {
		return errNoResult
	}
	rows, err := s.last.rows.SortedBy(strings.Fields(strings.ReplaceAll(keys, ",", " ")))
	if err != nil {
		return err
	}
	s.last.rows, s.last.shown = rows, 0
	return s.page(ctx, "")
}

func (s *Session) setLimit(_ context.Context, text string) error {
	limit, err := strconv.ParseInt(text, 10, 32)
	if err != nil || limit < 0 {
		return errors.New(":limit needs a number of rows, or 0 for all")
	}
	s.limit = int(limit)
	return nil
}

func (s *Session) setFormat(_ context.Context, name string) error {
	if !slices.Contains(table.Formats, table.Format(name)) {
		return fmt.Errorf("there is no format %s; there are %v", name, table.Formats)
	}
	s.format = table.Format(name)
	return nil
}

// goalOrLast lets a command go without its goal.
func (s *Session) goalOrLast(goal string) string {
	if goal == "" && s.last != nil {
		return s.last.goal
	}
	return goal
}

func (s *Session) explain(ctx context.Context, goal string) error {
	program, err := s.compile(ctx, s.goalOrLast(goal))
	if err != nil {
		return err
	}
	explanation, err := s.db.ExplainGoal(ctx, program, "")
	if err != nil {
		return err
	}
	if s.warn(explanation.Warnings); explanation.Stage != "" {
		s.out.line(plain, "In stage "+explanation.Stage+":")
	}
	return report.Proofs(s.out, explanation.Proofs, explanation.Locate, 0)
}

// measure runs a goal in a database of its own, since what the session keeps would cost nothing.
func (s *Session) measure(ctx context.Context, goal string, write func(io.Writer, *engine.Profile) error) error {
	program, err := s.compile(ctx, s.goalOrLast(goal))
	if err != nil {
		return err
	}
	options, start := s.config.Options, time.Now()
	options.Profile = &engine.Profile{}
	result, err := irdl.NewDatabase(options, s.db.Modules...).Run(ctx, program)
	took := time.Since(start)
	// A run that was stopped is the one whose profile matters most.
	if err = cmp.Or(err, write(s.out, options.Profile)); err == nil {
		s.note("%s in %s, with nothing kept from earlier goals", countRows(result.Len()), duration(took))
	}
	return err
}

func (s *Session) profile(ctx context.Context, goal string) error {
	return s.measure(ctx, goal, report.Profile)
}

func (s *Session) plan(ctx context.Context, goal string) error {
	return s.measure(ctx, goal, report.Plans)
}

func (s *Session) graph(ctx context.Context, words []string) error {
	if s.last == nil {
		return errNoResult
	}
	format, err := diagram.FormatOf(words[0])
	if err != nil {
		return err
	}
	var options diagram.Options
	if len(words) > 1 {
		options.Columns = strings.FieldsFunc(strings.Join(words[1:], ","), func(r rune) bool { return r == ',' })
	}
	graph, err := diagram.New(s.db, s.last.result, options)
	if err != nil {
		return errors.New(strings.Replace(err.Error(), "--columns", ":graph FILE", 1))
	}
	text, err := graph.Render(ctx, format)
	if err == nil {
		err = safefile.Write(words[0], text)
	}
	if err == nil {
		s.note("drew %s in %s", english.Plural(graph.Edges(), "edge", ""), words[0])
	}
	return err
}
