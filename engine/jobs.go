package engine

import (
	"slices"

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

// mostExcess is how far the planner is believed against the last round. It counts some look-ups several times.
const mostExcess = 2

// estimate returns a job's work. The planner knows the average row, but a recursion's new rows
// may be far dearer, as the last round shows.
func (j *job) estimate() float64 {
	j.rate = float64(j.work.Swap(0)) / float64(max(j.taken.Swap(0), 1))
	j.cost, j.rows = max(j.plan.Cost, j.rate), store.CountRows(j.blocks, j.plan.Width)
	if j.rate > 0 && !j.readsSets {
		j.cost = min(j.cost, mostExcess*j.rate)
	}
	return j.cost * float64(j.rows)
}

// riskyRow is the estimated work for one row from which it is not tried first, since nothing can stop it halfway.
const riskyRow = 100 * morselWork

func largeSets(t *store.Table) bool { return t.Factors() != nil && t.Len() > 1<<18 }

// risky reports whether a job's estimate must be believed. To read sets as rows may take an index of all their members.
func (j *job) risky() bool { return j.readsSets || j.cost > riskyRow }

// ahead returns the work that a job has left. Estimates are often a hundred times too high, so it goes by the rows
// that have run. A job that has had none is given no more than a ceiling.
func (j *job) ahead(ceiling float64) float64 {
	taken := float64(j.taken.Load())
	switch left := float64(j.rows) - taken; {
	case taken > 0:
		return left * float64(j.work.Load()) / taken
	case j.risky():
		return left * j.cost
	case j.rate > 0:
		return left * j.rate
	default:
		return min(left*j.cost, ceiling)
	}
}

// runJobs runs the jobs of one round, on all workers if they are large.
func (f *fixpoint) runJobs() {
	feared, shareable := 0.0, 0.0
	if f.pool > 1 || f.yields != nil {
		for i := range f.jobs {
			work := f.jobs[i].estimate()
			if !f.jobs[i].rule.serial {
				shareable += work
			}
			if f.jobs[i].risky() {
				feared += work
			}
		}
	}
	if f.endsEarly(feared) {
		return
	}
	shared := f.pool > 1 && shareable > f.thresholds.parallelWork
	for _, job := range f.jobs {
		if job.shared = shared && !job.rule.serial; job.shared {
			continue
		}
		f.catchUp(job.variant, 0)
		if f.yields != nil && job.cost*float64(job.rows) > f.thresholds.parallelWork {
			if f.runMorsels(1, job.cut(f.thresholds.parallelWork)); f.levels == nil {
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

// endsEarly tells of the work since the last time, and of some that is feared. It ends the run if that is the answer.
func (f *fixpoint) endsEarly(feared float64) bool {
	work := float64(f.untold.Swap(0)) + feared
	if f.told += work; f.yields != nil && f.yields(work) {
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
	f.runMorsels(f.pool, morsels)
}

// runMorsels pauses whenever the work has doubled, since one round may be most of a run.
func (f *fixpoint) runMorsels(pool parallel.Pool, morsels []morsel) {
	for {
		pool.Run(len(morsels), func(worker, task int) {
			if f.yields == nil || float64(f.untold.Load()) <= f.told+morselWork {
				f.runMorsel(morsels[task], worker)
				morsels[task].variant = nil
			}
		})
		morsels = slices.DeleteFunc(morsels, func(m morsel) bool { return m.variant == nil })
		if len(morsels) == 0 || f.endsEarly(0) {
			return
		}
	}
}

func (f *fixpoint) catchUp(v *variant, worker int) {
	timer := f.time(v.rule, f.firstWorker+worker)
	v.plan.CatchUp()
	timer.stop()
}

func (f *fixpoint) runMorsel(m morsel, worker int) {
	w, timer := f.workers[worker], f.time(m.rule, f.firstWorker+worker)
	w.Work = 0
	m.plan.Run(w, m.rows, m.sinks[worker])
	rows := len(m.rows) / m.plan.Width
	m.taken.Add(int64(rows))
	m.work.Add(int64(w.Work + rows))
	f.untold.Add(int64(w.Work + rows))
	m.rule.counters[f.firstWorker+worker].work += w.Work + rows
	timer.stop()
	if failed := w.TakeFailures(); failed != nil {
		m.rule.whole.failures.collect(f.Database, failed)
	}
}
