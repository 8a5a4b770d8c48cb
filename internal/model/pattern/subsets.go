package pattern

import (
	"context"
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// MaxStates is the most states that the automaton of a problem's patterns may have.
const MaxStates = 1 << 16

// The subset construction may make states that later turn out to be the same, so it
// is allowed more. Its work is counted in instructions run: about a second's worth.
const (
	maxSubsets = 2 * MaxStates
	maxWork    = 1 << 26
)

var errTooManyStates = fault.Limitf("the patterns' automaton has more states than the limit of 65,536; " +
	"use shorter repeats or fewer patterns, or begin with ^ a pattern that describes the whole path")

// A move is where a letter leads from a state. It is a state if it is 0 or more, or
// dead, or else one of the decisions, counted down from there.
type move = int32

// dead is the move after which no path can count.
const dead move = -1

// A decision asks a question, and has a move for each answer. If question is negative, the decision asks nothing: it
// has one move, on which the patterns of match set number −question match.
type decision struct {
	question int32
	moves    []move
}

// machine is a deterministic automaton.
type machine struct {
	start     move
	states    []state
	decisions []decision
	placeOf   map[string]int32 // of each decision, so that equal ones are one
}

type state struct {
	moves   []move // for each letter; the first is unused
	accepts bool   // a path may end here
	ending  int32  // the set of the patterns that match only if the path ends here
}

// appendKey appends what a state says of a path that ends there.
func (s state) appendKey(key []byte) []byte {
	return strconv.AppendBool(appendKey(key, s.ending), s.accepts)
}

// decide returns the move that asks a question, unless all its answers lead the same way.
func (m *machine) decide(question int32, moves []move) move {
	if slices.Min(moves) == slices.Max(moves) && (question >= 0 || moves[0] == dead) {
		return moves[0]
	}
	key := string(appendKey(appendKey(nil, question), moves...))
	return dead - 1 - intern(m.placeOf, key, &m.decisions, decision{question, moves})
}

func (m *machine) decision(mv move) *decision { return &m.decisions[dead-1-mv] }

func appendKey(key []byte, numbers ...int32) []byte {
	for _, n := range numbers {
		key = binary.AppendVarint(key, int64(n))
	}
	return key
}

// A builder makes a machine whose states are sets of waiting threads. A required
// pattern that has matched is a thread that waits at its match instruction for good.
type builder struct {
	machine
	*program
	*alphabet
	ctx context.Context

	threads    [][]int32 // of each state
	stateOf    map[string]int32
	matchSets  []MatchSet
	matchSetOf map[string]int32
	answers    []int32 // to each question, or -1 while it isn't asked
	visited    []int   // for each instruction, the last run that reached it
	best       []int32 // for each group, scratch space
	runs       int
	stack      []int32
	spent      int
}

func determinize(ctx context.Context, p *program, a *alphabet) (*machine, []MatchSet, error) {
	b := &builder{program: p, alphabet: a, ctx: ctx, stateOf: map[string]int32{}}
	b.matchSets, b.matchSetOf = []MatchSet{{}}, map[string]int32{}
	b.placeOf, b.answers = map[string]int32{}, slices.Repeat([]int32{-1}, len(a.questions))
	b.visited, b.best = make([]int, len(p.insts)), make([]int32, p.groups+1)
	b.start = b.move(p.entries, 0)
	var stepped []int32
	for s := 0; s < len(b.states) && !b.exhausted(); s++ {
		moves := []move{dead}
		for l := 1; l < len(a.letters); l++ {
			stepped = append(stepped[:0], p.entries...) // a match may begin at any point
			for _, pc := range b.threads[s] {
				if in := &p.insts[pc]; in.op == match {
					stepped = append(stepped, pc)
				} else if in.node.Takes(a.letters[l].name) {
					stepped = append(stepped, in.next)
				}
			}
			b.spent += len(b.threads[s])
			moves = append(moves, b.move(stepped, l))
		}
		b.states[s].moves, b.threads[s] = moves, nil
	}
	switch {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case len(b.states) > maxSubsets:
		return nil, nil, errTooManyStates
	case b.spent > maxWork:
		return nil, nil, fault.Limitf("the patterns' automaton takes too long to build, " +
			"which is a limit like that of 65,536 states; use shorter repeats, or fewer tests")
	}
	return &b.machine, b.matchSets, nil
}

func (b *builder) exhausted() bool {
	return len(b.states) > maxSubsets || b.spent > maxWork || b.ctx.Err() != nil
}

// move runs some threads at a point, which a letter has led to. If that depends on a
// question, it does so again for each answer.
func (b *builder) move(threads []int32, letter int) move {
	const overhead = 32 // of a move, as so many instructions
	b.spent += overhead
	if b.exhausted() {
		return dead
	}
	goingOn := b.run(threads, letter, false)
	if goingOn.forbidden {
		return dead
	}
	ending := goingOn
	if goingOn.sawEnd {
		ending = b.run(threads, letter, true)
	}
	question := goingOn.question
	if question < 0 && !ending.forbidden {
		question = ending.question
	}
	if question < 0 {
		return b.arrive(goingOn, ending, letter)
	}
	moves := make([]move, len(b.questions[question].holds))
	for answer := range moves {
		b.answers[question] = int32(answer)
		moves[answer] = b.move(threads, letter)
	}
	b.answers[question] = -1
	return b.decide(question, moves)
}

// arrive returns the move to the state of a path, given what its threads do if it goes on and if it ends.
func (b *builder) arrive(goingOn, ending result, letter int) move {
	own := state{accepts: !ending.forbidden && ending.matched == len(b.required)}
	if own.accepts && len(ending.scored) > len(goingOn.scored) {
		matchesAnyway := func(i int32) bool { return slices.Contains(goingOn.scored, i) }
		atEnd := MatchSet{Scored: slices.DeleteFunc(ending.scored, matchesAnyway), Step: NoStep}
		if b.byLastStep {
			atEnd.Step = b.letters[letter].step
		}
		own.ending = b.matchSet(atEnd)
	}
	s := b.stateFor(goingOn.waiting, own)
	if len(goingOn.scored) == 0 {
		return s
	}
	return b.decide(-b.matchSet(MatchSet{Scored: goingOn.scored, Step: NoStep}), []move{s})
}

func (b *builder) matchSet(f MatchSet) int32 {
	slices.Sort(f.Scored)
	return intern(b.matchSetOf, string(appendKey(appendKey(nil, f.Step), f.Scored...)), &b.matchSets, f)
}

// result is what some threads do at a point.
type result struct {
	waiting   []int32
	forbidden bool    // a forbidden pattern matches
	matched   int     // how many required patterns match
	scored    []int32 // the scored patterns that match
	question  int32   // the first that is needed and has no answer yet, or -1
	sawEnd    bool    // it matters whether the path ends here
}

// run follows some threads until each waits for a step, matches or fails.
func (b *builder) run(threads []int32, letter int, atEnd bool) result {
	b.runs++
	r := result{question: -1}
	var stalled []int32 // at a test whose question has no answer
	for b.stack = append(b.stack[:0], threads...); len(b.stack) > 0; b.spent++ {
		pc := b.stack[len(b.stack)-1]
		b.stack = b.stack[:len(b.stack)-1]
		if b.visited[pc] == b.runs {
			continue
		}
		b.visited[pc] = b.runs
		in, goesOn := &b.insts[pc], false
		switch in.op {
		case match:
			if in.owner == scored {
				r.scored = append(r.scored, b.scoredAt[pc])
				break
			}
			r.forbidden = r.forbidden || in.owner == forbidden
			r.matched++
			fallthrough
		case Step:
			r.waiting = append(r.waiting, pc)
		case fork:
			b.stack, goesOn = append(b.stack, in.alt), true
		case Begin:
			goesOn = letter == 0
		case End:
			r.sawEnd, goesOn = true, atEnd
		case Test:
			switch o := b.letters[letter].outcomes[in.test]; {
			case o.question < 0:
				goesOn = o == always
			case b.answers[o.question] < 0:
				stalled = append(stalled, pc)
			default:
				goesOn = b.questions[o.question].holds[b.answers[o.question]][o.test]
			}
		}
		if goesOn {
			b.stack = append(b.stack, in.next)
		}
	}
	// Once a required pattern has matched, its other threads no longer matter.
	needless := func(pc int32) bool {
		owner := b.insts[pc].owner
		return owner >= 0 && owner != pc && b.visited[owner] == b.runs
	}
	r.waiting = slices.DeleteFunc(r.waiting, needless)
	for _, pc := range slices.DeleteFunc(stalled, needless) {
		in := &b.insts[pc]
		question, overtaken := b.letters[letter].outcomes[in.test].question, b.visited[in.next] == b.runs
		if !overtaken && (r.question < 0 || question < r.question) {
			r.question = question
		}
	}
	return r
}

// stateFor returns the state of some waiting threads, after dropping each thread over which another has priority.
func (b *builder) stateFor(waiting []int32, own state) move {
	for _, pc := range waiting {
		b.best[b.insts[pc].group] = math.MinInt32
	}
	for _, pc := range waiting {
		in := &b.insts[pc]
		b.best[in.group] = max(b.best[in.group], in.priority)
	}
	waiting = slices.DeleteFunc(waiting, func(pc int32) bool { return b.insts[pc].priority < b.best[b.insts[pc].group] })
	slices.Sort(waiting)
	b.spent += 2 * len(waiting)
	s := intern(b.stateOf, string(own.appendKey(appendKey(nil, waiting...))), &b.threads, waiting)
	if int(s) == len(b.states) {
		b.states = append(b.states, own)
	}
	return s
}

// intern returns the place in a list of the value with some key, and appends it if it is new.
func intern[T any](places map[string]int32, key string, list *[]T, value T) int32 {
	place, known := places[key]
	if !known {
		place = int32(len(*list))
		places[key], *list = place, append(*list, value)
	}
	return place
}
