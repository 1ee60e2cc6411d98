package compdb

import (
	"strings"

	"golang.org/x/sys/windows"
)

// split undoes the quoting of a command line. Its first word would be read as a program's name.
func split(line string) ([]string, error) {
	words, err := windows.DecomposeCommandLine("program " + strings.ReplaceAll(line, "\n", " "))
	if err != nil {
		return nil, err
	}
	return words[1:], nil
}
