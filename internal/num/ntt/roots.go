package ntt

import (
	"math/bits"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/work"
)

// A rootTable holds the w of every split, and its inverse for the join. The nodes of each
// tier are numbered from 0. Node j is a polynomial modulo x^2n − forward[j]², and its
// children 2j and 2j+1 are modulo x^n − forward[j] and x^n + forward[j]. With i a square
// root of −1 and r a square root of i, the table begins
//
//	1, i, r, r·i, …
//
// This is known as bit-reversed order. A node's root doesn't depend on its tier, so a long
// table serves every shorter transform too.
type rootTable struct{ forward, inverse []residues }

// maxSharedRoots is the most roots that are kept for later plans, which is 4 MiB with their
// inverses. A plan that needs more builds its own table. Raising it saves that work, but
// the memory is held until the program ends.
const maxSharedRoots = 1 << 16

var sharedRoots atomic.Pointer[rootTable]

// getRoots returns a table of at least count roots, a power of two.
func getRoots(job work.Job, count int) (*rootTable, error) {
	known := sharedRoots.Load()
	if known != nil && len(known.forward) >= count {
		return known, nil
	}
	f := getField()
	table := &rootTable{NewBuffer(count), NewBuffer(count)}
	if err := fillRoots(job, table.forward, &f.unity); err != nil {
		return nil, err
	}
	if err := fillRoots(job, table.inverse, &f.inverseUnity); err != nil {
		return nil, err
	}
	if count <= maxSharedRoots {
		sharedRoots.CompareAndSwap(known, table)
	}
	return table, nil
}

// fillRoots doubles the table until it is full. Each new half is the old one times a root
// of unity of the next higher order.
func fillRoots(job work.Job, roots []residues, unity *[maxDepth + 1]residues) error {
	roots[0] = unity[0]
	for have := 1; have < len(roots); have *= 2 {
		factor := &unity[bits.Len(uint(have))+1]
		for at := 0; at < have; at += taskLength {
			if err := job.Err(); err != nil {
				return err
			}
			end := min(at+taskLength, have)
			scale(roots[have+at:have+end], roots[at:end], factor)
		}
	}
	return nil
}
