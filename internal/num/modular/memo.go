package modular

import (
	"context"
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
)

// A memo is a table of factorials that many counts share. Without one, C(2n,n) for every n
// up to N takes N²/2 products, and with one a few times N.
//
// A memo can't know what will be asked. So it waits until the work that a table would have spared has
// taken as long as building one, and then builds a table twice as long as is needed. That wastes at
// most about half of the time, whatever is asked.
type memo struct {
	m        uint64
	maxBytes float64

	mu      sync.Mutex
	table   *strippedFactorials
	largest uint64  // factorial in the table
	spent   float64 // seconds of work without a table, since the last was built
}

type memoKey struct{}

// mostEntryBytes bounds the memory for one factorial. No modulus has more than 15 primes.
const mostEntryBytes = 16 + 2*15

// WithMemo returns a context whose jobs share a table of factorials modulo m, of at most so
// many bytes. Their estimates take the table as built.
func WithMemo(ctx context.Context, m uint64, maxBytes float64) context.Context {
	return context.WithValue(ctx, memoKey{}, &memo{m: m, maxBytes: min(maxBytes, MaxTableBytes)})
}

// memoFor returns the job's memo if that can hold the factorials up to largest, and else nil.
func memoFor(job work.Job, m, largest uint64) *memo {
	if o, found := job.Ctx.Value(memoKey{}).(*memo); found && o.m == m && mostEntryBytes*float64(largest) < o.maxBytes {
		return o
	}
	return nil
}

// memoSeconds is about the time to read one factorial from a memo, with its share of the building.
const memoSeconds = 30e-9

// tableFor returns a table of the factorials up to largest, or nil if the caller should do without
// one. seconds returns the time that the caller would then take. A nil memo never has a table.
func (o *memo) tableFor(job work.Job, largest uint64, seconds func() float64) (*strippedFactorials, error) {
	if o == nil {
		return nil, nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.table != nil && largest <= o.largest {
		return o.table, nil
	}
	largest = max(largest, min(2*largest, uint64(o.maxBytes/mostEntryBytes)))
	factors := joinAbove(split(nil, o.m, largest), largest)
	o.spent += seconds()
	if building, _ := strippedCost(factors, largest); o.spent < building.Seconds {
		return nil, nil
	}
	var err error
	o.table, o.largest, o.spent = nil, largest, 0 // the old table may go before the new one is made
	o.table, err = newStrippedFactorials(job, factors, int(largest), o.m)
	return o.table, err
}
