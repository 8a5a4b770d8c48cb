package count

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/model/problem"
)

// termQueue reads problems ahead, and sorts them into groups.
type termQueue struct {
	next func() (problem.Spec, bool)
	// sameGraph reports whether two problems compile to equal graphs, and how many bytes those took.
	sameGraph func(a, b *problem.Spec) (same bool, bytes float64)

	order  []*group // of each term that has been read and not begun
	recent []*group // that a new term may join, the latest first
	bytes  float64  // that have been spent on the terms since the last reading ahead began
	misses uint     // terms in a row that have begun a group
	ended  bool
	err    error // of the problem that ended the reading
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
	)
	termBytes, wanted := float64(264+24*len(g.signs)), max(least, growth*g.done)
	if g.spec.HasRange() { // a triangle has many terms at each end
		wanted *= growth
	}
	room := min(cmp.Or(maxBytes/8, mostBytes), mostBytes)
	q.bytes = 0
	for strangers := 0; len(q.order) < wanted && q.bytes+termBytes*float64(len(q.order)) < room && strangers < mostStrangers; {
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
	g := q.recent[i]
	copy(q.recent[1:], q.recent[:i])
	q.recent[0], q.order = g, append(q.order, g)
	g.add(t)
	return g
}

// hasLatestGraph reports whether a term's problem has the graph that the latest group's would have with the
// same ends. That takes two compilings, so after many misses it looks ever more rarely.
func (q *termQueue) hasLatestGraph(spec *problem.Spec, from []int, t *term) bool {
	if len(q.recent) == 0 || bits.OnesCount(q.misses) > 1 || spec.Shortest || !q.recent[0].hasEndsLike(spec, from) {
		return false
	}
	same, bytes := q.sameGraph(spec, q.recent[0].specOf(t))
	q.bytes += bytes
	return same
}
