package shell

import (
	"strings"

	"golang.org/x/sys/windows"
)

// Split undoes the quoting of a command line. Its first word would be read as a program's name.
func Split(line string) ([]string, error) {
	words, err := windows.DecomposeCommandLine("program " + strings.ReplaceAll(line, "\n", " "))
	if err != nil {
		return nil, err
	}
	return words[1:], nil
}
