package expr

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// Inequality is Σ Coef[i]·p[i] ≤ Max. It need not be in lowest terms, since
// polytope.NewFence sees to that. Some coefficient is nonzero, except in a condition that
// is false everywhere, which has all zeros and a Max of -1. The numbers are shared, and
// must not be changed.
type Inequality struct {
	Coef []*big.Int // one for each axis, never nil
	Max  *big.Int
}

// A Condition is a test of points with a given number of axes. It is split in two: it holds
// exactly where all the inequalities of Linear hold and the test that Rest returns does
// too. It is safe for concurrent use.
type Condition struct {
	Linear []Inequality

	axes   int
	whole  *node // the bound tree
	normal *node // that tree, normalized
	rest   *node // the part of the normal tree that is not in Linear, or nil
}

// Condition binds the expression to a number of axes and to n and k.
func (e *Expr) Condition(axes int, vars Vars) (*Condition, error) {
	if axes < 0 {
		return nil, fault.Invalidf("the number of axes, %d, is negative", axes)
	}
	if axes > fault.MaxAxes {
		return nil, fault.Limitf("there are %d axes, and the limit is 1,024", axes)
	}
	return e.condition(binder{vars: vars, axes: axes}, axes)
}

// Test binds a test of a pattern to a problem's axes. The condition has t as one
// more axis. With a step, dx and its kin are that step's; with nil they are as
// many further axes again.
func (e *Expr) Test(axes int, vars Vars, step []int) (*Condition, error) {
	all := axes + 1
	if step == nil {
		all += axes
	}
	return e.condition(binder{vars: vars, axes: axes, step: step}, all)
}

func (e *Expr) condition(b binder, axes int) (*Condition, error) {
	if err := e.source.needCondition(e.root); err != nil {
		return nil, err
	}
	b.source = e.source
	whole, err := b.bind(e.root)
	if err != nil {
		return nil, err
	}
	return newCondition(whole, axes), nil
}

func newCondition(whole *node, axes int) *Condition {
	c := &Condition{axes: axes, whole: whole, normal: normalize(whole, false)}
	c.Linear, c.rest = splitLinear(c.normal, axes)
	return c
}

// Not returns the opposite condition.
func (c *Condition) Not() *Condition {
	return newCondition(&node{op: opNot, args: []*node{c.whole}}, c.axes)
}

// AllOf returns the condition that holds where all the given conditions do. The result has the given number of axes,
// and no condition may read an axis beyond those.
func AllOf(axes int, conditions ...*Condition) *Condition { return joined(opAnd, axes, conditions) }

// AnyOf is like AllOf, but the result holds where at least one of the conditions does.
func AnyOf(axes int, conditions ...*Condition) *Condition { return joined(opOr, axes, conditions) }

func joined(op op, axes int, conditions []*Condition) *Condition {
	whole := &node{op: op}
	for _, c := range conditions {
		whole.args = append(whole.args, c.normal)
	}
	return newCondition(whole, axes)
}

// Before returns the condition that holds at a point exactly when c holds one move earlier. Before the move (1,0),
// x=5 becomes x−1=5.
func (c *Condition) Before(move []int) *Condition { return newCondition(c.normal.before(move), c.axes) }

func (n *node) before(move []int) *node {
	if n.op == opAxis && move[n.axis] != 0 {
		return combine(opSum, n, constant(n.span, big.NewInt(int64(-move[n.axis]))))
	}
	return n.mapArgs(func(arg *node) *node { return arg.before(move) })
}

// Reads returns the axes that the condition may depend on, in order. If there are
// none, it has the same value everywhere.
func (c *Condition) Reads() []int { return c.normal.reads() }

// IsNever reports whether the condition is false for a reason that has nothing to do with the point.
func (c *Condition) IsNever() bool { return c.normal.op == opOr && len(c.normal.args) == 0 }

// RestParts splits the rest at its top "and", and returns each part as a condition that has no Linear part.
func (c *Condition) RestParts() (parts []*Condition) {
	if c.rest == nil {
		return nil
	}
	for _, n := range c.rest.conjuncts() {
		parts = append(parts, &Condition{axes: c.axes, whole: n, normal: n, rest: n})
	}
	return parts
}

// Size returns the number of operations in the rest, for estimates of time.
func (c *Condition) Size() int {
	if c.rest == nil {
		return 0
	}
	return c.rest.size()
}

// Holds tests the whole condition at any point, and is false for a point with
// another number of axes. It is the slow reference: it reads the syntax tree,
// and uses neither Linear nor Rest.
func (c *Condition) Holds(p []int) bool { return len(p) == c.axes && c.whole.holds(p) }
