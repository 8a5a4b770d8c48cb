// Package work carries what every long computation needs: cancellation, a
// share of the cores, its limits, and a progress meter.
package work

import (
	"context"
	"runtime"
	"sync"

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
