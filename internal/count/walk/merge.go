package walk

import (
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// merger yields the rows of a new level in order, each with its sources.
//
// Shifting a layer by a step keeps its rows in order. So each bundle of arcs gives
// a sorted stream of rows, and the new level is a merge of those, by a heap.
type merger struct {
	space   *graph.Space
	rises   []int      // of the steps, ascending and distinct
	bundles [][]bundle // of rise number r and mode m, at r·modes + m; the seeds come as one more rise
	heap    []*bundle  // container/heap's calls through an interface would double the cost of a row
}

// bundle is the arcs that lead from any row of one mode to the same other row.
// They differ only in how far they move along it.
type bundle struct {
	move   []int // what they add to the key
	shifts []shift
	added  int // so many of those don't multiply

	// The stream's position: the runs of a layer from run up to end are still to come.
	layer    *cells.Layer
	run, end int
	key      []int // of the row that run leads to
}

// shift is an arc of a bundle, and what it adds to the last coordinate.
type shift struct {
	by int
	arc
}

// arc is what a source needs to know of the arc that it comes by.
type arc struct {
	effect     int32
	step       stepset.Index
	multiplies bool // by the effect's weight
	obstructed bool // it may be, at some states
}

// isPlain reports whether the arc just adds its source.
func (a arc) isPlain() bool { return !a.multiplies && !a.obstructed }

// newMerger bundles a space's arcs. An arc with a small whole weight w becomes w arcs with no weight, since adding is
// quicker than multiplying.
func newMerger(space *graph.Space, weights *graph.Weights) merger {
	m := merger{space: space, rises: distinctRises(space)}
	m.bundles = make([][]bundle, (len(m.rises)+1)*len(space.Modes))
	type move struct {
		adds []int // to a state
		arc
	}
	for from, mode := range space.Modes {
		var moves []move
		for _, a := range mode.Arcs {
			own := arc{effect: a.Effect, step: a.Step, obstructed: space.MayObstruct(a.Step)}
			moves = append(moves, move{slices.Clone(space.Steps[a.Step]), own})
			space.SetMode(moves[len(moves)-1].adds, int(a.To)-from)
		}
		slices.SortFunc(moves, func(a, b move) int { return slices.Compare(a.adds, b.adds) })
		for _, move := range moves {
			r, _ := slices.BinarySearch(m.rises, move.adds[0])
			addToBundles(&m.bundles[r*len(space.Modes)+from], move.adds, move.arc, weights)
		}
		if mode.Starts {
			addToBundles(&m.bundles[len(m.rises)*len(space.Modes)+from], make([]int, space.Coordinates()),
				arc{effect: mode.AtStart}, weights)
		}
	}
	return m
}

// distinctRises returns the different rises of a space's steps, in ascending order.
func distinctRises(space *graph.Space) (rises []int) {
	for _, step := range space.Steps {
		rises = append(rises, step[0])
	}
	slices.Sort(rises)
	return slices.Compact(rises)
}

// addToBundles adds an arc to the last of some bundles, or to a new one.
func addToBundles(bundles *[]bundle, move []int, a arc, weights *graph.Weights) {
	repeats, last := 1, len(move)-1
	if weights != nil {
		repeats = weights.Each[a.effect].Repeats
	}
	if repeats == 0 {
		return
	}
	if len(*bundles) == 0 || !slices.Equal((*bundles)[len(*bundles)-1].move, move[1:last]) {
		*bundles = append(*bundles, bundle{move: move[1:last], key: make([]int, last-1)})
	}
	a.multiplies = repeats == graph.Multiplies
	b, own := &(*bundles)[len(*bundles)-1], shift{move[last], a}
	if !own.multiplies {
		b.shifts, b.added = append(b.shifts, slices.Repeat([]shift{own}, repeats)...), b.added+repeats
	} else {
		b.shifts = append(b.shifts, own)
	}
}

// start begins a level, and returns the load of its sums, as cells.Arith defines it.
// The seeds are nil if it has none.
func (m *merger) start(layers []*cells.Layer, seeds *cells.Layer, level int) int {
	m.heap = m.heap[:0]
	total, heaviest := 0, 1
	for r := range len(m.rises) + 1 {
		layer := seeds
		if r < len(m.rises) {
			layer = cells.Find(layers, level-m.rises[r])
		}
		for first := 0; layer != nil && first < len(layer.Runs); {
			mode, end := m.modeAt(layer, first)
			bundles := m.bundles[r*len(m.space.Modes)+mode]
			for i := range bundles {
				b := &bundles[i]
				b.layer, b.run, b.end = layer, first, end
				if b.seek(&m.space.Hull.Box) {
					m.heap = append(m.heap, b)
					total += layer.Load*b.added + graph.ProductLoad*(len(b.shifts)-b.added)
				}
			}
			first, heaviest = end, max(heaviest, layer.Load)
		}
	}
	for i := len(m.heap)/2 - 1; i >= 0; i-- {
		m.sink(i)
	}
	return min(total, heaviest*m.space.Degree) // the total is over all modes, and a row has one
}

// modeAt returns the mode of a run, and the end of the runs that share it.
func (m *merger) modeAt(layer *cells.Layer, run int) (mode, end int) {
	if len(m.space.Modes) == 1 {
		return 0, len(layer.Runs)
	}
	modeOf := func(run int) int { return layer.Key(&layer.Runs[run])[0] }
	return modeOf(run), sort.Search(len(layer.Runs), func(i int) bool { return modeOf(i) > modeOf(run) })
}

// seek moves on to the first run that leads to a row in the box. With many
// steps most don't, and the heap would cost far more than this test.
func (b *bundle) seek(box *polytope.Box) bool {
runs:
	for ; b.run < b.end; b.run++ {
		for i, x := range b.layer.Key(&b.layer.Runs[b.run]) {
			x += b.move[i]
			if x < box.Lo[i+1] || x > box.Hi[i+1] {
				continue runs
			}
			b.key[i] = x
		}
		return true
	}
	return false
}

func (m *merger) more() bool { return len(m.heap) > 0 }

// nextRow writes the next row's key, and appends its sources.
func (m *merger) nextRow(key []int, sources []source) []source {
	copy(key, m.heap[0].key)
	for len(m.heap) > 0 && slices.Equal(m.heap[0].key, key) {
		b := m.heap[0]
		run := &b.layer.Runs[b.run]
		hi := b.layer.Hi(run)
		for _, shift := range b.shifts {
			sources = append(sources, source{run.Lo + shift.by, hi + shift.by, run.Words, shift.arc})
		}
		b.run++
		if !b.seek(&m.space.Hull.Box) {
			last := len(m.heap) - 1
			m.heap[0], m.heap = m.heap[last], m.heap[:last]
		}
		m.sink(0)
	}
	return sources
}

// sink moves an entry down the heap to its place.
func (m *merger) sink(i int) {
	for child := 2*i + 1; child < len(m.heap); i, child = child, 2*child+1 {
		if child+1 < len(m.heap) && m.heap[child+1].before(m.heap[child]) {
			child++
		}
		if !m.heap[child].before(m.heap[i]) {
			return
		}
		m.heap[i], m.heap[child] = m.heap[child], m.heap[i]
	}
}

func (b *bundle) before(other *bundle) bool {
	for i, x := range b.key {
		if x != other.key[i] {
			return x < other.key[i]
		}
	}
	return false
}
