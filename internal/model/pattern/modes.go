package pattern

import (
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// Rules is what Compile needs to know of a problem.
type Rules struct {
	Forbid, Require []*Node
	Scored          []*Node // those of the weights and the statistic
	ScoresReadStep  bool    // a value of one of those does
	Steps           [][]int
	Names           string // a byte for each step
	// Closed has, for each step, the points on which it may not land, or nil.
	Closed []shape.Set
	// Box holds every point of every path, with t as its last axis.
	Box polytope.Box
}

// Mode is a state of the automaton, with the guard of the arcs that lead to it.
type Mode struct {
	Arcs         []Arc // by ascending Step
	Zone         int   // an index of the Guards, or Unguarded
	Starts, Ends bool  // a path may start in it, or end in it
	// AtStart and AtEnd are the match sets of starting and of ending. AtEnd has only the patterns that wouldn't match
	// if the path went on.
	AtStart, AtEnd int32
}

// A MatchSet lists the scored patterns that have a match ending at one point of a path. Set number 0 is empty.
type MatchSet struct {
	Scored []int32 // their places in the Rules' list
	Step   int32   // the path's last, if this is at its end and a value may read that; else NoStep
}

// NoStep stands for the step that leads to a path's start.
const NoStep = -1

// Automaton is what Compile makes. At any point, at most one start mode can be entered,
// and at most one by each step from a given mode. It has no modes if no path counts.
type Automaton struct {
	Modes     []Mode
	Guards    []Guard
	MatchSets []MatchSet
}

// Guard is the points at which a mode can't be entered. Closed may be nil.
type Guard struct {
	Tests  shape.Set // with t as a further axis
	Closed shape.Set // one of the Rules' Closed
}

// Unguarded is the Guard of a mode that may be entered anywhere.
const Unguarded = -1

// Arc is one way to go on from a mode: by this step, into that mode.
type Arc struct {
	Step uint16
	To   int32
	// Effect is the number of the match set where the step lands. The compiler replaces it by the number of an effect.
	Effect int32
}

// MaxArcs bounds the arcs of all the modes, each of which costs a DP about 150 bytes.
const MaxArcs = 1 << 21

// ErrTooManyArcs is the error for more than MaxArcs arcs.
var ErrTooManyArcs = fault.Limitf("the states of the rules' automaton, times the steps, " +
	"are over the limit of 2^21; use fewer of either")

// Compile returns the automaton of the rules.
func Compile(ctx context.Context, r *Rules) (*Automaton, error) {
	p, err := newProgram(r)
	if err != nil {
		return nil, err
	}
	a, err := newAlphabet(p, r)
	if err != nil {
		return nil, err
	}
	m, matchSets, err := determinize(ctx, p, a)
	if err != nil {
		return nil, err
	}
	m = m.minimize(len(a.letters))
	if len(m.states) > MaxStates {
		return nil, errTooManyStates
	}
	f := &flattener{machine: m, alphabet: a, rules: r, modeOf: map[[2]int32]int32{}}
	f.guardOf, f.setOf = map[string]int32{}, map[string]int32{}
	f.sets, f.MatchSets = slices.Clone(r.Closed), matchSets
	f.flatten()
	if f.arcs > MaxArcs {
		return nil, ErrTooManyArcs
	}
	return &f.Automaton, nil
}

// A flattener turns each way through the decisions into an arc to a guarded mode.
type flattener struct {
	*machine
	*alphabet
	rules *Rules

	Automaton
	stateIn []int32            // of each mode
	modeOf  map[[2]int32]int32 // from a state and a guard
	arcs    int

	sets           []shape.Set // the closed points of each step, and then each answer's
	guardOf, setOf map[string]int32
}

func (f *flattener) flatten() {
	f.each(f.start, nil, 0, func(mode, matchSet int32) { f.Modes[mode].Starts, f.Modes[mode].AtStart = true, matchSet })
	arcsOf := make([][]Arc, len(f.states)) // which modes of one state share
	for mode := 0; mode < len(f.Modes) && f.arcs <= MaxArcs; mode++ {
		s := f.stateIn[mode]
		known := arcsOf[s] != nil
		for step := 0; step < len(f.letterOf) && !known; step++ {
			var guard []int32
			if f.rules.Closed[step] != nil {
				guard = []int32{int32(step)}
			}
			f.each(f.states[s].moves[f.letterOf[step]], guard, 0, func(to, matchSet int32) {
				arcsOf[s] = append(arcsOf[s], Arc{uint16(step), to, matchSet})
			})
		}
		if known {
			f.arcs += len(arcsOf[s])
		}
		f.Modes[mode].Arcs = arcsOf[s]
	}
}

// each visits the mode at the end of each way through a move. The guard lists the
// sets that the answers so far rule out.
func (f *flattener) each(mv move, guard []int32, matchSet int32, visit func(mode, matchSet int32)) {
	if mv == dead || f.arcs > MaxArcs {
		return
	}
	if mv >= 0 {
		f.arcs++
		visit(f.mode(mv, guard), matchSet)
		return
	}
	d := f.decision(mv)
	if d.question < 0 {
		f.each(d.moves[0], guard, -d.question, visit)
		return
	}
	answers := map[move][]int32{}
	for answer, next := range d.moves {
		answers[next] = append(answers[next], int32(answer))
	}
	for answer, next := range d.moves {
		if next == dead || answers[next][0] != int32(answer) {
			continue
		}
		set := intern(f.setOf, string(appendKey(appendKey(nil, d.question), answers[next]...)), &f.sets, nil)
		if f.sets[set] == nil {
			f.sets[set] = f.questions[d.question].unless(answers[next], f.rules.Box)
		}
		f.each(next, append(slices.Clip(guard), set), matchSet, visit)
	}
}

// mode returns the mode of a state with a guard.
func (f *flattener) mode(s move, guard []int32) int32 {
	place := int32(Unguarded)
	if len(guard) > 0 {
		tests := new(shape.Union)
		own := Guard{Tests: tests}
		for _, set := range guard {
			if int(set) < len(f.rules.Closed) {
				own.Closed = f.sets[set]
			} else {
				tests.Members = append(tests.Members, f.sets[set])
			}
		}
		place = intern(f.guardOf, string(appendKey(nil, slices.Sorted(slices.Values(guard))...)), &f.Guards, own)
	}
	mode, known := f.modeOf[[2]int32{s, place}]
	if !known {
		mode = int32(len(f.Modes))
		f.modeOf[[2]int32{s, place}] = mode
		f.Modes = append(f.Modes, Mode{Zone: int(place), Ends: f.states[s].accepts, AtEnd: f.states[s].ending})
		f.stateIn = append(f.stateIn, s)
	}
	return mode
}
