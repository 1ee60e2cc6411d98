package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/command/report"
	"github.com/irdl/irdl/internal/objfile"
	"github.com/irdl/irdl/internal/safefile"
)

// fileRewrite is one of many files, and what became of it. It holds no module.
type fileRewrite struct {
	input    inputs.Input
	output   string // or "" if nothing is written
	changed  bool
	diff     []byte
	warnings diag.List
	note     string
	err      error
}

// runMany rewrites a whole program, or else each file alone, and then goes on after one that fails.
func (f *rewriteFlags) runMany(ctx context.Context, cmd *cobra.Command, paths []string) error {
	set, err := f.ruleSet(ctx)
	if err != nil {
		return err
	}
	rewriter, err := set.Rewriter()
	if err != nil {
		return err
	}
	warn(cmd, rewriter.Warnings())
	list := inputs.Find(paths, nil)
	files, err := f.planOutputs(list.Inputs)
	if err != nil {
		return err
	}
	if f.config.WholeProgram {
		if len(list.Errors) > 0 {
			return errors.Join(list.Errors...)
		}
		if err := f.rewriteProgram(ctx, rewriter, files); err != nil {
			return err
		}
		return f.reportMany(cmd, files, nil)
	}
	step, erase := report.Bar(cmd.ErrOrStderr(), "rewriting", len(files))
	f.options.Progress = nil // several runs cannot share its one line
	var workers errgroup.Group
	workers.SetLimit(cmp.Or(f.options.Workers, runtime.GOMAXPROCS(0)))
	for _, file := range files {
		workers.Go(func() error {
			if err := f.rewriteFile(ctx, rewriter, file); err != nil {
				file.err = inputs.Detach(inputs.Blame(file.input.Name, err))
			}
			step()
			return ctx.Err()
		})
	}
	err = workers.Wait()
	if erase(); err != nil {
		return err
	}
	return f.reportMany(cmd, files, list.Errors)
}

// planOutputs chooses each file's output, and refuses before anything is written if one would destroy another file's data.
func (f *rewriteFlags) planOutputs(modules []inputs.Input) ([]*fileRewrite, error) {
	files, writers, readers := make([]*fileRewrite, len(modules)), map[string]string{}, map[string]string{}
	for _, input := range modules {
		readers[inputs.Identity(input.Name)] = input.Name
	}
	for i, input := range modules {
		if files[i] = (&fileRewrite{input: input}); input.Name == "-" {
			return nil, errors.New("standard input can only be rewritten alone")
		}
		if f.inPlace {
			if info, err := os.Stat(input.Name); err == nil && !info.Mode().IsRegular() {
				return nil, fmt.Errorf("%s is not a regular file, so it cannot be rewritten in place", input.Name)
			}
			files[i].output = input.Name
		} else if f.output != "" {
			if files[i].output = filepath.Join(f.output, input.Within); len(modules) == 1 && !f.outputIsFolder() && objfile.IsArchive(input.Name) {
				files[i].output = f.output
			}
			key := inputs.Identity(files[i].output)
			if other, taken := writers[key]; taken {
				return nil, fmt.Errorf("%s and %s would both be written to %s; name a folder that holds both", other, input.Name, files[i].output)
			}
			if other, read := readers[key]; read && !safefile.Same(other, input.Name) {
				return nil, fmt.Errorf("the output of %s would replace the input %s", input.Name, other)
			}
			writers[key] = input.Name
		}
	}
	return files, nil
}

func (f *rewriteFlags) rewriteFile(ctx context.Context, rewriter *irdl.Rewriter, file *fileRewrite) error {
	if objfile.IsArchive(file.input.Name) {
		return f.rewriteArchive(ctx, rewriter, file)
	}
	module, err := irdl.OpenToRewrite(ctx, file.input.Name)
	if err != nil {
		return err
	}
	result, err := f.rewriteModule(ctx, rewriter, module, file.output)
	if err != nil {
		return err
	}
	if file.output != "" {
		if err := os.MkdirAll(filepath.Dir(file.output), 0o777); err != nil {
			return err
		}
		if err := result.WriteAsRead(ctx, file.output); err != nil {
			return err
		}
	}
	f.note(result, file)
	return nil
}

func (f *rewriteFlags) note(result *irdl.Rewritten, into *fileRewrite) {
	if into.changed, into.warnings = result.Changed(), result.Warnings; f.diff {
		into.diff = result.Diff()
	}
}

func (f *rewriteFlags) reportMany(cmd *cobra.Command, files []*fileRewrite, errs []error) error {
	stderr, changed := cmd.ErrOrStderr(), 0
	var warnings diag.List
	for _, file := range files {
		if _, err := cmd.OutOrStdout().Write(file.diff); err != nil {
			return err
		}
		if warnings = append(warnings, file.warnings...); file.err != nil {
			errs = append(errs, file.err)
		}
		if file.note != "" {
			fmt.Fprintln(stderr, "irdl:", diag.Printable(file.note))
		}
		if file.changed {
			changed++
			f.tellOfChange(stderr, file.input.Name)
		}
	}
	warn(cmd, warnings.Sorted())
	for _, err := range errs {
		exitStatus(stderr, err)
	}
	if f.inPlace || f.output != "" {
		fmt.Fprintf(stderr, "changed %d of %s\n", changed, english.Plural(len(files), "module", ""))
	}
	switch {
	case len(errs) > 0:
		return errReported
	case f.check && changed > 0:
		return errFindings
	}
	return nil
}

func (f *rewriteFlags) tellOfChange(stderr io.Writer, name string) {
	if f.check {
		fmt.Fprintln(stderr, diag.Printable(name), "would change")
	}
}
