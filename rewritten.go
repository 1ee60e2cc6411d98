package irdl

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/emit"
	"github.com/irdl/irdl/internal/safefile"
)

// output returns the modules of the file, with any change that the caller has made to Text.
func (r *Rewritten) output() *emit.File {
	r.file.Modules[0].Text = r.Text
	return r.file
}

// Changed reports whether the edits changed any module of the file.
func (r *Rewritten) Changed() bool { return r.output().Changed() }

// Diff returns the changes as a unified diff, which is empty if there are none.
func (r *Rewritten) Diff() (changes []byte) {
	for _, module := range r.output().Modules {
		name := module.Input.Name
		if diag.Printable(name) != name || strings.ContainsAny(name, "\t\n") {
			name = strconv.Quote(name)
		}
		changes = append(changes, diff.Diff(name, []byte(module.Input.Text), name, []byte(module.Text))...)
	}
	return changes
}

// Verify runs the verifier of the LLVM on PATH that is closest to the input's. Invalid debug info is an error.
func (r *Rewritten) Verify(ctx context.Context) error { return r.output().Verify(ctx) }

// Bitcode verifies the modules and assembles them, in a form that the input's toolchain reads.
func (r *Rewritten) Bitcode(ctx context.Context) ([]byte, error) {
	content, err := r.output().Bitcode(ctx)
	if err != nil {
		return nil, err
	}
	return []byte(content), nil
}

// WriteText writes Text, unless that is not the whole file or the input's toolchain could not use it.
func (r *Rewritten) WriteText(w io.Writer) error {
	text, err := r.output().Text()
	if err == nil {
		_, err = io.WriteString(w, text)
	}
	return err
}

// WriteFile saves the modules. They are bitcode if the name ends in ".bc", or if the input is bitcode and the name is
// its own, ends as its own does, or is an object file's. If it fails or is killed, the file stays as it was.
func (r *Rewritten) WriteFile(ctx context.Context, path string) error {
	extension := strings.ToLower(filepath.Ext(path))
	alike := extension != "" && slices.Contains([]string{".o", ".obj", strings.ToLower(filepath.Ext(r.Input.Name))}, extension)
	return r.write(ctx, path, extension == ".bc" || r.Input.Bitcode && (alike || safefile.Same(path, r.Input.Name)))
}

// WriteAsRead is WriteFile with the input's form, text or bitcode, whatever the name is.
func (r *Rewritten) WriteAsRead(ctx context.Context, path string) error {
	return r.write(ctx, path, r.Input.Bitcode)
}

func (r *Rewritten) write(ctx context.Context, path string, bitcode bool) (err error) {
	inPlace := safefile.Same(path, r.Input.Name)
	if inPlace && !r.Changed() && bitcode == r.Input.Bitcode {
		return nil
	}
	var content string
	if bitcode {
		content, err = r.output().Bitcode(ctx)
	} else if content, err = r.output().Text(); err == nil && inPlace {
		err = r.output().VerifyEdits(ctx)
	}
	if err != nil {
		return err
	}
	return safefile.Write(path, content)
}
