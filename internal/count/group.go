package count

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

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
	done  int    // terms counted

	counting, checking batch
}

// A term is all that one problem of a group has of its own.
type term struct {
	stepset.End
	minStat, maxStat *int
	// given is nil if the term is the group's problem with these ends. Otherwise it is the term's problem,
	// which has the same graph as that, unless it is spared.
	given *problem.Spec
	// spared is true if the group's random obstacles block the term's target, and the term's own don't.
	spared bool
}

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
	if len(spec.Via) > 0 || !slices.Equal(g.from, from) || !g.spec.HasEndsLike(spec) {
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
	g.terms = append(g.terms, t)
	for axis, x := range t.To {
		g.signs[axis] = cmp.Or(g.signs[axis], cmp.Compare(x, g.from[axis]))
	}
}

// specOf returns the problem of a term.
func (g *group) specOf(t *term) *problem.Spec {
	if t.given != nil {
		return t.given
	}
	spec := g.spec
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

// widest returns the group's problem with a range of the statistic that holds those of so many terms.
func (g *group) widest(terms int) problem.Spec {
	spec := g.spec
	if spec.HasRange() && spec.StatIs == "" { // which is the same for every term
		least, most := math.MaxInt, math.MinInt
		for _, t := range g.terms[:terms] {
			least, most = min(least, *cmp.Or(t.minStat, new(math.MinInt))), max(most, *cmp.Or(t.maxStat, new(math.MaxInt)))
		}
		spec.MinStat, spec.MaxStat = &least, &most
	}
	return spec
}

// drop forgets the first term.
func (g *group) drop() {
	g.terms[0], g.terms = term{}, g.terms[1:]
	g.done++
	g.counting.advance()
	g.checking.advance()
}

// unspare lets the terms of a sequence share random obstacles, though each spares its own target. It takes
// that exception out of the spec, and reports whether the target is then blocked. The term's count is
// in that case the sum of the counts one step before the target.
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

// ends returns the ends at which a pass must note its counts for so many terms. Those of
// term i are from first[i] up to first[i+1].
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

// termQueue reads problems ahead, and sorts them into groups.
type termQueue struct {
	next func() (problem.Spec, bool)
	// sameGraph reports whether two problems compile to equal graphs, and how many bytes those took.
	sameGraph func(a, b *problem.Spec) (same bool, bytes float64)

	order  []*group // of each term that has been read and not begun
	recent []*group // that a new term may join, the latest first
	misses uint     // terms in a row that have begun a group
	ended  bool
	err    error // of the problem that ended the reading

	// A term is respelled if it joins a group by its graph, and not by its text.
	respelled *problem.Spec // the latest such term
	compiled  int           // how many terms have been compiled, since the last reading ahead began
	bytes     float64       // that those have taken
}

// pop returns the group of the next term, or nil at the end.
func (q *termQueue) pop() *group {
	if len(q.order) == 0 && q.read() == nil {
		return nil
	}
	g := q.order[0]
	q.order[0], q.order = nil, q.order[1:]
	return g
}

// readAhead reads a good many more terms of a group than it has had, unless they have stopped coming.
func (q *termQueue) readAhead(g *group, maxBytes float64) {
	const (
		least, growth = 1 << 13, 16 // terms: at first, and as a multiple of those done
		mostBytes     = 64 << 20    // or an eighth of the limit
		mostStrangers = 16          // new groups in a row
		leastCompiled = 32          // terms, which are far slower to read than others
	)
	termBytes, wanted := float64(264+24*len(g.signs)), max(least, growth*g.done)
	if g.spec.HasRange() { // a triangle has many terms at each end
		wanted *= growth
	}
	room := min(cmp.Or(maxBytes/8, mostBytes), mostBytes)
	q.compiled, q.bytes = 0, 0
	hasRoom := func() bool {
		return len(q.order) < wanted && q.bytes+termBytes*float64(len(q.order)) < room &&
			q.compiled < max(leastCompiled, growth*g.done)
	}
	for strangers := 0; hasRoom() && strangers < mostStrangers; {
		switch other := q.read(); {
		case other == nil:
			return
		case other == g:
			strangers = 0
		case len(other.terms) == 1:
			strangers++
		}
	}
}

// read adds one more term to its group and returns that, or nil at the end.
func (q *termQueue) read() *group {
	const remembered = 8 // groups that may take turns, as even and odd terms do
	if q.ended {
		return nil
	}
	given, more := q.next()
	from, end, err := given.StartAndEnd(nil, nil)
	if q.ended = !more || err != nil; q.ended {
		if more {
			q.err = err
		}
		return nil
	}
	spec := given
	t := term{End: end, minStat: problem.CloneInt(spec.MinStat), maxStat: problem.CloneInt(spec.MaxStat)}
	t.spared = unspare(&spec, from, end.To)

	// The same text has the same graph, so most terms needn't be compiled.
	i := slices.IndexFunc(q.recent, func(g *group) bool { return g.hasEndsLike(&spec, from) && g.spec.SameText(&spec) })
	isRespelled := i < 0 && !t.spared && q.hasLatestGraph(&spec, from, &t)
	switch {
	case isRespelled:
		i, q.misses = 0, 0
	case i < 0:
		i = min(len(q.recent), remembered-1)
		q.recent, q.misses = append(q.recent[:i], newGroup(spec, from)), q.misses+1
	}
	if isRespelled || t.spared {
		t.given = new(given.Clone())
	}
	if isRespelled {
		q.respelled = t.given
	}
	g := q.recent[i]
	copy(q.recent[1:], q.recent[:i])
	q.recent[0], q.order = g, append(q.order, g)
	g.add(t)
	return g
}

// hasLatestGraph reports whether a term's problem has the graph that the latest group's would have with the
// same ends. That takes two compilings, so after many misses it looks ever more rarely. Nor does it look at a
// text that comes again, as along a triangle's row, since a group of its own will need no compiling at all.
func (q *termQueue) hasLatestGraph(spec *problem.Spec, from []int, t *term) bool {
	if len(q.recent) == 0 || bits.OnesCount(q.misses) > 1 || spec.Shortest || !q.recent[0].hasEndsLike(spec, from) {
		return false
	}
	if q.respelled != nil && q.respelled.SameText(spec) {
		return false
	}
	same, bytes := q.sameGraph(spec, q.recent[0].specOf(t))
	q.compiled, q.bytes = q.compiled+1, q.bytes+bytes
	return same
}
