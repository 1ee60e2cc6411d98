package launcher

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/term"
)

// job is a command that clang's driver would run.
type job []string

// plan is what the driver says that it would do.
type plan struct {
	jobs []job
	// warnings are the driver's own.
	warnings string
	refused  bool
}

var (
	jobLine      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?ms)^(?: "(?:[^"\\]|\\.)*")+\r?$`) })
	driverRemark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^.*(?:\b|\dm)(warning|note|remark|error): .*\n`) })
)

// withOptions puts options before a command's own, which so win, but after a compiler of several words.
func withOptions(command []string, options ...string) []string {
	at := slices.IndexFunc(command, func(word string) bool { return strings.HasPrefix(word, "-") || strings.HasPrefix(word, "@") })
	if at < 1 {
		at = len(command)
	}
	return slices.Concat(command[:at], options, command[at:])
}

// colourOptions make clang write to a pipe what it would write to irdl's standard error.
func colourOptions() []string {
	if term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" && os.Getenv("NO_COLOR") == "" {
		return []string{"-fdiagnostics-color=always"}
	}
	return nil
}

func inColour(command []string) []string { return withOptions(command, colourOptions()...) }

// askForPlan has the driver name its temporary files within a scratch folder.
func askForPlan(ctx context.Context, command []string, scratch string) (p plan, err error) {
	var answer strings.Builder
	added := append(colourOptions(), "-###")
	process := start(ctx, withOptions(command, added...))
	process.Stdin, process.Stdout, process.Stderr = nil, nil, &answer
	process.Env = append(os.Environ(), "TMPDIR="+scratch, "TMP="+scratch)
	if err = finish(ctx, process); isStatus(err) {
		p.refused, err = true, nil
	}
	rest := jobLine().ReplaceAllStringFunc(answer.String(), func(line string) string {
		p.jobs = append(p.jobs, splitJob(line).unrecording(added))
		return ""
	})
	for _, remark := range driverRemark().FindAllStringSubmatch(rest, -1) {
		p.warnings, p.refused = p.warnings+remark[0], p.refused || remark[1] == "error"
	}
	return p, err
}

// splitJob reads words in double quotes, in which a backslash protects the next character.
func splitJob(line string) (words job) {
	var word []byte
	for i, inside := 0, false; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"' && inside:
			words, word, inside = append(words, string(word)), word[:0], false
		case c == '"':
			inside = true
		case c == '\\':
			i++
			word = append(word, line[i])
		case inside:
			word = append(word, c)
		}
	}
	return words
}

// The actions of the front end that generate code.
const (
	emitObject  = "-emit-obj"
	emitText    = "-emit-llvm"
	emitBitcode = "-emit-llvm-bc"
)

var codeActions = []string{emitObject, "-S", emitText, emitBitcode}

// isFrontEnd allows for a word such as the "clang" of "zig clang".
func (j job) isFrontEnd() bool { return slices.Contains(j[:min(len(j), 3)], "-cc1") }

// action returns the one that generates code, or "".
func (j job) action() string {
	for _, arg := range slices.Backward(j) {
		if j.isFrontEnd() && slices.Contains(codeActions, arg) {
			return arg
		}
	}
	return ""
}

// compiles is false for the back end of ThinLTO, whose input has had its edits.
func (j job) compiles() bool { return j.action() != "" && !j.has("-fthinlto-index=") }

func (j job) writesIR() bool { return j.action() == emitText || j.action() == emitBitcode }

// has reports whether an argument starts with one of some texts.
func (j job) has(prefixes ...string) bool {
	return slices.ContainsFunc(j, func(arg string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(arg, prefix) })
	})
}

// after returns the position of the argument that is some places after the last use of an option, or 0.
func (j job) after(option string, places int) int {
	for i := len(j) - 1 - places; i > 0; i-- {
		if j[i] == option {
			return i + places
		}
	}
	return 0
}

func (j job) at(position int) string {
	if position == 0 {
		return ""
	}
	return j[position]
}

func (j job) value(option string) string { return j.at(j.after(option, 1)) }

func (j job) output() string { return j.value("-o") }

func (j job) input() string { return j.at(j.after("-x", 2)) }

func (j job) readsStdin() bool {
	return slices.Contains([]string{"-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"}, j.input())
}

// recordOptions put the driver's command line into the object.
var recordOptions = []string{"-dwarf-debug-flags", "-record-command-line"}

// unrecording takes options that the user did not give out of that line.
func (j job) unrecording(options []string) job {
	for _, record := range recordOptions {
		if at := j.after(record, 1); at > 0 {
			j[at] = strings.Replace(j[at], " "+strings.Join(options, " "), "", 1)
		}
	}
	return j
}

// without drops options that have a value after them.
func (j job) without(options ...string) (rest job) {
	for i := 0; i < len(j); i++ {
		if slices.Contains(options, j[i]) {
			i++
		} else {
			rest = append(rest, j[i])
		}
	}
	return rest
}

func (j job) writingTo(path string) job { return append(j.without("-o"), "-o", path) }

// stopOptions make a job write its IR as text. The order of each value's uses steers later passes.
func stopOptions(unoptimised bool) []string {
	options := []string{emitText, "-emit-llvm-uselists"}
	if unoptimised {
		return append(options, noPasses)
	}
	return options
}

func (j job) stoppingAt(path string, unoptimised bool) job {
	stopped := slices.DeleteFunc(j.writingTo(path), func(arg string) bool { return slices.Contains(codeActions, arg) })
	return append(stopped, stopOptions(unoptimised)...)
}

// resumingFrom returns the job that reads IR instead, and does not do again what the front end has done.
func (j job) resumingFrom(path string) job {
	resumed := j.without("-dependency-file", "-dependency-dot", "-serialize-diagnostic-file", "-mlink-builtin-bitcode", "-mlink-bitcode-file", "-opt-record-file")
	resumed[resumed.after("-x", 1)], resumed[resumed.after("-x", 2)] = "ir", path
	resumed = slices.DeleteFunc(resumed, func(arg string) bool { return strings.HasPrefix(arg, "-ftime-trace") })
	return append(resumed, "-Wno-unknown-warning-option")
}

const noPasses = "-disable-llvm-passes"

// tellsOfSource reports whether the job writes a file that describes all its steps.
func (j job) tellsOfSource() bool { return j.has("-opt-record-file", "-ftime-trace") }

// losesByStopping reports whether the output may differ if clang reads IR. It then heeds some options differently,
// records another command line, and keeps the names of values, which all but an object would show.
func (j job) losesByStopping() bool {
	return j.action() != emitObject ||
		j.has("-ffp-contract=fast", "-mthread-model", "-fsanitize", "-fembed-bitcode", "-ffat-lto-objects", "-fcuda-is-device", "-gcodeview", "-coverage-")
}
