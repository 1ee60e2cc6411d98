package extract

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
	"golang.org/x/sync/errgroup"

	"github.com/irdl/irdl/internal/command/compdb"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/internal/safefile"
)

// Job is an extraction.
type Job struct {
	// Projects are compilation databases, Cargo manifests, and folders that hold one.
	Projects []string
	Output   string
	Options  compdb.Options
	// CargoArguments follow "cargo build".
	CargoArguments []string
	Workers        int
	// Writer is irdl's version. The IR of another is made again.
	Writer string
	// Progress is told how many modules there are, and returns what to call as each is done.
	Progress func(modules int) (step func())
}

// Outcome tells what an extraction did. Its Folder has the errors.
type Outcome struct {
	*Folder
	Made, Kept, Removed int
}

// task is a module that the folder is to have.
type task struct {
	*Module
	// update makes sure that its file is current, and reports whether it had to be written.
	update func(context.Context) (written bool, err error)
	// earlier is the same module in the last extraction, or nil.
	earlier *Module
}

type run struct {
	Job
	old, folder *Folder
	tasks       []*task
	stamps      stamps
}

// Run brings the folder up to date. Whenever it is stopped, the folder lists as errors the modules that may not be.
func (j Job) Run(ctx context.Context) (*Outcome, error) {
	r := &run{Job: j, folder: &Folder{Format: format, Writer: j.Writer, Options: j.Options, path: j.Output}}
	projects, err := findProjects(j.Projects)
	if err != nil {
		return nil, err
	}
	for _, project := range projects {
		if r.folder.Projects = append(r.folder.Projects, stampOf(project)); !isCargo(project) {
			if err := r.addDatabase(ctx, project); err != nil {
				return nil, err
			}
		}
	}
	unlock, err := r.lockFolder(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := r.claimFolder(); err != nil {
		return nil, err
	}
	for _, project := range projects {
		if isCargo(project) {
			if err := r.addCrates(ctx, project); ctx.Err() != nil {
				return nil, ctx.Err()
			} else if err != nil {
				r.folder.Errors = append(r.folder.Errors, err.Error())
			}
		}
	}
	outcome := &Outcome{Folder: r.folder}
	if outcome.Removed, err = r.arrange(); err != nil {
		return nil, err
	}
	outcome.Made, outcome.Kept = r.update(ctx)
	return outcome, cmp.Or(r.folder.save(), ctx.Err())
}

const (
	databaseName = "compile_commands.json"
	// CargoManifest is the name of a Rust project's file.
	CargoManifest = "Cargo.toml"
)

func isCargo(project string) bool { return filepath.Base(project) == CargoManifest }

func findProjects(paths []string) (projects []string, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
		}
		candidates := []string{path}
		if info.IsDir() {
			candidates = []string{filepath.Join(path, databaseName), filepath.Join(path, CargoManifest)}
		}
		candidates = slices.DeleteFunc(candidates, func(file string) bool {
			_, err := os.Stat(file)
			return err != nil || !isCargo(file) && !strings.EqualFold(filepath.Ext(file), ".json")
		})
		if len(candidates) == 0 {
			return nil, fmt.Errorf("%s is no %s or %s, nor a folder that holds one", path, databaseName, CargoManifest)
		}
		for _, project := range candidates {
			if project, err = filepath.Abs(project); err != nil {
				return nil, err
			}
			if !slices.ContainsFunc(projects, func(other string) bool { return safefile.Same(other, project) }) {
				projects = append(projects, project)
			}
		}
	}
	return projects, nil
}

const unfinished = "irdl extract did not finish; run it again"

// lockFolder waits for any other extraction into it.
func (r *run) lockFolder(ctx context.Context) (unlock func(), err error) {
	lock := filepath.Join(r.Output, ".irdl-lock")
	entries, _ := os.ReadDir(r.Output) // one that is absent has none
	if _, never := os.Stat(lock); len(entries) > 0 && never != nil && !IsFolder(r.Output) {
		return nil, fmt.Errorf("%s holds files that are not from irdl extract; name a new or an empty folder", r.Output)
	}
	if err := os.MkdirAll(r.Output, 0o777); err != nil {
		return nil, err
	}
	return parallel.Start(ctx, lockedfile.MutexAt(lock).Lock)()
}

// claimFolder reads the last extraction, and marks it as unfinished.
func (r *run) claimFolder() (err error) {
	r.old = &Folder{Format: format, path: r.Output}
	if IsFolder(r.Output) {
		if r.old, err = Open(r.Output); err != nil {
			return err
		}
	}
	for _, m := range r.old.Modules {
		for _, index := range m.Reads {
			m.reads = append(m.reads, r.old.Stamps[index])
		}
	}
	r.old.Errors = []string{unfinished}
	return r.old.save()
}

func (r *run) update(ctx context.Context) (made, kept int) {
	step, written := r.Progress(len(r.tasks)), make([]bool, len(r.tasks))
	var workers errgroup.Group
	workers.SetLimit(r.Workers)
	list := r.folder.lister()
	for _, t := range r.tasks { // the folder may be saved while a task works
		t.Module = new(*t.Module)
	}
	for i, t := range r.tasks {
		workers.Go(func() (err error) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if written[i], err = t.update(ctx); err == nil {
				t.Error = ""
			} else if ctx.Err() == nil {
				t.Error, t.Written, t.reads = err.Error(), stamp{}, nil
				_ = os.Remove(r.folder.PathOf(t.Module)) // there may be none
			}
			list(i, *t.Module)
			step()
			return nil
		})
	}
	_ = workers.Wait() // each module keeps its error
	for i, t := range r.tasks {
		switch {
		case t.Error != "" || t.Unoptimised:
		case written[i]:
			made++
		default:
			kept++
		}
	}
	return made, kept
}

// isWhole reports whether a module's file is as the last extraction left it.
func (r *run) isWhole(t *task) bool {
	return t.earlier != nil && glanceAt(r.folder.PathOf(t.Module), t.Written).Hash == t.Written.Hash
}

func (r *run) write(m *Module, text string) error {
	path := r.folder.PathOf(m)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), safefile.Write(path, text)); err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err == nil {
		sum := sha256.Sum256([]byte(text))
		m.Written = stamp{Size: info.Size(), Time: info.ModTime().UnixNano(), Hash: hashText(sum[:])}
	}
	return err
}

// stampsSince returns those of the paths that a compilation has read, which began at some time.
func (r *run) stampsSince(start time.Time, paths []string) (list []stamp) {
	for _, path := range paths {
		s := r.stamps.of(path)
		if s.Time >= start.UnixNano() && s.Time <= time.Now().UnixNano() {
			s.Hash = unknown
		}
		list = append(list, s)
	}
	return list
}
