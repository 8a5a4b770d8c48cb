package work

import (
	"context"
	"runtime"
)

// Limits is what a caller allows a computation. A field that is 0 has its default.
type Limits struct {
	Threads    int                // by default, GOMAXPROCS
	MaxBytes   float64            // by default, DefaultMemory
	MaxSeconds float64            // by default, no limit
	Progress   func(done float64) // as for Job.WithProgress
}

// Job returns a new job within the limits, with a meter of its own.
func (l *Limits) Job(ctx context.Context) Job {
	job := Job{Ctx: ctx, Threads: l.Threads, MaxBytes: l.MaxBytes, MaxSeconds: l.MaxSeconds}
	if job.Threads == 0 {
		job.Threads = runtime.GOMAXPROCS(0)
	}
	if job.MaxBytes == 0 {
		job.MaxBytes = DefaultMemory()
	}
	return job.WithProgress(l.Progress)
}
