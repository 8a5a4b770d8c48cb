package request

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/lattice"
)

// isShortest reports whether --length asks for the shortest paths.
func (r *Request) isShortest() bool {
	return r.has(Length) && strings.EqualFold(strings.TrimSpace(textio.Fold(r[Length][0])), "shortest")
}

// parseLength parses a length, or the two ends of a range of them.
func (t *Template) parseLength() error {
	if !t.request.has(Length) || t.request.isShortest() {
		return nil
	}
	least, most, isRange := strings.Cut(textio.Fold(t.request[Length][0]), "..")
	texts := []string{least}
	if isRange { // the spaces keep an error's column true
		texts = append(texts, strings.Repeat(" ", utf8.RuneCountInString(least)+len(".."))+most)
	}
	for _, text := range texts {
		e, err := expr.Parse(text)
		if err != nil {
			return t.request.blame(Length, 0, fmt.Errorf("%w; a length is a number, a range such as 0..8, or shortest", err))
		}
		t.lengths = append(t.lengths, e)
	}
	return nil
}

func (t *Template) setLength(p *lattice.Problem) error {
	var lengths []int
	varies := false
	for _, e := range t.lengths {
		n, err := e.Int(t.vars)
		if err == nil && n.CmpAbs(big.NewInt(fault.MaxCoordinate)) > 0 && n.Sign() > 0 {
			err = fault.Limitf("the length is over the limit of 10^18")
		}
		if err != nil {
			return err
		}
		if n.Sign() < 0 {
			n.SetInt64(-1)
		}
		lengths, varies = append(lengths, int(n.Int64())), varies || e.Uses() != 0
	}
	switch {
	case lengths == nil:
		p.Shortest = t.request.isShortest()
	case len(lengths) == 2 && varies && lengths[1] < max(lengths[0], 0): // no length at all
		p.Length, p.MaxLength = new(1), new(0)
	case len(lengths) == 2 && varies:
		p.Length, p.MaxLength = new(max(lengths[0], 0)), &lengths[1]
	case slices.Min(lengths) < 0:
		return fault.Invalidf("a length can't be negative")
	case len(lengths) == 1:
		p.Length = &lengths[0]
	case lengths[1] < lengths[0]:
		return fault.Invalidf("the range runs backwards; write %d..%d", lengths[1], lengths[0])
	default:
		p.Length, p.MaxLength = &lengths[0], &lengths[1]
	}
	return nil
}

// box evaluates --from or --to. A range that runs backwards gives a box with no points.
func (t *Template) box(f Field) (box polytope.Box, err error) {
	box.Lo, box.Hi, _, err = t.lists[f][0].Box(t.vars)
	if err == nil {
		box.Hi, _ = t.fit(box.Hi)
		box.Lo, err = t.fit(box.Lo)
	}
	if err == nil {
		err = t.checkOnBoard(box)
	}
	return box, t.request.blame(f, 0, err)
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
	if b == nil || box.Lo[0] > box.Hi[0] || box.Lo[1] > box.Hi[1] {
		return nil
	}
	if _, on := box.Intersect(polytope.Box{Lo: []int{0, 0}, Hi: []int{b.Width - 1, b.Height - 1}}); on {
		return nil
	}
	return fault.Invalidf("%s is off the map; points are x,y from 0, so its corners are (0,0) and (%d,%d)", problem.FormatBox(box), b.Width-1, b.Height-1)
}

func (t *Template) starts() (polytope.Box, error) {
	switch {
	case t.request.has(From):
		return t.box(From)
	case t.Board != nil && t.Board.Start != nil:
		return pointBox(t.Board.Start), nil
	}
	return pointBox(make([]int, max(t.axes, 1))), nil
}

// targets returns nil if paths needn't end in a box.
func (t *Template) targets(starts polytope.Box) (*polytope.Box, error) {
	switch r := t.request; {
	case r.has(To):
		box, err := t.box(To)
		return &box, err
	case r.has(Dims) && onePoint(&starts) == nil:
		return nil, fault.Invalidf("--dims needs one start, but --from is a box; give the target with --to")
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
	case !r.has(Length) || r.isShortest():
		return new(pointBox([]int{t.Board.Width - 1, t.Board.Height - 1})), nil
	}
	return nil, nil
}
