package main

import (
	"io"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

var codeInPage = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")

// anchors returns the names that GitHub gives to the headings of a page.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, localLink := manual(t), regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	for from, page := range pages {
		for _, link := range localLink.FindAllStringSubmatch(codeInPage.ReplaceAllString(page, ""), -1) {
			target, anchor := from, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(from), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", from, err)
			} else if anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s: %s has no heading #%s", from, target, anchor)
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	pages := manual(t)
	for name := range pages {
		if name = strings.TrimPrefix(name, "../../"); name != "README.md" && !strings.Contains(pages["../../README.md"], "]("+name+")") {
			t.Errorf("the README has no link to %s", name)
		}
	}
}

func TestManualListsEveryPack(t *testing.T) {
	page := readText(t, "../../docs/packs.md")
	for line := range strings.Lines(outputAtTop(t, "", "packs")) {
		if name := strings.Fields(line)[0]; !strings.Contains(page, "`"+name+"`") {
			t.Errorf("packs.md lacks %s", name)
		}
	}
}

func TestManualListsEveryCommandAndFlag(t *testing.T) {
	pages := manual(t)
	flags := regexp.MustCompile(`--[a-z-]+`).FindAllString(strings.Join(slices.Collect(maps.Values(pages)), "\n"), -1)
	for _, command := range rootCommand(io.Discard).Commands() {
		if !strings.Contains(pages["../../docs/commands.md"], "`irdl "+command.Name()+"`") {
			t.Errorf("commands.md lacks %s", command.Name())
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if !flag.Hidden && !slices.Contains(flags, "--"+flag.Name) {
				t.Errorf("the manual lacks irdl %s --%s", command.Name(), flag.Name)
			}
		})
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	for _, command := range rootCommand(io.Discard).Commands() {
		if !strings.Contains(command.Example, "irdl "+command.Name()) {
			t.Errorf("the help of %s has no example", command.Name())
		}
	}
}
