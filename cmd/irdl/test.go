package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/fixture"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/rules"
)

// testsFolder is where a pack keeps its fixtures.
const testsFolder = "tests"

type testFlags struct {
	engineFlags
	update bool
}

func testCommand() *cobra.Command {
	var flags testFlags
	cmd := &cobra.Command{
		Use:   "test PATH...",
		Short: "Run the tests of packs",
		Long: `Run fixtures: IR, or C and C++, whose comments state what the rules must give.

A PATH is a pack, whose fixtures lie in its folder tests, a folder of packs, a folder of
fixtures, or one fixture. What is missing and what is surplus both fail.

  ; finding: RULE: TEXT   a finding on this line, whose message holds TEXT
  ; finding: none         no finding in the whole file
  ; finding: unseen: TEXT a row of finding.unseen
  ; related: TEXT         a related place on this line; a file with one must list them all
  ; step: TEXT            a step of a path, likewise
  ; query: GOAL           the goal has exactly the rows that follow
  ; row: A | B            one row, as tsv prints its cells; true for a goal without variables
  ; rule: TEXT            a line of rules for this fixture
  ; golden: FILE          the rewritten module equals FILE
  ; with: FILE            a further module of the same program
  ; against: FILE         a module of an older build
  ; flags: -O1            options for clang

In C and C++, a comment starts with //. One that stands alone is about the next line of code. A finding
in another file, such as a header, matches a comment on any line. In IR, lines are those of the IR even
if it has debug info. Without any finding comment, findings are not looked at; a fixture that expects
nothing at all is an error. The default checks do not run. Keep the files that with and against name in a
subfolder, so that they are not taken for fixtures.`,
		Example: `  irdl test packs/firmware
  irdl test --update packs
  irdl test -r mine.mg example.ll`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError(cmd, errors.New("test needs a PATH: a pack, a folder of packs or a fixture"))
			}
			return flags.limit(cmd, func(ctx context.Context) error { return flags.run(ctx, cmd, args) })
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&flags.update, "update", false, "write the golden files instead of comparing with them")
	return cmd
}

// testCase is a fixture, and what became of it.
type testCase struct {
	path    string
	rules   *irdl.RuleSet
	outcome fixture.Outcome
	err     error
}

func (f *testFlags) run(ctx context.Context, cmd *cobra.Command, paths []string) error {
	config, err := f.readConfig()
	if err != nil {
		return err
	}
	var cases []testCase
	for _, path := range paths {
		found, err := findCases(config, path)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return fmt.Errorf("%s has no tests; a pack keeps its fixtures in a folder called %s", path, testsFolder)
		}
		cases = append(cases, found...)
	}
	f.options.Progress = nil // several runs cannot share its one line
	err = parallel.Each(len(cases), func(i int) error {
		c := &cases[i]
		c.outcome, c.err = fixture.Runner{Rules: c.rules, Options: f.options, Update: f.update}.Run(ctx, c.path)
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	return reportCases(cmd, cases)
}

// findCases gives each fixture the rules of the command line, and the pack that it belongs to.
func findCases(config irdl.Config, path string) ([]testCase, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return casesIn(config, filepath.Dir(path), []string{path})
	}
	if _, err := rules.Open(path); err == nil && isFolder(filepath.Join(path, testsFolder)) {
		path = filepath.Join(path, testsFolder)
	}
	fixtures, err := fixture.Find(path)
	if err != nil || len(fixtures) > 0 {
		cases, casesErr := casesIn(config, path, fixtures)
		return cases, errors.Join(err, casesErr)
	}
	packs, err := rules.Search(path)
	config.PackPath = slices.Concat([]string{path}, config.PackPath) // they may use each other
	var cases []testCase
	for _, pack := range packs {
		if tests := filepath.Join(pack.Dir, testsFolder); err == nil && isFolder(tests) {
			var found []testCase
			found, err = findCases(config, tests)
			cases = append(cases, found...)
		}
	}
	return cases, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func casesIn(config irdl.Config, folder string, fixtures []string) ([]testCase, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	if pack, err := rules.Open(filepath.Join(folder, "..")); err == nil && filepath.Base(absolute) == testsFolder {
		config.Packs = slices.Concat([]string{pack.Dir + string(filepath.Separator)}, config.Packs)
	}
	set, err := irdl.NewRuleSet(config)
	cases := make([]testCase, len(fixtures))
	for i, path := range fixtures {
		cases[i] = testCase{path: path, rules: set}
	}
	return cases, err
}

func reportCases(cmd *cobra.Command, cases []testCase) error {
	out, passed, broken := cmd.OutOrStdout(), 0, false
	var warnings diag.List
	for _, c := range cases {
		warnings = append(warnings, c.outcome.Warnings...)
		switch name := diag.Printable(c.path); {
		case c.err != nil:
			fmt.Fprintln(out, "FAIL", name)
			exitStatus(cmd.ErrOrStderr(), c.err)
			broken = true
		case len(c.outcome.Failures) > 0:
			fmt.Fprintf(out, "FAIL %s\n%v\n", name, c.outcome.Failures)
		default:
			fmt.Fprintln(out, "ok  ", name)
			passed++
		}
		if c.outcome.Updated != "" {
			fmt.Fprintln(cmd.ErrOrStderr(), "wrote", diag.Printable(c.outcome.Updated))
		}
	}
	warn(cmd, warnings.Sorted())
	fmt.Fprintf(cmd.ErrOrStderr(), "%d passed, %d failed\n", passed, len(cases)-passed)
	switch {
	case broken:
		return errReported
	case passed < len(cases):
		return errFindings
	}
	return nil
}
