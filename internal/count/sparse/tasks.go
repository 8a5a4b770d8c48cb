package sparse

import "github.com/latticepath/latticepath/internal/base/work"

// gates let a task wait for the result of an earlier one. That can't deadlock, because
// work.Job.Each starts its tasks in order. They are nil on one thread, where the earlier
// task has already finished.
type gates []chan struct{}

func newGates(job work.Job, n int) gates {
	if job.Threads <= 1 {
		return nil
	}
	g := make(gates, n)
	for i := range g {
		g[i] = make(chan struct{})
	}
	return g
}

// release lets through all who wait at gate i, then or later. It may be called only once
// for each.
func (g gates) release(i int) {
	if g != nil {
		close(g[i])
	}
}

// wait returns when gate i is released or the job is cancelled. It returns the job's error in either case.
func (g gates) wait(job work.Job, i int) error {
	if g != nil {
		select {
		case <-g[i]:
		case <-job.Ctx.Done():
		}
	}
	return job.Err()
}

// triangleShare returns the part of the work that falls to task i of n, when a task's work
// is in proportion to the number before it. The shares add up to 1.
func triangleShare(i, n int) float64 {
	return float64(2*i+1) / (float64(n) * float64(n))
}
