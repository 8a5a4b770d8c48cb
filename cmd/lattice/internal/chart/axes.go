package chart

import (
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/cmd/lattice/internal/draw"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Axes are the axis that runs right and the axis that runs down. Each is an index into a state, which
// is a point with its number of steps appended.
type Axes [2]int

// noAxis runs down a board that is a single row.
const noAxis = -1

// DefaultAxes returns x and y. A problem with one axis gets x against the step if it has a length, and
// otherwise x alone.
func DefaultAxes(p *problem.Spec) Axes {
	switch {
	case p.Axes() > 1:
		return Axes{0, 1}
	case p.IsTimed():
		return Axes{1, 0}
	}
	return Axes{0, noAxis}
}

// ParseAxes reads one or two names, as in x,z.
func ParseAxes(text string, p *problem.Spec) (Axes, error) {
	names := strings.Split(strings.ToLower(textio.Fold(text)), ",")
	if len(names) > 2 {
		return Axes{}, fault.Invalidf("a picture has two axes; " +
			"name the one that runs right and the one that runs down, as in x,y")
	}
	axes := Axes{noAxis, noAxis}
	for i, name := range names {
		var err error
		if axes[i], err = parseAxis(strings.TrimSpace(name), p); err != nil {
			return Axes{}, err
		}
	}
	if axes[0] == axes[1] {
		return Axes{}, fault.Invalidf("both are the same axis; name two different ones")
	}
	return axes, nil
}

func parseAxis(name string, p *problem.Spec) (int, error) {
	count := p.Axes()
	if name == draw.StepAxis {
		if !p.IsTimed() {
			return 0, fault.Invalidf("step is an axis only with --length")
		}
		return count, nil
	}
	names := make([]string, count)
	for axis := range names {
		if names[axis] = axisName(axis, count); name == names[axis] || name == "x"+strconv.Itoa(axis+1) {
			return axis, nil
		}
	}
	if count > 4 {
		names = []string{"x1 to " + names[count-1]}
	}
	if p.IsTimed() {
		names = append(names, draw.StepAxis)
	}
	return 0, fault.Invalidf("%s is not an axis of this problem, which has %s",
		fault.Quote(name), strings.Join(names, ", "))
}

func axisName(axis, count int) string {
	switch axis {
	case noAxis:
		return ""
	case count:
		return draw.StepAxis
	}
	return vec.AxisName(axis, count)
}

func (a Axes) shows(axis int) bool { return slices.Contains(a[:], axis) }

// project returns a state's coordinates on the board.
func (a Axes) project(state []int) (x, y int) {
	if a[1] == noAxis {
		return state[a[0]], 0
	}
	return state[a[0]], state[a[1]]
}

// cell returns the cell of a state, or nil if that is off the board.
func (a Axes) cell(b *draw.Board, state []int) *draw.Cell {
	x, y := a.project(state)
	column, onRight := b.Right.Cell(x)
	row, onDown := b.Down.Cell(y)
	if !onRight || !onDown {
		return nil
	}
	return b.At(column, row)
}

func (a Axes) spot(b *draw.Board, state []int) draw.Spot {
	x, y := a.project(state)
	return draw.Spot{X: b.Right.Position(x), Y: b.Down.Position(y)}
}

// moveTo puts a state on the first point of a cell, and leaves its other coordinates.
func (a Axes) moveTo(state []int, b *draw.Board, column, row int) {
	if state[a[0]] = b.Right.Coordinate(column); a[1] != noAxis {
		state[a[1]] = b.Down.Coordinate(row)
	}
}
