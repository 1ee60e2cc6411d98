package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/rogpeppe/go-internal/diff"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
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
func checkPage(t *testing.T, path, language string, fill func(body string) string) {
	page := readText(t, path)
	want := regexp.MustCompile("(?s)```"+language+"\n.*?```").ReplaceAllStringFunc(page, func(block string) string {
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

// forPagesWith runs a subtest for each page that has a block in a language.
func forPagesWith(t *testing.T, language string, test func(t *testing.T, path, page string)) {
	for path, page := range manual(t) {
		if strings.Contains(page, "```"+language+"\n") {
			t.Run(filepath.Base(path), func(t *testing.T) { test(t, path, page) })
		}
	}
}

func outputAtTop(t *testing.T, input string, args ...string) string {
	output, _ := project{t, "../.."}.irdl(input, args...)
	return output
}

// Each "$ " starts a command: irdl, or one of LLVM's tools. They run in order, among the files that the page shows.
func TestManualCommandsPrintWhatTheyShow(t *testing.T) {
	commandLine := regexp.MustCompile(`(?m)^\$ ((?:'[^']*'|\\\n|[^'\n])*)\n`)
	forPagesWith(t, "console", func(t *testing.T, path, page string) {
		p := cloneWithFilesOf(t, page)
		checkPage(t, path, "console", func(body string) (filled string) {
			for _, line := range commandLine.FindAllStringSubmatch(body, -1) {
				args := words(t, line[1])
				if args[0] != "irdl" {
					args[0] = llvmtest.Tool(t, args[0])
				} else if args[1] == "query" && !strings.Contains(line[1], "--format") {
					args = append(args, "--format=table") // as on a terminal
				}
				output, _ := p.run("", args[0], args[1:]...)
				filled += line[0] + output
			}
			return filled
		})
	})
}

func TestManualPromptsPrintWhatTheyShow(t *testing.T) {
	input, prompt := regexp.MustCompile(`(?m)^irdl> .*\n(?:  \.\.\. .*\n)*`), regexp.MustCompile(`(?m)^(?:irdl>|  \.\.\.) `)
	// These change from run to run, or with any edit of a pack.
	timing, declared := regexp.MustCompile(`(?m) in [0-9.]+ m?s$`), regexp.MustCompile(`(?m)^(Declared: .*):\d+$`)
	forPagesWith(t, "irdl", func(t *testing.T, path, _ string) {
		var script, printed string
		checkPage(t, path, "irdl", func(body string) (filled string) {
			for _, typed := range input.FindAllString(body, -1) {
				script += prompt.ReplaceAllString(typed, "")
				all := declared.ReplaceAllString(timing.ReplaceAllString(outputAtTop(t, script, "repl", "testdata/server.ll"), ""), "$1")
				filled, printed = filled+typed+strings.TrimPrefix(all, printed), all
			}
			return filled
		})
	})
}
