package safefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// File is a path with the content that it is to have.
type File struct{ Path, Content string }

// WriteAll is [Write] for all of some regular files, or for none. It renames the copies only once all are complete,
// and puts the old contents back if a renaming fails.
func WriteAll(ctx context.Context, files []File) error {
	var swaps []swap
	defer func() {
		for _, s := range swaps {
			s.discard()
		}
	}()
	for _, file := range files {
		s, err := prepareSwap(file)
		if err != nil {
			return Failure(file.Path, err)
		}
		swaps = append(swaps, s)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	for i, s := range swaps {
		if err := Failure(files[i].Path, s.commit()); err != nil {
			for j, done := range swaps[:i] {
				if failure := done.undo(); failure != nil {
					err = fmt.Errorf("%w\n%s keeps its new content: %w", err, files[j].Path, failure)
				}
			}
			return err
		}
	}
	return nil
}

// swap is a pending file whose commit can be undone.
type swap struct {
	pending
	undo func() error
}

func prepareSwap(file File) (s swap, err error) {
	if info, err := os.Stat(file.Path); err == nil && !info.Mode().IsRegular() {
		return s, errors.New("it is not a regular file")
	}
	target, err := follow(file.Path)
	if err != nil {
		return s, err
	}
	switch old, err := os.ReadFile(target); {
	case errors.Is(err, fs.ErrNotExist):
		s.undo = func() error { return os.Remove(target) }
	case err != nil:
		return s, err
	default:
		s.undo = func() error { return replace(target, string(old)) }
	}
	s.pending, err = prepare(target, file.Content)
	return s, err
}
