package request

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/shape"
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
			len(step), asSteps(step))
	}
	if step, err = t.fit(step); err != nil {
		return err
	}
	return list.add(item, step)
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

// The rest of this file refuses texts of --steps that have two fair readings.

// asSteps respells a vector as steps on one axis: "1;0;-1".
func asSteps(vector []int) string {
	texts := make([]string, len(vector))
	for i, x := range vector {
		texts[i] = strconv.Itoa(x)
	}
	return fault.Quote(strings.Join(texts, ";"))
}

// checkNotDashed refuses a step such as 1-6, which more likely means the faces of a die than −5.
func checkNotDashed(text string) error {
	if number, err := expr.Parse(text); err == nil {
		return number.CheckNotDashed("..")
	}
	return nil // it is a vector, or it uses a family's variable
}

// checkNoZeroStep makes a check that the library leaves out for a term of a sequence, if the steps are the same in
// every term.
func (t *Template) checkNoZeroStep(p *lattice.Problem) error {
	if !t.request.avoids() || !t.request.has(Steps) || t.stepsUses != 0 {
		return nil
	}
	return t.request.blame(Steps, 0, Spec(*p).CheckNoZeroStep())
}

// hasOnePlainStep reports whether --steps is just a fixed vector, which may be meant as a list of numbers.
func (t *Template) hasOnePlainStep() bool {
	item := t.steps[0]
	return len(t.steps) == 1 && item.vector != nil && item.name == stepset.Unnamed && !item.HasFamily() && item.Uses() == 0
}

// checkNotOneVector refuses a lone vector such as 1,0,-1 as the only sign of the number of axes.
func (t *Template) checkNotOneVector(axes int) error {
	if axes < 2 || !t.hasOnePlainStep() {
		return nil
	}
	vector, _ := t.steps[0].vector.Vector(t.vars) // which has given the axes
	return fault.Invalidf("this could be %[1]d steps on one axis, or one step on %[1]d; "+
		"write %[2]s, or give the start with --from",
		axes, asSteps(vector))
}

// checkNotRook refuses an item whose steps are a rook's, a bishop's or a queen's, on a map with
// walls, unless --long-steps says whether they pass them. Such an item is a family of multiples
// of a set, or of vectors along one line.
func (t *Template) checkNotRook(item *stepItem, steps [][]int) error {
	if t.Board == nil || t.request.has(LongSteps) || !item.HasFamily() {
		return nil
	}
	isLong := func(step []int) bool { _, multiple := vec.Primitive(step); return multiple > 1 }
	if !slices.ContainsFunc(steps, isLong) || item.vector != nil && !onOneLine(steps) || !hasWalls(t.Board.Blocked) {
		return nil
	}
	return fault.Invalidf("on a map, a long step could pass over walls or be stopped by them as a rook is; " +
		"give --long-steps jump or --long-steps slide")
}

// onOneLine reports whether some steps on a board are all multiples of one vector.
func onOneLine(steps [][]int) bool {
	lines := map[[2]int]bool{{0, 0}: true} // the zero step, which is on every line, and one direction of each line
	for _, step := range steps {
		if v, _ := vec.Primitive(step); !lines[[2]int{-v[0], -v[1]}] {
			lines[[2]int(v)] = true
		}
	}
	return len(lines) <= 2
}

// hasWalls reports whether a map blocks some cell of its own board.
func hasWalls(board shape.Set) bool {
	for grid := range shape.Find[*shape.Grid](board) {
		return slices.ContainsFunc(grid.Bits, func(word uint64) bool { return word != 0 })
	}
	for listed := range shape.Find[*shape.Points](board) {
		return len(listed.Coords) > 0
	}
	return false
}

// checkStillAxes refuses a bare unit or delannoy that has no step on some axis, since the target
// is level with the start there, although another step moves backward on that axis. The step
// that is left out could then be on a path.
func (t *Template) checkStillAxes(p *lattice.Problem, starts polytope.Box, targets *polytope.Box) error {
	bare := slices.IndexFunc(t.steps, stepItem.isBare)
	if bare < 0 || len(t.steps) == 1 || targets == nil || starts.IsEmpty() || targets.IsEmpty() {
		return nil
	}
	signs, _ := t.directions(starts, targets) // stepsFor has reported any error
	if t.headings == nil {
		t.headings = map[int]int{}
	}
	hasArrived := true
	for axis, sign := range signs {
		if sign != 0 {
			t.headings[axis], hasArrived = sign, false
		}
	}
	if hasArrived && t.takesNoStep(p) {
		return nil
	}
	for axis, sign := range signs {
		goesBack := func(step []int) bool { return step[axis] < 0 }
		if sign == 0 && slices.ContainsFunc(p.Steps, goesBack) && t.heading(axis) >= 0 {
			return t.request.blame(Steps, 0, fault.Invalidf(
				"%[1]s goes toward the target, so it has no step on %[2]s, where another step goes backward; "+
					"write +%[1]s for +1 on every axis, -%[1]s for -1, or list the steps",
				t.steps[bare].set, vec.AxisName(axis, t.axes)))
		}
	}
	return nil
}

// takesNoStep reports whether a problem that starts at its target can have only the empty path.
// That is so if it has no length, since steps that can return to the start are refused without one.
func (t *Template) takesNoStep(p *lattice.Problem) bool {
	if p.Shortest {
		return !t.request.hasSome(Forbid, Require, StatIs)
	}
	most := cmp.Or(p.MaxLength, p.Length)
	return most == nil || *most == 0
}

// heading returns the direction that a sequence's other terms take on an axis, or 0 if none
// shows it. For --dims -n,-k that is −1, so a step of −1 at k = 0 doesn't go backward.
func (t *Template) heading(axis int) int {
	if earlier := t.headings[axis]; earlier != 0 {
		return earlier
	}
	nextN, nextK := t.vars, t.vars
	nextN.N++
	nextK.K++
	for _, vars := range []expr.Vars{nextN, nextK} {
		next := *t
		next.vars = vars
		if axes, err := next.countAxes(); err != nil || axes != t.axes {
			continue
		}
		starts, targets, err := next.ends()
		if err != nil {
			continue
		}
		if signs, err := next.directions(starts, targets); err == nil && signs[axis] != 0 {
			return signs[axis]
		}
	}
	return 0
}
