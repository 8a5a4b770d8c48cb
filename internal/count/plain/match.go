package plain

import (
	"fmt"
	"slices"

	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// A matcher follows a problem's patterns along paths, straight from their trees. It
// keeps what is left to match of every attempt that is under way, which is known as
// the partial derivatives of the patterns (Antimirov, 1996). Nothing is compiled.
type matcher struct {
	forbidden, unscored int     // the patterns up to these are forbidden, then required, and then scored
	roots               []int32 // the whole of each pattern

	rests   []rest
	restOf  map[rest]int32
	pasts   [][]int32 // what a path's past has left under way; 0 is the start
	pastOf  map[string]int
	learned map[[2]int]verdict // from a past and a step, where no test was needed
}

// rest is what is left to match: the rest of a node, of which so many parts or
// repeats are done, and then another rest. With no node, it is a match of pattern number done.
type rest struct {
	node *pattern.Node
	done int
	then int32
}

// verdict is what the patterns say of a path so far.
type verdict struct {
	past           int
	goesOn, mayEnd bool
	// The weights and statistics that match if the path goes on, and those that do if it ends.
	matched, matchedAtEnd []int
}

func newMatcher(rules *problem.Rules) *matcher {
	m := &matcher{restOf: map[rest]int32{}, pasts: [][]int32{nil}, pastOf: map[string]int{}, learned: map[[2]int]verdict{}}
	m.forbidden, m.unscored = len(rules.Forbid), len(rules.Forbid)+len(rules.Require)
	for i, root := range slices.Concat(rules.Forbid, rules.Require, rules.Scored()) {
		m.roots = append(m.roots, m.rest(root, 0, m.rest(nil, i, 0)))
	}
	return m
}

func (m *matcher) rest(node *pattern.Node, done int, then int32) int32 {
	r := rest{node, done, then}
	if _, known := m.restOf[r]; !known {
		m.restOf[r], m.rests = int32(len(m.rests)), append(m.rests, r)
	}
	return m.restOf[r]
}

// judge takes a path on by a step with some name, or starts it if the past is 0. The
// values are those that a test reads: the point, t, and the step.
func (m *matcher) judge(past, step int, name byte, values []int) verdict {
	if v, known := m.learned[[2]int{past, step}]; known {
		return v
	}
	rests := slices.Clone(m.roots)
	for _, id := range m.pasts[past] {
		if r := m.rests[id]; r.node == nil && r.done < m.unscored {
			rests = append(rests, id)
		} else if r.node != nil && r.node.Takes(name) {
			rests = append(rests, r.then)
		}
	}
	goingOn, tested := m.expand(rests, values, past == 0, false)
	ending, testedAtEnd := m.expand(rests, values, past == 0, true)
	broken, _, matched := m.matches(goingOn)
	brokenAtEnd, met, matchedAtEnd := m.matches(ending)
	key := fmt.Sprint(goingOn)
	if m.pastOf[key] == 0 {
		m.pastOf[key], m.pasts = len(m.pasts), append(m.pasts, goingOn)
	}
	v := verdict{m.pastOf[key], broken == 0, brokenAtEnd == 0 && met == m.unscored-m.forbidden, matched, matchedAtEnd}
	if !tested && !testedAtEnd {
		m.learned[[2]int{past, step}] = v
	}
	return v
}

// matches counts the forbidden and the required patterns that have matched, and lists the scored ones.
func (m *matcher) matches(rests []int32) (forbidden, required int, scored []int) {
	for _, id := range rests {
		switch r := m.rests[id]; {
		case r.node != nil:
		case r.done < m.forbidden:
			forbidden++
		case r.done < m.unscored:
			required++
		default:
			scored = append(scored, r.done-m.unscored)
		}
	}
	return forbidden, required, scored
}

// expand returns, in order, the matches and the rests that begin with a step, which
// some rests come to without one. It also reports whether it needed a test.
func (m *matcher) expand(rests []int32, values []int, atStart, atEnd bool) (found []int32, tested bool) {
	seen := map[int32]bool{}
	for todo := slices.Clone(rests); len(todo) > 0; {
		id := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if seen[id] {
			continue
		}
		seen[id] = true
		r, n := m.rests[id], m.rests[id].node
		switch {
		case n == nil || n.Op == pattern.Step:
			found = append(found, id)
		case n.Op == pattern.Either:
			for _, sub := range n.Subs {
				todo = append(todo, m.rest(sub, 0, r.then))
			}
		case n.Op == pattern.Sequence && r.done < len(n.Subs):
			todo = append(todo, m.rest(n.Subs[r.done], 0, m.rest(n, r.done+1, r.then)))
		case n.Op == pattern.Repeat:
			if r.done >= n.Min {
				todo = append(todo, r.then)
			}
			if n.Max == pattern.Unbounded || r.done < n.Max {
				todo = append(todo, m.rest(n.Subs[0], 0, m.rest(n, min(r.done+1, max(n.Min, n.Max)), r.then)))
			}
		case n.Op == pattern.Test:
			tested = true
			if n.Condition.Holds(values) {
				todo = append(todo, r.then)
			}
		case n.Op == pattern.Sequence, n.Op == pattern.Begin && atStart, n.Op == pattern.End && atEnd:
			todo = append(todo, r.then)
		}
	}
	slices.Sort(found)
	return found, tested
}

// bytes estimates the memory that the matcher holds.
func (m *matcher) bytes() float64 {
	const entryBytes = 100
	return float64(len(m.pasts)*(entryBytes+10*len(m.pasts[len(m.pasts)-1])) + entryBytes*(len(m.rests)+len(m.learned)))
}
