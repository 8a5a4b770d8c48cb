package plain

import (
	"cmp"
	"encoding/binary"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// leveller pushes the ways to each reached state on along every step, in a map for each level.
type leveller struct {
	*problem.Problem
	rules   *problem.Rules // the problem's, or else ones that ask nothing more
	modulus uint64
	last    int

	matcher             *matcher
	scorer              *scorer
	names               string // of the start, and then of each step
	usesTime, testsTime bool
	closed              map[string]bool // each closed edge, as its two points, either way round
	mayArrive           func(point []int, levels int) bool

	pending map[int]map[string]paths
	held    int            // states in those
	earlier map[string]int // 1 more than the first level of each state, if only the shortest paths count
	values  []int
	key     []byte
}

// A state is a point, and then these numbers.
const (
	viaPassed = iota
	taken     // steps so far, if a pattern reads that; else 0
	past      // as the matcher knows it
	statistic // as the scorer numbers its values
	ending    // 0 unless the patterns let the path end here; then as the scorer numbers what that does
	extras
)

// noStep stands for the step by which a path comes to its start.
const noStep = -1

// byLevels adds each of any problem's paths to the tally for its end, unless that is nil. If
// they have several ends, it goes up to the level last.
func byLevels(
	job work.Job, p *problem.Problem, last int, modulus uint64, tallyAt func(point []int, level int) Tally,
) error {
	if p.Rules == nil || !p.Rules.Spread {
		own, found, err := p.Level(p.End)
		if !found {
			return err
		}
		last = own
	} else if p.Rules.MaxLength != stepset.AnyLength {
		last = min(p.Rules.MaxLength, 2*last+1) // since a generous length may be 10^18
	}
	l := newLeveller(p, last, modulus)
	if err := l.start(job); err != nil || l.rules.Empty {
		return err
	}
	state := make([]int, len(p.From)+extras)
	ended := false
	for reported, visited := 0, 0; len(l.pending) > 0 && (!ended || !l.rules.Shortest); {
		level := slices.Min(slices.Collect(maps.Keys(l.pending)))
		for key, ways := range l.pending[level] {
			visited += 1 + p.Steps.Len()/8
			if visited >= statesBetweenChecks {
				if err := cmp.Or(l.afford(job), job.Advance(float64(level-reported)/float64(last+1))); err != nil {
					return err
				}
				visited, reported = 0, level
			}
			decode(state, key)
			if p.Blocks(state[:len(p.From)]) || l.rules.Shortest && !l.isEarliest(state, level) {
				continue
			}
			if point, extra := state[:len(p.From)], state[len(p.From):]; l.isEnd(state, level) {
				if tally := tallyAt(point, level); tally != nil {
					ended = l.scorer.end(tally, ways, extra[statistic], extra[ending]) || ended
				}
			}
			for step, next := range l.successors(state) {
				l.arrive(next, level+l.Steps.Rise(step), step, ways)
			}
		}
		l.held -= len(l.pending[level])
		delete(l.pending, level)
	}
	return nil
}

// isEarliest reports whether no path was in a state on an earlier level. What can't
// decide whether a path counts is left out of the state for this.
func (l *leveller) isEarliest(state []int, level int) bool {
	state = slices.Clone(state)
	if extra := state[len(l.From):]; !l.rules.StatRange.IsBounded() {
		extra[statistic], extra[ending] = 0, min(extra[ending], 1)
		if !l.testsTime {
			extra[taken] = 0
		}
	}
	key := string(vec.AppendKey(nil, state))
	l.earlier[key] = cmp.Or(l.earlier[key], level+1)
	return l.earlier[key] == level+1
}

func newLeveller(p *problem.Problem, last int, modulus uint64) *leveller {
	l := &leveller{Problem: p, rules: p.Rules, modulus: modulus, last: last, names: " " + p.Steps.Names()}
	if l.rules == nil {
		l.rules = &problem.Rules{Starts: polytope.Box{Lo: p.From, Hi: p.From}, MaxLength: p.Length}
		if p.To != nil {
			l.rules.Targets = &polytope.Box{Lo: p.To, Hi: p.To}
		}
	}
	l.matcher, l.usesTime, l.mayArrive = newMatcher(l.rules), l.rules.UsesTime(), arrivalTest(p.Steps, l.rules)
	l.scorer, l.testsTime = newScorer(l.rules, modulus), l.rules.TestsUse(expr.UsesTime)
	l.pending, l.earlier, l.closed = map[int]map[string]paths{}, map[string]int{}, map[string]bool{}
	for _, edge := range l.rules.Edges {
		l.closed[string(vec.AppendKey(vec.AppendKey(nil, edge[0]), edge[1]))] = true
		l.closed[string(vec.AppendKey(vec.AppendKey(nil, edge[1]), edge[0]))] = true
	}
	return l
}

func (l *leveller) afford(job work.Job) error {
	return job.Afford(work.Cost{Bytes: float64(l.held+len(l.earlier))*stateBytes/2 + l.matcher.bytes() + l.scorer.bytes()})
}

// starts yields a new state at each start, which arrive or land must bring up to date.
func (l *leveller) starts(yield func(state []int) bool) {
	box := l.rules.Starts
	for point, more := slices.Clone(box.Lo), !l.rules.Empty; more; more = box.Next(point) {
		if !yield(append(slices.Clone(point), make([]int, extras)...)) {
			return
		}
	}
}

func (l *leveller) start(job work.Job) error {
	for state := range l.starts {
		level, _, err := l.Steps.Level(vec.Difference(state[:len(l.From)], l.From), 0)
		if err := cmp.Or(err, l.afford(job), job.Err()); err != nil {
			return err
		}
		l.arrive(state, level, noStep, paths{weight: 1 % l.modulus})
	}
	return nil
}

// successors yields each step from a state that nothing is in the way of, and the state with its point and its steps
// taken brought up to date. That is reused.
func (l *leveller) successors(state []int) iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		axes, next := len(l.From), make([]int, len(state))
		for i, step := range l.Steps.Vectors() {
			copy(next, state)
			for axis, x := range step {
				next[axis] += x
			}
			if l.usesTime {
				next[axes+taken]++
			}
			if l.mayGo(state[:axes], next[:axes]) && (!l.rules.Slide || l.maySlide(state[:axes], step)) && !yield(i, next) {
				return
			}
		}
	}
}

