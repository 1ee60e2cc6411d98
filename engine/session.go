package engine

import (
	"context"
	"sync/atomic"

	"github.com/irdl/irdl/engine/internal/join"
)

// session is one goroutine's part of an evaluation. A failure stops only the session in which it
// happens and those that wait for it, so the error that reaches the caller does not depend on timing.
type session struct {
	*evaluation
	ctx     context.Context //nolint:containedctx // a session lasts for one call
	cancel  context.CancelCauseFunc
	stopped atomic.Bool // mirrors ctx for the inner loops
	workers []*join.Worker
	refusal refusal
}

// abandoned unwinds a session that has failed. Only its own goroutine raises it.
type abandoned struct{}

// inSession runs do in a new session, and returns why that stopped, if it did.
func (e *evaluation) inSession(do func(*session)) (err error) {
	s := &session{evaluation: e}
	s.ctx, s.cancel = context.WithCancelCause(e.whole)
	defer s.cancel(nil)
	defer context.AfterFunc(s.ctx, func() { s.stopped.Store(true) })()
	defer func() {
		if cause := recover(); cause == (abandoned{}) {
			err = context.Cause(s.ctx)
		} else if cause != nil {
			panic(cause)
		}
	}()
	s.checkpoint()
	do(s)
	s.checkpoint()
	return nil
}

// fail stops the session from any goroutine. The first cause counts.
func (s *session) fail(err error) {
	s.cancel(err)
	s.stopped.Store(true)
}

// checkpoint leaves a session that has been stopped, so that no half-derived table is kept.
func (s *session) checkpoint() {
	if s.ctx.Err() != nil {
		panic(abandoned{})
	}
}

func (s *session) must(err error) {
	if err != nil {
		s.fail(err)
		s.checkpoint()
	}
}

// hire gives the session workers until the function that it returns is called.
func (s *session) hire() (dismiss func()) {
	outer, workers := s.workers, make([]*join.Worker, s.pool)
	for i := range workers {
		workers[i] = join.NewWorker(s.values, &s.stopped)
	}
	s.workers = workers
	return func() {
		for _, w := range workers {
			w.Release()
		}
		s.workers = outer
	}
}

// outcome is the end of some work that other sessions may wait for.
type outcome struct {
	done chan struct{}
	err  error
}

func newOutcome() *outcome { return &outcome{done: make(chan struct{})} }

func (o *outcome) settle(err error) {
	o.err = err
	close(o.done)
}

func (o *outcome) settled() bool {
	select {
	case <-o.done:
		return true
	default:
		return false
	}
}

func (s *session) await(o *outcome) {
	if !o.settled() {
		s.changeBusy(-1)
		<-o.done
		s.changeBusy(+1)
	}
	s.must(o.err)
}
