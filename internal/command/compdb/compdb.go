// Package compdb gets IR from the commands of a compile_commands.json.
//
// No shell is involved, and a command writes only to a temporary folder.
//
// It takes C, C++, Objective-C, OpenCL, CUDA and HIP sources, and skips assembly, headers and links with a
// count. Of several entries for one compilation, as Bear writes them, the driver's counts, and not -cc1, -E
// or -M. A second command for one file gives the module "a.c (IR 2)".
//
// "env X=1" before a compiler counts, and ccache and like launchers are left out. With --compiler, the name
// of a compiler that is not installed, such as arm-none-eabi-gcc, gives the target. A precompiled header's
// text is included. The errors that clang makes of old C, such as an implicit declaration, are turned off.
// Instrumentation is dropped from the IR, but stack frames are measured with it.
//
// A GCC is asked about itself once for each set of target options. Clang then gets its target, with the
// processor, float ABI and other options that its configuration, a specs file or a wrapper adds; its
// include folders; its default language standard and the types behind int32_t and its kin; and its choices
// for the size of an enum, the sign of char, wchar_t, double, long double and bit-fields. Options that only
// GCC knows are dropped.
package compdb

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/command/jsonfile"
	"github.com/irdl/irdl/internal/command/shell"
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
	// Within is the file's path below the folder that holds all those of its database.
	Within string `json:"-"`

	// build is nil for a command that no database holds. The newest clang runs that, with any instrumentation that it asks for.
	build *build
}

// Read returns the commands of a compilation database that compile to IR, with absolute folders and files,
// and the files that none of them compiles.
func Read(path string) (commands []Command, skipped []string, err error) {
	if err := jsonfile.Read(path, "a compilation database", &commands); err != nil {
		return nil, nil, err
	}
	home, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, nil, err
	}
	for i := range commands {
		c := &commands[i]
		if c.File == "" || c.Line == "" && len(c.Arguments) == 0 {
			return nil, nil, fmt.Errorf(`%s: entry %d needs a "file", and "arguments" or a "command"`, path, i+1)
		}
		c.Directory = resolve(home, c.Directory)
		c.File = resolve(c.Directory, c.File)
	}
	// A build system may write its entries in any order, and shards must agree on one.
	slices.SortStableFunc(commands, func(a, b Command) int { return strings.Compare(a.File, b.File) })
	if commands, skipped = sift(commands); len(commands) == 0 {
		return nil, skipped, fmt.Errorf("%s holds no command that compiles C, C++ or their kin", path)
	}
	project := commonFolder(commands[0].File, commands[len(commands)-1].File)
	for i := range commands {
		c := &commands[i]
		c.Within = strings.TrimPrefix(c.File, project)
		c.Within = strings.TrimLeft(c.Within[len(filepath.VolumeName(c.Within)):], string(filepath.Separator))
	}
	return commands, skipped, nil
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

// Object returns the absolute path of what the command writes: an object file, or a program if it links too.
func (c Command) Object() string {
	v, _ := c.parse() // a command that cannot be read says why when it is run
	return c.object(v)
}

func (c Command) object(v invocation) string {
	written := c.Output // CMake's is relative to the top of the build, so -o counts first
	for _, o := range v.options {
		for _, name := range []string{"-o", "--output"} {
			if path, ok := o.value(name); ok && !strings.HasPrefix(o.name(), "-object-file-name") {
				written = path
			}
		}
	}
	return resolve(c.Directory, cmp.Or(written, strings.TrimSuffix(filepath.Base(c.File), filepath.Ext(c.File))+".o"))
}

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
