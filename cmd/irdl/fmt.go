package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/ruletext"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/internal/safefile"
	"github.com/irdl/irdl/internal/textfile"
)

type fmtFlags struct{ check, diff bool }

func fmtCommand() *cobra.Command {
	var flags fmtFlags
	cmd := &cobra.Command{
		Use:   "fmt [--check] PATH...",
		Short: "Lay out files of rules",
		Long: `Lay out files of rules in place, and print the names of those that change.

A PATH is a file, a folder, whose .mg files are taken at any depth, or - to copy standard input to
standard output. Comments stay, and so do your line breaks between premises and between items.
A file with a syntax error is left as it is.`,
		Example: `  irdl fmt packs mine.mg
  irdl fmt --check .
  irdl fmt - < mine.mg`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"mg"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return usageError(cmd, errors.New("fmt needs a PATH: a file of rules, a folder, or - for standard input"))
			}
			return flags.run(cmd, paths)
		},
	}
	cmd.Flags().BoolVar(&flags.check, "check", false, "write nothing, and exit with status 1 if a file would change")
	cmd.Flags().BoolVar(&flags.diff, "diff", false, "write nothing, and print a unified diff")
	return cmd
}

// laidOut is a file before and after.
type laidOut struct {
	name          string
	before, after string // decoded
	content       string // to be written
	err           error
}

func (f fmtFlags) run(cmd *cobra.Command, paths []string) error {
	paths, err := inputs.FindRules(paths)
	if err != nil {
		return err
	}
	files := make([]laidOut, len(paths))
	if err := parallel.Each(len(paths), func(i int) error {
		files[i].err = files[i].read(paths[i], cmd.InOrStdin())
		return cmd.Context().Err()
	}); err != nil {
		return err
	}
	var outcome error
	for i, file := range files {
		if file.err == nil {
			file.err = f.deliver(cmd.OutOrStdout(), paths[i], file)
		}
		if file.err != nil {
			exitStatus(cmd.ErrOrStderr(), file.err)
			outcome = errReported
		} else if f.check && file.before != file.after && outcome == nil {
			outcome = errFindings
		}
	}
	return outcome
}

func (l *laidOut) read(path string, stdin io.Reader) (err error) {
	var old []byte
	if l.name = path; path == "-" {
		l.name = "<stdin>"
		old, err = io.ReadAll(stdin)
	} else if inputs.IsModule(path) {
		err = fmt.Errorf("%s is a module, and fmt lays out files of rules", path)
	} else {
		old, err = os.ReadFile(path)
	}
	if err != nil {
		return err
	}
	if l.before, err = textfile.Decode(l.name, old); err != nil {
		return err
	}
	if same, _ := textfile.EncodeLike(old, l.before); same != string(old) {
		return fmt.Errorf("%s is not valid UTF-16, so writing it again would lose characters", l.name)
	}
	if l.after, err = ruletext.Format(l.name, l.before); err == nil {
		l.content, err = textfile.EncodeLike(old, l.after)
	}
	return err
}

func (f fmtFlags) deliver(out io.Writer, path string, file laidOut) (err error) {
	switch name := diag.Printable(file.name); {
	case f.diff:
		_, err = out.Write(diff.Diff(name, []byte(file.before), name, []byte(file.after)))
	case path == "-" && !f.check:
		_, err = io.WriteString(out, file.content)
	case file.before != file.after:
		if !f.check {
			err = replaceRules(path, file.content)
		}
		if err == nil {
			_, err = fmt.Fprintln(out, name)
		}
	}
	return err
}

func replaceRules(path, content string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is no plain file, so it cannot be changed in place; use irdl fmt - < FILE", path)
	}
	return safefile.Write(path, content)
}
