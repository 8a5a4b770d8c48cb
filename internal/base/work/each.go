package work

import (
	"runtime"
	"sync"
	"sync/atomic"
)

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
