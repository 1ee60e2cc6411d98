// Command bitvectors times a gen/kill problem in rules beside the same in hand-written bit vectors, as whole processes.
//
//	go run ./bench/bitvectors [-runs N] [-points N]
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/irdl/irdl/bench/internal/measure"
)

//go:embed liveness.mg
var rules string

func main() {
	runs := flag.Int("runs", 5, "how many times to run each command")
	points := flag.Int("points", 50000, "the size of the function")
	solve := flag.String("solve", "", "only count the rows for the facts in `folder`, with bit vectors")
	flag.Parse()
	run := func() error { return compare(*runs, *points) }
	if *solve != "" {
		run = func() error {
			rows, err := countLive(*solve)
			fmt.Println(rows)
			return err
		}
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bitvectors:", err)
		os.Exit(2)
	}
}

func compare(runs, points int) error {
	dir, err := os.MkdirTemp("", "irdl-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	irdl, errBuild := measure.Build("cmd/irdl", dir)
	self, errSelf := os.Executable()
	if err := errors.Join(errBuild, errSelf, writeInputs(dir, points)); err != nil {
		return err
	}
	var ours, theirs measure.Cost
	var rows, theirRows strings.Builder
	for range runs {
		rows.Reset()
		theirRows.Reset()
		query := exec.Command(irdl, "query", "--count", "-r", filepath.Join(dir, "liveness.mg"), "--facts", dir, "live(Point, Variable)")
		peer := exec.Command(self, "-solve", dir)
		query.Stdout, peer.Stdout = &rows, &theirRows
		if err := errors.Join(ours.Run(query), theirs.Run(peer)); err != nil {
			return err
		}
		if rows.String() != theirRows.String() {
			return fmt.Errorf("irdl has %q rows, and the bit vectors %q", rows.String(), theirRows.String())
		}
	}
	fmt.Printf("%s rows: irdl %.0f ms and %d MiB, bit vectors %.0f ms and %d MiB\n",
		strings.TrimSpace(rows.String()), ours.Milliseconds(), ours.Peak>>20, theirs.Milliseconds(), theirs.Peak>>20)
	return nil
}

// writeInputs makes up a function with branches and loops, and a variable for every five points.
// Most variables are used near their assignment, and some far from it.
func writeInputs(dir string, points int) error {
	random := rand.New(rand.NewPCG(1, 2))
	var follows, reads, assigns []byte
	near := func(point, reach int) int { return min(max(point+reach, 0), points-1) }
	for point := range points - 1 {
		follows = fmt.Appendf(follows, "%d\t%d\n", point, point+1)
		if kind := random.IntN(100); kind < 10 {
			follows = fmt.Appendf(follows, "%d\t%d\n", point, near(point, 2+random.IntN(60)))
		} else if kind == 10 {
			follows = fmt.Appendf(follows, "%d\t%d\n", point, near(point, -random.IntN(300)))
		}
		assigns = fmt.Appendf(assigns, "%d\t%d\n", point, near(point, random.IntN(20))/5)
		reads = fmt.Appendf(reads, "%d\t%d\n", point, near(point, -random.IntN(1+random.IntN(points/10+1)))/5)
	}
	var err error
	for name, content := range map[string][]byte{"follows.facts": follows, "reads.facts": reads, "assigns.facts": assigns, "liveness.mg": []byte(rules)} {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), content, 0o644))
	}
	return err
}
