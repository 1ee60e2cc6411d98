package irdl

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/safefile"
)

// Changed reports whether the text differs from the input's.
func (r *Rewritten) Changed() bool { return r.Text != r.Input.Text }

// Diff returns the changes as a unified diff, which is empty if there are none.
func (r *Rewritten) Diff() []byte {
	name := r.Input.Name
	if diag.Printable(name) != name || strings.ContainsAny(name, "\t\n") {
		name = strconv.Quote(name)
	}
	return diff.Diff(name, []byte(r.Input.Text), name, []byte(r.Text))
}

// Verify runs the verifier of the newest LLVM on PATH that takes the input. Invalid debug info is an error.
func (r *Rewritten) Verify(ctx context.Context) error {
	_, err := r.Bitcode(ctx)
	return err
}

// Bitcode verifies the module and assembles it with that LLVM's llvm-as.
func (r *Rewritten) Bitcode(ctx context.Context) ([]byte, error) {
	if r.Input.SIL != nil {
		return nil, fmt.Errorf("LLVM cannot verify or assemble %s, which is Swift SIL", r.Input.Name)
	}
	if len(r.Unverifiable) > 0 {
		return nil, fmt.Errorf("LLVM cannot verify or assemble this output: %s", strings.Join(r.Unverifiable, "; "))
	}
	assembled, err := llvm.Edited{Before: r.Input.Text, After: r.Text}.Assemble(ctx)
	return []byte(assembled.File), err
}

// WriteFile saves the module, as bitcode if the name ends in ".bc" or is that of a bitcode input.
// If it fails or is killed, the file stays as it was.
func (r *Rewritten) WriteFile(ctx context.Context, path string) error {
	return r.write(ctx, path, strings.EqualFold(filepath.Ext(path), ".bc") || r.Input.Bitcode && safefile.Same(path, r.Input.Name))
}

// WriteAsRead is WriteFile with the input's form, text or bitcode, whatever the name is.
func (r *Rewritten) WriteAsRead(ctx context.Context, path string) error {
	return r.write(ctx, path, r.Input.Bitcode)
}

func (r *Rewritten) write(ctx context.Context, path string, bitcode bool) error {
	inPlace := safefile.Same(path, r.Input.Name)
	switch same := !r.Changed() && bitcode == r.Input.Bitcode; {
	case same && inPlace:
		return nil
	case !bitcode:
		return safefile.Write(path, r.Text)
	case same:
		return safefile.Write(path, r.Input.Content)
	}
	content, err := r.Bitcode(ctx)
	if err != nil {
		return err
	}
	return safefile.Write(path, string(content))
}
