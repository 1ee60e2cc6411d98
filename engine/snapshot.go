package engine

import "github.com/irdl/irdl/engine/internal/syntax"

// Preparsed is a Library that comes with the trees of some files, as [Snapshot] saved them.
// Any other file, and one whose text has changed since, is parsed.
type Preparsed interface {
	Library
	Snapshot() string
}

// Snapshot parses files and saves their trees. Only the same build of the engine can read it.
func Snapshot(files []File) (string, error) {
	trees, problems := NewCompiler(Schema{}, nil).parse(files)
	if len(problems) > 0 {
		return "", problems.Sorted()
	}
	var saved []byte
	for i, file := range files {
		saved = syntax.AppendSnapshot(saved, file.Text, trees[i])
	}
	return string(saved), nil
}

func snapshotOf(library Library) syntax.Snapshot {
	if preparsed, ok := library.(Preparsed); ok {
		return syntax.ReadSnapshot(preparsed.Snapshot())
	}
	return nil
}
