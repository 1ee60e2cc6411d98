package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// Layered is a Library in which a user's packages may hide built-in ones. The built-in packages
// still mean each other: one that is hidden is loaded under a name that no rule can write.
// Their constants are not searched for slips.
type Layered interface {
	Library
	// Layers returns the names of the user's packages, and the library of the others.
	Layers() (own []string, builtIn Library)
}

// HiddenPrefix starts the name of a built-in package that a user's hides, and of its relations.
const HiddenPrefix = logic.HiddenPrefix

// loader reads the packages of one program.
type loader struct {
	*Compiler
	ctx     context.Context //nolint:containedctx // a loader lasts for one call
	own     []string
	builtIn Library
	hidden  []string
	review  review
}

// newLoader finds the built-in packages that the library or some files hide.
func (c *Compiler) newLoader(ctx context.Context, files []*syntax.File, review review) loader {
	l := loader{Compiler: c, ctx: ctx, review: review}
	if layered, ok := c.library.(Layered); ok {
		l.own, l.builtIn = layered.Layers()
		l.hidden = slices.DeleteFunc(l.builtIn.Packages(), func(name string) bool {
			return !slices.Contains(l.own, name) && !slices.ContainsFunc(files, func(f *syntax.File) bool { return f.Package.Name == name })
		})
	}
	return l
}

func (l loader) isBuiltIn(pkg string) bool { return l.builtIn != nil && !slices.Contains(l.own, pkg) }

// inLibrary returns what some packages of the library are called in this program.
func (l loader) inLibrary(packages []string) []string {
	names := slices.Clone(packages)
	for i, name := range names {
		if slices.Contains(l.hidden, name) && !slices.Contains(l.own, name) {
			names[i] = HiddenPrefix + name
		}
	}
	return names
}

func (l loader) packages() []string {
	if l.library == nil {
		return nil
	}
	names := l.inLibrary(l.library.Packages())
	for _, name := range l.hidden {
		if slices.Contains(l.own, name) {
			names = append(names, HiddenPrefix+name)
		}
	}
	return names
}

func (l loader) load(packages []string) ([]*syntax.File, error) {
	var files []File
	var owners []string
	for _, name := range packages {
		library := l.library
		if strings.HasPrefix(name, HiddenPrefix) {
			library = l.builtIn
		}
		loaded, err := library.Load(strings.TrimPrefix(name, HiddenPrefix))
		if err != nil {
			return nil, err
		}
		files, owners = append(files, loaded...), append(owners, slices.Repeat([]string{name}, len(loaded))...)
	}
	trees, problems := l.parse(l.ctx, files, l.review)
	if l.ctx.Err() != nil {
		return nil, context.Cause(l.ctx)
	}
	for i, tree := range trees {
		if owner := strings.TrimPrefix(owners[i], HiddenPrefix); len(problems) == 0 && tree.Package.Name != owner {
			problems = append(problems, diag.At(files[i].Name, files[i].Text, 0, "each file of this pack must start with: Package "+owner+"!"))
		}
	}
	if len(problems) > 0 {
		return nil, problems.Sorted()
	}
	for i, tree := range trees {
		if len(l.hidden) > 0 && l.isBuiltIn(owners[i]) {
			trees[i] = l.redirected(tree)
		}
	}
	return trees, nil
}

type redirection struct {
	file   *syntax.File
	hidden string
}

// redirected returns a built-in file that names the hidden packages as they are loaded.
// It is the same each time, since checked programs are remembered by their files.
func (l loader) redirected(file *syntax.File) *syntax.File {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	key := redirection{file, strings.Join(l.hidden, " ")}
	if l.redirections[key] == nil {
		l.redirections[key] = file.Renamed(func(pkg string) string {
			if slices.Contains(l.hidden, pkg) {
				return HiddenPrefix + pkg
			}
			return pkg
		})
	}
	return l.redirections[key]
}
