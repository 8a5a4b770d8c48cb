package flood

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// Search advances from the starts until it meets an end: a state whose point is in ends, and for whose class isEnding
// is true. It returns the ends at that distance, or nil if it has run out of states. Now and then it calls watch, and
// stops if that returns an error.
func (f *Flood) Search(job work.Job, ends Set, isEnding []bool, watch func() error) ([]Part, error) {
	const statesBetweenChecks, levelWork = 1 << 20, 16
	if f.distances.isReversible && isEnding[0] {
		return f.searchFromBothEnds(job, ends, watch)
	}
	// Only the tiles between these can have an end, so for one target no other is looked up.
	first, last := slices.IndexFunc(ends, func(word uint64) bool { return word != 0 }), len(ends)-1
	for last >= 0 && ends[last] == 0 {
		last--
	}
	for unwatched := 0; ; {
		var met []Part
		states := f.advance()
		for class, front := range f.fronts {
			for i := 0; i < len(front) && isEnding[class]; i++ {
				tile := int(front[i].Tile) - class*f.Tiles
				if first <= tile && tile <= last && front[i].Bits&ends[tile] != 0 {
					met = append(met, Part{front[i].Tile, front[i].Bits & ends[tile]})
				}
			}
		}
		if met != nil || states == 0 {
			return met, nil
		}
		if unwatched += states + levelWork; unwatched > statesBetweenChecks {
			if err := watch(); err != nil {
				return nil, err
			}
			unwatched = 0
		}
	}
}

// searchFromBothEnds is Search for a graph in which every arc has an opposite. A second flood starts from the ends,
// on a second core. The two floods take many steps between checks of whether they have met. Once they overlap, they
// undo the latest of those leaps, and go on one step at a time. The first flood then follows the second's shortest
// paths to the ends.
func (f *Flood) searchFromBothEnds(job work.Job, ends Set, watch func() error) ([]Part, error) {
	other := &Flood{Grid: f.Grid, hops: f.hops, distance: -1, distances: distances{isReversible: true}}
	other.tiles, other.fronts = work.Table[tile](len(f.tiles)), make([][]Part, 1)
	for i, own := range f.tiles {
		if other.tiles[i].open = own.open | own.next; ends[i] != 0 {
			other.entered = enter(other.entered, other.tiles, []Part{{int32(i), ends[i]}})
		}
	}
	f.advance()
	other.advance()
	for overshot := false; f.meeting(other) == nil; {
		var err error
		switch own, others := len(f.fronts[0]), len(other.fronts[0]); {
		case own == 0 || others == 0:
			return nil, nil
		case !overshot:
			overshot, err = f.leap(job, other)
		case own <= others:
			f.advance()
		default:
			other.advance()
		}
		if err := cmp.Or(err, watch()); err != nil {
			return nil, err
		}
	}
	back, _ := other.Back(f.meeting(other))
	for back.distance > 0 && job.Err() == nil {
		states := back.retreat()
		f.distance, f.Reached = f.distance+1, append(f.Reached, states)
		f.distances.record(back.parts(), f.distance, len(f.tiles))
	}
	return back.parts(), job.Err()
}

// LongestLeap is the most steps that a flood goes between two looks at the other. Tests force it down.
var LongestLeap = 256

// leap advances two floods that have not met by many steps, in parallel. If they then overlap, it undoes those steps
// and returns true.
func (f *Flood) leap(job work.Job, other *Flood) (overshot bool, _ error) {
	const mostParts, partsForCore = 1 << 17, 1 << 13
	// Neither may pass the other's starts, or the overlap could go unseen. Each gets about as much work as the other.
	floods, sizes := [2]*Flood{f, other}, [2]int{len(f.fronts[0]), len(other.fronts[0])}
	steps := min(LongestLeap, min(f.distance, other.distance)+1, mostParts/min(sizes[0], sizes[1])+1)
	parts := steps * min(sizes[0], sizes[1])
	if parts < partsForCore {
		job = job.WithThreads(1)
	}
	err := job.Each(2, func(_, side int) error {
		own := floods[side]
		own.passed, own.passedLevels = own.passed[:0], 0
		for len(own.passed) < parts && own.passedLevels < steps && len(own.fronts[0]) > 0 {
			own.passed, own.passedLevels = append(own.passed, own.fronts[0]...), own.passedLevels+1
			own.advance()
		}
		return nil
	})
	if err != nil || f.meeting(other) == nil {
		return false, err
	}
	for side, own := range floods {
		for _, part := range slices.Concat(own.passed[sizes[side]:], own.fronts[0]) {
			own.tiles[part.Tile].open |= part.Bits
			own.distances.forget(part)
		}
		own.fronts[0] = append(own.fronts[0][:0], own.passed[:sizes[side]]...)
		own.distance -= own.passedLevels
		own.Reached = own.Reached[:own.distance+1]
	}
	return true, nil
}

// meeting returns the states of the front that another flood has reached.
func (f *Flood) meeting(other *Flood) (met []Part) {
	for _, part := range f.fronts[0] {
		if part.Bits &^= other.tiles[part.Tile].open; part.Bits != 0 {
			met = append(met, part)
		}
	}
	return met
}