// mayGo reports whether neither a closed edge nor a blocked corner lies between two points.
func (l *leveller) mayGo(from, to []int) bool {
	if len(l.closed) > 0 && l.closed[string(vec.AppendKey(vec.AppendKey(l.key[:0], from), to))] {
		return false
	}
	cutsCorners := l.rules.Corners && vec.IsDiagonal(vec.Difference(to, from))
	return !cutsCorners || !l.Blocks([]int{from[0], to[1]}) && !l.Blocks([]int{to[0], from[1]})
}

// maySlide reports whether a step can go from each lattice point on its way to the next.
func (l *leveller) maySlide(from, step []int) bool {
	hop, hops := vec.Primitive(step)
	from, to := slices.Clone(from), slices.Clone(from)
	for range hops {
		for axis, x := range hop {
			to[axis] += x
		}
		if l.Blocks(to) || !l.mayGo(from, to) {
			return false
		}
		copy(from, to)
	}
	return true
}

// arrive adds ways to the state that a step, or the start, leads to. Only the
// state's point and its steps taken are up to date.
func (l *leveller) arrive(state []int, level, step int, ways paths) {
	ways, goesOn := l.land(state, level, step, ways)
	if !goesOn {
		return
	}
	if l.pending[level] == nil {
		l.pending[level] = map[string]paths{}
	}
	l.key = vec.AppendKey(l.key[:0], state)
	old, seen := l.pending[level][string(l.key)]
	l.pending[level][string(l.key)] = l.either(old, ways)
	if !seen {
		l.held++
	}
}

// land brings the rest of such a state up to date, and returns its ways. It returns false if the rules end them.
func (l *leveller) land(state []int, level, step int, ways paths) (paths, bool) {
	point, extra := state[:len(l.From)], state[len(l.From):]
	if level > l.last || !l.mayArrive(point, l.last-level) {
		return ways, false
	}
	for extra[viaPassed] < len(l.Via) && slices.Equal(point, l.Via[extra[viaPassed]]) {
		extra[viaPassed]++
	}
	extra[ending] = 1
	if len(l.matcher.roots) > 0 {
		if l.values = append(append(l.values[:0], point...), extra[taken]); step == noStep {
			l.values = append(l.values, make([]int, len(point))...)
		} else {
			l.values = append(l.values, l.Steps.Vectors()[step]...)
		}
		v := l.matcher.judge(extra[past], step, l.names[step+1], l.values)
		if !v.goesOn {
			return ways, false
		}
		extra[past] = v.past
		ways, extra[statistic] = l.scorer.apply(l.scorer.effectOf(v.matched, nil, l.values), ways, extra[statistic])
		extra[ending] = 0
		if v.mayEnd {
			extra[ending] = l.scorer.endingOf(l.scorer.effectOf(v.matchedAtEnd, v.matched, l.values))
		}
	}
	return ways, true
}

func (l *leveller) isEnd(state []int, level int) bool {
	point, extra := state[:len(l.From)], state[len(l.From):]
	if l.rules.MaxLength != stepset.AnyLength && (level < l.Length || level > l.rules.MaxLength) {
		return false
	}
	return extra[ending] > 0 && extra[viaPassed] == len(l.Via) &&
		(l.rules.Targets == nil || l.rules.Targets.Contains(point)) &&
		!slices.ContainsFunc(l.rules.Ends, func(end *expr.Condition) bool { return !end.Holds(point) })
}

// decode is the inverse of vec.AppendKey.
func decode(state []int, key string) {
	bytes := []byte(key)
	for i := range state {
		x, n := binary.Varint(bytes)
		state[i], bytes = int(x), bytes[n:]
	}
}

// arrivalTest returns a test that fails only for points too far from the targets
// for the levels that are left. Its margin covers the rounding.
func arrivalTest(steps *stepset.Set, rules *problem.Rules) func(point []int, levels int) bool {
	if rules.Targets == nil || steps.Len() == 0 {
		return func([]int, int) bool { return true }
	}
	axes := len(rules.Targets.Lo)
	slowest, fastest := slices.Repeat([]float64{math.Inf(1)}, axes), slices.Repeat([]float64{math.Inf(-1)}, axes)
	if rules.Spread { // a path may end early, which is like standing still
		clear(slowest)
		clear(fastest)
	}
	for i, step := range steps.Vectors() {
		for axis, x := range step {
			speed := float64(x) / float64(steps.Rise(i))
			slowest[axis], fastest[axis] = min(slowest[axis], speed), max(fastest[axis], speed)
		}
	}
	return func(point []int, levels int) bool {
		for axis, x := range point {
			nearest, furthest := float64(rules.Targets.Lo[axis]-x), float64(rules.Targets.Hi[axis]-x)
			margin := 1e-9 * max(math.Abs(nearest), math.Abs(furthest))
			if furthest+margin < slowest[axis]*float64(levels) || nearest-margin > fastest[axis]*float64(levels) {
				return false
			}
		}
		return true
	}
}
