package extract

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// arrange names the modules, moves the files of the last extraction to their new names, and removes the rest.
func (r *run) arrange() (removed int, err error) {
	earlier := map[[2]string][]*Module{}
	key := func(m *Module) [2]string { return [2]string{m.Project, cmp.Or(m.Fingerprint, m.Within)} }
	for _, m := range r.old.Modules {
		if m.Written.Hash != "" && r.old.Writer == r.Writer {
			earlier[key(m)] = append(earlier[key(m)], m)
		}
	}
	builds, owners, wanted := map[string]int{}, map[*Module]*task{}, map[string]bool{}
	for i, t := range r.tasks {
		folded := strings.ToLower(t.Within) // as some file systems do
		if t.Unoptimised {
			t.File = r.tasks[i-1].File + UnoptimisedEnding
		} else if builds[folded]++; builds[folded] > 1 {
			t.File = fmt.Sprintf("%s.%d.ll", t.Within, builds[folded])
		} else {
			t.File = t.Within + ".ll"
		}
		if same := earlier[key(t.Module)]; len(same) > 0 {
			t.earlier, owners[same[0]], earlier[key(t.Module)] = same[0], t, same[1:]
			t.Written, t.ForGCC, t.reads = t.earlier.Written, t.earlier.ForGCC, t.earlier.reads
		}
		t.Error, wanted[t.File], r.folder.Modules = unfinished, true, append(r.folder.Modules, t.Module)
	}
	if err := r.claimNames(); err != nil {
		return 0, err
	}
	const parked = ".moving" // a file's new name may be another's old one
	var moving []*task
	for _, m := range r.old.Modules {
		_ = os.Remove(r.old.PathOf(m) + parked) // only a run that was killed leaves one
		switch t, path := owners[m], r.old.PathOf(m); {
		case t == nil && !wanted[m.File]:
			if !strings.HasSuffix(m.File, UnoptimisedEnding) {
				removed++
			}
			r.remove(path)
		case t != nil && t.File != m.File && os.Rename(path, path+parked) == nil: // one that is gone is made again
			moving = append(moving, t)
		}
	}
	for _, t := range moving {
		from, to := r.old.PathOf(t.earlier), r.folder.PathOf(t.Module)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(to), 0o777), os.Rename(from+parked, to)); err != nil {
			return 0, err
		}
		r.remove(from + parked)
	}
	return removed, r.folder.save()
}

// claimNames lists the new files before there are any, so that the next run knows them for its own. It fails if a module
// would take the place of a file that someone else has put there.
func (r *run) claimNames() error {
	own := map[string]bool{}
	for _, m := range r.old.Modules {
		own[m.File] = true
	}
	for _, m := range r.folder.Modules {
		if own[m.File] {
			continue
		}
		if _, err := os.Lstat(r.folder.PathOf(m)); !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s is in the way, and is not from irdl extract", r.folder.PathOf(m))
		}
		r.old.Modules = append(r.old.Modules, &Module{File: m.File, Error: unfinished})
	}
	if len(r.old.Modules) == len(own) {
		return nil
	}
	return r.old.save()
}

// remove takes away a file, and the folders that this leaves empty. That of the manifest never is.
func (r *run) remove(path string) {
	_ = os.Remove(path) // it may be gone, and is in any case no longer listed
	for path = filepath.Dir(path); os.Remove(path+string(filepath.Separator)) == nil; {
		path = filepath.Dir(path)
	}
}
