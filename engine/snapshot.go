package engine

import (
	"context"
	"sync"

	"github.com/irdl/irdl/engine/internal/coder"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// Prepared is a library whose built-in packages come parsed and checked, as [Snapshot] saved them.
// Nothing is used of a file whose text has changed since.
type Prepared interface {
	Layered
	// Snapshot may return "".
	Snapshot() string
	// Digest returns a hash of the names and texts of a built-in package's files.
	Digest(pkg string) string
	// Text returns that of a built-in file.
	Text(file string) string
}

// snapshot holds packages in two forms. The trees serve the programs that the checked relations cannot.
type snapshot struct {
	trees   syntax.Snapshot
	checked logic.Saved
}

func (s *snapshot) code(c *coder.Coder) {
	s.trees.Code(c)
	s.checked.Code(c)
}

// Snapshot checks all packages of a library, which must be built in, and saves them. Only the same build of the engine can read that.
func Snapshot(schema Schema, library Prepared) (saved string, err error) {
	compiler, s := NewCompiler(schema, library), &snapshot{checked: logic.Saved{Digest: library.Digest}}
	compiler.snapshot = func() *snapshot { return &snapshot{} }
	request, err := compiler.request(context.Background(), Input{})
	if err != nil {
		return "", err
	}
	return coder.Write(func(c *coder.Coder) {
		if err = s.checked.Save(c, request); err != nil {
			return
		}
		for _, pkg := range request.Library {
			files, _ := library.Load(pkg) // Save has loaded and parsed them
			trees, _ := compiler.parse(context.Background(), files, review{})
			for i, file := range files {
				s.trees.Add(c, file.Text, trees[i])
			}
		}
		s.code(c)
	}), err
}

// snapshotOf returns a function that reads the index of a library's snapshot once. That may be empty.
func snapshotOf(library Library) func() *snapshot {
	return sync.OnceValue(func() *snapshot {
		s := &snapshot{}
		if prepared, ok := library.(Prepared); ok && prepared.Snapshot() != "" {
			s.code(new(coder.Read(prepared.Snapshot())))
			s.checked.Digest, s.checked.Text = prepared.Digest, prepared.Text
		}
		return s
	})
}
