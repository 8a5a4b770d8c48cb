package request

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/lattice"
)

// This file turns the parsed items of --steps into the steps of one problem.

// namedSteps is the Steps, the Names and the StepBox of a lattice.Problem.
type namedSteps struct {
	vectors [][]int
	names   string
	box     *polytope.Box
}

// stepsFor returns the steps from some starts to some targets, which are nil if there
// are none. Nil vectors stand for the default steps; empty ones mean that there are none.
func (t *Template) stepsFor(starts polytope.Box, targets *polytope.Box) (namedSteps, error) {
	if t.steps == nil && t.axes > 0 {
		if t.request.avoids() {
			simple, err := lattice.NamedSteps("simple", make([]int, t.axes))
			return namedSteps{vectors: simple}, err
		}
		if t.request.is(From, anywhere) && targets != nil { // the library would point them from the box of starts
			unit, err := lattice.NamedSteps("unit", slices.Repeat([]int{1}, t.axes))
			return namedSteps{vectors: unit}, err
		}
		return namedSteps{}, nil
	}
	signs, err := t.directions(starts, targets)
	if err != nil {
		return namedSteps{}, err
	}
	return t.stepSet.get(append(t.key(t.stepsUses), signs...), func() (namedSteps, error) {
		list := stepList{vectors: [][]int{}, byName: map[byte]*stepsOfName{}}
		var itemNames []byte // which are names even if a family is empty
		for _, item := range t.steps {
			err := t.expandItem(&list, &item, signs)
			if err != nil {
				return namedSteps{}, t.request.blame(Steps, 0, item.blame(err))
			}
			if item.name != stepset.Unnamed {
				itemNames = append(itemNames, item.name)
			}
		}
		if t.axes == 0 && !t.isTimed() { // the one point has one path, whatever the steps
			list.vectors, list.names = [][]int{}, nil
		}
		if itemNames == nil {
			return namedSteps{vectors: list.vectors, box: list.box}, nil
		}
		return namedSteps{list.vectors, string(append(list.names, itemNames...)), list.box}, nil
	})
}

// directions returns the sign of the unit step on each axis, which is 0 if there is no displacement.
func (t *Template) directions(starts polytope.Box, targets *polytope.Box) ([]int, error) {
	if targets == nil || t.axes == 0 || t.request.is(From, anywhere) ||
		!slices.ContainsFunc(t.steps, stepItem.pointsToTarget) {
		return slices.Repeat([]int{1}, t.axes), nil
	}
	return problem.Signs(starts, *targets)
}

// expandItem adds the steps of an item, given the directions.
func (t *Template) expandItem(list *stepList, item *stepItem, directions []int) error {
	signs := slices.Clone(directions)
	for axis, sign := range signs {
		if item.signed || sign == 0 && item.factor != nil {
			signs[axis] = 1
		}
	}
	first := len(list.vectors)
	var negative, positive bool // some factor is
	err := item.Each(t.vars, func(vars expr.Vars) error {
		if item.vector != nil {
			return t.addVector(list, item, vars)
		}
		factor, err := item.factorFor(vars)
		negative, positive = negative || factor < 0, positive || factor > 0
		if err != nil {
			return err
		}
		return list.addSet(item, factor, signs)
	})
	switch {
	case errors.Is(err, expr.ErrLargeFamily):
		return fmt.Errorf("%w, and a set has at most 65,536 steps", err)
	case err != nil:
		return err
	case negative && !positive && item.pointsToTarget() && slices.Contains(signs, -1):
		return fault.Invalidf(`%[1]s already goes toward the target, so a negative factor leads away from it; `+
			`write positive factors, as in "i*%[1]s for i=1..4", or set the direction by a sign, as in "-i*%[1]s for i=1..4"`,
			item.set)
	}
	return t.checkNotRook(item, list.vectors[first:])
}

func (t *Template) addVector(list *stepList, item *stepItem, vars expr.Vars) error {
	step, err := item.vector.Vector(vars)
	if err != nil {
		return err
	}
	if t.axes == 1 && len(step) > 1 && t.hasOnePlainStep() {
		return fault.Invalidf("this has %d axes, but the problem has 1; split steps by semicolons, as in %s",
			len(step), item.asSteps(step))
	}
	if step, err = t.fit(step); err != nil {
		return err
	}
	if item.mirror == nil || t.axes == 0 {
		return list.add(item, step)
	}
	mirror, err := item.mirror.Vector(vars)
	if err != nil || len(mirror) != len(step) {
		return cmp.Or(err, errPlusMinus)
	}
	return list.addChoices(item, step, mirror, 0)
}

// addChoices adds each step that takes its coordinates, from the given axis on, from either of two vectors.
func (l *stepList) addChoices(item *stepItem, step, mirror []int, axis int) error {
	if axis == len(step) {
		return l.add(item, step)
	}
	if err := l.addChoices(item, step, mirror, axis+1); err != nil || step[axis] == mirror[axis] {
		return err
	}
	other := slices.Clone(step)
	other[axis] = mirror[axis]
	return l.addChoices(item, other, mirror, axis+1)
}

// factorFor returns the factor of a set, for one member of the item's family.
func (item *stepItem) factorFor(vars expr.Vars) (int, error) {
	switch {
	case item.minus:
		return -1, nil
	case item.factor == nil:
		return 1, nil
	}
	factor, err := item.factor.Int(vars)
	if err != nil {
		return 0, err
	}
	if factor.CmpAbs(big.NewInt(fault.MaxCoordinate)) > 0 {
		return 0, fault.Limitf("the factor is beyond the limit of ±10^18 on a coordinate")
	}
	return int(factor.Int64()), nil
}

// stepList collects steps. One that comes again under the same name is left out if
// either item's steps can vary. Otherwise it is kept, for the library to refuse.
type stepList struct {
	vectors [][]int
	names   []byte
	box     *polytope.Box // of a set that is too large to list
	byName  map[byte]*stepsOfName
	tried   int
}

// stepsOfName is the steps so far that have one name.
type stepsOfName struct {
	vec.Index
	varies []bool // of each
}

func (l *stepList) add(item *stepItem, step []int) error {
	const mostTried = 1 << 22 // coordinates, repeats included: about a second's work
	if l.byName[item.name] == nil {
		l.byName[item.name] = new(stepsOfName)
	}
	named, varies := l.byName[item.name], item.HasFamily() || item.Uses() != 0
	number, isNew := named.Add(step)
	if isNew {
		named.varies = append(named.varies, varies)
	}
	if !isNew && (varies || named.varies[number]) {
		l.tried += len(step)
	} else {
		l.vectors, l.names = append(l.vectors, step), append(l.names, item.name)
	}
	if len(l.vectors) > fault.MaxSteps || l.tried > mostTried {
		return fault.Limitf("there are more steps than the limit of 65,536")
	}
	return nil
}

// addSet adds the steps of an item's set, times a factor.
func (l *stepList) addSet(item *stepItem, factor int, signs []int) error {
	steps, err := lattice.NamedSteps(item.set, signs)
	// A set that is too large to list is kept as a box.
	if errors.Is(err, fault.ErrLimit) && item.factor == nil && item.name == stepset.Unnamed && l.box == nil {
		if item.minus {
			signs = slices.Repeat([]int{-1}, len(signs))
		}
		box, _ := stepset.BoxByName(item.set, signs)
		l.box = &box
		return nil
	}
	for i := 0; i < len(steps) && err == nil; i++ {
		for axis := range steps[i] {
			steps[i][axis] *= factor
		}
		err = l.add(item, steps[i])
	}
	return err
}
