package pattern

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
)

// A pattern is local if it looks at one point, as [x=5] does, or at one step and the points at its ends, as
// [x=5]R and R[y=0] do. Whether a match ends somewhere then depends only on the last step and on where
// that lands, so a local pattern needs no automaton.

// Choices splits a pattern at its top-level alternatives: RR|(D|UU) gives RR, D and UU.
func (n *Node) Choices() (choices []*Node) {
	if n.Op != Either && (n.Op != Sequence || len(n.Subs) != 1) {
		return []*Node{n}
	}
	for _, sub := range n.Subs {
		choices = append(choices, sub.Choices()...)
	}
	return choices
}

// notLocal is the Reach of a pattern that is not local.
const notLocal = 2

// Reach returns the number of steps in each match of a pattern, if that is always 0 or always 1. Otherwise it returns
// 2.
func (n *Node) Reach() (steps int) {
	switch n.Op {
	case Test:
		return 0
	case Step:
		return 1
	case Sequence:
		for _, sub := range n.Subs {
			steps += sub.Reach()
		}
		return min(steps, notLocal)
	case Either:
		for i, sub := range n.Subs {
			own := sub.Reach()
			if i > 0 && own != steps {
				return notLocal
			}
			steps = own
		}
		return steps
	}
	return notLocal
}

// IsLocal reports whether every one of a pattern's Choices is local.
func (n *Node) IsLocal() bool {
	return !slices.ContainsFunc(n.Choices(), func(choice *Node) bool { return choice.Reach() == notLocal })
}

// StartName stands for the name of the step that leads to a path's start, whose vector is zero.
const StartName = 0

// Landing returns the condition under which a match of a local pattern ends at a point, given the vector and the name
// of the step that led there. The condition's axes are the point, and t.
func (n *Node) Landing(step []int, name byte) (*expr.Condition, error) {
	axes := len(step) + 1
	switch {
	case n.Op == Test:
		return n.source.Test(len(step), n.vars, step)
	case n.Op == Step && name != StartName && n.Takes(name):
		return expr.AllOf(axes), nil
	}
	var parts []*expr.Condition
	for _, sub := range n.Subs {
		if n.Op == Sequence && sub.Reach() == 1 {
			parts = []*expr.Condition{expr.AllOf(axes, parts...).Before(append(slices.Clip(step), 1))}
		}
		part, err := sub.Landing(step, name)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	if n.Op == Sequence {
		return expr.AllOf(axes, parts...), nil
	}
	return expr.AnyOf(axes, parts...), nil
}
