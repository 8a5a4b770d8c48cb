package stepset

import (
	"cmp"
	"math"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// ByName is lattice.NamedSteps, which documents it.
func ByName(name string, dims []int) ([][]int, error) {
	axes := len(dims)
	if axes > fault.MaxAxes {
		return nil, vec.TooManyAxes(axes)
	}
	steps := [][]int{}
	addUnit := func(axis, sign int) {
		if sign != 0 {
			steps = append(steps, vec.Unit(axes, axis, sign))
		}
	}
	switch name {
	case "unit":
		for axis, d := range dims {
			addUnit(axis, cmp.Compare(d, 0))
		}
		return steps, nil
	case "simple":
		for axis := range axes {
			addUnit(axis, 1)
		}
		for axis := range axes {
			addUnit(axes-1-axis, -1)
		}
		return steps, nil
	case "knight":
		if axes != 2 {
			return nil, fault.Invalidf("knight steps need 2 axes, and the problem has %d", axes)
		}
		return [][]int{{2, 1}, {2, -1}, {1, 2}, {1, -2}, {-1, 2}, {-1, -2}, {-2, 1}, {-2, -1}}, nil
	}
	box, isBox := BoxByName(name, dims)
	if !isBox {
		return nil, fault.Invalidf("%s is not a step set; the names are unit, delannoy, simple, king and knight",
			fault.Quote(name))
	}
	if count := box.Volume() - 1; count > fault.MaxSteps {
		return nil, fault.Limitf("%s has at least %.6g steps on %d axes, and the limit is 65,536",
			name, min(count, math.MaxFloat64), axes)
	}
	return stepsOf(box), nil
}

// BoxByName returns a named set as a StepBox, if it is one.
func BoxByName(name string, dims []int) (polytope.Box, bool) {
	box := polytope.Cube(len(dims), 1)
	for axis := 0; axis < len(dims) && name == "delannoy"; axis++ {
		sign := cmp.Compare(dims[axis], 0)
		box.Lo[axis], box.Hi[axis] = min(sign, 0), max(sign, 0)
	}
	return box, name == "delannoy" || name == "king"
}
