// Package work carries what every long computation needs: cancellation, a
// share of the cores, its limits, and a progress meter.
package work

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// Job is passed by value; Part and WithThreads derive the job of a sub-task.
type Job struct {
	Ctx        context.Context
	Threads    int     // at least 1
	MaxBytes   float64 // watched by work whose size can't be predicted; 0 is no limit
	MaxSeconds float64 // likewise

	meter *meter
	share float64 // how much of the meter this job fills
}

type meter struct {
	mu             sync.Mutex
	done, reported float64
	report         func(done float64)
}

// New returns a job with every core, no limits and no meter.
func New(ctx context.Context) Job {
	return Job{Ctx: ctx, Threads: runtime.GOMAXPROCS(0)}
}

// ErrNilContext is the error of a caller who gives no context.
var ErrNilContext = fault.Invalidf("the context is nil; use context.Background()")

// CheckContext returns the error of a caller's context, which may be nil.
func CheckContext(ctx context.Context) error {
	if ctx == nil {
		return ErrNilContext
	}
	return ctx.Err()
}

type adviserKey struct{}

// WithAdviser returns a context whose jobs give their advice to a function. The calls may overlap.
func WithAdviser(ctx context.Context, adviser func(advice string)) context.Context {
	return context.WithValue(ctx, adviserKey{}, adviser)
}

// Advise tells the user how to have an answer sooner, unless the advice is empty or nobody listens.
func (j Job) Advise(advice string) {
	if advice == "" {
		return
	}
	if adviser, listens := j.Ctx.Value(adviserKey{}).(func(string)); listens {
		adviser(advice)
	}
}

// WithProgress starts a meter. Calls of report never overlap, and rise from 0 to 1.
func (j Job) WithProgress(report func(done float64)) Job {
	j.meter, j.share = nil, 1
	if report != nil {
		j.meter = &meter{report: report}
	}
	return j
}

// WithThreads returns j with n threads, or with one if n is less.
func (j Job) WithThreads(n int) Job {
	j.Threads = max(n, 1)
	return j
}

// Part returns the job of a sub-task that is the given fraction of j's work.
func (j Job) Part(fraction float64) Job {
	j.share *= fraction
	return j
}

// Err returns the context's error. Long work checks it at least every 100 ms.
func (j Job) Err() error { return j.Ctx.Err() }

// Advance records that a further fraction of j's work is done, and returns Err.
func (j Job) Advance(fraction float64) error {
	if m := j.meter; m != nil && j.share*fraction > 0 {
		m.add(j.share * fraction)
	}
	return j.Ctx.Err()
}

func (m *meter) add(fraction float64) {
	const smallestChange = 1e-6
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done += fraction
	if done := min(m.done, 1); done-m.reported >= smallestChange {
		m.reported = done
		m.report(done)
	}
}

// Each runs task(worker, 0) to task(worker, n-1) on up to Threads goroutines,
// starting them in order, until one fails or the job is cancelled. No two
// running tasks have the same worker, which is below min(n, Threads).
//
// A task may call a user's code. If it panics, Each waits for the running tasks and then
// panics with the same value, so that its caller can recover.
func (j Job) Each(n int, task func(worker, i int) error) error {
	if n <= 1 || j.Threads <= 1 {
		for i := range n {
			if err := j.Err(); err != nil {
				return err
			}
			if err := task(0, i); err != nil {
				return err
			}
		}
		return nil
	}
	var shared struct {
		next     atomic.Int64
		workers  sync.WaitGroup
		failed   sync.Once
		err      error
		panicked atomic.Pointer[any]
	}
	drain := func(worker int) {
		defer func() {
			shared.next.Store(int64(n)) // a worker that is done leaves no task to start
			if value := recover(); value != nil {
				shared.panicked.CompareAndSwap(nil, new(value))
			}
		}()
		for i := int(shared.next.Add(1)) - 1; i < n; i = int(shared.next.Add(1)) - 1 {
			err := j.Err()
			if err == nil {
				err = task(worker, i)
			}
			if err != nil {
				shared.failed.Do(func() { shared.err = err })
				return
			}
		}
	}
	for worker := 1; worker < min(n, j.Threads); worker++ {
		shared.workers.Go(func() { drain(worker) })
	}
	// The newest goroutine is queued to run next on this core, and an idle core waits some
	// tens of microseconds before it steals one of those. Yielding starts both at once.
	runtime.Gosched()
	drain(0)
	shared.workers.Wait()
	if value := shared.panicked.Load(); value != nil {
		panic(*value)
	}
	return shared.err
}

// EachChunk is Each for a loop whose turns are too short to be a task each. It cuts the numbers
// from 0 to n−1 into chunks of the given size, and gives each task those from first up to, but not including, end.
func (j Job) EachChunk(n, size int, task func(worker, first, end int) error) error {
	return j.Each((n+size-1)/size, func(worker, i int) error { return task(worker, i*size, min((i+1)*size, n)) })
}

// EachInShares is Each for work that goes over the same memory many times. Each goroutine
// starts with its own share of consecutive tasks, so it meets what it left in its cache, and
// then helps with the other shares. A share is taken in ascending order, or backwards.
func (j Job) EachInShares(n int, backwards bool, task func(worker, i int)) error {
	shares := min(n, max(j.Threads, 1))
	taken := make([]atomic.Int64, shares)
	return j.Each(shares, func(worker, own int) error {
		for offset := range shares {
			share := (own + offset) % shares
			first, end := share*n/shares, (share+1)*n/shares
			for j.Err() == nil {
				i := first + int(taken[share].Add(1)) - 1
				if i >= end {
					break
				}
				if backwards {
					i = first + end - 1 - i
				}
				task(worker, i)
			}
		}
		return j.Err()
	})
}
