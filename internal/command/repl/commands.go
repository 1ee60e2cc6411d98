package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/reference"
	"github.com/irdl/irdl/internal/command/shell"
)

// action does a command, given the text after its name.
type action func(*Session, context.Context, string) error

type command struct {
	name string
	// usage is in brackets if the argument may be left out.
	usage, help string
	run         action
	// takesRules says that the argument is Mangle, and so may go on over several lines.
	takesRules bool
}

// commands are in the order of the help. A prefix means the first that has it.
func commands() []command {
	return []command{
		{"help", "", "Show this.", (*Session).help, false},
		{"schema", "[WORD]", "List the relations, describe one, or search them.", (*Session).schema, false},
		{"show", "ENTITY|FILE:LINE", "Show an entity's IR and source line, or a source line's IR and variables.", (*Session).show, false},
		{"more", "", "Show more of what was cut.", (*Session).more, false},
		{"sort", "[-]VARIABLE...", "Show the last result in another order; - puts the greatest first.", (*Session).sort, false},
		{"graph", "FILE [FROM TO [LABEL]]", "Draw the last result as .svg, .dot or .mmd.", withWords((*Session).graph), false},
		{"explain", "[GOAL]", "Show why a goal, or the last one, holds or fails.", (*Session).explain, true},
		{"profile", "[GOAL]", "Show the time and rows of each rule.", (*Session).profile, true},
		{"plan", "[GOAL]", "Show the join order of each rule.", (*Session).plan, true},
		{"check", "[PACK...]", "Show the findings of packs and of your rules, with their paths.", withWords((*Session).check), false},
		{"rules", "", "List the loaded files and the rules that were typed in.", (*Session).listRules, false},
		{"reload", "", "Read the files of rules again, and the modules if they have changed.", (*Session).reload, false},
		{"redefine", "RULES", "Replace the rules of a relation.", (*Session).redefine, true},
		{"undo", "", "Take back the last change to the rules.", (*Session).undo, false},
		{"load", "FILE", "Add a file of rules.", withWord((*Session).load), false},
		{"save", "FILE", "Write the rules that were typed in.", withWord((*Session).save), false},
		{"save!", "FILE", "The same, over a file that holds other text.", withWord((*Session).overwrite), false},
		{"open", "PATH...", "Work on other modules, with the same rules.", withWords((*Session).openModules), false},
		{"diff", "[PACK...]", "Preview the edits of packs and of your rules.", withWords((*Session).diff), false},
		{"write", "FILE [PACK...]", "Make those edits, and write the module.", withWords((*Session).write), false},
		{"drop", "RELATION|FILE", "Forget the rules of a relation, or a loaded file.", withWord((*Session).drop), false},
		{"limit", "N", "Show N rows at a time; 0 shows all.", (*Session).setLimit, false},
		{"format", "table|tsv|csv|json", "Choose how rows are printed.", (*Session).setFormat, false},
		{"quit", "", "Leave, as Ctrl-D does.", func(*Session, context.Context, string) error { return errQuit }, false},
	}
}

func findCommand(name string) (command, error) {
	var names []string
	for _, c := range commands() {
		if strings.HasPrefix(c.name, name) || name == "?" {
			return c, nil
		}
		names = append(names, ":"+c.name)
	}
	return command{}, fmt.Errorf("there is no command :%s%s", name, cmp.Or(diag.Suggest(":"+name, names), "; :help lists them"))
}

func (c command) call(ctx context.Context, s *Session, argument string) error {
	optional := strings.HasPrefix(c.usage, "[") && strings.HasSuffix(c.usage, "]")
	if argument == "" && c.usage != "" && !optional || argument != "" && c.usage == "" && c.name != "help" {
		return fmt.Errorf("usage: %s", strings.TrimSpace(":"+c.name+" "+c.usage))
	}
	return c.run(s, ctx, argument)
}

const introduction = `Type a goal to see its rows. Variables start with a capital, and _ matches anything.

  function(F, Name)                             the functions
  inst(I, B, "load"), block(B, "@main")         a comma is "and"
  function(F, _), !calls.edge(_, F)             ! is "not"
  leaf(F) :- function(F, _), !calls.edge(F, _). a rule, which defines leaf or adds to it
  @main                                         an entity: its IR and its source
  main.c:12                                     a source line: its variables and instructions
  cfg.idom                                      a relation: its meaning

Tab completes relations, commands and, within quotes, the module's names. Ctrl-C stops a goal.
`

func (s *Session) help(ctx context.Context, word string) error {
	c, err := findCommand(strings.TrimPrefix(word, ":"))
	shown := []command{c}
	if word == "" {
		s.out.line(plain, introduction)
		shown = commands()
	} else if err != nil {
		return s.schema(ctx, word)
	}
	for _, c := range shown {
		s.out.line(plain, fmt.Sprintf("  %-31s%s", ":"+c.name+" "+c.usage, c.help))
	}
	return nil
}

func (s *Session) schema(_ context.Context, word string) error {
	relations, err := s.allRelations()
	if err != nil {
		return err
	}
	text, err := reference.LookUp(relations, word)
	if err == nil {
		s.out.line(plain, strings.TrimSuffix(text, "\n"))
	}
	return err
}

// splitWords splits as a shell would, and reads ~/ as one does.
func splitWords(text string) ([]string, error) {
	words, err := shell.Split(text)
	if err != nil {
		return nil, fmt.Errorf("cannot split this into words: %w", err)
	}
	for i, word := range words {
		words[i] = expandHome(word)
	}
	return words, nil
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}

// withWords adapts a command that takes paths or packs.
func withWords(run func(*Session, context.Context, []string) error) action {
	return func(s *Session, ctx context.Context, argument string) error {
		words, err := splitWords(argument)
		if err != nil {
			return err
		}
		return run(s, ctx, words)
	}
}

// withWord adapts a command that takes one.
func withWord(run action) action {
	return withWords(func(s *Session, ctx context.Context, words []string) error {
		if len(words) != 1 {
			return errors.New("this takes one name; put a path with spaces in quotes")
		}
		return run(s, ctx, words[0])
	})
}
