// Command datalog times irdl beside compiled Soufflé, as whole processes, on the programs in workloads/.
//
//	go run ./bench/datalog [-runs N] [-only REGEXP] [-dir DIR]
//
// Each program has a twin for Soufflé and derives result. Compiling the twins is not timed.
package main

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/irdl/irdl/bench/internal/measure"
)

//go:embed workloads
var workloads embed.FS

type settings struct {
	irdl, souffle, dir, only string
	runs, size               int
}

func main() {
	var s settings
	flag.StringVar(&s.irdl, "irdl", "", "the irdl `program` to time (default: build this checkout)")
	flag.StringVar(&s.souffle, "souffle", "souffle", "Soufflé's `program`")
	flag.StringVar(&s.dir, "dir", "", "keep the facts and the compiled twins in this `folder` (default: a temporary one)")
	flag.StringVar(&s.only, "only", "", "run the workloads whose name matches `regexp`")
	flag.IntVar(&s.runs, "runs", 3, "how many times to run each command")
	flag.IntVar(&s.size, "size", 100, "the size of the facts, in `percent`")
	flag.Parse()
	if err := s.run(); err != nil {
		fmt.Fprintln(os.Stderr, "datalog:", err)
		os.Exit(2)
	}
}

func (s settings) run() (err error) {
	only, err := regexp.Compile(s.only)
	if err != nil || s.runs < 1 || s.size < 1 {
		return errors.Join(err, errors.New("usage: go run ./bench/datalog [-runs N] [-only REGEXP] [-dir DIR]"))
	}
	scratch, err := os.MkdirTemp("", "irdl-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if s.dir == "" {
		s.dir = scratch
	}
	if s.irdl == "" {
		if s.irdl, err = measure.Build("cmd/irdl", scratch); err != nil {
			return err
		}
	}
	if err := errors.Join(os.MkdirAll(s.dir, 0o755), os.CopyFS(scratch, workloads), writeFacts(s.dir, s.size)); err != nil {
		return err
	}
	programs, _ := filepath.Glob(filepath.Join(scratch, "workloads", "*.mg")) // fails only on a malformed pattern
	fmt.Printf("%-11s %9s %8s %11s %9s %9s %12s %9s\n", "workload", "rows", "irdl ms", "Soufflé ms", "speed-up", "irdl MiB", "Soufflé MiB", "-j1 / -j2")
	logSum, count := 0.0, 0.0
	for _, program := range programs {
		if name := strings.TrimSuffix(filepath.Base(program), ".mg"); only.MatchString(name) {
			speedUp, err := s.compare(name, program)
			if err != nil {
				return err
			}
			logSum, count = logSum+math.Log(speedUp), count+1
		}
	}
	fmt.Printf("geometric mean of the speed-ups: %.2f\n", math.Exp(logSum/count))
	return nil
}

// goalOf returns the goal for all of a program's result, given its twin.
func goalOf(twin []byte) string {
	columns := strings.Count(string(regexp.MustCompile(`\.decl result\(.*\)`).Find(twin)), ":")
	return "result(" + strings.Join(strings.Split("ABCDEFGH"[:columns], ""), ", ") + ")"
}

// compare runs the commands in turn, so that a change in the machine's load affects them all.
func (s settings) compare(name, program string) (speedUp float64, err error) {
	twinPath, compiled := strings.TrimSuffix(program, ".mg")+".dl", filepath.Join(s.dir, name+".souffle")
	twin, err := os.ReadFile(twinPath)
	if err != nil {
		return 0, err
	}
	if _, err := os.Stat(compiled); err != nil {
		if out, err := exec.Command(s.souffle, "-j2", "-o", compiled, twinPath).CombinedOutput(); err != nil {
			return 0, fmt.Errorf("compiling %s.dl: %w\n%s", name, err, out)
		}
	}
	var ours, alone, theirs measure.Cost
	var rows, theirRows strings.Builder
	query := []string{"query", "--count", "-r", program, "--facts", s.dir, goalOf(twin)}
	for range s.runs {
		rows.Reset()
		theirRows.Reset()
		both, peer := exec.Command(s.irdl, append(query, "-j2")...), exec.Command(compiled, "-j2", "-F", s.dir)
		both.Stdout, peer.Stdout = &rows, &theirRows
		if err := errors.Join(ours.Run(both), alone.Run(exec.Command(s.irdl, append(query, "-j1")...)), theirs.Run(peer)); err != nil {
			return 0, err
		}
		if theirRows.String() != "result\t"+rows.String() {
			return 0, fmt.Errorf("%s: irdl has %q rows, and Soufflé %q", name, rows.String(), theirRows.String())
		}
	}
	speedUp = theirs.Milliseconds() / ours.Milliseconds()
	fmt.Printf("%-11s %9s %8.0f %11.0f %9.2f %9d %12d %9.2f\n", name, strings.TrimSpace(rows.String()), ours.Milliseconds(),
		theirs.Milliseconds(), speedUp, ours.Peak>>20, theirs.Peak>>20, alone.Milliseconds()/ours.Milliseconds())
	return speedUp, nil
}
