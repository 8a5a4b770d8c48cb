package walk

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// A boxReader counts the paths to many boxes of ends in one pass. Boxes may overlap, so it takes the running sums
// of each row. The part of a row that lies in a box is then one difference, however long it is.
type boxReader struct {
	*Pass
	boxes   []*boxOfEnds
	waiting []*boxOfEnds // that the pass has yet to reach, by their first level
	open    []*boxOfEnds // that it is within

	running []big.Int
	scratch graph.Scratch
}

// A boxOfEnds is some states, and the paths that have ended in them so far.
type boxOfEnds struct {
	*tallier
	states *polytope.Polytope
}

func (b *boxOfEnds) firstLevel() int { return b.states.Box.Lo[0] }
func (b *boxOfEnds) lastLevel() int  { return b.states.Box.Hi[0] }

func planBoxes(job work.Job, space *graph.Space, arith cells.Arith, r *method.Request) method.Plan {
	const mostSamples, boxSeconds, boxBytes, rowSeconds, cellSeconds, wordSeconds = 16, 20e-6, 1 << 10, 60e-9, 30e-9, 2e-9
	statesOf := func(i int) *polytope.Polytope {
		first, last := 0, space.Last
		if r.Ends[i].Length != stepset.AnyLength {
			first, last = r.Ends[i].Length, r.Ends[i].Length
		}
		if r.Cumulative {
			first = 0
		}
		return space.ExitWithin(r.Boxes[i], first, last)
	}
	size, e := EstimatePass(job, space, arith, space.Last)
	boxes, samples, levels := float64(len(r.Boxes)), min(len(r.Boxes), mostSamples), 0.0
	for i := range samples {
		if states := statesOf((2*i + 1) * len(r.Boxes) / (2 * samples)); !states.Empty {
			levels += float64(states.Box.Hi[0]-states.Box.Lo[0]+1) * boxes / float64(samples)
		}
	}
	rows, length := size.Rows/max(size.Layers, 1)*levels, size.Words/max(size.States, 1)
	if space.Statistic != nil { // whose rows are added cell by cell
		rows *= size.States / max(size.Rows, 1)
	}
	e.Seconds += boxes*boxSeconds + size.States*cellSeconds + rows*rowSeconds + (size.Words+rows*length)*wordSeconds
	e.Bytes, e.Bits = e.Bytes+boxes*(boxBytes+16*length)+4*8*size.PeakWords, space.Bits(space.Last)
	return method.Plan{Estimate: e, Run: func(job work.Job) (method.Answer, error) {
		if err := Inspect(job.Part(0), space, false); err != nil {
			return method.Answer{}, err
		}
		reader := &boxReader{Pass: NewPass(space, arith, space.Last)}
		for i := range r.Boxes {
			box := &boxOfEnds{reader.newTallier(), statesOf(i)}
			if reader.boxes = append(reader.boxes, box); !box.states.Empty {
				reader.waiting = append(reader.waiting, box)
			}
		}
		byLevel := func(a, b *boxOfEnds) int { return cmp.Compare(a.firstLevel(), b.firstLevel()) }
		slices.SortStableFunc(reader.waiting, byLevel)
		return method.Answer{AtEnd: reader.atEnd}, nil
	}}
}

func (r *boxReader) atEnd(job work.Job, end int) (method.Tally, error) {
	box := r.boxes[end]
	for level := r.Next(); !box.states.Empty && level <= box.lastLevel(); level = r.Next() {
		if err := cmp.Or(r.Advance(job, level), r.addLevel(job, level)); err != nil {
			return method.Tally{}, err
		}
	}
	r.boxes[end] = nil
	return r.tallyOf(box.sums, box.scaled), nil
}

// addLevel adds the paths that end on the current level to the boxes that they end in.
func (r *boxReader) addLevel(job work.Job, level int) error {
	for len(r.waiting) > 0 && r.waiting[0].firstLevel() <= level {
		r.open, r.waiting[0], r.waiting = append(r.open, r.waiting[0]), nil, r.waiting[1:]
	}
	r.open = slices.DeleteFunc(r.open, func(box *boxOfEnds) bool { return box.lastLevel() < level })
	layer, u := r.Layer(), make([]int, r.space.Coordinates())
	if layer == nil || len(r.open) == 0 {
		return nil
	}
	for _, box := range r.open {
		box.rescale(level)
	}
	var part big.Int
	for i := range layer.Runs {
		first, last := r.addUpRun(layer, &layer.Runs[i], u)
		for _, box := range r.open {
			lo, hi := box.states.Span(u)
			switch lo, hi = max(lo, first), min(hi, last); {
			case lo > hi:
			case r.space.Statistic == nil:
				box.add(0, part.Sub(&r.running[hi+1-first], &r.running[lo-first]))
			default: // the whole run is at one point
				if err := r.sortEnds(job, box.sums, layer.Runs[i:i+1]); err != nil {
					return err
				}
			}
		}
	}
	return job.Err()
}

// addUpRun returns the part of a run in which paths may end, and writes a state of its row to u. Without a
// statistic, it sets running[i] to the paths that end in the first i cells of that part.
func (r *boxReader) addUpRun(layer *cells.Layer, run *cells.Run, u []int) (first, last int) {
	layer.State(u, run)
	first, last, mask := r.space.Ends(&r.scratch, u, run.Lo, layer.Hi(run))
	if first > last || r.space.Statistic != nil {
		return first, last
	}
	r.running = append(r.running, make([]big.Int, max(last-first+2-len(r.running), 0))...)
	for i := range last - first + 1 {
		r.running[i+1].Set(&r.running[i])
		if u[len(u)-1] = first + i; !cells.IsMasked(mask, i) {
			r.running[i+1].Add(&r.running[i], r.endingWays(&r.scratch, u, layer.Cells(run, first+i, first+i)))
		}
	}
	return first, last
}
