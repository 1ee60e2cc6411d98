package inputs

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/irdl/irdl/internal/command/compdb"
)

func (l *List) readDatabase(path string, options compdb.Options) {
	commands, skipped, err := compdb.Read(path)
	if err != nil {
		l.Errors = append(l.Errors, err)
	}
	for _, file := range skipped {
		l.skipped = append(l.skipped, shorten(file))
	}
	for _, command := range commands {
		input := Compiled(command, options)
		if l.builds[command.File]++; l.builds[command.File] > 1 { // as for a static and a shared library
			input.Name = fmt.Sprintf("%s (IR %d)", shorten(command.File), l.builds[command.File])
		}
		l.Inputs = append(l.Inputs, input)
	}
}

// Compiled returns the module that a command makes.
func Compiled(command compdb.Command, options compdb.Options) Input {
	return Input{Name: shorten(command.File) + " (IR)", Within: command.Within, command: &command, options: options}
}

// Unoptimised returns the input as it is without the optimiser, and reports whether that is another one.
func (i Input) Unoptimised() (_ Input, differs bool) {
	if i.command != nil {
		i.options, differs = i.command.Unoptimised(i.options)
	} else if differs = i.unoptimised != ""; differs {
		i.Name, i.unoptimised, i.backEnd = i.unoptimised, "", nil
	}
	return i, differs
}

// Output returns the absolute path of the object that the input is in its own build, or "" if that is its name.
func (i Input) Output() string {
	if i.command == nil {
		return i.object
	}
	return i.command.Object()
}

// shorten makes an absolute path relative, if it leads into the working folder.
func shorten(path string) string {
	here, _ := os.Getwd() // without one, the path stays as it is
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
