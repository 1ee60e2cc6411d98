package repl

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/reference"
)

type command struct {
	name string
	// usage is in brackets if the argument may be left out.
	usage, help string
	run         func(*Session, context.Context, string) error
	// takesRules says that the argument is Mangle, and so may go on over several lines.
	takesRules bool
}

// commands are in the order of the help. A prefix means the first that has it.
func commands() []command {
	return []command{
		{"help", "", "Show this.", (*Session).help, false},
		{"schema", "[WORD]", "List the relations, describe one, or search them.", (*Session).schema, false},
		{"show", "ENTITY", "Show the IR and the source line of a function, block, instruction or node.", (*Session).show, false},
		{"more", "", "Show more of what was cut.", (*Session).more, false},
		{"sort", "[-]VARIABLE...", "Show the last result in another order; - puts the greatest first.", (*Session).sort, false},
		{"graph", "FILE [FROM TO [LABEL]]", "Draw the last result as .svg, .dot or .mmd.", (*Session).graph, false},
		{"explain", "[GOAL]", "Show why a goal, or the last one, holds or fails.", (*Session).explain, true},
		{"profile", "[GOAL]", "Show the time and rows of each rule.", (*Session).profile, true},
		{"plan", "[GOAL]", "Show the join order of each rule.", (*Session).plan, true},
		{"rules", "", "List the loaded files and the rules that were typed in.", (*Session).listRules, false},
		{"reload", "", "Read the files of rules again, and the modules if they have changed.", (*Session).reload, false},
		{"redefine", "RULES", "Replace the rules of a relation.", (*Session).redefine, true},
		{"undo", "", "Take back the last change to the rules.", (*Session).undo, false},
		{"load", "FILE", "Add a file of rules.", (*Session).load, false},
		{"save", "FILE", "Write the rules that were typed in.", (*Session).save, false},
		{"save!", "FILE", "The same, over a file that holds other text.", (*Session).overwrite, false},
		{"open", "FILE...", "Work on other modules, with the same rules.", (*Session).openCommand, false},
		{"diff", "[PACK...]", "Preview the edits of packs and of your rules.", (*Session).diff, false},
		{"write", "FILE [PACK...]", "Make those edits, and write the module.", (*Session).write, false},
		{"drop", "RELATION|FILE", "Forget the rules of a relation, or a loaded file.", (*Session).drop, false},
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

var word = pattern(`"[^"]*"|'[^']*'|\S+`)

// splitWords splits at spaces outside quotes. A backslash is itself, as in a Windows path.
func splitWords(text string) []string {
	words := word().FindAllString(text, -1)
	for i, found := range words {
		words[i] = unquote(found)
	}
	return words
}

// unquote drops the quotes around a path, and reads ~/ as a shell would.
func unquote(path string) string {
	if len(path) > 1 && (path[0] == '"' || path[0] == '\'') && path[len(path)-1] == path[0] {
		return path[1 : len(path)-1]
	}
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[1:]) + path[len(strings.TrimRight(path, "/")):]
	}
	return path
}
