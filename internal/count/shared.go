package count

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/dp/sweep"
	"github.com/latticepath/latticepath/internal/dp/walk"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// sharedPass counts the paths to many ends in one pass, by noting each end's count
// as it goes by. It goes only as far as it is asked.
type sharedPass struct {
	plan   plan.Plan[Pass]
	space  *graph.Space
	arith  cells.Arith
	ends   []problem.End
	ranges bool // each term has all the lengths from the same least one up to its own

	pass    Pass
	states  [][]int // of the ends: nil for one that no path reaches, and just a level for a sum over all ends
	counts  []*big.Int
	waiting []int // the ends that a walk has yet to pass, by level
	level   int
	total   big.Int // the last count that was a sum over all the ends
}

// planSharedPass plans the pass for some ends, as graph.Cover takes them. It
// returns nil if there is none. An error is left for the term that it belongs to.
func planSharedPass(job work.Job, spec problem.Spec, ends []problem.End, o *Options) *sharedPass {
	g, err := graph.Cover(job.Ctx, spec, ends)
	if err != nil || g.Unreachable {
		return nil
	}
	space, err := g.Space(job.Ctx)
	if err != nil {
		return nil
	}
	s := &sharedPass{space: space, arith: cells.For(o.Modulus, space.Degree), ends: ends, ranges: spec.MaxLength != nil}
	s.plan = PlanPass(job, space, s.arith, 0, o.Method)
	if !s.plan.Fits() || s.plan.Method == Sweep && s.ranges {
		return nil
	}
	s.plan.Bytes += g.Region.InputBytes()
	return s
}

func (s *sharedPass) start(job work.Job) (err error) {
	if s.states != nil {
		return nil
	}
	s.states, s.counts = make([][]int, len(s.ends)), make([]*big.Int, len(s.ends))
	for i, end := range s.ends {
		s.states[i] = []int{end.Length}
		if end.To != nil && !s.ranges {
			s.states[i], err = s.space.Locate(end)
		}
		if err != nil {
			return err
		}
		if s.states[i] != nil {
			s.waiting = append(s.waiting, i)
		}
	}
	slices.SortStableFunc(s.waiting, func(a, b int) int { return cmp.Compare(s.states[a][0], s.states[b][0]) })
	s.pass, err = s.plan.Run(job)
	if sweeping, ok := s.pass.(*sweep.Pass); ok {
		s.probe(sweeping)
	}
	return err
}

// probe has a sweep note the counts itself, since stopping it at every level is slow.
func (s *sharedPass) probe(pass *sweep.Pass) {
	var points []int
	for _, i := range s.waiting {
		points = append(points, s.ends[i].To...)
		if s.states[i][0] == 0 {
			s.note(i, pass.At(s.states[i]))
		}
	}
	pass.Probe(points, func(probe int, cell []uint64) { s.note(s.waiting[probe], cell) })
}

func (s *sharedPass) note(end int, cell []uint64) { s.counts[end] = s.arith.Big(new(big.Int), cell) }

// take returns the count for end i, which it then forgets.
func (s *sharedPass) take(job work.Job, i int) (*big.Int, error) {
	if err := s.start(job); err != nil {
		return nil, err
	}
	if s.states[i] != nil && s.counts[i] == nil {
		if err := s.advance(job, s.states[i][0]); err != nil {
			return nil, err
		}
	}
	count := cmp.Or(s.counts[i], new(big.Int))
	s.counts[i] = nil
	return count, nil
}

// finish notes every count that is left, and lets go of the pass's memory.
func (s *sharedPass) finish(job work.Job) error {
	if err := s.start(job); err != nil {
		return err
	}
	err := s.advance(job, s.space.Last)
	s.pass = nil
	return err
}

// advance notes the counts up to a level.
func (s *sharedPass) advance(job work.Job, level int) error {
	if walking, ok := s.pass.(*walk.Pass); ok {
		return s.walkTo(job, walking, level)
	}
	if s.pass == nil || level <= s.level {
		return nil
	}
	// A sweep's tiles need many levels at once, so it goes on for a moment more.
	const moment = 0.02
	further := min(float64(s.space.Last-level), moment/s.plan.Seconds*float64(s.space.Last))
	s.level = min(level+int(further), s.space.Last)
	return s.pass.Advance(job, s.level)
}

func (s *sharedPass) walkTo(job work.Job, pass *walk.Pass, level int) error {
	for ; len(s.waiting) > 0 && s.states[s.waiting[0]][0] <= level; s.waiting = s.waiting[1:] {
		i := s.waiting[0]
		at := s.states[i][0]
		if len(s.states[i]) > 1 {
			if err := pass.Advance(job, at); err != nil {
				return err
			}
			s.counts[i] = pass.Ending(s.states[i])
			continue
		}
		if !s.ranges && at > s.level { // the paths of the lengths between are not wanted
			s.total.SetInt64(0)
			if err := pass.Advance(job, at-1); err != nil {
				return err
			}
		}
		more, err := pass.Total(job, at)
		if err != nil {
			return err
		}
		s.level = at
		s.counts[i] = new(big.Int).Set(s.arith.Reduce(s.total.Add(&s.total, more)))
	}
	return nil
}
