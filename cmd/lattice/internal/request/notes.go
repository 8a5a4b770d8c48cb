package request

import (
	"fmt"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/format/boardfile"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// A Note is about input that is valid, but may not mean what the user thinks. Its text
// gives the spelling that settles the doubt.
type Note struct{ Kind, Text string }

// noteDivisions looks for a / in a condition that may be meant as a true fraction.
func (t *Template) noteDivisions() {
	if t.noted {
		return
	}
	t.noted = (t.blockedUses | t.rulesUse) == 0
	tell := func(f Field, i int, division string) {
		if division != "" {
			t.noted = true
			t.note(Note{"division", fmt.Sprintf("--%s %s: %s rounds down; write // if that is meant, or else multiply out, as 3y >= 2x does for y >= 2x/3",
				Fields[f].Name, fault.Quote(t.request[f][i]), fault.Quote(division))})
		}
	}
	for i, where := range t.wheres {
		tell(Where, i, where.Rounding(t.vars))
	}
	for _, f := range ruleFields {
		for i, rule := range t.rules[f] {
			tell(f, i, rule.Rounding(t.vars))
		}
	}
}

// noteStillAxis looks for an axis that unit or delannoy leaves out, since the target is level
// with the start there, although another step moves on it.
func (t *Template) noteStillAxis(signs []int, steps [][]int) {
	var endsUse expr.Uses
	for _, list := range slices.Concat(t.lists[Dims], t.lists[From], t.lists[To]) {
		endsUse |= list.Uses()
	}
	arrived := t.lengths == nil && !slices.ContainsFunc(signs, func(sign int) bool { return sign != 0 })
	for axis, sign := range signs {
		// In a sequence an axis is often still for one term, as at n = 0. The step that is left out
		// could then be on a path only if another goes back on that axis.
		matters := func(step []int) bool { return step[axis] != 0 && (endsUse == 0 || step[axis] < 0 && !arrived) }
		if sign == 0 && slices.ContainsFunc(steps, matters) {
			set := t.steps[slices.IndexFunc(t.steps, stepItem.pointsToTarget)].set
			t.note(Note{"still axis", fmt.Sprintf("--steps %s: %s goes toward the target, so it has no step on %s; write +%s for +1 on every axis, or list the steps",
				fault.Quote(t.request[Steps][0]), set, problem.AxisName(axis, t.axes), set)})
			return
		}
	}
}

func (f *files) noteSkipped(name string, line int) {
	if line > 0 {
		f.note(Note{"comment", fmt.Sprintf(`%s: line %d starts with #, so it is skipped as a comment; if it is a point, put its first cell in quotes, as in "#1"`, FileName(name), line)})
	}
}

// noteMarkers tells of a usual marker that --walls has made an open cell, unless a flag gives that end.
func (t *Template) noteMarkers(b *boardfile.Board) {
	r := t.request
	settled := [2]bool{b.Start != nil || r.has(From), b.Target != nil || r.has(To) || r.has(Dims) || r.has(End) || r.has(Stop)}
	for i, mark := range b.Marks {
		if mark == nil || settled[i] {
			continue
		}
		end, flag := [2]string{"start", "target"}[i], [2]string{"--from", "--to"}[i]
		advice := fmt.Sprintf("give %s %d,%d, or mark both ends and name their symbols with --markers", flag, mark.At[0], mark.At[1])
		if b.Marks[1-i] != nil {
			advice = fmt.Sprintf("add --markers %c%c", b.Marks[0].Symbol, b.Marks[1].Symbol)
		}
		t.note(Note{"markers", fmt.Sprintf("with --walls only S and E are markers, so the %c at %d,%d is an open cell; if it is the %s, %s",
			mark.Symbol, mark.At[0], mark.At[1], end, advice)})
	}
}
