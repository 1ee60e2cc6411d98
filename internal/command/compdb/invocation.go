package compdb

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/irdl/irdl/internal/lazy"
	"github.com/irdl/irdl/internal/llvm"
)

// invocation is a command taken apart.
type invocation struct {
	driver
	options []option
	// file is the source as the command spells it, and language what -x says of it, or "".
	file, language string
}

// driver is a compiler, and how to start it.
type driver struct {
	directory   string
	environment []string
	// words are one program, or several as in "zig cc".
	words []string
}

// launchers only make a compiler faster, and may be absent where the database is read.
var launchers = []string{"ccache", "sccache", "distcc", "icecc", "buildcache"}

var assignment = lazy.Regexp(`^[A-Za-z_]\w*=`)

func program(word string) string { return strings.TrimSuffix(filepath.Base(word), ".exe") }

func (c Command) parse() (invocation, error) {
	words, err := c.words()
	if err != nil {
		return invocation{}, err
	}
	v := invocation{driver: driver{directory: c.Directory}, file: c.File}
	if words = v.takeLaunchers(words); len(words) == 0 {
		return v, errors.New("its command names no compiler")
	}
	isSource := func(word string) bool { return resolve(c.Directory, word) == c.File }
	end := 1
	for end < len(words) && !strings.HasPrefix(words[end], "-") && !isInput(words[end]) && !isSource(words[end]) {
		end++
	}
	v.words = words[:end]
	language, found := "", false
	for _, o := range parseOptions(words[end:]) {
		switch name, isLanguage := o.value("-x"); {
		case isLanguage:
			language = strings.TrimPrefix(name, "none")
		case isSource(o.name()):
			v.file, v.language, found = o.name(), language, true
		case !isInput(o.name()):
			v.options = append(v.options, o)
		case !found && filepath.Base(o.name()) == filepath.Base(c.File): // by way of a symbolic link
			v.file, v.language = o.name(), language
		}
	}
	return v, nil
}

// takeLaunchers notes the environment that a command starts by setting, and returns the words from the compiler on.
func (d *driver) takeLaunchers(words []string) []string {
	for len(words) > 0 {
		switch name := program(words[0]); {
		case assignment().MatchString(words[0]):
			d.environment = append(d.environment, words[0])
		case name == "irdl" && len(words) > 1 && words[1] == "cc" && slices.Contains(words, "--"): // the source's IR has no edits
			words = words[slices.Index(words, "--"):]
		case name == "cmake" && len(words) > 2 && words[1] == "-E" && words[2] == "env":
			words = words[2:]
		case len(words) > 1 && (words[0] == "-u" || words[0] == "--unset"):
			words = words[1:]
			d.environment = append(d.environment, words[0])
		case strings.HasPrefix(words[0], "--unset="):
			d.environment = append(d.environment, strings.TrimPrefix(words[0], "--unset="))
		case name != "env" && words[0] != "--" && words[0] != "-i" && !slices.Contains(launchers, name):
			return words
		}
		words = words[1:]
	}
	return nil
}

func (d driver) name() string { return program(d.words[len(d.words)-1]) }

func (d driver) String() string {
	return strings.Join(append([]string{program(d.words[0])}, d.words[1:]...), " ")
}

// variables returns the environment to run in. In the command's own, a name alone unsets a variable.
func (d driver) variables() []string {
	// GCC's messages are read in English, and the last two would make it write a file.
	variables := os.Environ()
	for _, change := range slices.Concat(d.environment, []string{"LC_ALL=C", "CCACHE_DISABLE=1", "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"}) {
		if strings.Contains(change, "=") {
			variables = append(variables, change)
		} else {
			variables = slices.DeleteFunc(variables, func(v string) bool { return strings.HasPrefix(v, change+"=") })
		}
	}
	return variables
}

// executable looks for the program on the PATH that the command sets, if it sets one.
func (d driver) executable() string {
	for _, variable := range slices.Backward(d.environment) {
		if folders, ok := strings.CutPrefix(variable, "PATH="); ok && filepath.Base(d.words[0]) == d.words[0] {
			for _, folder := range filepath.SplitList(folders) {
				if path, err := exec.LookPath(filepath.Join(resolve(d.directory, folder), d.words[0])); err == nil {
					return path
				}
			}
		}
	}
	return d.words[0]
}

// run runs the compiler on a standard input. Its error quotes the messages.
func (d driver) run(ctx context.Context, input string, args ...string) (output, messages string, err error) {
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, d.executable(), slices.Concat(d.words[1:], args)...)
	command.Dir, command.Env, command.WaitDelay = d.directory, d.variables(), time.Second
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), &stdout, &stderr
	if err = command.Run(); ctx.Err() != nil {
		err = ctx.Err()
	} else if err != nil {
		parts := strings.Split(stderr.String(), endOfSearchList) // what -v prints would crowd out the cause
		err = errors.New(strings.TrimSpace(fmt.Sprintf("%s failed (%v)\n%s", d, err, llvm.Excerpt(parts[len(parts)-1]))))
	}
	return stdout.String(), stderr.String(), err
}

// input returns the arguments that name the source.
func (v invocation) input() []string {
	if v.language == "" {
		return []string{v.file}
	}
	return []string{"-x", v.language, v.file}
}

// dialect returns the language whose defaults hold for the source: "c" or "c++".
func (v invocation) dialect() string {
	extension := filepath.Ext(v.file)
	if strings.Contains(v.language, "++") || v.language == "" && (strings.Contains(v.name(), "++") || !slices.Contains([]string{".c", ".i", ".m"}, extension)) {
		return "c++"
	}
	return "c"
}

// isFrontEnd reports whether the command is one that a driver ran, which Bear records too.
func (v invocation) isFrontEnd() bool {
	return len(v.options) > 0 && v.options[0].name() == "-cc1" || v.name() == "cc1" || v.name() == "cc1plus"
}

// inScratch runs a job with a temporary folder.
func inScratch[T any](job func(scratch string) (T, error)) (result T, err error) {
	scratch, err := os.MkdirTemp("", "irdl-")
	if err != nil {
		return result, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	absolute, err := filepath.Abs(scratch) // the compiler runs in another folder
	if err != nil {
		return result, err
	}
	return job(absolute)
}
