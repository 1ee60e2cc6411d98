//go:build !windows

package shell

import "github.com/kballard/go-shellquote"

// Split undoes the quoting of a command line, and expands nothing.
func Split(line string) ([]string, error) { return shellquote.Split(line) }
