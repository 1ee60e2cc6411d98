package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/irdl/irdl/bench/internal/measure"
	"github.com/irdl/irdl/engine/value"
)

// points is how many entities the REPL is asked about.
const points = 21

var (
	firstVariable = regexp.MustCompile(`\((\w+)`)
	answerTime    = regexp.MustCompile(`(?m) rows? in ([\d.]+) (m?s)$`)
)

// askPoints gives a goal's first column one value after another in one REPL, and prints the
// time of the first answer, and the median and the worst of the others.
func (s settings) askPoints(b benchmark, module string) error {
	if b.goal == "" || b.rules != "" {
		return nil
	}
	variable := firstVariable.FindStringSubmatch(b.goal)[1]
	listed, err := command(s.program, []string{"query", b.goal + " |> do fn:group_by(" + variable + ")"}, module, "").Output()
	entities := strings.Fields(string(listed))
	if err != nil || len(entities) < 2 {
		return err
	}
	var script strings.Builder
	for i := 0; i < len(entities); i += len(entities)/points + 1 {
		fmt.Fprintln(&script, strings.Replace(b.goal, "("+variable, "("+value.Quote(entities[i]), 1))
	}
	var session measure.Cost
	if err := session.Run(command(s.program, []string{"repl"}, module, script.String())); err != nil {
		return err
	}
	var times []float64
	for _, match := range answerTime.FindAllStringSubmatch(session.Messages, -1) {
		took, _ := time.ParseDuration(match[1] + match[2]) // the pattern admits only durations
		times = append(times, took.Seconds()*1000)
	}
	later := slices.Sorted(slices.Values(times[1:]))
	fmt.Printf("%-14s %-20s %9.1f %9.1f %9.1f\n", b.name, filepath.Base(module), times[0], later[len(later)/2], slices.Max(later))
	return nil
}
