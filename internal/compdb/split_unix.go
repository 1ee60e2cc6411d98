//go:build !windows

package compdb

import "github.com/kballard/go-shellquote"

// split undoes the quoting of a command line, and expands nothing.
func split(line string) ([]string, error) { return shellquote.Split(line) }
