package model

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// ErrEndless is the cause when steps can return to their start and there is no length.
var ErrEndless = errors.New("these steps can bring a path back to where it was, so paths could go on for ever")

// ErrRepeatedStep is the cause when a step is given twice.
var ErrRepeatedStep = errors.New("is in the set twice")

// Steps is a checked step set. Each step raises a path's level: by 1 if there is
// a length, and otherwise by its product with a grade, in lowest terms.
type Steps struct {
	Unit  bool   // each step is ±1 on an axis of its own
	Moves []Move // the steps, if Unit

	axes    int
	vectors [][]int
	timed   bool
	grade   basis.Vector
	divisor *big.Int
	lifted  [][]int        // each step after its rise in level
	lattice *basis.Lattice // of lifted, once a space has needed it
	solver  *basis.Solver  // of lifted, if those are independent
}

// Move is a unit step.
type Move struct{ Axis, Sign int }

// Len returns the number of steps.
func (s *Steps) Len() int { return max(len(s.Moves), len(s.vectors)) }

// Vectors returns the steps in order. Its first call must not be concurrent.
func (s *Steps) Vectors() [][]int {
	if s.vectors == nil {
		for _, move := range s.Moves {
			vector := make([]int, s.axes)
			vector[move.Axis] = move.Sign
			s.vectors = append(s.vectors, vector)
		}
	}
	return s.vectors
}

func (s *Steps) set(ctx context.Context, spec *Spec) error {
	*s = Steps{Unit: true, Moves: s.Moves[:0], axes: spec.Axes(), timed: spec.Length != nil}
	switch {
	case spec.Steps != nil:
		if err := s.setGiven(spec.Steps); err != nil {
			return err
		}
	case spec.FreeEnd:
		for axis := range s.axes {
			s.Moves = append(s.Moves, Move{axis, 1})
		}
	default:
		for axis, d := range spec.Dims {
			if d != 0 {
				s.Moves = append(s.Moves, Move{axis, d>>63 | 1})
			}
		}
	}
	if s.Unit && !spec.FreeEnd || s.Len() == 0 {
		return nil
	}
	return s.lift(ctx)
}

func (s *Steps) setGiven(steps [][]int) error {
	if len(steps) > fault.MaxSteps {
		return fault.Limitf("the set has %d steps, and the limit is 65,536", len(steps))
	}
	seen := make(map[string]bool, len(steps))
	moved := make([]bool, s.axes)
	for _, step := range steps {
		if err := checkVector("the step", step, s.axes); err != nil {
			return err
		}
		key := string(AppendKey(nil, step))
		if seen[key] {
			return fault.Invalidf("the step %s %w", Format(step), ErrRepeatedStep)
		}
		seen[key] = true
		s.vectors = append(s.vectors, slices.Clone(step))
		if move, isUnit := AsMove(step); isUnit && !moved[move.Axis] {
			s.Moves, moved[move.Axis] = append(s.Moves, move), true
		}
	}
	if s.Unit = len(s.Moves) == len(steps); !s.Unit {
		s.Moves = nil
	}
	if s.timed || s.Unit {
		return nil
	}
	for _, step := range steps { // the common cycle is found without a linear program
		opposite := Difference(make([]int, s.axes), step)
		if seen[string(AppendKey(nil, opposite))] {
			return fault.Invalidf("%w", ErrEndless)
		}
	}
	return nil
}

// AsMove returns the step as a Move, if it is ±1 on one axis.
func AsMove(step []int) (Move, bool) {
	var move Move
	for axis, x := range step {
		if x != 0 && move.Sign != 0 {
			return move, false
		} else if x != 0 {
			move = Move{axis, x}
		}
	}
	return move, move.Sign == 1 || move.Sign == -1
}

// AppendKey appends bytes that only an equal vector of the same length gives.
func AppendKey(key []byte, v []int) []byte {
	for _, x := range v {
		key = binary.AppendVarint(key, int64(x))
	}
	return key
}

// Difference returns a − b.
func Difference(a, b []int) []int {
	difference := make([]int, len(a))
	for i := range a {
		difference[i] = a[i] - b[i]
	}
	return difference
}

func (s *Steps) lift(ctx context.Context) (err error) {
	if !s.timed {
		if s.grade, err = basis.Grade(ctx, s.vectors); err != nil {
			return err
		} else if s.grade == nil {
			return fault.Invalidf("%w", ErrEndless)
		}
		s.divisor = new(big.Int)
		for _, step := range s.vectors {
			s.divisor.GCD(nil, nil, s.divisor, s.grade.Dot(step))
		}
	}
	for _, step := range s.Vectors() {
		rise, _, err := s.level(step, 1)
		if err != nil {
			return err
		}
		s.lifted = append(s.lifted, append([]int{rise}, step...))
	}
	s.solver, err = basis.NewSolver(ctx, s.lifted)
	return err
}

var errTooLong = fault.Limitf("paths of this problem are too long to follow: they span over 2^61 levels")

// level returns the level of a path with the given displacement and length, or
// false if there can be no such path.
func (s *Steps) level(displacement []int, length int) (int, bool, error) {
	level, remainder := big.NewInt(int64(length)), new(big.Int)
	if !s.timed {
		level.QuoRem(s.grade.Dot(displacement), s.divisor, remainder)
	}
	if level.Sign() < 0 || remainder.Sign() != 0 {
		return 0, false, nil
	}
	if !level.IsInt64() || level.Int64() > polytope.MaxCoordinate {
		return 0, false, errTooLong
	}
	return int(level.Int64()), true, nil
}

func (s *Steps) findLattice(ctx context.Context) (err error) {
	if s.lattice == nil {
		s.lattice, err = basis.NewLattice(ctx, s.lifted)
	}
	return err
}

// locate returns the lattice's coordinates for a path's end, or false if it has none.
func (s *Steps) locate(displacement []int, length int) (basis.Vector, bool, error) {
	level, found, err := s.level(displacement, length)
	if !found {
		return nil, false, err
	}
	coords, found := s.lattice.Locate(basis.NewVector([]int{level}, displacement))
	return coords, found, nil
}

// height orders the points of any path.
func (s *Steps) height(p []int) *big.Int {
	if !s.Unit {
		return s.grade.Dot(p)
	}
	signs := make([]int, s.axes)
	for _, move := range s.Moves {
		signs[move.Axis] = move.Sign
	}
	return basis.NewVector(signs).Dot(p)
}

// growth returns g such that at most 2^(g·L) sequences of steps rise by L levels.
// By induction any g with Σ 2^(-g·rise) ≤ 1 will do.
func (s *Steps) growth() float64 {
	counts := map[int]float64{}
	var rises []int
	for _, step := range s.lifted {
		if counts[step[0]]++; counts[step[0]] == 1 {
			rises = append(rises, step[0])
		}
	}
	const margin = 1e-9 // far above the rounding in the sum
	lo, hi := 0.0, math.Log2(float64(s.Len()))*(1+margin)/float64(slices.Min(rises))
	for range 48 {
		middle, sum := (lo+hi)/2, 0.0
		for _, rise := range rises {
			sum += counts[rise] * math.Exp2(-middle*float64(rise))
		}
		if sum <= 1-margin {
			hi = middle
		} else {
			lo = middle
		}
	}
	return hi
}
