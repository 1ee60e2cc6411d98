package engine

import (
	"slices"
	"sync/atomic"

	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// thresholds say when work is shared out and memory freed. Tests lower them to reach those paths with small inputs.
type thresholds struct {
	// parallelWork is the least work in a round, in look-ups, that repays waking other workers.
	parallelWork float64
	// partitions is the fewest values of a carried column that are worth deriving apart.
	// It does not depend on the number of workers, because the rounds must not.
	partitions int
	// sweepRows is how many derived rows repay a search for tables that are no longer read.
	sweepRows int
	// setWork is the least work, for a stratum and for each of its rules, from which sets are considered.
	// If it is 0 they are used wherever they can be.
	setWork float64
	// setSlack is how many words of sets may lie unused, and how many keys may be followed before they are known to have members.
	setSlack int
	// historyRows is the size from which a table in the form of sets is too large to explain by deriving all its rows.
	historyRows int
}

var defaultThresholds = thresholds{parallelWork: 12000, partitions: 24, sweepRows: 1 << 17, setWork: 5000, setSlack: 1 << 18, historyRows: 1 << 18}

// morselWork is the most work in a task: little enough that workers end together.
const morselWork = 40000

// morsel is the part of a job that one worker takes.
type morsel struct {
	*variant
	rows []value.ID
}

// estimate returns a job's work. The planner knows the average row, but a recursion's new rows
// may be far dearer, as the last round shows.
func (j *job) estimate() float64 {
	j.cost = max(j.plan.Cost, float64(j.work.Swap(0))/float64(max(j.rows, 1)))
	j.rows = store.CountRows(j.blocks, j.plan.Width)
	return j.cost * float64(j.rows)
}

// runJobs runs the jobs of one round, on all workers if they are large.
func (f *fixpoint) runJobs() {
	total, shareable := 0.0, 0.0
	if f.pool > 1 || f.yields != nil {
		for i := range f.jobs {
			work := f.jobs[i].estimate()
			if total += work; !f.jobs[i].rule.serial {
				shareable += work
			}
		}
	}
	if f.endsEarly(total) {
		return
	}
	shared := f.pool > 1 && shareable > f.thresholds.parallelWork
	for _, job := range f.jobs {
		if job.shared = shared && !job.rule.serial; job.shared {
			continue
		}
		f.catchUp(job.variant, 0)
		if work := job.cost * float64(job.rows); f.yields != nil && work > f.thresholds.parallelWork {
			if f.runMorsels(1, job.cut(f.thresholds.parallelWork), work); f.levels == nil {
				return
			}
			continue
		}
		for _, rows := range job.blocks {
			f.runMorsel(morsel{job.variant, rows}, 0)
		}
	}
	if shared {
		f.shareJobs(shareable)
	}
}

// endsEarly tells of more work, and ends the run if that is the answer.
func (f *fixpoint) endsEarly(work float64) bool {
	if f.yields != nil && f.yields(work) {
		f.levels, f.touched = nil, nil
	}
	return f.levels == nil
}

// cut returns morsels of about some work each.
func (j job) cut(work float64) (morsels []morsel) {
	for _, rows := range store.Cut(j.blocks, j.plan.Width, max(1, int(work/j.cost))) {
		morsels = append(morsels, morsel{j.variant, rows})
	}
	return morsels
}

func (f *fixpoint) shareJobs(total float64) {
	var morsels []morsel
	behind := map[*store.Index]bool{}
	var builds []func(worker int)
	for _, job := range f.jobs {
		if !job.shared {
			continue
		}
		morsels = append(morsels, job.cut(min(morselWork, total/float64(4*f.pool)))...)
		for _, index := range job.plan.Indexes {
			if index.Behind() > 0 && !behind[index] {
				behind[index], builds = true, append(builds, func(worker int) {
					defer f.time(job.rule, worker).stop()
					index.CatchUp()
				})
			}
		}
	}
	f.pool.Run(len(builds), func(worker, task int) { builds[task](worker) })
	f.runMorsels(f.pool, morsels, total)
}

// runMorsels pauses whenever the work has come to twice what was told, since one round may be most of a run.
func (f *fixpoint) runMorsels(pool parallel.Pool, morsels []morsel, told float64) {
	for done := new(atomic.Int64); ; told = float64(done.Load()) {
		pool.Run(len(morsels), func(worker, task int) {
			if f.yields == nil || float64(done.Load()) <= 2*told {
				done.Add(int64(f.runMorsel(morsels[task], worker)))
				morsels[task].variant = nil
			}
		})
		morsels = slices.DeleteFunc(morsels, func(m morsel) bool { return m.variant == nil })
		if len(morsels) == 0 || f.endsEarly(float64(done.Load())-told) {
			return
		}
	}
}

func (f *fixpoint) catchUp(v *variant, worker int) {
	timer := f.time(v.rule, f.firstWorker+worker)
	v.plan.CatchUp()
	timer.stop()
}

func (f *fixpoint) runMorsel(m morsel, worker int) (work int) {
	w, timer := f.workers[worker], f.time(m.rule, f.firstWorker+worker)
	w.Work = 0
	m.plan.Run(w, m.rows, m.sinks[worker])
	m.work.Add(int64(w.Work))
	m.rule.counters[f.firstWorker+worker].work += w.Work + len(m.rows)/m.plan.Width
	timer.stop()
	if failed := w.TakeFailures(); failed != nil {
		m.rule.whole.failures.collect(f.Database, failed)
	}
	return w.Work
}
