package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/metrics"
	"slices"
	"sync"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/pbnjay/memory"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/logic"
)

const (
	watchInterval    = 10 * time.Millisecond
	progressAfter    = time.Second
	progressInterval = 200 * time.Millisecond
)

// ErrMemoryLimit is wrapped by the error of a run that passed Options.MaxMemory.
var ErrMemoryLimit = errors.New("memory limit")

// DefaultMaxMemory is a third of the machine's memory, or of what its control group or ulimit allows.
// That leaves room for a table that doubles just below the limit.
var DefaultMaxMemory = sync.OnceValue(func() int64 {
	available := min(memory.TotalMemory(), allowedMemory())
	if group, err := memlimit.FromCgroup(); err == nil {
		available = min(available, group)
	}
	return int64(available / 3)
})

// Progress is the state of a long run.
type Progress struct {
	Relation string // the one that is growing most
	Rows     int64  // how many rules have derived of it
	Memory   int64  // the size of the heap, in bytes
	Elapsed  time.Duration
	Done     bool
}

// activity is what a session is deriving.
type activity struct {
	relation *logic.Relation
	rules    []*tally
}

// announce shows an activity to the watcher until the function that it returns is called.
// One that is stopped stays, to be named in the error.
func (e *evaluation) announce(a *activity) (end func()) {
	e.shared.Lock()
	defer e.shared.Unlock()
	e.activities = append(e.activities, a)
	return func() {
		e.shared.Lock()
		defer e.shared.Unlock()
		e.activities = slices.DeleteFunc(e.activities, func(other *activity) bool { return other == a })
	}
}

// largest returns the relation that has gained most rows, or nil if none is being derived,
// and the rule that added most of them.
func (e *evaluation) largest() (relation *logic.Relation, rule *logic.Rule, rows int64) {
	e.shared.RLock()
	defer e.shared.RUnlock()
	totals := map[*logic.Relation]int64{}
	most := int64(0)
	for _, a := range e.activities {
		if rule == nil {
			relation = a.relation
		}
		for _, t := range a.rules {
			added := t.rows()
			if totals[t.Relation] += added; added > most {
				relation, rule, most = t.Relation, t.Rule, added
			}
		}
	}
	return relation, rule, totals[relation]
}

func heapSize() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// watch enforces the memory limit and reports progress until the function that it returns is called.
// A run shorter than one interval pays only for a timer.
func (e *evaluation) watch() (stop func()) {
	start, done, ended := time.Now(), make(chan struct{}), make(chan struct{})
	timer := time.AfterFunc(watchInterval, func() {
		defer close(ended)
		ticker := time.NewTicker(watchInterval)
		defer ticker.Stop()
		for reportAt := progressAfter; ; {
			heap := e.checkMemory()
			if relation, _, rows := e.largest(); e.options.Progress != nil && relation != nil && time.Since(start) >= reportAt {
				if reportAt == progressAfter {
					defer func() { e.options.Progress(Progress{Elapsed: time.Since(start), Done: true}) }()
				}
				e.options.Progress(Progress{Relation: relation.Label, Rows: rows, Memory: heap, Elapsed: time.Since(start)})
				reportAt = time.Since(start) + progressInterval
			}
			select {
			case <-done:
				return
			case <-ticker.C:
			}
		}
	})
	return func() {
		if close(done); !timer.Stop() {
			<-ended
		}
	}
}

func (d *Database) memoryLimit() int64 {
	if d.options.MaxMemory <= 0 {
		return DefaultMaxMemory()
	}
	return d.options.MaxMemory
}

func (e *evaluation) checkMemory() (heap int64) {
	limit := e.memoryLimit()
	if heap = heapSize(); heap > limit && e.whole.Err() == nil {
		runtime.GC() // garbage does not count
		if heap = heapSize(); heap > limit-limit/8 {
			e.stopAtMemoryLimit()
		}
	}
	return heap
}

func (e *evaluation) stopAtMemoryLimit() {
	e.stopAll(fmt.Errorf("%w of %s reached", ErrMemoryLimit, humanize.IBytes(uint64(e.memoryLimit()))))
}

// afford stops whichever evaluation is running before it takes more at once than the limit allows.
func (d *Database) afford(bytes int64) bool {
	fits := func() bool { return heapSize()+bytes <= d.memoryLimit() }
	if !fits() {
		if runtime.GC(); !fits() {
			d.running.stopAtMemoryLimit()
			return false
		}
	}
	return true
}

// StoppedError says what a run was deriving when a limit or its context stopped it.
type StoppedError struct {
	Cause    error
	Relation string
	Rows     int64
	// Message points at the rule that added most rows. It is nil if no rule was running.
	Message *diag.Message
}

func (e *StoppedError) Error() string {
	if e.Message != nil {
		return e.Message.Error()
	}
	return fmt.Sprintf("%s while deriving %s", e.Cause, e.Relation)
}

func (e *StoppedError) Unwrap() []error {
	if e.Message != nil {
		return []error{e.Cause, e.Message}
	}
	return []error{e.Cause}
}

func (e *evaluation) describeStop(cause error) error {
	relation, rule, rows := e.largest()
	if relation == nil || !errors.Is(cause, ErrMemoryLimit) && !errors.Is(e.whole.Err(), context.DeadlineExceeded) {
		return cause
	}
	stopped := &StoppedError{Cause: cause, Relation: relation.Label, Rows: rows}
	if rule != nil {
		stopped.Message = rule.Span.Errorf("%s, which had grown to %s rows, most of them by this rule", stopped, humanize.Comma(rows))
	}
	return stopped
}
