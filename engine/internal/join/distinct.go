package join

import (
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/internal/parallel"
)

// Once a variable is no longer needed, rows that differed only there are repeats, and each would
// go through the later joins again. Whether it pays to remember the rows shows only as they pass.
const (
	// reviewWork is how much work goes by between decisions.
	reviewWork = 1 << 17
	// rememberCost is what remembering a row costs, in rows of later work.
	rememberCost = 3
	// patience is how many reviews in a row may show a loss. Repeats come only after a start.
	patience = 8
	// maxRemembered bounds the memory, in values.
	maxRemembered = 1 << 22
)

// distinct drops rows that any worker has had before, for as long as that saves work.
type distinct struct {
	link
	live    []int
	workers parallel.Pool
	set     atomic.Pointer[store.Set] // nil while rows just pass

	mutex              sync.Mutex
	size               int
	seen, passed, work int // since the last review
	losses             int
	// wait is how many reviews to skip, and grows with each attempt that has failed.
	wait, failures int
}

// effort is the work so far, with that of the tables, which remember each row that they get.
func (w *Worker) effort() int { return w.Work + rememberCost*w.emitted }

func (s *distinct) run(w *Worker, n int) {
	kept, before, set := n, w.effort(), s.set.Load()
	if set != nil {
		w.output = w.interleave(w.output[:0], s.live, n)
		fresh := set.Add(w.output, &w.scratch)
		for k, register := range s.live {
			kept = w.registers[register].Gather(fresh[min(k, len(fresh)):], len(s.live))
		}
	}
	if kept > 0 {
		s.next.run(w, kept)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.seen, s.passed, s.work = s.seen+n, s.passed+kept, s.work+w.effort()-before; s.seen+s.work >= reviewWork {
		s.review()
	}
}

func (s *distinct) review() {
	remembering := s.set.Load() != nil
	if remembering {
		s.size += s.passed * len(s.live)
	}
	switch pays := (s.seen-s.passed)*(s.work+1) >= rememberCost*s.seen*s.passed; {
	case !remembering && s.wait > 0:
		s.wait--
	case !remembering && s.work >= 2*rememberCost*s.passed || s.size > maxRemembered:
		s.set.Store(store.NewSet(store.Shape{Width: len(s.live)}, s.workers))
		s.size = 0
	case !remembering || pays:
		s.losses = 0
	case s.losses < patience:
		s.losses++
	default:
		s.set.Store(nil)
		s.failures++
		s.size, s.losses, s.wait = 0, 0, patience<<min(2*s.failures, 20)
	}
	s.seen, s.passed, s.work = 0, 0, 0
}
