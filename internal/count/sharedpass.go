package count

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/sweep"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// sharedPass counts the paths to many ends in one pass, by noting each end's count
// as it goes by. It goes only as far as it is asked.
type sharedPass struct {
	plan plan.Plan[Pass]
	// atOnce, unless nil, counts all the ends by a reduction. It takes the place of the plan's Run.
	atOnce  func(work.Job) ([]*big.Int, error)
	isPlain bool    // paths have no weights and no statistic
	bits    float64 // of the last count
	space   *graph.Space
	arith   cells.Arith
	ends    []stepset.End
	first   []int // as for series.stops
	ranges  bool  // each term has all the lengths from the same least one up to its own

	pass     Pass
	states   [][]int       // of the ends: nil for one that no path reaches, and just a level for a sum over all ends
	found    []*walk.Tally // at each end
	waiting  []int         // the ends that a walk has yet to pass, by level
	level    int
	latest   *walk.Tally // that a walk found
	latestAt []int       // its state
}

// planSharedPass plans the pass for the next so many terms of a series. It returns nil if
// there is none. An error is left for the term that it belongs to.
func planSharedPass(job work.Job, of *series, terms int, o *Options) *sharedPass {
	spec := of.widest(terms)
	ends, first := of.stops(terms)
	if checkMeasure(&spec, o, true) != nil || len(ends) == 0 {
		return nil
	}
	g, err := graph.Cover(job.Ctx, *usedFor(spec, o.Measure), ends)
	if err != nil || g.Unreachable {
		return nil
	}
	s := &sharedPass{ends: ends, first: first, ranges: spec.MaxLength != nil, isPlain: !g.IsWeighted() && !g.Tallies(), bits: g.Bits()}
	var reduced plan.Plan[[]*big.Int]
	if o.Method == Auto {
		reduced = planEnds(job, g, ends, s.ranges, o.Modulus)
	}
	if !outclassesDense(job, g, reduced.Estimate) {
		s.planPass(job, g, o)
	}
	if reduced.Fits() && (!s.plan.Fits() || reduced.Beats(job, s.plan.Estimate)) {
		s.plan = plan.Plan[Pass]{Method: reduced.Method, Estimate: reduced.Estimate}
		s.atOnce, s.arith = reduced.Run, cells.For(o.Modulus, 2)
	} else if !s.plan.Fits() {
		return nil
	}
	s.plan.Bytes += g.Region.InputBytes()
	return s
}

// planPass plans a pass through the graph's space, or through that of its rays, if it can.
func (s *sharedPass) planPass(job work.Job, g *graph.Graph, o *Options) {
	var space *graph.Space
	var rays int
	var err error
	if o.Method == Auto {
		space, rays, err = g.Rays(job.Ctx, o.Modulus)
	}
	if rays == 0 {
		if space, err = g.Space(job.Ctx); err == nil {
			space, err = space.Weighed(job.Ctx, o.Modulus, false)
		}
	}
	if err != nil {
		return
	}
	s.space, s.arith, s.bits = space, walk.ArithFor(space, o.Modulus), space.Bits(space.Last)
	s.plan = PlanPass(job, space, s.arith, 0, o.Method)
	if rays > 0 {
		s.plan.Method = Rays
	} else if s.plan.Method == Sweep && s.ranges {
		s.plan = plan.Plan[Pass]{}
	}
}

func (s *sharedPass) begun() bool { return s.states != nil }

func (s *sharedPass) start(job work.Job) (err error) {
	if s.begun() {
		return nil
	}
	if s.atOnce != nil {
		return s.countAtOnce(job)
	}
	if err := walk.Inspect(job.Part(0), s.space, false); err != nil {
		return err
	}
	s.states, s.found, s.latest = make([][]int, len(s.ends)), make([]*walk.Tally, len(s.ends)), new(walk.Tally)
	for i, end := range s.ends {
		switch {
		case i > 0 && end.Length == s.ends[i-1].Length && slices.Equal(end.To, s.ends[i-1].To): // as along a triangle's row
			s.states[i] = s.states[i-1]
		case end.To != nil && !s.ranges:
			s.states[i], err = s.space.Locate(end)
		default:
			s.states[i] = []int{end.Length}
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

func (s *sharedPass) countAtOnce(job work.Job) error {
	counts, err := s.atOnce(job)
	if err != nil {
		return err
	}
	s.states = make([][]int, len(counts))
	for _, count := range counts {
		s.found = append(s.found, &walk.Tally{Values: []int{0}, Ways: []*big.Int{count}})
	}
	return nil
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

func (s *sharedPass) note(end int, cell []uint64) {
	storage := new(struct { // one allocation for all of it
		walk.Tally
		value [1]int
		ways  [1]*big.Int
		count big.Int
	})
	storage.Values, storage.Ways, storage.ways[0] = storage.value[:], storage.ways[:], s.arith.Big(&storage.count, cell)
	s.found[end] = &storage.Tally
}

// take returns the paths of a term, and forgets those of the term before.
func (s *sharedPass) take(job work.Job, term int) (walk.Tally, error) {
	if term > 0 {
		clear(s.found[s.first[term-1]:s.first[term]])
	}
	if s.first[term+1] == s.first[term]+1 {
		return s.takeEnd(job, s.first[term])
	}
	sum := new(big.Int)
	for i := s.first[term]; i < s.first[term+1]; i++ {
		tally, err := s.takeEnd(job, i)
		if err != nil {
			return walk.Tally{}, err
		}
		sum.Add(sum, tally.Between(0, 0))
	}
	return walk.Tally{Values: []int{0}, Ways: []*big.Int{s.arith.Reduce(sum)}}, nil
}

// takeEnd returns what was found at end i.
func (s *sharedPass) takeEnd(job work.Job, i int) (tally walk.Tally, err error) {
	err = s.start(job)
	if err == nil && s.states[i] != nil && s.found[i] == nil {
		err = s.advance(job, s.states[i][0])
	}
	if err == nil && s.found[i] != nil {
		tally = *s.found[i]
	}
	return tally, err
}

// finish notes every count that is left, and lets go of the pass's memory.
func (s *sharedPass) finish(job work.Job) error {
	if err := s.start(job); err != nil || s.atOnce != nil {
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
		if u := s.states[s.waiting[0]]; !slices.Equal(u, s.latestAt) {
			tally, err := s.walkToEnd(job, pass, u)
			if err != nil {
				return err
			}
			s.latest, s.latestAt = &tally, u
		}
		s.found[s.waiting[0]] = s.latest
	}
	return nil
}

// walkToEnd returns the paths to one of the states.
func (s *sharedPass) walkToEnd(job work.Job, pass *walk.Pass, u []int) (walk.Tally, error) {
	switch {
	case len(u) > 1:
		if err := pass.Advance(job, u[0]); err != nil {
			return walk.Tally{}, err
		}
		return pass.Ending(job, slices.Clone(u))
	case s.ranges:
		return pass.Tally(job, *s.latest, u[0])
	}
	if err := pass.Advance(job, u[0]-1); err != nil { // the paths of the lengths between are not wanted
		return walk.Tally{}, err
	}
	return pass.Tally(job, walk.Tally{}, u[0])
}
