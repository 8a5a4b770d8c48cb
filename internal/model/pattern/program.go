package pattern

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// A program is all of a problem's patterns, as instructions for threads. A thread
// is one attempt at a match. It runs until it needs a step, and waits there.
type program struct {
	insts    []inst
	entries  []int32         // of the patterns, the forbidden ones first, and the scored ones last
	required []int32         // the match instruction of each required pattern
	scoredAt map[int32]int32 // the number of the scored pattern that has a match instruction
	groups   int32           // so far, apart from group 0
	tests    []*Node
	testOf   map[*Node]int32
	work     int
	owner    int32 // of the instructions being added
}

// An inst is an instruction: a node that has no parts, a fork, or a match.
type inst struct {
	op        Op
	node      *Node
	next, alt int32 // where the thread goes on; a fork goes to both
	test      int32 // an index of tests
	// owner is the match instruction of a required pattern, or else forbidden or scored.
	owner int32
	// A group is the same place in each copy of a repeat. However the path goes on, the
	// thread there with the highest priority matches whenever another would, or sooner. So
	// the others are dropped. Group 0 is all the rest, which have priority 0 and are all kept.
	group, priority int32
}

const (
	fork Op = Repeat + 1 + iota
	match
	fail

	forbidden, scored = -1, -2
	// maxInsts bounds a program, in which each repeat is written out.
	maxInsts = 1 << 20
)

func newProgram(r *Rules) (*program, error) {
	p := &program{insts: []inst{{op: fail}}, testOf: map[*Node]int32{}, scoredAt: map[int32]int32{}}
	for i, root := range slices.Concat(r.Forbid, r.Require, r.Scored) {
		goal := int32(len(p.insts))
		switch {
		case i < len(r.Forbid):
			p.owner = forbidden
		case i < len(r.Forbid)+len(r.Require):
			p.owner, p.required = goal, append(p.required, goal)
		default:
			p.owner, p.scoredAt[goal] = scored, int32(len(p.scoredAt))
		}
		p.entries = append(p.entries, p.compileChoices(loosened(root), p.add(inst{op: match}), map[tail]int32{}))
	}
	if p.work > maxInsts {
		return nil, fault.Limitf("with their repeats written out, " +
			"the patterns have more parts than the limit of 2^20; use smaller repeats")
	}
	return p, nil
}

// loosened rewrites a repeat x{a,b} that begins a pattern as x{a,}. A match may begin
// anywhere, so matches end at the same points, but the threads then have priorities.
func loosened(n *Node) *Node {
	own := *n
	own.Subs = slices.Clone(n.Subs)
	switch {
	case n.Op == Repeat:
		own.Max = Unbounded
	case n.Op == Sequence && len(n.Subs) > 0:
		own.Subs[0] = loosened(n.Subs[0])
	case n.Op == Either:
		for i, sub := range n.Subs {
			own.Subs[i] = loosened(sub)
		}
	default:
		return n
	}
	return &own
}

func (p *program) add(in inst) int32 {
	in.owner = p.owner
	p.insts = append(p.insts, in)
	return int32(len(p.insts) - 1)
}

// A tail is a node's spelling, and the instruction that follows it.
type tail struct {
	spelling string
	next     int32
}

// compileChoices is like compile, but for a whole pattern. Choices with the same ending share its instructions. So in
// [x=i]RR for i=1..30, the automaton soon forgets which test held.
func (p *program) compileChoices(n *Node, next int32, tails map[tail]int32) int32 {
	switch n.Op {
	case Either:
		first := int32(0) // which fails
		for _, sub := range n.Subs {
			first = p.add(inst{op: fork, next: p.compileChoices(sub, next, tails), alt: first})
		}
		return first
	case Sequence:
		for _, sub := range slices.Backward(n.Subs) {
			key := tail{sub.String(), next}
			if _, known := tails[key]; !known {
				tails[key] = p.compile(sub, next)
			}
			next = tails[key]
		}
		return next
	}
	return p.compile(n, next)
}

// compile adds the instructions of a node, which go on to next, and returns the first.
func (p *program) compile(n *Node, next int32) int32 {
	p.work++
	if p.work > maxInsts {
		return 0
	}
	switch n.Op {
	case Sequence:
		for _, sub := range slices.Backward(n.Subs) {
			next = p.compile(sub, next)
		}
		return next
	case Either:
		first := int32(0) // which fails
		for _, sub := range n.Subs {
			first = p.add(inst{op: fork, next: p.compile(sub, next), alt: first})
		}
		return first
	case Repeat:
		return p.compileRepeat(n, next)
	}
	if _, known := p.testOf[n]; n.Op == Test && !known {
		p.testOf[n] = int32(len(p.tests))
		p.tests = append(p.tests, n)
	}
	return p.add(inst{op: n.Op, node: n, next: next, test: p.testOf[n]})
}

// compileRepeat writes x{2,4} out as xx(x(x)?)?, from the last copy to the first.
//
// Some threads have priority over others at the same place of another copy. In
// R.{0,30}D the thread with more optional steps left can do all that another can, and
// in R{30,}D so can the one that is furthest on. In R.{30}, which ends with the repeat,
// that one will match first, which is enough unless every match is scored. Each then
// needs about 30 states, where keeping every thread could need 2^30.
func (p *program) compileRepeat(n *Node, next int32) int32 {
	last := p.insts[next].op == match && p.owner != scored // the repeat ends the pattern
	after := next
	var needed, optional copyGroups
	switch {
	case last: // the least number of copies is a match already
	case n.Max == Unbounded:
		next = p.add(inst{op: fork, alt: after})
		body := p.compile(n.Subs[0], next)
		p.insts[next].next = body
		p.join(&needed, int(next)+1, 1)
	default:
		for i := 0; i < n.Max-n.Min && p.work <= maxInsts; i++ {
			start := len(p.insts)
			next = p.add(inst{op: fork, next: p.compile(n.Subs[0], next), alt: after})
			p.join(&optional, start, int32(i))
		}
	}
	for i := 0; i < n.Min && p.work <= maxInsts; i++ {
		start := len(p.insts)
		next = p.compile(n.Subs[0], next)
		if last || n.Max == Unbounded {
			p.join(&needed, start, int32(-i))
		}
	}
	return next
}

// copyGroups names the groups of a repeat, which are numbered from first on. There is one for each instruction of a
// copy.
type copyGroups struct {
	first int32
	size  int
}

// join puts the newest copy, from start on, into the groups. An inner repeat's groups are kept.
func (p *program) join(g *copyGroups, start int, priority int32) {
	if size := len(p.insts) - start; size != g.size { // a copy at the very end may be shorter
		g.first, g.size = p.groups+1, size
		p.groups += int32(size)
		p.work += size / 16 // so that nested repeats can't make too many
	}
	for i := range g.size {
		if in := &p.insts[start+i]; in.group == 0 {
			in.group, in.priority = g.first+int32(i), priority
		}
	}
}
