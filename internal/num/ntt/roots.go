package ntt

import (
	"math/bits"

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
type rootTable struct {
	depth            int // of the longest transform that it serves
	forward, inverse roots
}

// roots is one half of a rootTable.
//
// If several coefficients share a residues, the last two tiers can't be split as it lies. So as
// many nodes are turned to lie side by side, one in each part of the lanes, and their roots
// must lie likewise. Otherwise the three tables are the same.
type roots struct {
	upper      []residues // of one node, in all the lanes
	last, tips []residues // of nodes that lie side by side, and of their children
}

// maxSharedDepth is that of the longest table that is kept for later plans, which is 4 MiB. A
// plan that needs more builds its own. Raising it saves that work, but the memory is held
// until the program ends.
const maxSharedDepth = 17

// getRoots returns a table for transforms of up to the given depth.
func (f *field) getRoots(job work.Job, depth int) (*rootTable, error) {
	known := f.roots.Load()
	if known != nil && known.depth >= depth {
		return known, nil
	}
	table := &rootTable{depth, f.newRoots(job, depth, &f.unity), f.newRoots(job, depth, &f.inverseUnity)}
	if job.Err() == nil && depth <= maxSharedDepth {
		f.roots.CompareAndSwap(known, table)
	}
	return table, job.Err()
}

// newRoots returns roots that are incomplete if the job is cancelled.
func (f *field) newRoots(job work.Job, depth int, unity *[maxDepth + 1]residues) roots {
	// table doubles some roots until there are enough. Each new half is the old one times a
	// root of unity of the next higher order.
	table := func(first []residues, count, ways int) []residues {
		all := NewBuffer(max(count, len(first)))
		for have := copy(all, first); have < len(all); have *= 2 {
			factor := &unity[bits.Len(uint(have*ways))+1]
			for at := 0; at < have && job.Err() == nil; at += taskLength {
				end := min(at+taskLength, have)
				f.scale(all[have+at:have+end], all[at:end], factor)
			}
		}
		return all
	}
	pairs := 1 << (depth - 1) // of tips
	if f.ways == 1 {
		all := table(unity[:1], pairs, 1)
		return roots{all, all, all}
	}
	upper := table(unity[:1], max(pairs/4, 2*f.ways), 1)
	var last residues
	var tips [2]residues
	for lane := range last {
		node := lane * f.ways / len(last)
		last[lane], tips[0][lane], tips[1][lane] = upper[node][lane], upper[2*node][lane], upper[2*node+1][lane]
	}
	return roots{upper, table([]residues{last}, pairs/2/f.ways, f.ways), table(tips[:], pairs/f.ways, f.ways)}
}
