package count

import (
	"cmp"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A group is the terms of a sequence that differ only in their ends, so that one pass can count them.
type group struct {
	spec  problem.Spec
	from  []int
	signs []int  // the direction that the terms go on each axis, which fixes the default steps
	terms []term // that are still to come
	last  term   // that joined
	done  int    // terms counted

	counting, checking batch
}

// A term is all that one problem of a group has of its own.
type term struct {
	stepset.End
	targets          *polytope.Box
	minStat, maxStat *int

	// given is nil if the term is the group's problem with these ends. Otherwise it is the term's problem.
	given *problem.Spec
	// spared is true if the group's random obstacles block the term's target, and the term's own don't.
	spared bool
}

// isRespelled reports whether the term's problem has another text than the group's. Whether a pass counts its
// paths is then seen only by compiling it.
func (t *term) isRespelled() bool { return t.given != nil && !t.spared }

// A batch says how some of a group's next terms are counted, or checked.
type batch struct {
	left int         // how many terms
	pass *sharedPass // that they share; nil is one by one

	// allowance is how many more seconds the terms may take one by one, by their own estimates, before
	// that decision is shown to be wrong. weighed is true if it was weighed against a pass for all of them.
	allowance float64
	weighed   bool
}

// advance notes that the batch's next term is done.
func (b *batch) advance() {
	b.left = max(b.left-1, 0)
	if b.left == 0 {
		*b = batch{}
	}
}

func newGroup(spec problem.Spec, from []int) *group {
	spec = spec.Clone()
	if spec.Starts == nil {
		spec.From = from
	}
	return &group{spec: spec, from: from, signs: make([]int, len(from))}
}

// hasEndsLike reports whether a pass of the group could count to the ends of a problem with the given start.
func (g *group) hasEndsLike(spec *problem.Spec, from []int) bool {
	if !slices.Equal(g.from, from) || !g.spec.HasEndsLike(spec) {
		return false
	}
	for axis, d := range spec.Dims {
		if g.spec.HasDefaultSteps() && cmp.Compare(d, 0)*g.signs[axis] < 0 {
			return false
		}
	}
	return true
}

func (g *group) add(t term) {
	g.terms, g.last = append(g.terms, t), t
	for axis, x := range t.To {
		g.signs[axis] = cmp.Or(g.signs[axis], cmp.Compare(x, g.from[axis]))
	}
}

// specOf returns the problem of a term.
func (g *group) specOf(t *term) *problem.Spec {
	if t.given != nil {
		return t.given
	}
	return g.withEnds(g.spec, t)
}

// withEnds returns a problem with the ends of one of the group's terms.
func (g *group) withEnds(spec problem.Spec, t *term) *problem.Spec {
	spec.Targets = t.targets
	if t.To != nil {
		spec.Dims = vec.Difference(t.To, g.from)
	}
	if spec.MaxLength != nil {
		spec.MaxLength = new(t.Length)
	} else if spec.Length != nil {
		spec.Length = new(t.Length)
	}
	spec.MinStat, spec.MaxStat = t.minStat, t.maxStat
	return &spec
}

// widest returns the spec with its targets, and its range of the statistic, widened to cover the group's next terms.
func (g *group) widest(spec problem.Spec, terms int) problem.Spec {
	spec.Targets = nil
	for _, t := range g.terms[:terms] {
		switch {
		case t.targets == nil:
		case spec.Targets == nil || spec.Targets.IsEmpty():
			spec.Targets = new(t.targets.Clone())
		case !t.targets.IsEmpty():
			spec.Targets.Include(t.targets.Lo)
			spec.Targets.Include(t.targets.Hi)
		}
	}
	if spec.HasRange() && spec.StatIs == "" { // which is the same for every term
		least, most := math.MaxInt, math.MinInt
		for _, t := range g.terms[:terms] {
			least, most = min(least, *cmp.Or(t.minStat, new(math.MinInt))), max(most, *cmp.Or(t.maxStat, new(math.MaxInt)))
		}
		spec.MinStat, spec.MaxStat = &least, &most
	}
	return spec
}

// boxes returns the box of targets of each of the group's next terms. It returns nil if the terms have no such boxes,
// or differ only in their lengths.
func (g *group) boxes(terms int) (boxes []polytope.Box) {
	differs := func(t term) bool { return !t.targets.Equal(*g.terms[0].targets) }
	if g.spec.Targets == nil || g.spec.IsTimed() && !slices.ContainsFunc(g.terms[:terms], differs) {
		return nil
	}
	for _, t := range g.terms[:terms] {
		boxes = append(boxes, *t.targets)
	}
	return boxes
}

// drop forgets the first term.
func (g *group) drop() {
	g.terms[0], g.terms = term{}, g.terms[1:]
	g.done++
	g.counting.advance()
	g.checking.advance()
}

// unspare lets the terms of a sequence share one field of random obstacles. Each term's field leaves that term's own
// target open, so no two fields are equal. unspare takes this exception out of the spec, and reports whether the target
// is then blocked. If so, the term is counted as the sum of the paths to the points one step before its target.
func unspare(spec *problem.Spec, from, to []int) (spared bool) {
	const mostSteps = 64
	common, changed := shape.Unspare(spec.Blocked, to)
	if !changed {
		return false
	}
	spared = common.Contains(to) && !spec.Blocked.Contains(to)
	// With a length, a path might pass the target earlier. A rule might look at the last step.
	hasOtherWays := spec.IsTimed() || spec.HasRules() || len(spec.Via) > 0 || slices.Equal(from, to)
	if spared && (hasOtherWays || len(spec.Steps) > mostSteps || spec.StepBox != nil) {
		return false
	}
	spec.Blocked = common
	return spared
}

// ends returns the ends at which a pass must note its counts for the group's next terms. Term i has the ends from
// first[i] up to first[i+1]: just one, unless the term is spared.
func (g *group) ends(terms int) (ends []stepset.End, first []int) {
	ends, first = make([]stepset.End, 0, terms), make([]int, 1, terms+1)
	for _, t := range g.terms[:terms] {
		steps := g.spec.Steps
		if !t.spared {
			ends, steps = append(ends, t.End), nil
		} else if steps == nil {
			steps, _ = stepset.ByName("unit", vec.Difference(t.To, g.from)) // which every problem has
		}
		for _, step := range steps {
			ends = append(ends, stepset.End{To: vec.Difference(t.To, step), Length: t.Length})
		}
		first = append(first, len(ends))
	}
	return ends, first
}
