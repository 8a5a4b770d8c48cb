package problem

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// ErrTooLong is the error for a level that a polytope can't hold.
var ErrTooLong = fault.Limitf("paths of this problem are too long to follow: they span over 2^61 levels")

// levels is the linear algebra of a set of steps.
type levels struct {
	grade   basis.Vector
	divisor *big.Int       // of the steps' products with the grade; a level is a product over this
	lifted  [][]int        // each step, with its rise put in front
	solver  *basis.Solver  // of lifted, if those are linearly independent
	lattice *basis.Lattice // of lifted, once Lattice has been called
}

var noLevels = new(levels)

// lift finds the grade, if one is needed, and from it each step's rise.
func (s *Steps) lift(ctx context.Context) (err error) {
	s.levels = new(levels)
	if !s.Timed {
		s.grade, err = basis.Grade(ctx, s.vectors)
		if err != nil {
			return err
		}
		if s.grade == nil {
			return fault.Invalidf("%w", ErrEndless)
		}
		s.divisor = new(big.Int)
		for _, step := range s.vectors {
			s.divisor.GCD(nil, nil, s.divisor, s.grade.Dot(step))
		}
	}
	for _, step := range s.Vectors() {
		rise, _, err := s.Level(step, 1)
		if err != nil {
			return err
		}
		s.lifted = append(s.lifted, append([]int{rise}, step...))
	}
	s.solver, err = basis.NewSolver(ctx, s.lifted)
	return err
}

// Grade returns a vector along which every step advances. The problem must have no length.
func (s *Steps) Grade() basis.Vector {
	if s.grade != nil {
		return s.grade
	}
	signs := make([]int, s.axes)
	for _, unit := range s.Units {
		signs[unit.Axis] = unit.Sign
	}
	return basis.NewVector(signs)
}

// Height returns how far along the Grade a point is. It grows along any path.
func (s *Steps) Height(point []int) *big.Int { return s.Grade().Dot(point) }

// Level returns the level of a path with the given displacement and length, of
// which only one matters. It returns false if there can be no such path.
func (s *Steps) Level(displacement []int, length int) (int, bool, error) {
	if s.Timed {
		if length > polytope.MaxCoordinate {
			return 0, false, ErrTooLong
		}
		return length, true, nil
	}
	level, remainder := s.Height(displacement), new(big.Int)
	if s.divisor != nil {
		level.QuoRem(level, s.divisor, remainder)
	}
	if level.Sign() < 0 || remainder.Sign() != 0 {
		return 0, false, nil
	}
	if !level.IsInt64() || level.Int64() > polytope.MaxCoordinate {
		return 0, false, ErrTooLong
	}
	return int(level.Int64()), true, nil
}

// Rise returns how many levels a step climbs.
func (s *Steps) Rise(step int) int {
	if s.lifted == nil {
		return 1
	}
	return s.lifted[step][0]
}

// The methods below are not for unit steps toward a target, which have simpler answers.

// Lifted returns each step with its rise put in front.
func (s *Steps) Lifted() [][]int { return s.lifted }

// Solver finds how often a path takes each of the Lifted steps. It is nil unless
// they are linearly independent, since only then is there just one answer.
func (s *Steps) Solver() *basis.Solver { return s.solver }

// Lattice returns all the integer combinations of the Lifted steps. Its first
// call must not be concurrent.
func (s *Steps) Lattice(ctx context.Context) (_ *basis.Lattice, err error) {
	if s.lattice == nil {
		s.lattice, err = basis.NewLattice(ctx, s.lifted)
	}
	return s.lattice, err
}

// Growth returns g such that at most 2^(g·L) sequences of steps climb L levels.
//
// By induction on L, any g with Σ 2^(−g·rise) ≤ 1 will do, where the sum is over
// the steps. Bisection finds about the least. If k steps all rise by 1, it is log₂ k.
func (s *Steps) Growth() float64 {
	stepsWith := map[int]float64{}
	var rises []int
	for _, step := range s.lifted {
		if stepsWith[step[0]] == 0 {
			rises = append(rises, step[0])
		}
		stepsWith[step[0]]++
	}
	const (
		margin   = 1e-9 // far above the rounding in the sum
		halvings = 48   // nearly all the bits of a float64
	)
	lo, hi := 0.0, math.Log2(float64(s.Len()))*(1+margin)/float64(slices.Min(rises))
	for range halvings {
		middle, sum := (lo+hi)/2, 0.0
		for _, rise := range rises {
			sum += stepsWith[rise] * math.Exp2(-middle*float64(rise))
		}
		if sum <= 1-margin {
			hi = middle
		} else {
			lo = middle
		}
	}
	return hi
}
