package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/ruletext"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/reference"
	"github.com/irdl/irdl/internal/command/table"
)

// runCommand runs a goal on the modules. Its one argument is a runRequest, and its result an answer.
const runCommand = "irdl.run"

// A message has room for fewer rows than an answer.
const messageRows, answerRows = 20, 1000

type runRequest struct {
	// URI is that of the file in whose package the goal stands.
	URI uri.URI `json:"uri"`
	// Without a Goal, it is the first that the Range offers.
	Goal  string          `json:"goal,omitempty"`
	Range *protocol.Range `json:"range,omitempty"`
	// Quiet says that the editor shows the answer itself.
	Quiet bool `json:"quiet,omitempty"`
}

type answer struct {
	Goal  string `json:"goal"`
	Count int    `json:"count"`
	// Text has the goal, a table of the first rows, and their count.
	Text string `json:"text"`
}

type goal struct{ title, text string }

// goalsAt returns those that a selection or a cursor may mean, the likeliest first.
func (s *server) goalsAt(f *file, selection protocol.Range) (goals []goal) {
	t, _ := s.targetOf(protocol.TextDocumentPositionParams{TextDocument: protocol.TextDocumentIdentifier{URI: f.uri}, Position: selection.Start})
	statement, end := t.statement(), f.offset(selection.End)
	if end > t.offset && (t.offset > statement.Start || end < statement.End) {
		goals = append(goals, goal{"Run the selection", strings.TrimRight(f.text[t.offset:end], ", \t\n")})
	}
	line, _ := f.line(int(selection.Start.Line))
	if comment, ok := ruletext.GoalIn(line); ok {
		return append(goals, goal{"Run this goal", strings.TrimSpace(comment)})
	}
	if !statement.Touches(t.offset) {
		return goals
	}
	for _, example := range statement.Examples {
		if example.Touches(t.offset) {
			goals = append(goals, goal{"Run this example", example.Goal})
		}
	}
	if of, ok := t.relation(); ok && t.mention.Defines() {
		goals = append(goals, t.rowsOf(of)...)
	}
	if len(statement.Premises) > 0 {
		goals = append(goals, goal{"Run the body of this rule", f.slice(statement.Body)})
	}
	if at := slices.IndexFunc(statement.Premises, func(p ruletext.Span) bool { return p.Touches(t.offset) }); at >= 0 && statement.Premises[at].End < statement.Body.End {
		goals = append(goals, goal{"Run the body as far as this premise", f.text[statement.Body.Start:statement.Premises[at].End]})
	}
	if of, ok := t.relation(); ok && !t.mention.Defines() {
		goals = append(goals, t.rowsOf(of)...)
	} else if !ok && statement.Head.Name != "" {
		goals = append(goals, t.rowsOf(t.unit.resolve(f, statement.Head.Name))...)
	}
	return goals
}

func (t target) rowsOf(of symbol) []goal {
	relation, ok := t.unit.describe(t.file, of)
	if !ok {
		return nil
	}
	return []goal{{"Show the rows of " + of.name, reference.Signature(relation)}}
}

func (s *server) CodeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	f, err := s.files.at(params.TextDocument.URI)
	if err != nil || s.modules == nil || len(params.Context.Only) > 0 {
		return nil, err
	}
	var actions []protocol.CommandOrCodeAction
	for _, g := range s.goalsAt(f, params.Range) {
		argument, _ := json.Marshal(runRequest{URI: f.uri, Goal: g.text}) // strings always can be
		actions = append(actions, &protocol.Command{Title: g.title, Command: runCommand, Arguments: []protocol.LSPAny{argument}})
	}
	return actions, nil
}

func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	var request runRequest
	if params.Command != runCommand || len(params.Arguments) != 1 || json.Unmarshal(params.Arguments[0], &request) != nil {
		return nil, refusal("the only command is %s, and its one argument has a uri, and a goal or a range", runCommand)
	}
	f, err := s.files.at(request.URI)
	if err != nil {
		return nil, err
	}
	if request.Goal == "" && request.Range != nil {
		request.Goal = append(s.goalsAt(f, *request.Range), goal{})[0].text
	}
	switch {
	case s.modules == nil:
		return nil, refusal("there is no module to run a goal on; list one in the setting irdl.modules")
	case request.Goal == "":
		return nil, refusal("there is no goal here; put the cursor in a rule, or select some premises")
	}
	// The database does one thing at a time, and the latest goal comes first.
	s.stopCounting()
	s.stopGoal(errors.New("a later goal has taken the place of this one"))
	ctx, s.stopGoal = context.WithCancelCause(ctx)
	s.goals++
	defer func() {
		s.goals--
		s.recheck(nil)
	}()
	var result answer
	t, m := s.workspace.unitOf(f).task(), s.modules
	if s.aside(ctx, func() { result, err = s.run(ctx, m, t, f.pkg, request) }); err != nil {
		return nil, refusal("%s", diag.Printable(cmp.Or(context.Cause(ctx), err).Error()))
	}
	return json.Marshal(result)
}

func (s *server) run(ctx context.Context, m *modules, t *task, pkg string, request runRequest) (answer, error) {
	db, err := m.open(ctx)
	if err != nil {
		return answer{}, err
	}
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	variant, err := t.program(ctx, db, pkg, request.Goal)
	if err != nil {
		return answer{}, err
	}
	result, err := db.Engine.Query(ctx, variant.Program)
	if err != nil {
		return answer{}, stopped(ctx, db, err)
	}
	var first [][]value.ID
	for row := range (table.Table{Rows: result.Sorted()}).Window(0, answerRows).Rows {
		first = append(first, slices.Clone(row))
	}
	render := func(limit int) string {
		var text strings.Builder
		fmt.Fprintln(&text, "?-", diag.Printable(request.Goal))
		shown := table.Table{Values: db.Values, Columns: result.Columns, Rows: slices.Values(first[:min(limit, len(first))])}
		_ = shown.Write(context.Background(), &text, table.Aligned) // a builder takes all
		if text.WriteString(count{rows: result.Len()}.label()); result.Len() > limit {
			fmt.Fprintf(&text, ", of which these are the first %d", limit)
		}
		for _, warning := range result.Warnings {
			text.WriteString("\nwarning: " + diag.Printable(warning.Text))
		}
		return text.String()
	}
	if !request.Quiet {
		s.show(protocol.MessageTypeInfo, render(messageRows))
	}
	return answer{request.Goal, result.Len(), render(answerRows)}, nil
}
