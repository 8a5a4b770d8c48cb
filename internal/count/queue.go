package count

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// termQueue reads problems ahead, and sorts them into groups.
type termQueue struct {
	next func() (problem.Spec, bool)
	*comparer

	order  []*group // of each term that has been read and not begun
	recent []*group // that a new term may join, the latest first
	misses uint     // terms in a row that have begun a group
	ended  bool
	err    error // of the problem that ended the reading

	// These are for the terms that are respelled.
	respelled  *problem.Spec // the latest
	joins      uint          // how many there have been in a row
	givenBytes float64       // that each is taken to hold
	bytes      float64       // that they all do, since the last reading ahead began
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

// readAhead reads enough terms to plan a pass for a group: many times as many as the group has counted so far. It stops
// early if the terms fill their share of the memory, or if no new term can join the group.
func (q *termQueue) readAhead(g *group, maxBytes float64) {
	const (
		least, growth = 1 << 13, 16 // terms: at first, and as a multiple of those done
		mostBytes     = 64 << 20    // or an eighth of the limit
	)
	termBytes, wanted := float64(264+24*len(g.signs)), max(least, growth*g.done)
	if g.spec.HasRange() { // a triangle has many terms at each end
		wanted *= growth
	}
	room := min(cmp.Or(maxBytes/8, mostBytes), mostBytes)
	q.bytes = 0
	hasRoom := func() bool { return len(q.order) < wanted && q.bytes+termBytes*float64(len(q.order)) < room }
	for hasRoom() && !q.ended && slices.Contains(q.recent, g) {
		q.read()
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
	if spec.Targets != nil {
		t.targets = new(spec.Targets.Clone())
	}
	t.spared = unspare(&spec, from, end.To)

	// The same text has the same graph, so most terms needn't be compiled.
	i := slices.IndexFunc(q.recent, func(g *group) bool { return g.hasEndsLike(&spec, from) && g.spec.SameText(&spec) })
	switch {
	case i < 0 && !t.spared && q.mayJoinLatest(&spec, from):
		t.given = new(spec.Clone())
		i, q.misses, q.joins, q.respelled, q.bytes = 0, 0, q.joins+1, t.given, q.bytes+q.givenBytes
	case i < 0:
		i = min(len(q.recent), remembered-1)
		q.recent, q.misses, q.joins = append(q.recent[:i], newGroup(spec, from)), q.misses+1, 0
	}
	if t.spared {
		t.given = new(given.Clone())
	}
	g := q.recent[i]
	copy(q.recent[1:], q.recent[:i])
	q.recent[0], q.order = g, append(q.order, g)
	g.add(t)
	return g
}

// mayJoinLatest reports whether a problem with a new text is likely to share a pass with the latest group. It is
// if its text would give that group's last term the same graph, as when n stands in a bound that cuts nothing.
//
// That takes two compilings, so it looks ever more rarely while the answer stays the same. Nor does it look at a
// text that comes again, as along a triangle's row, since a group of its own will need no compiling at all.
func (q *termQueue) mayJoinLatest(spec *problem.Spec, from []int) bool {
	if len(q.recent) == 0 || bits.OnesCount(q.misses) > 1 || spec.Shortest || !q.recent[0].hasEndsLike(spec, from) ||
		q.respelled != nil && q.respelled.SameText(spec) {
		return false
	}
	if bits.OnesCount(q.joins) > 1 {
		return true
	}
	g := q.recent[0]
	same, bytes := q.sameGraph(g.specOf(&g.last), g.withEnds(*spec, &g.last))
	q.givenBytes = bytes
	return same
}

// A comparer compares the graphs of terms. It keeps its programs, since the next terms often have the same steps.
type comparer struct {
	ctx      context.Context
	options  *Options
	programs [2]compile.Program
}

// sameGraph reports whether two terms compile to equal graphs, and about how many bytes the first one holds.
func (c *comparer) sameGraph(a, b *problem.Spec) (same bool, bytes float64) {
	const specBytes, stepBytes = 1 << 10, 24
	for i, spec := range []*problem.Spec{a, b} {
		if c.programs[i].Set(c.ctx, usedFor(*spec, c.options.Measure), compile.ForSequences, &c.options.Limits) != nil {
			return false, 0
		}
	}
	first, second := &c.programs[0].Graph, &c.programs[1].Graph
	bytes = specBytes + first.Region.InputBytes() + float64(len(a.Steps)*(stepBytes+8*a.Axes()))
	return checkMeasure(a, c.options, true) == nil && first.Equal(second), bytes
}
