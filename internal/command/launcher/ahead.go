package launcher

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/internal/command/compdb"
)

// To ask the driver for its plan takes a tenth as long as a typical C file does. So for a command that looks plain,
// the driver does the first step itself, and logs its plan. Only if that proves to be a single job does the step count.

// firstStep is what the first step of a job has written and said.
type firstStep struct {
	text     []byte
	messages string
}

func looksPlain(command []string) bool {
	words := job(command)
	isOdd := func(word string) bool {
		return slices.Contains([]string{"-", "--", "-S"}, word) || !strings.HasPrefix(word, "-") && isPipe(strings.TrimPrefix(word, "@"))
	}
	return slices.Contains(command, "-c") && strings.HasPrefix(filepath.Base(programOf(command)), "clang") && compdb.MakesCode(command) &&
		!slices.ContainsFunc(command, isOdd) && !needsDriver(command) && !words.has("/dev/std", "/dev/fd/", "/proc/self/fd/",
		"-flto", "-emit-", "-save-temps", "--save-temps", "-fembed-bitcode", "-fno-integrated-as", "-grecord-", "-frecord-", "--offload", "-arch")
}

// programOf returns the file that a command runs, or "". A cc may be a clang, and a clang may be ccache.
func programOf(command []string) string {
	path, _ := exec.LookPath(command[0])
	path, _ = filepath.EvalSymlinks(path)
	return path
}

// goAhead reports whether it has got the plan, and the first step.
func (r *clangRun) goAhead(ctx context.Context, command []string) bool {
	if !looksPlain(command) {
		return false
	}
	rules, err := r.Rules()
	if info, absent := os.Lstat(compdb.Command{Directory: ".", Arguments: command}.Object()); err != nil || absent == nil && !info.Mode().IsRegular() {
		return false
	}
	added := stopOptions(rules.Early != nil)
	stopping, log := inColour(command), filepath.Join(r.scratch, "plan")
	for _, option := range added {
		stopping = append(slices.Clip(stopping), "-Xclang", option)
	}
	r.standby.start(ctx, programOf(command))
	messages, err := quietly(ctx, stopping, []byte{}, "CC_PRINT_OPTIONS=1", "CC_PRINT_OPTIONS_FILE="+log)
	logged, _ := os.ReadFile(log) // without one there are no jobs
	jobs := jobLine().FindAllString(string(logged), -1)
	defer func() {
		for _, line := range jobs { // what they have written is no object
			removeOutput(splitJob(line))
		}
	}()
	if err != nil || len(jobs) != 1 {
		return false
	}
	only := splitJob(jobs[0])
	at := only.after(emitText, 0)
	if at == 0 || !slices.Equal(only[at:min(at+len(added), len(only))], added) {
		return false
	}
	if only = slices.Delete(only, at, at+len(added)); !only.compiles() || only.writesIR() || only.has(recordOptions...) || only.readsStdin() {
		return false
	}
	text, err := os.ReadFile(only.output())
	if err != nil {
		return false
	}
	r.warnings = driversWarnings().FindString(messages)
	r.jobs, r.ahead = []job{only}, &firstStep{text, messages[len(r.warnings):]}
	return true
}

// driversWarnings matches the lines at the start that have a program's name where the front end's have a place.
var driversWarnings = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[^\s:]*clang[^\s:]*: \S*(?:warning|note|remark): .*\n)*`)
})
