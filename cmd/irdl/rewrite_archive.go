package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize/english"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/objfile"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/internal/safefile"
	"github.com/irdl/irdl/ir"
)

// memberRewrite is what became of a member. Its bitcode is set if that is to be written.
type memberRewrite struct {
	fileRewrite
	bitcode string
}

// rewriteArchive rewrites each member alone, and then writes the whole archive or nothing.
func (f *rewriteFlags) rewriteArchive(ctx context.Context, rewriter *irdl.Rewriter, file *fileRewrite) error {
	archive, err := objfile.ReadArchive(file.input.Name)
	if err != nil {
		return err
	}
	members, opaque, err := archive.Sort()
	if len(opaque) > 0 && f.check {
		err = objfile.LackOfBitcode(opaque)
	}
	if err != nil {
		return err
	}
	results := make([]memberRewrite, len(members))
	err = parallel.Each(len(members), func(i int) error {
		results[i].output = file.output
		return inputs.Blame(members[i].Label, f.rewriteMember(ctx, rewriter, members[i], &results[i]))
	})
	if err != nil {
		return err
	}
	contents := file.gather(members, results)
	if file.output != "" && (len(contents) > 0 || !safefile.Same(file.output, archive.Path)) {
		if err := writeArchive(ctx, archive, contents, file.output); err != nil {
			return err
		}
	}
	if len(opaque) > 0 {
		file.note = fmt.Sprintf("%s without bitcode got no edits, such as %s", english.Plural(len(opaque), "member", ""), opaque[0].Label)
	}
	return nil
}

// gather sums up what became of an archive's members, and returns the bitcode of those that changed.
func (file *fileRewrite) gather(members []*objfile.Member, results []memberRewrite) map[*objfile.Member]string {
	contents := map[*objfile.Member]string{}
	for i, result := range results {
		file.diff, file.warnings = append(file.diff, result.diff...), append(file.warnings, result.warnings...)
		if result.changed {
			file.changed, contents[members[i]] = true, result.bitcode
		}
	}
	return contents
}

func openMember(ctx context.Context, member *objfile.Member) (*ir.Module, error) {
	content, err := member.Open()
	if err != nil {
		return nil, err
	}
	modules, err := ir.ReadAsWritten(ctx, member.Label, content)
	if err != nil {
		return nil, err
	}
	return modules[0], nil
}

func (f *rewriteFlags) rewriteMember(ctx context.Context, rewriter *irdl.Rewriter, member *objfile.Member, into *memberRewrite) error {
	module, err := openMember(ctx, member)
	if err != nil {
		return err
	}
	result, err := f.rewriteModule(ctx, rewriter, module, "")
	if err != nil {
		return err
	}
	return f.noteMember(ctx, member, result, into)
}

func (f *rewriteFlags) noteMember(ctx context.Context, member *objfile.Member, result *irdl.Rewritten, into *memberRewrite) error {
	if f.note(result, &into.fileRewrite); !into.changed || into.output == "" {
		return nil
	}
	if member.Kind == objfile.Embedding {
		return objfile.StaleCode(member.Label)
	}
	bitcode, err := result.Bitcode(ctx)
	into.bitcode = string(bitcode)
	return err
}

func writeArchive(ctx context.Context, archive *objfile.Archive, contents map[*objfile.Member]string, path string) error {
	whole, err := archive.With(ctx, contents)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return safefile.Write(path, whole)
}
