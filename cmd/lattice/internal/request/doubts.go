package request

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/doubt"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/lattice"
)

// This file refuses flags that have two fair readings, where only the flags' own text shows that. Those of --steps are
// in stepdoubts.go.

// checkOneAxis refuses a start or a target such as 0^4 or 8*4, unless something else shows that there is one axis.
func (t *Template) checkOneAxis() error {
	isVector := func(item stepItem) bool { return item.vector != nil }
	if t.request.hasSome(Dims, Map, Within) || slices.ContainsFunc(t.steps, isVector) {
		return nil
	}
	var first error
	for _, f := range [...]Field{To, From} {
		for _, list := range t.lists[f] {
			err := cmp.Or(list.CheckNotPower(), list.CheckNotProduct())
			if err == nil {
				return nil
			}
			first = cmp.Or(first, t.request.blame(f, 0, err))
		}
	}
	return first
}

// checkNotDimension refuses --dims 3 with steps that go in every direction, since 3 may be meant as the number of axes.
func (t *Template) checkNotDimension() error {
	r := t.request
	goesEveryWay := r.is(Steps, "simple") || r.is(Steps, "king") || r.avoids() && !r.has(Steps)
	if !r.has(Dims) || !goesEveryWay || r.hasSome(From, Within) {
		return nil
	}
	if axes, err := strconv.Atoi(strings.TrimSpace(r[Dims][0])); err == nil && axes >= 1 && axes <= fault.MaxAxes {
		return r.blame(Dims, 0, fault.Invalidf("this is a displacement along one axis, and not the number of axes; "+
			`write --from "{0}^%[1]d" for walks in %[2]s, or --to %[1]d for that target on a line`, axes, axesText(axes)))
	}
	return nil
}

// checkListedStart refuses --from 1,1 beside a listed map. The file calls its corner 1 1, and the flags call it 0,0.
func (t *Template) checkListedStart(from []int) error {
	if t.Board == nil || !slices.Equal(from, []int{1, 1}) || len(t.lists[From]) == 0 ||
		t.lists[From][0].HasRange() || t.uses(From) != 0 {
		return nil
	}
	for range shape.Find[*shape.Points](t.Board.Blocked) {
		return t.request.blame(From, 0, fault.Invalidf("a listed map counts from 1, but flags are x,y from 0; "+
			`leave out --from for the map's corner, or write "1..1,1..1" for the point beside it`))
	}
	return nil
}

// checkNotListedMap refuses a file of points that is also a listed map of the problem's board: a line "N K", and then K
// walls counted from 1. As points, that first line would be one more wall.
func (t *Template) checkNotListedMap(from, to []int) error {
	coords := t.files.bare
	if len(t.request[BlockFile]) != 1 || len(coords) < 4 || len(from) != 2 || to == nil || t.vars.HasN {
		return nil
	}
	name, side, count, walls := t.request[BlockFile][0], coords[0], coords[1], coords[2:]
	crossesBoard := from[0] == from[1] && (from[0] == 0 || from[0] == 1) && to[0] == to[1] && to[0]-from[0] == side-1
	if crossesBoard && 2*count == len(walls) && slices.Min(walls) >= 1 && slices.Max(walls) <= side {
		return fault.Invalidf("%s: the first row could be the point (%d,%d), or a board's size and its number of walls; "+
			"for a point add --columns x,y, and for a board give the file to --map", FileName(name), side, count)
	}
	return nil
}

// checkWithin refuses a --within that is written as a point, which is more likely a board's
// size. In a sequence it may be the start, as --within n,n is at n = 0.
func (t *Template) checkWithin(from []int) error {
	if !t.request.has(Within) || t.lists[Within][0].HasRange() {
		return nil
	}
	box, err := t.box(Within, 0)
	if err != nil || t.lists[Within][0].Uses() != 0 && slices.Equal(box.Lo, from) {
		return err
	}
	var board, fromOne, point []string
	for _, size := range box.Lo {
		board = append(board, fmt.Sprintf("%d..%d", min(size+1, 0), max(size-1, 0)))
		fromOne = append(fromOne, fmt.Sprintf("%d..%d", min(size, 1), max(size, -1)))
		point = append(point, fmt.Sprintf("%d..%d", size, size))
	}
	return t.request.blame(Within, 0, fault.Invalidf("this is one point; "+
		"for a board of that size write %s, or %s if it counts from 1, or for just the point %s",
		fault.Quote(strings.Join(board, ",")), fault.Quote(strings.Join(fromOne, ",")),
		fault.Quote(strings.Join(point, ","))))
}

// checkTestsAtStart refuses a sequence whose pattern, such as [x=0], holds at the start of every term. The library sees
// one term at a time, and so can't tell that from [x=n] at n = 0. If nothing concerned uses n or k, one term is enough.
func (t *Template) checkTestsAtStart(p *lattice.Problem) error {
	if !t.vars.HasN || t.testsChecked || t.rulesUse&expr.UsesTerm != 0 || t.uses(From, Within, Via) != 0 ||
		t.axes == 0 {
		return nil
	}
	t.testsChecked = true
	return doubt.CheckTestsAtStart(Spec(*p))
}

// checkStop makes the checks that the library leaves out for a term of a sequence. Only here
// is it known that the stop, and the start or the bounds, are the same for every term.
func (t *Template) checkStop(p *lattice.Problem) (err error) {
	if !t.vars.HasN || p.Stop == "" || t.rules[Stop][0].Uses()&expr.UsesTerm != 0 {
		return nil
	}
	spec := Spec(*p)
	if t.uses(From) == 0 && !t.request.startsAnywhere() {
		err = doubt.CheckStopAtStart(spec)
	}
	if err == nil && t.blockedUses&expr.UsesTerm == 0 && !t.boundsChecked {
		err, t.boundsChecked = doubt.CheckStopInBounds(spec), true
	}
	return err
}
