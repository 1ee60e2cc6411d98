package check

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/irdl/irdl/internal/command/inputs"
)

// Job is modules that are checked together, and those of an older build to compare them with.
type Job struct {
	New, Old []inputs.Input
}

func (j Job) size() (bytes int64) {
	for _, input := range slices.Concat(j.New, j.Old) {
		bytes += input.Size
	}
	return bytes
}

// Separately returns a job for each module, with the old module of the same path if there is one.
// Old modules that are gone share a job with those that are new, to which their code may have moved, or else join the first.
func Separately(modules, old []inputs.Input) ([]Job, error) {
	if len(modules) == 1 && len(old) == 1 {
		return []Job{{modules, old}}, nil
	}
	partners := map[string][]int{}
	for i, input := range old {
		partners[filepath.Clean(input.Within)] = append(partners[filepath.Clean(input.Within)], i)
	}
	jobs, paired := make([]Job, len(modules)), map[int]bool{}
	for i, input := range modules {
		jobs[i].New = modules[i : i+1]
		if key := filepath.Clean(input.Within); len(partners[key]) > 0 {
			partner := partners[key][0]
			jobs[i].Old, partners[key], paired[partner] = []inputs.Input{old[partner]}, partners[key][1:], true
		}
	}
	if len(paired) == len(old) || len(modules) == 0 {
		return jobs, nil
	}
	if len(paired) == 0 {
		return nil, errors.New("no module has the same path in both builds; with --whole-program they are compared by their symbols")
	}
	var moved Job
	for i, input := range old {
		if !paired[i] {
			moved.Old = append(moved.Old, input)
		}
	}
	jobs = slices.DeleteFunc(jobs, func(job Job) bool {
		if job.Old == nil {
			moved.New = append(moved.New, job.New...)
		}
		return job.Old == nil
	})
	if moved.New == nil {
		jobs[0].Old = append(jobs[0].Old, moved.Old...)
		return jobs, nil
	}
	return slices.Concat(jobs, []Job{moved}), nil
}

// CountModules returns how many new modules the jobs have.
func CountModules(jobs []Job) (count int) {
	for _, job := range jobs {
		count += len(job.New)
	}
	return count
}

func modulesOf(jobs []Job) (modules []*inputs.Input) {
	for _, job := range jobs {
		for _, build := range [][]inputs.Input{job.New, job.Old} {
			for i := range build {
				modules = append(modules, &build[i])
			}
		}
	}
	return modules
}
