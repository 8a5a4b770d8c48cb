package request

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/lattice"
)

// This file refuses texts of --steps that have two fair readings.

// asSteps respells the item's vector as steps on one axis: "1;0;-1".
func (item *stepItem) asSteps(vector []int) string {
	if item.mirror != nil {
		return fault.Quote(strings.ReplaceAll(item.text, ",", ";"))
	}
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
	if item.mirror != nil && strings.ContainsAny(item.text, "([{") { // (±1,±1) is a useful set of steps
		return false
	}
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
		axes, t.steps[0].asSteps(vector))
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
