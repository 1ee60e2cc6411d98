package backend

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/lazy"
	"github.com/irdl/irdl/ir"
)

// Listing is a .su file, which -fstack-usage writes.
type Listing struct {
	name    string
	entries []entry
}

type entry struct {
	file, name string
	line       int
	// fromGCC is told by the column, which clang leaves out. GCC names a function as its source does, and clang by its symbol.
	fromGCC    bool
	bytes      int64
	qualifiers string
}

var entryLine = lazy.Regexp(`^((?:[A-Za-z]:)?[^:]*):(?:(\d+):)?(\d+:)?(.+)\t(\d+)\t(static|dynamic(?:,bounded)?)`)

// ReadListing reads one .su file.
func ReadListing(name string) (*Listing, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	listing, row := &Listing{name: name}, 0
	for line := range strings.Lines(string(text)) {
		row++
		if match := entryLine().FindStringSubmatch(line); match != nil {
			listing.entries = append(listing.entries, entry{
				file: slashed(match[1]), line: int(number(match[2])), fromGCC: match[3] != "",
				name: match[4], bytes: number(match[5]), qualifiers: match[6],
			})
		} else if strings.TrimSpace(line) != "" {
			return nil, &diag.Message{Position: diag.Position{File: name, Line: row, Column: 1},
				Text: "this is no line of -fstack-usage: want FILE:LINE:FUNCTION, the bytes, and static or dynamic, with tabs between them"}
		}
	}
	return listing, nil
}

func slashed(file string) string { return path.Clean(strings.ReplaceAll(file, `\`, "/")) }

// listed returns a function with the figures of -fstack-usage.
func listed(symbol string, bytes int64, qualifiers string) ir.MachineFunction {
	function := ir.MachineFunction{Symbol: symbol, Frame: bytes, Details: map[string]int64{}}
	if qualifiers == "dynamic" {
		function.Details["dynamic"] = 1
	}
	return function
}

// listingBeside reads a.su for a.ll. It returns nothing if there is none, and an error if it may be of an earlier build.
func listingBeside(m *ir.Module) (*ir.Machine, error) {
	name := strings.TrimSuffix(m.File(), filepath.Ext(m.File())) + ".su"
	module, noModule := os.Stat(m.File())
	found, noListing := os.Stat(name)
	if noModule == nil && noListing == nil {
		if found.ModTime().Before(module.ModTime()) {
			return nil, fmt.Errorf("%s is older than the module, so it counts only if --stack-usage names it", name)
		}
		listing, err := ReadListing(name)
		if err != nil {
			return nil, err
		}
		return listing.Machine(m)
	}
	return nil, nil
}

// Listings is the .su files of a build.
type Listings struct {
	// byName holds each under the base name of every source that it mentions, and under its own without ".su".
	byName map[string][]*Listing
}

// ReadListings reads .su files, and those in folders at any depth.
func ReadListings(paths []string) (*Listings, error) {
	all := &Listings{byName: map[string][]*Listing{}}
	for _, root := range paths {
		root, err := filepath.EvalSymlinks(root)
		if err == nil {
			err = filepath.WalkDir(root, func(name string, found fs.DirEntry, err error) error {
				if err != nil || found.IsDir() || name != root && filepath.Ext(name) != ".su" {
					return err
				}
				return all.add(name)
			})
		}
		if err != nil {
			return nil, fmt.Errorf("--stack-usage: %w", err)
		}
	}
	if len(all.byName) == 0 {
		return nil, fmt.Errorf("--stack-usage: there is no .su file in %s; build with -fstack-usage", strings.Join(paths, " or "))
	}
	return all, nil
}

func (l *Listings) add(name string) error {
	listing, err := ReadListing(name)
	if err != nil {
		return err
	}
	keys := map[string]bool{strings.TrimSuffix(filepath.Base(name), ".su"): true}
	for _, e := range listing.entries {
		keys[path.Base(e.file)] = true
	}
	for key := range keys {
		l.byName[key] = append(l.byName[key], listing)
	}
	return nil
}

// Serve makes the listings the back end of some modules.
func (l *Listings) Serve(modules []*ir.Module) {
	for _, m := range modules {
		m.BackEnd = func(context.Context) (*ir.Machine, error) { return l.machine(m) }
	}
}

// machine takes the listings whose source has the most of its path in common with the module's. Of several, the largest frame counts.
func (l *Listings) machine(m *ir.Module) (*ir.Machine, error) {
	source := slashed(m.SourceFilename)
	candidates := l.byName[path.Base(source)]
	if len(candidates) == 0 { // all its functions may come from headers
		candidates = l.byName[strings.TrimSuffix(filepath.Base(m.File()), filepath.Ext(m.File()))]
	}
	if len(candidates) == 0 && slices.ContainsFunc(m.Globals, isCompiled) {
		return nil, fmt.Errorf("no .su file of --stack-usage is for %s", diag.Printable(m.SourceFilename))
	}
	var chosen []*Listing
	merged, best := &Listing{}, 0
	for _, listing := range candidates {
		shared := 0
		for _, e := range listing.entries {
			shared = max(shared, sharedEnd(e.file, source))
		}
		if shared > best {
			merged.entries, chosen, best = nil, nil, shared
		}
		if shared == best {
			chosen = append(chosen, listing)
			merged.name, merged.entries = listing.name, append(merged.entries, listing.entries...)
		}
	}
	for _, listing := range chosen {
		if err := listing.requireCurrent(m); err != nil {
			return nil, err
		}
	}
	return merged.Machine(m)
}

// requireCurrent fails if the module's source, or a file that the listing names, has changed since it was written.
func (l *Listing) requireCurrent(m *ir.Module) error {
	written, err := os.Stat(l.name)
	sources := map[string]bool{m.SourceFilename: true}
	for _, e := range l.entries {
		sources[e.file] = true
	}
	for _, source := range slices.Sorted(maps.Keys(sources)) {
		if found, missing := os.Stat(source); err == nil && missing == nil && found.Mode().IsRegular() && found.ModTime().After(written.ModTime()) {
			return fmt.Errorf("%s is older than %s, so it is of another build; compile again", l.name, diag.Printable(source))
		}
	}
	return err
}

// sharedEnd counts the parts at the end of two paths that are equal.
func sharedEnd(a, b string) (count int) {
	first, second := strings.Split(a, "/"), strings.Split(b, "/")
	for count < min(len(first), len(second)) && first[len(first)-1-count] == second[len(second)-1-count] {
		count++
	}
	return count
}
