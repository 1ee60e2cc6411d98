package launcher

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/irdl/irdl/internal/command/compdb"
	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/safefile"
)

// clangRun does the jobs of clang's driver in its place. It stops each compilation where the rules want its IR.
type clangRun struct {
	Launcher
	plan
	rules   *Rules
	scratch string
	// source is standard input, if a job compiles that. It may be needed twice.
	source  []byte
	ahead   *firstStep // of the only job, or nil
	standby standby
	// unfinished tells of each job whether its output, if there is one, may lack the edits.
	unfinished []bool
	// said is what the compiler has to say, and warned what the rules have.
	said, warned string
}

func (l Launcher) runClang(ctx context.Context, command []string) (err error) {
	if slices.Contains(command, "-###") {
		return PassOn(ctx, command)
	}
	r := &clangRun{Launcher: l}
	if r.scratch, err = os.MkdirTemp("", "irdl-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(r.scratch) }()
	defer r.standby.dismiss()
	if !r.goAhead(ctx, command) {
		if r.plan, err = askForPlan(ctx, command, r.scratch); err != nil {
			return err
		}
	}
	switch {
	case r.refused || !slices.ContainsFunc(r.jobs, job.isFrontEnd):
		return passOnUnlessItCompiles(ctx, command, r.refused)
	case !slices.ContainsFunc(r.jobs, job.compiles):
		return PassOn(ctx, command)
	}
	if err := llvm.Prefer(filepath.Dir(r.jobs[slices.IndexFunc(r.jobs, job.compiles)][0])); err != nil {
		return err
	}
	r.unfinished = make([]bool, len(r.jobs))
	for i, j := range r.jobs {
		r.unfinished[i] = j.compiles()
	}
	err = r.run(ctx, command)
	for i, j := range r.jobs {
		if r.unfinished[i] {
			removeOutput(j)
		}
	}
	return err
}

func passOnUnlessItCompiles(ctx context.Context, command []string, refused bool) error {
	if !compdb.MakesCode(command) {
		return PassOn(ctx, command)
	}
	if refused && slices.ContainsFunc(command[:min(len(command), 2)], func(word string) bool { return strings.Contains(filepath.Base(word), "clang") }) {
		if err := PassOn(ctx, command); err != nil { // it says what is wrong
			return err
		}
	}
	return fmt.Errorf("%s does not compile by way of LLVM IR, or refuses these options; irdl cc needs a clang or a rustc", command[0])
}

func (r *clangRun) run(ctx context.Context, command []string) (err error) {
	if r.rules, err = r.Rules(); err != nil {
		return err
	}
	if err := r.keepSource(); err != nil {
		return err
	}
	byDriver := needsDriver(command)
	if byDriver {
		if err := r.runDriver(ctx, command, true); err != nil {
			return err
		}
	}
	r.said = r.warnings
	for i := 0; i < len(r.jobs) && err == nil; i++ {
		err = r.runJob(ctx, i)
	}
	if isStatus(err) && !byDriver { // how it fails alone is the best account, unless it does not
		if err := r.runDriver(ctx, command, false); err != nil {
			r.editWhatSucceeds(ctx)
			return err
		}
	}
	if !byDriver || err != nil {
		tell(r.said)
	}
	if tell(r.warned); isStatus(err) {
		tell("irdl: note: without the edits, this command succeeds\n")
	}
	return err
}

// keepSource reads standard input if that is compiled, as a source may be needed twice.
func (r *clangRun) keepSource() (err error) {
	for _, j := range r.jobs {
		if j.readsStdin() && r.source == nil {
			r.source, err = io.ReadAll(os.Stdin)
		} else if j.isFrontEnd() && !j.readsStdin() && isPipe(j.input()) {
			return fmt.Errorf("%s is a pipe, and irdl cc may need the source twice; give it as a file, or on standard input", j.input())
		}
	}
	return err
}

func isPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0
}

// editWhatSucceeds follows a run of the driver that has failed on some sources, and has left the objects of the others.
func (r *clangRun) editWhatSucceeds(ctx context.Context) {
	left := make([]bool, len(r.jobs))
	for i, j := range slices.Backward(r.jobs) {
		if strings.HasPrefix(j.output(), r.scratch) { // it is needed if the next job is
			left[i] = i+1 < len(left) && left[i+1] && slices.Contains(r.jobs[i+1], j.output())
		} else {
			left[i] = r.unfinished[i] && !modified(j.output()).IsZero()
		}
	}
	for i := range r.jobs {
		if left[i] {
			_ = r.runJob(ctx, i) // the command fails anyway, and the job stays unfinished
		}
	}
}

func modified(path string) (when time.Time) {
	if info, err := os.Stat(path); err == nil {
		when = info.ModTime()
	}
	return when
}

// needsDriver reports whether a command asks the driver to tell what it runs, or for an entry of a compilation database.
func needsDriver(command []string) bool {
	return slices.Contains(command, "-v") || job(command).has("--verbose", "-MJ", "-gen-cdb-fragment-path")
}

// runDriver runs the command as it is, and prints its messages if it fails or they are wanted anyway.
func (r *clangRun) runDriver(ctx context.Context, command []string, wanted bool) error {
	before := make([]time.Time, len(r.jobs))
	for i, j := range r.jobs {
		before[i] = modified(j.output())
	}
	messages, err := r.unseen(ctx, inColour(command))
	for i, j := range r.jobs {
		r.unfinished[i] = err == nil || j.compiles() || r.unfinished[i] || !modified(j.output()).Equal(before[i])
	}
	if err != nil || wanted {
		tell(messages)
	}
	return err
}

// unseen runs a command whose output is not the one that counts.
func (r *clangRun) unseen(ctx context.Context, command []string) (string, error) {
	var messages strings.Builder
	process := start(ctx, command)
	process.Stdin, process.Stdout, process.Stderr = strings.NewReader(string(r.source)), nil, &messages
	err := finish(ctx, process)
	return messages.String(), err
}

// removeOutput leaves no file that make would take to be up to date.
func removeOutput(j job) {
	if info, err := os.Lstat(j.output()); err == nil && info.Mode().IsRegular() && j.output() != "-" && !safefile.Same(j.output(), j.input()) {
		_ = os.Remove(j.output()) // whatever went wrong is reported either way
	}
}

// runJob edits each source once in each phase, though with -save-temps it passes through several jobs.
func (r *clangRun) runJob(ctx context.Context, index int) (err error) {
	j := r.jobs[index]
	c := &compilation{clangRun: r, original: j, rest: j, name: filepath.Join(r.scratch, fmt.Sprint("module", index))}
	if j.compiles() && !slices.ContainsFunc(r.jobs, func(other job) bool { return other.compiles() && other.output() == j.input() && j.input() != "-" }) {
		c.early = r.rules.Early
	}
	if j.compiles() && !slices.ContainsFunc(r.jobs, func(other job) bool { return other.compiles() && other.input() == j.output() && j.output() != "-" }) {
		c.late = r.rules.Late
	}
	if err = c.run(ctx); err == nil && len(r.rules.Files) > 0 {
		err = r.listRuleFiles(j)
	}
	r.said, r.unfinished[index] = r.said+c.front+c.back, err != nil
	return err
}
