package lsp

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/irdl/irdl/engine"
)

const (
	// A unit whose full check takes longer than patience gets a glance after each key, and that check after a pause.
	patience = 25 * time.Millisecond
	pause    = 200 * time.Millisecond
	// largeUnit is the number of bytes from which a unit is taken to be slow before its first check.
	largeUnit = 32 << 10
)

// task is what a background job needs of a unit, taken while the mutex is held.
type task struct {
	*unit
	compiler func() *engine.Compiler
	input    engine.Input
	define   []string
	library  overlay
	open     []*file
	changed  bool
}

func (u *unit) task() *task {
	return &task{unit: u, compiler: u.compiler, input: u.input(), define: u.workspace.settings.Define, library: overlay{u.library, u.workspace.files}}
}

// recheck replaces the background job by one for the files as they are now. It starts with the changed one, which may be nil.
func (s *server) recheck(changed *file) {
	s.stopJob()
	for _, u := range s.workspace.units {
		clear(u.glances)
		u.counts = nil
	}
	tasks := s.tasks(changed)
	var glance func() *engine.Draft
	if len(tasks) > 0 && tasks[0].changed && tasks[0].isSlow() {
		glance = tasks[0].glance(changed)
	}
	job, stopJob := context.WithCancel(s.life)
	counting, stopCounting := context.WithCancel(job)
	modules, counted := s.modules, make(chan struct{})
	s.stopJob, s.stopCounting, s.counted = stopJob, stopCounting, counted
	if s.goals > 0 || s.phase == shutDown {
		stopCounting()
	}
	if changed == nil {
		s.publish()
	}
	s.background(func() error {
		defer close(counted)
		if glance != nil {
			s.reportGlance(job, tasks[0], changed, glance())
		}
		for _, t := range tasks {
			s.review(job, t)
		}
		if modules != nil {
			s.count(counting, modules, tasks)
		}
		return nil
	})
}

// tasks returns one for each unit with an open file, and drops the reports of the others.
func (s *server) tasks(first *file) (tasks []*task) {
	files, idle := s.files.opened(), maps.Clone(s.workspace.units)
	if at := slices.Index(files, first); at > 0 {
		files[0], files[at] = files[at], files[0]
	}
	for _, f := range files {
		u := s.workspace.unitOf(f)
		at := slices.IndexFunc(tasks, func(t *task) bool { return t.unit == u })
		if delete(idle, u.key); at < 0 {
			at, tasks = len(tasks), append(tasks, u.task())
		}
		tasks[at].open, tasks[at].changed = append(tasks[at].open, f), tasks[at].changed || f == first
	}
	for _, u := range idle {
		u.report, u.reviewed = nil, nil
	}
	return tasks
}

func (u *unit) isSlow() bool {
	if u.reviewed != nil {
		return u.slow
	}
	size := 0
	for _, f := range u.members() {
		size += len(f.text)
	}
	return size > largeUnit
}

// ifCurrent does some work under the mutex, unless a later change has ended the job.
func (s *server) ifCurrent(job context.Context, work func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if job.Err() == nil {
		work()
	}
}

func (s *server) reportGlance(job context.Context, t *task, changed *file, draft *engine.Draft) {
	s.ifCurrent(job, func() {
		if draft != nil {
			t.report = maps.Collect(maps.All(t.report))
			t.report[changed.name] = s.reportOf(t, draft)[changed.name]
			s.publish()
		}
	})
	select {
	case <-job.Done():
	case <-time.After(pause):
	}
}

func (s *server) review(job context.Context, t *task) {
	compiler, start := t.compiler(), time.Now()
	draft, err := compiler.Review(job, t.input)
	took := time.Since(start)
	s.ifCurrent(job, func() {
		if err != nil {
			t.report = failureReport(t, err)
		} else {
			if t.changed || t.reviewed == nil { // or else the compiler may have remembered it
				t.slow = took > patience
			}
			t.report, t.reviewed = s.reportOf(t, draft), draft
		}
		s.publish()
	})
}
