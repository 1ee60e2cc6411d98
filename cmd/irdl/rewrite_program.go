package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/objfile"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/internal/safefile"
	"github.com/irdl/irdl/ir"
)

// programFile is a file of a whole program. It has one module, or one for each member if it is an archive.
type programFile struct {
	*fileRewrite
	archive *objfile.Archive
	members []*objfile.Member
	modules []*ir.Module
	results []*irdl.Rewritten
}

// rewriteProgram edits all the files together, and writes none until it has the content of each.
func (f *rewriteFlags) rewriteProgram(ctx context.Context, rewriter *irdl.Rewriter, all []*fileRewrite) error {
	files := make([]programFile, len(all))
	err := parallel.Each(len(files), func(i int) error {
		files[i].fileRewrite = all[i]
		return inputs.Blame(all[i].input.Name, files[i].open(ctx))
	})
	if err != nil {
		return err
	}
	var modules []*ir.Module
	for _, file := range files {
		modules = append(modules, file.modules...)
	}
	results, err := rewriter.RewriteProgram(ctx, f.options, modules)
	if err != nil {
		return err
	}
	for i := range files {
		files[i].results, results = results[:len(files[i].modules)], results[len(files[i].modules):]
	}
	outputs := make([]safefile.File, len(files))
	err = parallel.Each(len(files), func(i int) (err error) {
		outputs[i], err = f.outputOf(ctx, &files[i])
		return inputs.Blame(files[i].input.Name, err)
	})
	if err != nil {
		return err
	}
	outputs = slices.DeleteFunc(outputs, func(output safefile.File) bool { return output.Path == "" })
	for _, output := range outputs {
		if err := os.MkdirAll(filepath.Dir(output.Path), 0o777); err != nil {
			return err
		}
	}
	return safefile.WriteAll(ctx, outputs)
}

func (file *programFile) open(ctx context.Context) (err error) {
	if !objfile.IsArchive(file.input.Name) {
		module, err := irdl.OpenToRewrite(ctx, file.input.Name)
		file.modules = []*ir.Module{module}
		return err
	}
	if file.archive, err = objfile.ReadArchive(file.input.Name); err != nil {
		return err
	}
	members, opaque, err := file.archive.Sort()
	if err != nil {
		return err
	}
	if len(opaque) > 0 {
		return fmt.Errorf("%s has no bitcode, so the rules cannot see the whole program", opaque[0].Label)
	}
	file.members, file.modules = members, make([]*ir.Module, len(members))
	return parallel.Each(len(members), func(i int) (err error) {
		file.modules[i], err = openMember(ctx, members[i])
		return inputs.Blame(members[i].Label, err)
	})
}

// outputOf notes what became of a file, and returns what is to be written for it, if anything.
func (f *rewriteFlags) outputOf(ctx context.Context, file *programFile) (output safefile.File, err error) {
	members := make([]memberRewrite, len(file.members))
	for i, result := range file.results {
		if f.verify {
			if err := result.Verify(ctx); err != nil {
				return output, err
			}
		}
		if file.archive == nil {
			f.note(result, file.fileRewrite)
			continue
		}
		members[i].output = file.output
		if err := f.noteMember(ctx, file.members[i], result, &members[i]); err != nil {
			return output, err
		}
	}
	contents := file.gather(file.members, members)
	switch {
	case file.output == "" || !file.changed && safefile.Same(file.output, file.input.Name):
		return output, nil
	case file.archive != nil:
		output.Content, err = file.archive.With(ctx, contents)
	default:
		output.Content, err = file.results[0].ContentFor(ctx, file.output)
	}
	output.Path = file.output
	return output, err
}
