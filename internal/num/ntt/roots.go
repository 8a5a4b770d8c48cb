package ntt

import (
	"math/bits"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/work"
)

// rootTable holds the roots of unity in bit-reversed order, so that one table
// serves every length. Node j of the transform is a polynomial modulo
// x^2n − forward[j]²; its children 2j and 2j+1 are modulo x^n ∓ forward[j].
type rootTable struct{ forward, inverse []residues }

// maxSharedRoots bounds the table that outlives its plans, to 4 MiB.
const maxSharedRoots = 1 << 16

var sharedRoots atomic.Pointer[rootTable]

// getRoots returns a table of at least count roots, a power of two.
func getRoots(job work.Job, count int) (*rootTable, error) {
	known := sharedRoots.Load()
	if known != nil && len(known.forward) >= count {
		return known, nil
	}
	f := getField()
	table := &rootTable{allocate(count), allocate(count)}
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
