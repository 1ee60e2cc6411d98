package engine

import (
	"runtime"
	"slices"
	"sync"
)

// crew hands waiting tasks to further sessions, but only while a core is idle.
// A goroutine for each would cost more than most tasks do on a small module.
type crew struct {
	helpers sync.WaitGroup

	mutex sync.Mutex
	// busy is how many sessions wait for no other, less the first.
	busy     int
	backlogs []*backlog // those that have tasks, from the oldest
}

// backlog is the tasks of one call of together that have not begun. Its session takes them from the front, and helpers from the back.
type backlog struct {
	tasks []func(*session)
	taken []*outcome // by helpers
}

// together does some tasks side by side. If several fail, the first of them counts.
// Under a profile they take turns, so that no rule is charged for another's work.
func (s *session) together(tasks []func(*session)) {
	if s.pool == 1 || s.options.Profile != nil || len(tasks) < 2 {
		for _, task := range tasks {
			task(s)
		}
		return
	}
	waiting := &backlog{tasks: tasks[1:]}
	s.post(waiting)
	for task := tasks[0]; task != nil; task = s.crew.takeFirst(waiting) {
		task(s)
	}
	for _, o := range slices.Backward(waiting.taken) {
		s.await(o)
	}
}

func (e *evaluation) post(waiting *backlog) {
	e.crew.mutex.Lock()
	defer e.crew.mutex.Unlock()
	e.crew.backlogs = append(e.crew.backlogs, waiting)
	e.recruit()
}

func (e *evaluation) changeBusy(by int) {
	e.crew.mutex.Lock()
	defer e.crew.mutex.Unlock()
	e.crew.busy += by
	e.recruit()
}

// recruit starts a helper if there is a task and a core for one. The caller holds the crew's lock.
func (e *evaluation) recruit() {
	if c := &e.crew; len(c.backlogs) > 0 && c.busy+1 < int(e.pool) {
		c.busy++
		c.helpers.Go(func() {
			growStack(false)
			for task, o := e.takeLast(); task != nil; task, o = e.takeLast() {
				o.settle(e.inSession(task))
			}
		})
	}
}

// takeLast gives a helper a task of the oldest backlog, which is likely to be the largest, or else nil to end it.
func (e *evaluation) takeLast() (task func(*session), o *outcome) {
	c := &e.crew
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.backlogs) == 0 || c.busy >= int(e.pool) {
		c.busy--
		return nil, nil
	}
	oldest := c.backlogs[0]
	last := len(oldest.tasks) - 1
	task, o = oldest.tasks[last], newOutcome()
	oldest.taken = append(oldest.taken, o)
	c.leave(oldest, oldest.tasks[:last])
	e.recruit()
	return task, o
}

// takeFirst returns nil if no task is left.
func (c *crew) takeFirst(own *backlog) (task func(*session)) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(own.tasks) > 0 {
		task = own.tasks[0]
		c.leave(own, own.tasks[1:])
	}
	return task
}

func (c *crew) leave(b *backlog, tasks []func(*session)) {
	if b.tasks = tasks; len(tasks) == 0 {
		c.backlogs = slices.DeleteFunc(c.backlogs, func(other *backlog) bool { return other == b })
	}
}

// growStack makes room for deriving the relations under one another while the stack is still cheap to move.
//
//go:noinline
func growStack(use bool) {
	if use {
		var room [96 << 10]byte
		runtime.KeepAlive(&room)
	}
}
