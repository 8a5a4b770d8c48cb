package walk

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Seeds is the states in which the paths of a pass begin. Each adds 1 to its cell.
// It is immutable.
type Seeds struct {
	space *graph.Space
	bits  float64 // a level has fewer than 2^bits

	// If listed is nil, the seeds are the space's Entry. Otherwise it holds each
	// level's runs in order, each as its first state and then its last coordinate.
	listed map[int][]int
	levels []int // the keys of listed, ascending
}

// findSeeds returns the seeds of a space. Unless that KnowsEntry, a forward pass lists
// the ends that paths reach.
func findSeeds(job work.Job, space *graph.Space) (*Seeds, error) {
	if space.KnowsEntry() {
		return entrySeeds(space), nil
	}
	forward := space.Reverse()
	s, pass := &Seeds{space: space, listed: map[int][]int{}}, NewPass(forward, cells.Reach(), space.Last)
	states, bytes := 1.0, 0.0
	for level := pass.Next(); level <= space.Last; level = pass.Next() {
		if err := cmp.Or(pass.Advance(job.Part(0), level), job.Afford(work.Cost{Bytes: bytes})); err != nil {
			return nil, err
		}
		if level < forward.Exit.Box.Lo[0] || pass.Layer() == nil {
			continue
		}
		runs := reversedEnds(forward, pass.Layer())
		s.listed[space.Last-level], s.levels = runs, append(s.levels, space.Last-level)
		states += float64(pass.Layer().Points())
		bytes += cells.LayerBytes + 8*float64(cap(runs))
	}
	slices.Reverse(s.levels)
	s.bits = math.Log2(states)
	return s, nil
}

func entrySeeds(space *graph.Space) *Seeds {
	s := &Seeds{space: space, bits: 1}
	for i, lo := range space.Entry.Box.Lo[1:] {
		s.bits += math.Log2(float64(space.Entry.Box.Hi[i+1]-lo) + 1)
	}
	return s
}

// reversedEnds lists, as the reversed space has them, the states of a layer that
// paths reach and may end in.
func reversedEnds(space *graph.Space, layer *cells.Layer) (runs []int) {
	var scratch graph.Scratch
	u := make([]int, space.Coordinates())
	last := len(u) - 1
	for _, run := range slices.Backward(layer.Runs) {
		layer.State(u, &run)
		lo, hi, mask := space.Ends(&scratch, u, run.Lo, layer.Hi(&run))
		isEnd := func(x int) bool { return x >= lo && run.Words[x-run.Lo] != 0 && !cells.IsMasked(mask, x-lo) }
		for x := hi; x >= lo; x-- {
			if !isEnd(x) {
				continue
			}
			u[last] = x
			for isEnd(x - 1) {
				x--
			}
			runs = append(append(runs, vec.Difference(space.Centre, u)...), space.Centre[last]-x)
		}
	}
	return runs
}

// after returns the next level that may have seeds, or math.MaxInt.
func (s *Seeds) after(level int) int {
	if s.listed != nil {
		if i, _ := slices.BinarySearch(s.levels, level+1); i < len(s.levels) {
			return s.levels[i]
		}
	} else if entry := s.space.Entry; level < entry.Box.Hi[0] && !entry.Empty {
		return max(level+1, entry.Box.Lo[0])
	}
	return math.MaxInt
}

// rows yields a level's seeds as polytope.Rows does.
func (s *Seeds) rows(level int) iter.Seq2[[]int, int] {
	if s.listed == nil {
		return s.space.Entry.Rows(level)
	}
	return func(yield func([]int, int) bool) {
		for run := range slices.Chunk(s.listed[level], s.space.Coordinates()+1) {
			if !yield(run[:len(run)-1], run[len(run)-1]) {
				return
			}
		}
	}
}

// sow fills the pass's layer of seeds for a level, with a 1 in each cell.
func (p *Pass) sow(job work.Job, level int) (*cells.Layer, error) {
	layer := &p.sown
	layer.Reset(level, p.width, p.space.Coordinates()-2)
	for u, hi := range p.seeds.rows(level) {
		lo, most := p.space.Span(u)
		if p.space.Statistic != nil && lo <= most { // the seed is yet to be shifted
			lo, most = u[len(u)-1], hi
		}
		lo, hi = max(lo, u[len(u)-1]), min(hi, most)
		if lo > hi || !p.space.Modes[p.space.Mode(u)].Starts {
			continue
		}
		bytes := layer.Bytes() + 8*float64(hi-lo+1)*float64(p.width)
		if err := cmp.Or(job.Err(), job.Afford(work.Cost{Bytes: garbageFactor * (p.bytes + bytes)})); err != nil {
			return nil, err
		}
		words := layer.Append(u[1:len(u)-1], lo, hi)
		clear(words)
		for cell := range slices.Chunk(words, p.width) {
			cell[0] = p.arith.One()
		}
	}
	return layer, nil
}
