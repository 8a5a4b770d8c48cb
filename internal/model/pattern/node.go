package pattern

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
)

// Op is the kind of a Node.
type Op uint8

// The kinds. Each says what a node matches.
const (
	Step     Op = iota // one step that has one of Names or, if Negated, none of them
	Test               // no step, where Condition holds
	Begin              // no step, at the path's start
	End                // no step, at its end
	Sequence           // each of Subs in turn
	Either             // any one of Subs
	Repeat             // Subs[0], from Min to Max times
)

// Unbounded is the Max of a repeat that has none.
const Unbounded = -1

// Node is a pattern that is bound to a problem, or a part of one.
type Node struct {
	Op       Op
	Subs     []*Node
	Names    string
	Negated  bool
	Min, Max int
	// Condition's axes are the point, then t, then the step that led there. A test
	// that reads the step always stands just after a node that takes one.
	Condition *expr.Condition

	source *expr.Expr // of Condition
	vars   expr.Vars
}

var anyStep = Node{Op: Step, Negated: true}

// Takes reports whether a Step node matches a step with the given name.
func (n *Node) Takes(name byte) bool { return strings.IndexByte(n.Names, name) >= 0 != n.Negated }

// Leaving returns the pattern [condition]. of a step from a point where a condition holds.
func Leaving(condition *expr.Expr, axes int, vars expr.Vars) (*Node, error) {
	test, err := newTest(condition, axes, vars)
	return &Node{Op: Sequence, Subs: []*Node{test, &anyStep}}, err
}

// Starting returns the pattern ^[condition] of a start at which a condition holds.
func Starting(condition *expr.Expr, axes int, vars expr.Vars) (*Node, error) {
	test, err := newTest(condition, axes, vars)
	return &Node{Op: Sequence, Subs: []*Node{{Op: Begin}, test}}, err
}

func newTest(condition *expr.Expr, axes int, vars expr.Vars) (*Node, error) {
	bound, err := condition.Test(axes, vars, nil)
	return &Node{Op: Test, Condition: bound, source: condition, vars: vars}, err
}

// maxNodes bounds a pattern once its family is spelled out. So many take about half a second.
const maxNodes = 1 << 18

type binder struct {
	axes  int
	names string
	text  []rune
	vars  expr.Vars
	nodes int
}

// Bind binds the pattern to a problem's number of axes and to the letters that name its steps.
func (p *Pattern) Bind(axes int, names string, vars expr.Vars) (*Node, error) {
	b := &binder{axes: axes, names: names, text: p.text}
	if err := b.checkNames(p.root); err != nil {
		return nil, err
	}
	members := &Node{Op: Either}
	return members, p.Each(vars, func(vars expr.Vars) error {
		b.vars = vars
		member, err := b.bind(p.root)
		members.Subs = append(members.Subs, member)
		return err
	})
}

func (b *binder) checkNames(s *syntax) error {
	for i, name := range s.Names {
		switch {
		case strings.ContainsRune(b.names, name):
		case strings.HasPrefix(string(b.text[s.column+i:]), "or "):
			return invalidAt(s.column+i, `"or" belongs to tests; choices are written RR|DD`)
		case len(s.Names) == 2 && s.Names[0] == 'd' && strings.ContainsAny(s.Names[1:], "xyzw"):
			return invalidAt(s.column, "a test compares, as in [%s>0]", s.Names)
		case b.names == "":
			return invalidAt(s.column+i, "%q names no step, since these have no names; "+
				"name them, as in U=1,1, or test a step, as in [dx=1]", string(name))
		default:
			names := slices.Compact(slices.Sorted(strings.SplitSeq(b.names, "")))
			return invalidAt(s.column+i, "%q names no step; the names are %s", string(name), strings.Join(names, ", "))
		}
	}
	for _, sub := range s.subs {
		if err := b.checkNames(sub); err != nil {
			return err
		}
	}
	return nil
}

func (b *binder) bind(s *syntax) (_ *Node, err error) {
	b.nodes++
	if b.nodes > maxNodes {
		return nil, fault.Limitf("with its family spelled out, the pattern has more parts than the limit of 2^18")
	}
	n := s.Node
	if s.test != nil {
		n.source, n.vars = s.test, b.vars
		n.Condition, err = s.test.Test(b.axes, b.vars, nil)
	}
	if s.min != nil {
		err = b.bindCounts(&n, s)
	}
	for i := 0; i < len(s.subs) && err == nil; i++ {
		n.Subs = append(n.Subs, nil)
		n.Subs[i], err = b.bind(s.subs[i])
	}
	if n.Op == Either && len(s.subs) == 1 && err == nil {
		return n.Subs[0], nil
	}
	if n.Op == Repeat && n.Max != Unbounded && n.Max < n.Min {
		return &Node{Op: Either}, err // which matches nothing
	}
	return &n, err
}

// bindCounts evaluates a repeat's bounds. A bound that overflows an int32 is cut back to the greatest int32, which is
// still far too large to compile.
func (b *binder) bindCounts(n *Node, s *syntax) error {
	least, err := s.min.Int(b.vars)
	most := least
	if err == nil && s.max != nil {
		most, err = s.max.Floor(b.vars)
	}
	if err != nil {
		return err
	}
	size := func(count *big.Int) int {
		value, _ := count.Float64()
		return int(max(min(value, math.MaxInt32), 0))
	}
	n.Min, n.Max = size(least), size(most)
	switch {
	case s.max == nil:
		n.Max = Unbounded
	case most.Sign() < 0 || most.Cmp(least) < 0:
		n.Min, n.Max = 1, 0
	}
	return nil
}

// AppendTests appends the pattern's Test nodes.
func (n *Node) AppendTests(tests []*Node) []*Node {
	if n.Op == Test {
		return append(tests, n)
	}
	for _, sub := range n.Subs {
		tests = sub.AppendTests(tests)
	}
	return tests
}

// Uses reports what a Test node mentions.
func (n *Node) Uses() expr.Uses { return n.source.Uses() }

// String returns a standard spelling. Shards store a hash of it, so it must never change.
func (n *Node) String() string {
	var subs []string
	for _, sub := range n.Subs {
		subs = append(subs, sub.String())
	}
	switch n.Op {
	case Step:
		return fmt.Sprint("step", n.Negated, slices.Compact(slices.Sorted(strings.SplitSeq(n.Names, ""))))
	case Test:
		return "test[" + n.Condition.String() + "]"
	case Repeat:
		return fmt.Sprint("repeat", n.Min, n.Max, subs)
	}
	return fmt.Sprint(map[Op]string{Begin: "begin", End: "end", Sequence: "sequence", Either: "either"}[n.Op], subs)
}
