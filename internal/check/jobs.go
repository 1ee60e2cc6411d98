package check

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/irdl/irdl/internal/inputs"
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
func Separately(modules, old []inputs.Input) ([]Job, error) {
	if len(modules) == 1 && len(old) == 1 {
		return []Job{{modules, old}}, nil
	}
	partners := map[string][]inputs.Input{}
	for _, input := range old {
		partners[filepath.Clean(input.Within)] = append(partners[filepath.Clean(input.Within)], input)
	}
	jobs, paired := make([]Job, len(modules)), false
	for i, input := range modules {
		jobs[i].New = modules[i : i+1]
		if key := filepath.Clean(input.Within); len(partners[key]) > 0 {
			jobs[i].Old, partners[key], paired = partners[key][:1], partners[key][1:], true
		}
	}
	if len(old) > 0 && len(modules) > 0 && !paired {
		return nil, errors.New("no module has the same path in both builds; with --whole-program they are compared by their symbols")
	}
	return jobs, nil
}

// Shard returns every count-th job, from the index-th on. The index counts from 1.
func Shard(jobs []Job, index, count int) []Job {
	var shard []Job
	for i, job := range jobs {
		if i%count == index-1 {
			shard = append(shard, job)
		}
	}
	return shard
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
