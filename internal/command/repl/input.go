package repl

import (
	"strings"

	"github.com/irdl/irdl/internal/lazy"
)

var (
	// literal matches a comment or a string, ended or not.
	literal = lazy.Regexp("#[^\n]*|\"(?:\\\\.|[^\"\\\\\n])*\"?|'(?:\\\\.|[^'\\\\\n])*'?|`[^`]*`?")
	// A command is unlike a goal that starts with a predicate such as :string:contains(.
	commandStart = lazy.Regexp(`^:([a-z]+!?|\?)(?:\s+|$)`)
	definition   = lazy.Regexp(`:-|⟸|^(?:Decl|Use|Package)\s`)
	dangling     = lazy.Regexp(`(?:,|:-|⟸|\|>|[=<>]|\bdo|\blet)$`)
	clauseEnd    = lazy.Regexp(`\.(?:\s+|$)|^\s*(?:Use|Package)\s+[\w.]+\s*!`)
	clauseHead   = lazy.Regexp(`^\s*(?:Decl\s+)?([a-z][\w.:]*)\s*\(`)
	variable     = lazy.Regexp(`(?:^|[^\w/.:])[A-Z_]`)
)

// masked returns a text of the same length, with comments blank and strings all quotes.
// An unended raw string stays backquotes.
func masked(text string) string {
	return literal().ReplaceAllStringFunc(text, func(found string) string {
		fill := `"`
		if found[0] == '#' {
			fill = " "
		} else if found[0] == '`' && strings.Count(found, "`") == 1 {
			fill = "`"
		}
		return strings.Repeat(fill, len(found))
	})
}

func isBlank(text string) bool { return strings.TrimSpace(masked(text)) == "" }

func isDefinition(text string) bool { return definition().MatchString(strings.TrimSpace(masked(text))) }

// isComplete reports whether an input can end here.
func isComplete(text string) bool {
	if name, argument, ok := splitCommand(text); ok {
		c, err := findCommand(name)
		return err != nil || !c.takesRules || isComplete(argument)
	}
	code := strings.TrimSpace(masked(text))
	open := 0
	for _, r := range code {
		if strings.ContainsRune("([{", r) {
			open++
		} else if strings.ContainsRune(")]}", r) {
			open--
		}
	}
	switch {
	case open < 0:
		return true
	case open > 0 || strings.Contains(code, "`") || dangling().MatchString(code):
		return false
	}
	return !isDefinition(text) || strings.HasSuffix(code, ".") || strings.HasSuffix(code, "!")
}

func splitCommand(text string) (name, argument string, ok bool) {
	text = strings.TrimSpace(text)
	match := commandStart().FindStringSubmatch(text)
	if match == nil {
		return "", "", false
	}
	return match[1], text[len(match[0]):], true
}

// clause is a rule, a fact or a declaration that was typed in.
type clause struct {
	relation string // "" for a Use
	text     string
}

func (c clause) isDeclaration() bool {
	return strings.HasPrefix(strings.TrimSpace(masked(c.text)), "Decl")
}

func splitClauses(text string) (clauses []clause) {
	for code := masked(text); strings.TrimSpace(code) != ""; {
		end := len(code)
		if at := clauseEnd().FindStringIndex(code); at != nil {
			end = at[0] + len(strings.TrimRight(code[at[0]:at[1]], " \t\r\n"))
		}
		// A comment on the rest of the line belongs to this clause.
		if rest, _, _ := strings.Cut(code[end:], "\n"); strings.TrimSpace(rest) == "" {
			end += len(rest)
		}
		c := clause{text: strings.TrimSpace(text[:end])}
		if head := clauseHead().FindStringSubmatch(code[:end]); head != nil {
			c.relation = head[1]
		}
		clauses, text, code = append(clauses, c), text[end:], code[end:]
	}
	return clauses
}

// looksLikeFacts reports whether a text is single atoms without variables, each with its full stop.
func looksLikeFacts(text string) bool {
	code := strings.TrimSpace(masked(text))
	if !strings.HasSuffix(code, ".") || variable().MatchString(code) || !clauseHead().MatchString(code) {
		return false
	}
	depth := 0
	for _, r := range code {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		case r == ',' && depth == 0:
			return false
		}
	}
	return true
}

// oneLine returns an input as the history holds it.
func oneLine(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	text = literal().ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '#' {
			return ""
		}
		return found
	})
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.TrimSpace(strings.Join(lines, " "))
}
