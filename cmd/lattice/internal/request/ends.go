package request

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/format/boardfile"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// anywhere is the word that --from and --to take in place of a point.
const anywhere = "any"

// ends returns where paths start, and where they end. The targets are nil if paths needn't end in a box.
func (t *Template) ends() (starts polytope.Box, targets *polytope.Box, err error) {
	if starts, err = t.starts(); err != nil {
		return starts, nil, err
	}
	if targets, err = t.targets(starts); err != nil || t.Board == nil {
		return starts, targets, err
	}
	var corners [][]int // the ends that neither a flag nor a marker gives
	startsAtCorner := !t.request.hasSome(From, Start) && t.Board.Start == nil
	if startsAtCorner {
		corners = append(corners, starts.Lo)
	}
	if !t.request.hasSome(To, Dims) && t.Board.Target == nil && targets != nil {
		corners = append(corners, targets.Lo)
	}
	hasNoEnd := !t.request.hasSome(To, Dims, End, Stop) && t.Board.Target == nil
	err = cmp.Or(
		boardfile.CheckDefaultEnds(t.Board.Blocked, corners, t.request.hasSome(From, Start, To)),
		boardfile.CheckUnmarked(t.vars.Cells, startsAtCorner, hasNoEnd),
	)
	if err != nil {
		return starts, nil, fault.Within(FileName(t.request[Map][0]), inFlags{err})
	}
	return starts, targets, nil
}

// box evaluates the text with the index i of --from, --to, --within or --block. A range that
// runs backwards gives a box with no points.
func (t *Template) box(f Field, i int) (box polytope.Box, err error) {
	box.Lo, box.Hi, _, err = t.lists[f][i].Box(t.vars)
	if err == nil {
		box.Hi, _ = t.fit(box.Hi)
		box.Lo, err = t.fit(box.Lo)
	}
	if err == nil && (f == From || f == To) {
		err = t.checkOnBoard(box)
	}
	return box, t.request.blame(f, i, err)
}

func pointBox(p []int) polytope.Box { return polytope.Box{Lo: p, Hi: p} }

// onePoint returns the point of a box that has just one, or else nil.
func onePoint(box *polytope.Box) []int {
	if box == nil || !slices.Equal(box.Lo, box.Hi) {
		return nil
	}
	return box.Lo
}

// checkOnBoard refuses a point that is off the map, or a box that has points and none on it.
func (t *Template) checkOnBoard(box polytope.Box) error {
	b := t.Board
	if b == nil || box.IsEmpty() || box.Meets(polytope.Box{Lo: []int{0, 0}, Hi: t.lastCell()}) {
		return nil
	}
	return fault.Invalidf("%s is off the map; points are x,y from 0, so its corners are (0,0) and (%d,%d)",
		vec.FormatBox(box), b.Width-1, b.Height-1)
}

// lastCell returns the map's bottom right corner.
func (t *Template) lastCell() []int { return []int{t.Board.Width - 1, t.Board.Height - 1} }

func (t *Template) starts() (polytope.Box, error) {
	switch {
	case t.request.startsAnywhere() && t.Board != nil:
		return polytope.Box{Lo: []int{0, 0}, Hi: t.lastCell()}, nil
	case t.request.startsAnywhere():
		return t.box(Within, 0)
	case t.request.has(From):
		return t.box(From, 0)
	case t.Board != nil && t.Board.Start != nil:
		return pointBox(t.Board.Start), nil
	}
	return pointBox(make([]int, max(t.axes, 1))), nil
}

// targets returns nil if paths needn't end in a box.
func (t *Template) targets(starts polytope.Box) (*polytope.Box, error) {
	switch r := t.request; {
	case r.is(To, anywhere):
		return nil, nil
	case r.has(To):
		box, err := t.box(To, 0)
		return &box, err
	case r.has(Dims) && onePoint(&starts) == nil:
		return nil, fault.Invalidf("--dims needs one start, but there are several; give the target with --to")
	case r.has(Dims):
		to, err := t.fit(t.dims)
		for axis := range to {
			to[axis] += starts.Lo[axis]
		}
		if err == nil {
			err = t.checkOnBoard(pointBox(to))
		}
		return new(pointBox(to)), r.blame(Dims, 0, err)
	case t.Board == nil || r.has(End) || r.has(Stop):
		return nil, nil
	case t.Board.Target != nil:
		return new(pointBox(t.Board.Target)), nil
	case t.length != nil && !r.hasSome(From, Start) && t.Board.Start == nil:
		return nil, fault.Invalidf("the map marks no target, so with --length paths could end at its corner or anywhere; "+
			"give --to %d,%d or --to any",
			t.Board.Width-1, t.Board.Height-1)
	case !t.isTimed():
		return new(pointBox(t.lastCell())), nil
	}
	return nil, nil
}

// uses reports which of n and k the lists of some fields mention.
func (t *Template) uses(fields ...Field) (uses expr.Uses) {
	for _, f := range fields {
		for _, list := range t.lists[f] {
			uses |= list.Uses()
		}
	}
	return uses
}

// endsAreBoxes reports whether a self-avoiding path has a start or a target that is written as a box. It can't then
// be closed, even in the term of a sequence whose box has one point.
func (t *Template) endsAreBoxes() bool {
	isBox := func(f Field) bool {
		return t.request.is(f, anywhere) || len(t.lists[f]) > 0 && t.lists[f][0].HasRange()
	}
	return t.request.avoids() && (isBox(From) || isBox(To) || t.request.startsAnywhere())
}
