package work

import (
	"context"
	"errors"
	"runtime"

	"github.com/latticepath/latticepath/internal/base/fault"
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

var cores = runtime.NumCPU()

// Cost is an estimate. It is in floating point so that absurd problems have one too.
type Cost struct {
	Seconds float64 // wall time
	Bytes   float64 // peak memory, garbage that is not yet collected included
}

// Then returns the cost of c followed by next.
func (c Cost) Then(next Cost) Cost {
	return Cost{c.Seconds + next.Seconds, max(c.Bytes, next.Bytes)}
}

// Speedup is how many times as fast as one thread the given number are, for
// work that divides well. Threads beyond the cores add nothing.
func Speedup(threads int) float64 {
	const efficiency = 0.85
	return 1 + efficiency*float64(min(threads, cores)-1)
}

// InHalfTheMemory runs do with half of the job's memory, so that two such tasks can run at once. If do
// runs out of memory, the error gives the need and the limit of both together.
func (j Job) InHalfTheMemory(do func(half Job) error) error {
	half := j
	half.MaxBytes /= 2
	err := do(half)
	if over, ok := errors.AsType[*fault.ResourceError](err); ok && over.Resource == fault.Memory {
		over.Need, over.Limit = 2*over.Need, j.MaxBytes
	}
	return err
}

// Afford returns an error unless the cost is within the job's limits.
func (j Job) Afford(c Cost) error {
	if j.MaxBytes > 0 && !(c.Bytes <= j.MaxBytes) {
		return &fault.ResourceError{Resource: fault.Memory, Need: c.Bytes, Limit: j.MaxBytes}
	}
	if j.MaxSeconds > 0 && !(c.Seconds <= j.MaxSeconds) {
		return &fault.ResourceError{Resource: fault.Time, Need: c.Seconds, Limit: j.MaxSeconds}
	}
	return nil
}
