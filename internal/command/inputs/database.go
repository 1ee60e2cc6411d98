package inputs

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/irdl/irdl/internal/command/compdb"
)

func (l *List) readDatabase(path string, options compdb.Options) {
	commands, skipped, err := compdb.Read(path)
	if err != nil {
		l.Errors = append(l.Errors, err)
		return
	}
	for _, file := range skipped {
		l.skipped = append(l.skipped, shorten(file))
	}
	if len(commands) == 0 {
		l.Errors = append(l.Errors, fmt.Errorf("%s holds no command that compiles C, C++ or their kin", path))
		return
	}
	project := commonFolder(commands[0].File, commands[len(commands)-1].File)
	for _, command := range commands {
		input := Compiled(command, strings.TrimPrefix(command.File, project), options)
		if l.builds[command.File]++; l.builds[command.File] > 1 { // as for a static and a shared library
			input.Name = fmt.Sprintf("%s (IR %d)", shorten(command.File), l.builds[command.File])
		}
		l.Inputs = append(l.Inputs, input)
	}
}

// Compiled returns the module that a command makes.
func Compiled(command compdb.Command, within string, options compdb.Options) Input {
	return Input{Name: shorten(command.File) + " (IR)", Within: within, command: &command, options: options}
}

// Output returns the absolute path of the object that the input is in its own build, or "" if that is its name.
func (i Input) Output() string {
	if i.command == nil {
		return i.object
	}
	return i.command.Object()
}

// commonFolder returns the folder that holds two files, with a final separator.
func commonFolder(a, b string) string {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	folder, _ := filepath.Split(a[:length])
	return folder
}

// shorten makes an absolute path relative, if it leads into the working folder.
func shorten(path string) string {
	here, _ := os.Getwd() // without one, the path stays as it is
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
