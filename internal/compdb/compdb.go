// Package compdb gets IR from the commands of a compile_commands.json.
//
// No shell is involved, and a command writes only to a temporary folder.
package compdb

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/jsonfile"
	"github.com/irdl/irdl/internal/shell"
)

// Command is one run of a compiler.
type Command struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Arguments []string `json:"arguments"`
	// Line is the command as a shell would take it. It counts if there are no Arguments.
	Line string `json:"command"`
	// Output is the file that the command writes, if the database says. See [Command.Object].
	Output string `json:"output"`
}

// Read returns the commands of a compilation database, with absolute folders and files.
func Read(path string) ([]Command, error) {
	var commands []Command
	if err := jsonfile.Read(path, "a compilation database", &commands); err != nil {
		return nil, err
	}
	home, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	for i := range commands {
		c := &commands[i]
		if c.File == "" || c.Line == "" && len(c.Arguments) == 0 {
			return nil, fmt.Errorf(`%s: entry %d needs a "file", and "arguments" or a "command"`, path, i+1)
		}
		c.Directory = resolve(home, c.Directory)
		c.File = resolve(c.Directory, c.File)
	}
	return commands, nil
}

func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

var sourceExtensions = []string{".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".cppm", ".ixx", ".m", ".mm", ".cl", ".clcpp", ".cu", ".hip", ".i", ".ii"}

// Compiles reports whether clang turns a file into IR, as it does not assembly or a header.
func Compiles(file string) bool {
	return slices.Contains(sourceExtensions, strings.ToLower(filepath.Ext(file)))
}

// EmitsCode reports whether a command compiles to IR. Some build systems precompile a header from a .c file.
func (c Command) EmitsCode() bool {
	words, _ := c.words() // a command that cannot be read says why when it is run
	return Compiles(c.File) && !slices.ContainsFunc(words, func(word string) bool {
		return word == "-emit-pch" || slices.Contains(headerLanguages, strings.TrimPrefix(word, "-x"))
	})
}

// Object returns the absolute path of what the command writes: an object file, or a program if it links too.
func (c Command) Object() string {
	words, _ := c.words() // a command that cannot be read says why when it is run
	output := c.Output    // CMake's is relative to the top of the build, so -o counts first
	for i, word := range words {
		if (word == "-o" || word == "--output") && i+1 < len(words) {
			output = words[i+1]
		} else if joined, ok := strings.CutPrefix(word, "-o"); ok && !strings.HasPrefix(word, "-obj") && !strings.HasPrefix(word, "-opt") {
			output = joined
		}
	}
	if output == "" {
		output = strings.TrimSuffix(filepath.Base(c.File), filepath.Ext(c.File)) + ".o"
	}
	return resolve(c.Directory, output)
}

var headerLanguages = []string{"c-header", "c++-header", "objective-c-header", "objective-c++-header"}

// words returns the command's words, with those of its response files in place.
func (c Command) words() (words []string, err error) {
	if words = c.Arguments; len(words) == 0 {
		if words, err = shell.Split(c.Line); err != nil {
			return nil, fmt.Errorf("cannot split its command into words: %w", err)
		}
	}
	return c.expand(words, nil)
}

func (c Command) expand(words, within []string) ([]string, error) {
	var expanded []string
	for _, word := range words {
		name, isFile := strings.CutPrefix(word, "@")
		if !isFile {
			expanded = append(expanded, word)
			continue
		}
		if slices.Contains(within, name) {
			return nil, fmt.Errorf("response file %s includes itself", name)
		}
		text, err := os.ReadFile(resolve(c.Directory, name))
		if err != nil {
			return nil, fmt.Errorf("%w; if the build writes this response file, build first", err)
		}
		inner, err := shell.Split(strings.NewReplacer("\uFEFF", "", "\r\n", "\n", "\r", "\n").Replace(string(text)))
		if err != nil {
			return nil, fmt.Errorf("response file %s: %w", name, err)
		}
		if inner, err = c.expand(inner, append(within, name)); err != nil {
			return nil, err
		}
		expanded = append(expanded, inner...)
	}
	return expanded, nil
}
