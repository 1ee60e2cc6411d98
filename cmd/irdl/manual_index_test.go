package main

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/command/reference"
)

var (
	blockInPage = regexp.MustCompile("(?s)```.*?```")
	codeInPage  = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
)

// anchors returns the names that GitHub gives to the headings of a page.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(blockInPage.ReplaceAllString(page, ""), -1) {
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

func TestManualListsEveryCommand(t *testing.T) {
	page := readText(t, "../../docs/commands.md")
	for _, command := range rootCommand(io.Discard).Commands() {
		if !strings.Contains(page, "`irdl "+command.Name()+"`") {
			t.Errorf("commands.md lacks %s", command.Name())
		}
	}
}

func TestManualNamesOnlyRelationsThatExist(t *testing.T) {
	schema := "\n" + outputAtTop(t, "", "schema")
	qualified := regexp.MustCompile("`(?:-D )?([a-z0-9_]+)\\.([a-z_]+)[`(=]")
	for path, page := range manual(t) {
		for _, name := range qualified.FindAllStringSubmatch(page, -1) {
			isFile := slices.Contains([]string{"c", "cpp", "go", "json", "ll", "md", "mg", "o"}, name[2])
			if !isFile && strings.Contains(schema, "\n"+name[1]+".") && !strings.Contains(schema, "\n"+name[1]+"."+name[2]+"(") {
				t.Errorf("%s: there is no relation %s.%s", path, name[1], name[2])
			}
		}
	}
}

// Comments and messages point to pages by their paths, or as topics of irdl help.
func TestCodePointsToPagesThatExist(t *testing.T) {
	pages, commands := manual(t), rootCommand(io.Discard)
	pointer := regexp.MustCompile(`\bdocs/([\w-]+)\.md(?:#([\w-]+))?|irdl help ([a-z-]+)`)
	err := filepath.WalkDir("../..", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "node_modules" {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() || !slices.Contains([]string{".go", ".mg", ".md"}, filepath.Ext(file)) {
			return err
		}
		for _, link := range pointer.FindAllStringSubmatch(readText(t, file), -1) {
			if command, _, _ := commands.Find([]string{link[3]}); link[3] != "" && command != commands {
				continue
			}
			if page, ok := pages["../../docs/"+link[1]+link[3]+".md"]; !ok || link[2] != "" && !slices.Contains(anchors(page), link[2]) {
				t.Errorf("%s: %s leads nowhere", file, link[0])
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestManualKeepsTheTopicsOfTheFirstRelease(t *testing.T) {
	const topics = `allocations architecture checks ci commands cookbook dataflow debug-values dxil export facts handles
		language layouts limits packs performance relations repl rewriting tutorial types writing-packs`
	for topic := range strings.FieldsSeq(topics) {
		if _, ok := reference.Page(topic); !ok {
			t.Errorf("there is no page %s", topic)
		}
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	for _, command := range rootCommand(io.Discard).Commands() {
		if !strings.Contains(command.Example, "irdl "+command.Name()) {
			t.Errorf("the help of %s has no example", command.Name())
		}
	}
}
