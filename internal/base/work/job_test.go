package work

import (
	"sync"
	"sync/atomic"
	"testing"
)

func TestEachRaisesAWorkersPanicOnceTheOthersHaveEnded(t *testing.T) {
	const threads = 4
	var started sync.WaitGroup
	var ended atomic.Int64
	started.Add(threads)
	defer func() {
		if got := recover(); got != "broken" || ended.Load() != threads-1 {
			t.Errorf("got %v, when %d other tasks had ended", got, ended.Load())
		}
	}()
	_ = New(t.Context()).WithThreads(threads).Each(threads, func(worker, _ int) error {
		started.Done()
		started.Wait() // so that each worker has one task
		if worker == threads-1 {
			panic("broken")
		}
		ended.Add(1)
		return nil
	})
}

func TestEachInSharesRunsEveryTaskOnce(t *testing.T) {
	for n := range 40 {
		threads, runs := 1+n%5, make([]atomic.Int32, n)
		err := New(t.Context()).WithThreads(threads).EachInShares(n, n%2 == 0, func(worker, i int) {
			if worker < threads {
				runs[i].Add(1)
			}
		})
		for i := range runs {
			if err != nil || runs[i].Load() != 1 {
				t.Fatalf("task %d of %d ran %d times, with the error %v", i, n, runs[i].Load(), err)
			}
		}
	}
}

func TestEachChunkCoversEveryNumberOnce(t *testing.T) {
	for n := range 40 {
		size, runs := 1+n%7, make([]atomic.Int32, n)
		err := New(t.Context()).WithThreads(3).EachChunk(n, size, func(_, first, end int) error {
			for i := first; i < end && first%size == 0 && end-first <= size; i++ {
				runs[i].Add(1)
			}
			return nil
		})
		for i := range runs {
			if err != nil || runs[i].Load() != 1 {
				t.Fatalf("%d of %d came %d times, with the error %v", i, n, runs[i].Load(), err)
			}
		}
	}
}
