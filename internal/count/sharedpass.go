package count

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// A sharedPass counts, or checks, the next terms of a group at once. It goes only as far as it is asked.
type sharedPass struct {
	method.Plan
	job     work.Job // with the pass's own meter
	modulus uint64
	byValue bool    // a term is the sum of its paths' statistics, and its tally has each value
	bits    float64 // of the last count

	// text is nil if the pass is through the graph of the group's own problem.
	text *problem.Spec

	first  []int // as group.ends returns it
	before int   // how many terms of the group came before the pass's first
	// atEnd is nil until the pass has begun.
	atEnd func(job work.Job, end int) (method.Tally, error)

	latest method.Tally // of the last term that was taken
	taken  int          // how many terms of the group there are up to that one
}

// planSharedPass plans a pass for the next so many terms of a group, by the best of some methods or, if the
// options say Verify, by the plain DP. It returns nil if there is none. An error is left for its own term.
func (q *sequence) planSharedPass(job work.Job, g *group, terms int, o *Options,
	candidates []*method.Method) *sharedPass {
	s := &sharedPass{job: job, modulus: o.Modulus, before: g.done}
	if last := &g.terms[terms-1]; last.isRespelled() && !o.Verify { // whose bounds are likely to be the widest
		s.text = last.given
	}
	spec, boxes := usedFor(g.widest(*cmp.Or(s.text, &g.spec), terms), o.Measure), g.boxes(terms)
	ends, first := g.ends(terms)
	if isExtreme(o.Measure) || checkMeasure(spec, o, true) != nil || len(ends) == 0 ||
		!o.Verify && !q.serves(s, g, &g.terms[terms/2]) {
		return nil
	}
	cover, err := compile.Cover(job.Ctx, *spec, ends, boxes != nil)
	if err != nil || cover.Graph.Unreachable {
		return nil
	}
	// Only in a plain graph is a spared target's count the sum of those before it.
	if slices.ContainsFunc(g.terms[:terms], func(t term) bool { return t.spared }) && !cover.Graph.IsPlain() {
		return nil
	}
	if o.Verify {
		byPlain := func(job work.Job, r *method.Request) method.Plan { return planPlainEnds(job, spec, cover, r) }
		candidates = append(candidates, plainMethod(&cover.Graph, byPlain))
	}
	r := &method.Request{Graph: &cover.Graph, Want: method.EachEnd, Modulus: o.Modulus}
	r.Ends, r.Cumulative, r.Precision = ends, spec.MaxLength != nil, o.precisionFor(&cover.Graph, 1)
	if boxes != nil {
		r.Want, r.Boxes = method.EachBox, boxes
	}
	if s.Plan, s.first = chooseRounding(job, r, candidates), first; !s.Fits() {
		return nil
	}
	s.byValue, s.bits = o.Measure == Sum && cover.Graph.Statistic != nil, cmp.Or(s.Bits, cover.Graph.Bits())
	s.Bytes += cover.Graph.Region.InputBytes()
	return s
}

// serves reports whether a pass counts the paths of one of its terms. It does unless the two have different
// texts, and those give different graphs with the term's ends.
func (q *sequence) serves(s *sharedPass, g *group, t *term) bool {
	if s.text == nil && !t.isRespelled() {
		return true
	}
	same, _ := q.terms.sameGraph(g.specOf(t), g.withEnds(*cmp.Or(s.text, &g.spec), t))
	return same && !t.spared
}

// take returns the paths of a group's next term. Unlike atEnd, take may be called twice for the same term.
func (s *sharedPass) take(g *group) (_ method.Tally, err error) {
	if s.taken != g.done+1 {
		s.latest, err = s.read(g)
		s.taken = g.done + 1
	}
	return s.latest, err
}

func (s *sharedPass) read(g *group) (method.Tally, error) {
	if s.atEnd == nil {
		s.job.Advise(s.Advice)
		answer, err := s.Run(s.job)
		if err != nil {
			return method.Tally{}, err
		}
		s.atEnd = answer.AtEnd
	}
	first, end := s.first[g.done-s.before], s.first[g.done-s.before+1]
	if !g.terms[0].spared {
		tally, err := s.atEnd(s.job, first)
		if err != nil || !g.spec.HasRange() {
			return tally, err
		}
		bounds, err := g.specOf(&g.terms[0]).StatRange()
		return tally.Within(bounds), err
	}
	sum := method.TallyOf(new(big.Int))
	for i := first; i < end; i++ {
		tally, err := s.atEnd(s.job, i)
		if err != nil {
			return tally, err
		}
		sum.Ways[0].Add(sum.Ways[0], tally.Sum())
		sum.IsRounded = sum.IsRounded || tally.IsRounded
	}
	return sum, nil
}

// finish notes the counts of all the terms that a group has left for a pass, and lets go of the pass's memory.
// Any error is left for those terms.
func (s *sharedPass) finish(job work.Job, g *group) {
	var err error
	tallies := make([]method.Tally, s.first[len(s.first)-1])
	for i := s.first[g.done-s.before]; i < len(tallies) && err == nil; i++ {
		tallies[i], err = s.atEnd(job, i)
	}
	s.atEnd = func(_ work.Job, end int) (method.Tally, error) { return tallies[end], err }
}
