package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// output is standard output. It keeps its first error, so that no command can pass with a part of its results lost.
type output struct {
	file *os.File
	err  error
}

func (o *output) Write(data []byte) (int, error) { return o.note(o.file.Write(data)) }

// WriteString spares a copy of a whole module.
func (o *output) WriteString(text string) (int, error) { return o.note(o.file.WriteString(text)) }

func (o *output) Fd() uintptr { return o.file.Fd() }

func (o *output) note(written int, err error) (int, error) {
	if cause, ok := errors.AsType[*fs.PathError](err); ok && o.err == nil {
		o.err = fmt.Errorf("cannot write to standard output: %w", cause.Err)
	}
	return written, o.err
}
