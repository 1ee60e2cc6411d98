// Package llvm runs the LLVM tools that are installed on PATH.
package llvm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Tool is an installed LLVM program.
type Tool struct {
	Path    string
	Version int // the major version, or 0 if the program does not tell

	standby *Standby // or nil
}

// installed is the tools of one name on one PATH.
type installed struct {
	sync.Mutex
	tools  []Tool // the newest first, once they are sorted
	sorted bool
}

// found holds what is installed by name and PATH, as a search costs as much as converting a small module.
var found sync.Map

// Find returns the newest tool on PATH with a name such as "llvm-dis" or "llvm-dis-22".
func Find(ctx context.Context, name string) (Tool, error) {
	tools, err := findAll(ctx, name)
	if err != nil {
		return Tool{}, err
	}
	return tools[0], nil
}

// Prefer puts the folder of a compiler first on PATH if it has LLVM's tools too.
func Prefer(folder string) error {
	if opt, _ := exec.LookPath(filepath.Join(folder, "opt")); !filepath.IsAbs(opt) {
		return nil
	}
	return os.Setenv("PATH", folder+string(filepath.ListSeparator)+os.Getenv("PATH"))
}

// lockInstalled searches until there is some tool, so that one can be installed while the REPL runs.
func lockInstalled(name string) *installed {
	entry, _ := found.LoadOrStore([2]string{name, os.Getenv("PATH")}, &installed{})
	known := entry.(*installed)
	if known.Lock(); known.tools == nil {
		known.tools = search(name)
	}
	return known
}

// onlyOne returns a tool if PATH has no other of its name. It runs nothing, so the version may not be known.
func onlyOne(name string) (Tool, bool) {
	known := lockInstalled(name)
	defer known.Unlock()
	if len(known.tools) != 1 {
		return Tool{}, false
	}
	return known.tools[0], true
}

// findAll returns one tool of each version, the newest first, or else an error.
func findAll(ctx context.Context, name string) ([]Tool, error) {
	known := lockInstalled(name)
	defer known.Unlock()
	if known.tools == nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("no %s or %s-VERSION on PATH; install LLVM", name, name))
	}
	if !known.sorted {
		version := known.tools[0].version(ctx) // only the one without a suffix can lack it
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		known.tools[0].Version = version
		slices.SortStableFunc(known.tools, func(a, b Tool) int { return cmp.Compare(b.Version, a.Version) })
		known.tools, known.sorted = slices.CompactFunc(known.tools, func(a, b Tool) bool { return a.Version == b.Version }), true
	}
	return known.tools, nil
}

// search lists the tool without a suffix first.
func search(name string) (tools []Tool) {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(dir) // PATH often names folders that are not there
		for _, entry := range entries {
			suffix, ok := strings.CutPrefix(strings.TrimSuffix(entry.Name(), ".exe"), name+"-")
			if !ok {
				continue
			}
			if version, err := strconv.Atoi(suffix); err == nil && version > 0 {
				if path, err := exec.LookPath(entry.Name()); err == nil && !slices.Contains(tools, Tool{Path: path, Version: version}) {
					tools = append(tools, Tool{Path: path, Version: version})
				}
			}
		}
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return tools
	}
	plain := Tool{Path: path}
	if at := slices.IndexFunc(tools, func(t Tool) bool { return sameProgram(name, path, t.Path) }); at >= 0 {
		plain.Version = tools[at].Version
	}
	return append([]Tool{plain}, tools...)
}

// sameProgram reports whether two paths lead to one tool, and not to one wrapper such as ccache.
func sameProgram(name, a, b string) bool {
	first, _ := filepath.EvalSymlinks(a) // "" is no tool's name
	second, _ := filepath.EvalSymlinks(b)
	return first == second && strings.HasPrefix(filepath.Base(first), name)
}

// version asks the program if need be.
func (t Tool) version(ctx context.Context) int {
	if t.Version != 0 {
		return t.Version
	}
	output, _ := exec.CommandContext(ctx, t.Path, "--version").Output() // a broken tool loses to any other
	return numberIn(string(output), `(?:LLVM|clang|flang) version (\d+)`)
}
