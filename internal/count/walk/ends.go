package walk

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// An endReader counts the paths to many ends in one pass, by noting each end's count as the pass goes by.
type endReader struct {
	*Pass
	running *tallier // nil unless each end has the paths of the shorter lengths too

	states  [][]int        // of each end: nil if no path reaches it, and just a level if it has no one target
	found   []method.Tally // at each end that the pass has gone by, until a later end is asked for
	asked   int            // the last end that was
	waiting []int          // the ends that the pass has yet to go by, by level

	latest   method.Tally // that the pass found
	latestAt []int        // its state
}

func planEnds(job work.Job, space *graph.Space, arith cells.Arith, r *method.Request) method.Plan {
	if r.Ends[0].To != nil && !r.Cumulative {
		space = space.LeadingTo(r.Ends)
	}
	_, estimate := EstimatePass(job, space, arith, space.Last)
	estimate.Bits = space.Bits(space.Last)
	return method.Plan{Estimate: estimate, Run: func(job work.Job) (method.Answer, error) {
		if err := Inspect(job.Part(0), space, false); err != nil {
			return method.Answer{}, err
		}
		reader := &endReader{Pass: NewPass(space, arith, space.Last), found: make([]method.Tally, len(r.Ends))}
		if r.Cumulative {
			reader.running = reader.newTallier()
		}
		return method.Answer{AtEnd: reader.atEnd}, reader.locate(r.Ends)
	}}
}

// locate finds the state of each end, and the order in which the pass meets them.
func (r *endReader) locate(ends []stepset.End) (err error) {
	r.states = make([][]int, len(ends))
	for i, end := range ends {
		switch {
		case i > 0 && end.Equal(ends[i-1]): // as along a triangle's row
			r.states[i] = r.states[i-1]
		case end.To != nil && r.running == nil:
			r.states[i], err = r.space.Locate(end)
		default:
			r.states[i] = []int{end.Length}
		}
		if err != nil {
			return err
		}
		if r.states[i] != nil {
			r.waiting = append(r.waiting, i)
		}
	}
	slices.SortStableFunc(r.waiting, func(a, b int) int { return cmp.Compare(r.states[a][0], r.states[b][0]) })
	return nil
}

func (r *endReader) atEnd(job work.Job, end int) (method.Tally, error) {
	clear(r.found[r.asked:end])
	r.asked = end
	for r.states[end] != nil && len(r.waiting) > 0 && r.states[r.waiting[0]][0] <= r.states[end][0] {
		if u := r.states[r.waiting[0]]; !slices.Equal(u, r.latestAt) {
			tally, err := r.walkTo(job, u)
			if err != nil {
				return method.Tally{}, err
			}
			r.latest, r.latestAt = tally, u
		}
		r.found[r.waiting[0]], r.waiting = r.latest, r.waiting[1:]
	}
	return r.found[end], nil
}

// walkTo returns the paths to one of the states.
func (r *endReader) walkTo(job work.Job, u []int) (method.Tally, error) {
	switch {
	case len(u) > 1:
		if err := r.Advance(job, u[0]); err != nil {
			return method.Tally{}, err
		}
		return r.ending(job, slices.Clone(u))
	case r.running != nil:
		return r.running.upTo(job, u[0])
	}
	if err := r.Advance(job, u[0]-1); err != nil { // the paths of the lengths between are not wanted
		return method.Tally{}, err
	}
	return r.newTallier().upTo(job, u[0])
}
