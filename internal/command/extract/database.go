package extract

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/irdl/irdl/internal/command/compdb"
)

func (r *run) addDatabase(ctx context.Context, path string) error {
	commands, skipped, err := compdb.Read(path)
	if err != nil {
		return err
	}
	r.folder.Skipped = append(r.folder.Skipped, skipped...)
	for _, command := range commands {
		r.addCommand(ctx, path, command, r.Options)
		if options, differs := command.Unoptimised(r.Options); differs {
			r.addCommand(ctx, path, command, options).Unoptimised = true
		}
	}
	return nil
}

func (r *run) addCommand(ctx context.Context, database string, command compdb.Command, options compdb.Options) *task {
	t := &task{Module: &Module{
		Within: filepath.ToSlash(command.Within), Object: command.Object(), Project: database, Fingerprint: command.Fingerprint(ctx, options),
	}}
	t.update = func(ctx context.Context) (bool, error) { return r.compile(ctx, t, command, options) }
	r.tasks = append(r.tasks, t)
	return t
}

func (r *run) compile(ctx context.Context, t *task, command compdb.Command, options compdb.Options) (written bool, err error) {
	start := time.Now()
	if r.isWhole(t) {
		if paths, current := r.stillReads(ctx, t, command, options); current {
			t.reads = r.stampsSince(start, paths)
			return false, nil
		}
	}
	record, err := command.Record(ctx, options)
	if err != nil {
		return false, fmt.Errorf("cannot compile %s: %w", command.File, err)
	}
	if err := r.write(t.Module, record.Text); err != nil {
		return false, err
	}
	t.ForGCC, t.reads = record.ForGCC, r.stampsSince(start, slices.Concat(record.Files, record.Folders))
	return true, nil
}

// stillReads reports whether a command reads the same files as before, with the same content.
// If a folder has gained a name, the preprocessor tells whether that matters.
func (r *run) stillReads(ctx context.Context, t *task, command compdb.Command, options compdb.Options) (paths []string, same bool) {
	var files []string
	sameFolders := true
	for _, then := range t.reads {
		unchanged := r.stamps.of(then.Path).Hash == then.Hash
		switch paths = append(paths, then.Path); {
		case then.isFolder():
			sameFolders = sameFolders && unchanged
		case !unchanged:
			return nil, false
		default:
			files = append(files, then.Path)
		}
	}
	if sameFolders {
		return paths, true
	}
	scan, err := command.Scan(ctx, options) // the compilation will fail too, and say why
	return slices.Concat(scan.Files, scan.Folders), err == nil && slices.Equal(scan.Files, files)
}
