package objfile

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/irdl/irdl/internal/llvm"
)

// With returns the bytes of the archive with new content for some members, and a symbol table that suits them.
func (a *Archive) With(ctx context.Context, contents map[*Member]string) (string, error) {
	if a.Thin {
		return "", fmt.Errorf("%s is a thin archive, which only names its members; rewrite those files, and make it again", a.Path)
	}
	whole, err := inFile(a.Path, func(file *io.SectionReader, info os.FileInfo) (string, error) {
		if err := requireUnchanged(a.Path, a.info, info); err != nil {
			return "", err
		}
		return textAt(file, 0, file.Size())
	})
	if err != nil || len(contents) == 0 {
		return whole, err
	}
	var made strings.Builder
	add := func(member string) {
		if made.WriteString(member); made.Len()%2 != 0 {
			made.WriteByte('\n')
		}
	}
	add(archiveMagic + a.longNames)
	for _, m := range a.Members {
		if content, replaced := contents[m]; replaced {
			header, name := whole[m.header:][:headerLength], whole[m.header+headerLength:m.offset]
			add(fmt.Sprintf("%s%-*d%s%s%s", header[:modeEnd], sizeEnd-modeEnd, len(name)+len(content), header[sizeEnd:], name, content))
		} else {
			add(whole[m.header : m.offset+m.Size])
		}
	}
	if !a.indexed {
		return made.String(), nil
	}
	indexed, err := withIndex(ctx, made.String())
	if err != nil {
		return "", fmt.Errorf("%s needs a new symbol table: %w", a.Path, err)
	}
	return indexed, nil
}

func withIndex(ctx context.Context, archive string) (string, error) {
	tool, err := llvm.Find(ctx, "llvm-ar")
	if err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp("", "irdl-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	path := filepath.Join(scratch, "archive.a")
	if err := os.WriteFile(path, []byte(archive), 0o600); err != nil {
		return "", err
	}
	if err := tool.Index(ctx, path); err != nil {
		return "", err
	}
	indexed, err := os.ReadFile(path)
	return string(indexed), err
}

// StaleCode is the error for an object whose embedded bitcode has been edited.
func StaleCode(object string) error {
	return fmt.Errorf("cannot rewrite %s: it has machine code beside its bitcode, which would not get the edits; build it through irdl cc", object)
}
