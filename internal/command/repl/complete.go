package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/lazy"
)

var (
	lastName   = lazy.Regexp(`[\w.:]*$`)
	openString = lazy.Regexp(`^(?:[^"]|"(?:\\.|[^"\\])*")*"((?:\\.|[^"\\])*)$`)
)

// complete is a liner.WordCompleter. An error only means fewer candidates.
func (s *Session) complete(line string, position int) (head string, candidates []string, tail string) {
	runes := []rune(line)
	before, tail := string(runes[:position]), string(runes[position:])
	if strings.TrimSpace(before) == "" { // pasted text may be indented with tabs
		return before, []string{"  "}, tail
	}
	typed, candidates := s.candidates(before)
	candidates = slices.DeleteFunc(candidates, func(c string) bool { return !strings.HasPrefix(c, typed) || c != table.Line(c) })
	slices.Sort(candidates)
	return before[:len(before)-len(typed)], slices.Compact(candidates), tail
}

// candidates returns the end of a line that is to be completed, and what might stand there.
func (s *Session) candidates(line string) (typed string, candidates []string) {
	name, argument, isCommand := splitCommand(line)
	c, _ := findCommand(name)
	lastWord := line[strings.LastIndexByte(line, ' ')+1:]
	switch isFirst := argument == lastWord; {
	case line == ":" || isCommand && line == lastWord:
		for _, c := range commands() {
			candidates = append(candidates, ":"+c.name+" ")
		}
		return line, candidates
	case strings.HasPrefix(lastWord, `"`) && c.name == "show" && isCommand:
	case isCommand && c.name == "show", !isCommand && bareEntity().MatchString(line) && line == lastWord && line[0] != '"':
		return lastWord, s.entities(lastWord)
	case !isCommand || c.takesRules:
	case c.name == "format":
		return lastWord, strings.Split(c.usage, "|")
	case c.name == "diff" || c.name == "write" && !isFirst:
		return lastWord, s.rules.set.Library.Packs()
	case (c.name == "sort" || c.name == "graph" && !isFirst) && s.last != nil:
		return strings.TrimPrefix(lastWord, "-"), slices.Clone(s.last.rows.Columns)
	case strings.HasPrefix(c.usage, "FILE") || c.name == "open":
		return lastWord, paths(lastWord)
	default:
		return lastWord, s.relationNames(lastWord, "")
	}
	if match := openString().FindStringSubmatch(line); match != nil {
		return match[1], s.literals(match[1])
	}
	typed = lastName().FindString(line)
	return typed, s.relationNames(typed, "(")
}

// relationNames offers a pack as one candidate, until its dot is typed.
func (s *Session) relationNames(typed, suffix string) (names []string) {
	relations, _ := s.allRelations()
	for _, relation := range relations {
		if pack, _, inPack := strings.Cut(relation.Name, "."); inPack && !strings.Contains(typed, ".") {
			names = append(names, pack+".")
		} else {
			names = append(names, relation.Name+suffix)
		}
	}
	return names
}

func (s *Session) entities(typed string) []string {
	names, _ := s.db.Source().Names(typed)
	if len(s.db.Modules) > 1 && strings.HasPrefix(typed, "@") { // a global needs no module before it
		for _, module := range s.db.Modules {
			qualified, _ := s.db.Source().Names(module.Name + ":" + typed)
			for _, name := range qualified {
				names = append(names, strings.TrimPrefix(name, module.Name+":"))
			}
		}
	}
	return names
}

// literals completes the inside of a string: an entity, or a global's name as function and global give it.
func (s *Session) literals(typed string) []string {
	typed = strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(typed)
	names := s.entities(typed)
	if typed != "" {
		for _, global := range s.entities("@" + typed) {
			names = append(names, global[1:])
		}
	}
	for i, name := range names {
		quoted := value.Quote(name)
		names[i] = quoted[1 : len(quoted)-1]
	}
	return names
}

func paths(typed string) (found []string) {
	folder, _ := filepath.Split(typed)
	entries, _ := os.ReadDir(expandHome(folder) + ".")
	for _, entry := range entries {
		if entry.IsDir() {
			found = append(found, folder+entry.Name()+"/")
		} else {
			found = append(found, folder+entry.Name())
		}
	}
	return found
}
