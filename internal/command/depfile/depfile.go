// Package depfile reads and extends the files in which compilers list, in make's syntax, what they have read.
package depfile

import (
	"regexp"
	"strings"
	"sync"
)

// word matches a name with its escapes, and firstRule a line with those that continue it.
var (
	word      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\\[ #]|[^\s])+`) })
	firstRule = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\\\r?\n|[^\r\n])*`) })
)

// Prerequisites returns those of the first rule.
func Prerequisites(text string) (files []string) {
	_, list, _ := strings.Cut(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(firstRule().FindString(text)), ": ")
	unescape := strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
	for _, name := range word().FindAllString(list, -1) {
		files = append(files, unescape.Replace(name))
	}
	return files
}

// A Dialect is a way to escape names.
type Dialect []string

// The dialects. Cargo reads only escaped spaces.
var (
	Make  = Dialect{" ", `\ `, "#", `\#`, "$", "$$"}
	Cargo = Dialect{" ", `\ `}
)

// Extend adds files to the first rule. Each gets an empty rule too, so that make goes on once it is deleted.
func (d Dialect) Extend(text string, files []string) string {
	end, escape := len(firstRule().FindString(text)), strings.NewReplacer(d...)
	var names, rules string
	for _, file := range files {
		names, rules = names+" "+escape.Replace(file), rules+"\n"+escape.Replace(file)+":\n"
	}
	return text[:end] + names + text[end:] + rules
}
