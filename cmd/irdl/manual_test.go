package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

// checkPage fills in the output of a page's examples, and compares the page with that or, under -update, writes it.
func checkPage(t *testing.T, path string, example *regexp.Regexp, fill func(body string) string) {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(content), "\r", "")
	if !example.MatchString(page) {
		t.Fatal(path, "has no examples")
	}
	want := example.ReplaceAllStringFunc(page, func(block string) string {
		fence, body, _ := strings.Cut(block, "\n")
		return fence + "\n" + fill(strings.TrimSuffix(body, "```")) + "```"
	})
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if changes := diff.Diff(path, []byte(page), "output", []byte(want)); changes != nil {
		t.Errorf("%s", changes)
	}
}

func outputAtTop(t *testing.T, input string, args ...string) string {
	command := exec.CommandContext(t.Context(), "irdl", args...)
	command.Dir, command.Stdin = "../..", strings.NewReader(input)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

func TestCookbookRecipesPrintWhatTheyShow(t *testing.T) {
	commandLine, word := regexp.MustCompile(`\A\$ irdl ((?:'[^']*'|[^'\n])*)\n`), regexp.MustCompile(`'[^']*'|\S+`)
	checkPage(t, "../../docs/cookbook.md", regexp.MustCompile("(?s)```console\n.*?```"), func(body string) string {
		line := commandLine.FindStringSubmatch(body)
		var args []string
		for _, arg := range word.FindAllString(line[1], -1) {
			args = append(args, strings.Trim(arg, "'"))
		}
		if args[0] == "query" {
			args = append(args, "--format=table") // as on a terminal
		}
		return line[0] + outputAtTop(t, "", args...)
	})
}

func TestTutorialPrintsWhatItShows(t *testing.T) {
	input, prompt := regexp.MustCompile(`(?m)^irdl> .*\n(?:  \.\.\. .*\n)*`), regexp.MustCompile(`(?m)^(?:irdl>|  \.\.\.) `)
	// These change from run to run, or with any edit of a pack.
	timing, declared := regexp.MustCompile(`(?m) in [0-9.]+ m?s$`), regexp.MustCompile(`(?m)^(Declared: .*):\d+$`)
	var script, printed string
	checkPage(t, "../../docs/tutorial.md", regexp.MustCompile("(?s)```irdl\n.*?```"), func(body string) (filled string) {
		for _, typed := range input.FindAllString(body, -1) {
			script += prompt.ReplaceAllString(typed, "")
			all := declared.ReplaceAllString(timing.ReplaceAllString(outputAtTop(t, script, "repl", "testdata/server.ll"), ""), "$1")
			filled, printed = filled+typed+strings.TrimPrefix(all, printed), all
		}
		return filled
	})
}

func TestEveryCommandHasExamples(t *testing.T) {
	for _, command := range rootCommand().Commands() {
		if !strings.Contains(command.Example, "irdl "+command.Name()) {
			t.Errorf("the help of %s has no example", command.Name())
		}
	}
}
