package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/rogpeppe/go-internal/diff"
)

func readText(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r", "")
}

// manual returns the text of the README, the changelog and each page, by its path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for _, pattern := range []string{"../../*.md", "../../docs/*.md"} {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("nothing matches %s: %v", pattern, err)
		}
		for _, path := range paths {
			pages[filepath.ToSlash(path)] = readText(t, path)
		}
	}
	return pages
}

func words(t *testing.T, commandLine string) []string {
	t.Helper()
	words, err := shellquote.Split(commandLine)
	if err != nil {
		t.Fatalf("%s: %v", commandLine, err)
	}
	return words
}

// checkPage fills in the output of a page's examples, and compares the page with that or, under -update, writes it.
func checkPage(t *testing.T, path string, example *regexp.Regexp, fill func(body string) string) {
	page := readText(t, path)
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

func TestConsoleExamplesPrintWhatTheyShow(t *testing.T) {
	commandLine := regexp.MustCompile(`\A\$ irdl ((?:'[^']*'|[^'\n])*)\n`)
	for path, page := range manual(t) {
		if !strings.Contains(page, "```console") {
			continue
		}
		checkPage(t, path, regexp.MustCompile("(?s)```console\n.*?```"), func(body string) string {
			line := commandLine.FindStringSubmatch(body)
			args := words(t, line[1])
			if args[0] == "query" {
				args = append(args, "--format=table") // as on a terminal
			}
			return line[0] + outputAtTop(t, "", args...)
		})
	}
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

func TestReadmeQueryPrintsWhatItShows(t *testing.T) {
	shown := regexp.MustCompile("(?s)go run ./cmd/irdl (query .*?)\n```\n\n```\n(.*?)```").FindStringSubmatch(readText(t, "../../README.md"))
	if shown == nil {
		t.Fatal("the README shows no query with its output")
	}
	if got := outputAtTop(t, "", append(words(t, shown[1]), "--format=table")...); got != shown[2] {
		t.Errorf("got:\n%s\nthe README shows:\n%s", got, shown[2])
	}
}

func TestTypesPagePrintsWhatItShows(t *testing.T) {
	shown := regexp.MustCompile("(?s)```llvm\n(.*?)```\n\n```\n(.*?)```").FindStringSubmatch(readText(t, "../../docs/types.md"))
	if shown == nil {
		t.Fatal("the page shows no module with its trees")
	}
	if got := outputAtTop(t, shown[1], "types", "-"); got != shown[2] {
		t.Errorf("got:\n%s\nthe page shows:\n%s", got, shown[2])
	}
}
