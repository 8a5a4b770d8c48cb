package stepset

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// AnyLength is the length of paths that may have any number of steps.
const AnyLength = -1

// End is where paths stop.
type End struct {
	To     []int // the target; nil if there is no one target
	Length int   // or AnyLength
}

// Equal reports whether two ends are the same.
func (e End) Equal(other End) bool { return e.Length == other.Length && slices.Equal(e.To, other.To) }

// ErrTooLong is the error for a level that a polytope can't hold.
var ErrTooLong = fault.Limitf("paths of this problem are too long to follow: they span over 2^61 levels")

// levels is the linear algebra of a set of steps.
type levels struct {
	grade   basis.Vector
	divisor *big.Int       // of the steps' products with the grade; a level is a product over this
	lifted  [][]int        // each step, with its rise put in front
	across  [][]int        // see Across
	solver  *basis.Solver  // of lifted, if those are linearly independent
	lattice *basis.Lattice // once Lattice has been called

	original *Set // the set that Replaced made this one from, or nil

	// Besides the steps, these decide all the rest.
	timed, unlisted bool
	wide            []int
}

var noLevels = new(levels)

// Lift finds the levels for a problem with one start. Unit steps toward a target need no such work.
func (s *Set) Lift(ctx context.Context, hasTarget bool) error {
	if s.Unit && hasTarget || s.Len() == 0 {
		return nil
	}
	return s.lift(ctx, nil)
}

// LiftAcross is Lift for a problem that may have several starts, ends or lengths. It returns a
// start on the lowest level.
func (s *Set) LiftAcross(ctx context.Context, starts polytope.Box) ([]int, error) {
	s.Vectors()
	s.Unit, s.Units = false, nil
	var wide []int
	for axis, lo := range starts.Lo {
		if lo < starts.Hi[axis] {
			wide = append(wide, axis)
		}
	}
	if err := s.lift(ctx, wide); err != nil {
		return nil, err
	}
	lowest := slices.Clone(starts.Lo)
	for i, axis := range wide {
		if s.across[i][1+axis] < 0 {
			lowest[axis] = starts.Hi[axis]
		}
	}
	return lowest, nil
}

// lift finds the grade, if one is needed, and from it each step's rise. The starts
// differ along the wide axes, so a move along one must rise by whole levels too.
func (s *Set) lift(ctx context.Context, wide []int) (err error) {
	earlier := s.earlier
	if s.earlier = nil; s.isLiftedBy(earlier, wide) {
		s.levels = earlier
		return nil
	}
	s.levels = &levels{grade: make(basis.Vector, s.Axes), timed: s.Timed, unlisted: s.Unlisted != nil, wide: wide}
	defer func() {
		if err != nil {
			s.lifted = nil // so that half-made levels never serve again
		}
	}()
	var heights basis.Vector
	if !s.Timed && s.Len() > 0 {
		if s.grade = nil; !s.goesBack {
			s.grade, err = basis.Grade(ctx, s.Vectors())
		}
		if err != nil {
			return err
		}
		if s.grade == nil {
			return fault.Invalidf("%w", ErrEndless)
		}
		s.divisor, heights = new(big.Int), s.grade.Dots(s.vectors)
		for i := range heights {
			basis.IncludeInGCD(s.divisor, &heights[i])
		}
		for _, axis := range wide {
			s.divisor.GCD(nil, nil, s.divisor, &s.grade[axis])
		}
	}
	coordinates := make([]int, 0, s.Len()*(1+s.Axes))
	s.lifted = slices.Grow(s.lifted, s.Len())
	for i, step := range s.Vectors() {
		rise := 1
		if !s.Timed {
			if rise, _, err = s.levelAt(&heights[i]); err != nil {
				return err
			}
		}
		coordinates = append(append(coordinates, rise), step...)
		s.lifted = append(s.lifted, slices.Clip(coordinates[i*(1+s.Axes):]))
	}
	for _, axis := range wide {
		move := vec.Unit(s.Axes, axis, cmp.Or(s.grade[axis].Sign(), 1))
		rise, _, err := s.Level(move, 0)
		if err != nil {
			return err
		}
		s.across = append(s.across, append([]int{rise}, move...))
	}
	if s.Len() > 0 && s.Unlisted == nil {
		s.solver, err = basis.NewSolver(ctx, s.lifted)
	}
	return err
}

// isLiftedBy reports whether l is what lift would find. The terms of a sequence often have the same steps, and
// finding their levels takes longer than all the rest of their compiling.
func (s *Set) isLiftedBy(l *levels, wide []int) bool {
	same := func(lifted, step []int) bool { return slices.Equal(lifted[1:], step) }
	return l != nil && l.lifted != nil && l.timed == s.Timed && slices.Equal(l.wide, wide) &&
		s.Unlisted == nil && !l.unlisted && slices.EqualFunc(l.lifted, s.Vectors(), same)
}

// WithTime returns the same steps, and the same moves Across, with levels that count steps.
func (s *Set) WithTime(ctx context.Context) (*Set, error) {
	timed := *s
	timed.Timed = true
	err := timed.lift(ctx, nil)
	for _, move := range s.across {
		timed.across = append(timed.across, append([]int{0}, move[1:]...))
	}
	return &timed, err
}

// ForOneStart returns the same steps, lifted as they would be in a problem with one start and one target.
func (s *Set) ForOneStart(ctx context.Context) (*Set, error) {
	if s.original != nil {
		return nil, fault.Invalidf("these steps stand for others")
	}
	own := new(Set)
	if err := own.Reset(&Given{Vectors: s.Vectors(), Names: s.given}, s.Axes, s.Timed, nil); err != nil {
		return nil, err
	}
	return own, own.Lift(ctx, true)
}

// Replaced returns a set of other vectors that has the same levels and the same Growth as s, for a graph with the
// same count. Unless the problem has a length, each vector must rise by a whole number of levels.
func (s *Set) Replaced(vectors [][]int) (*Set, error) {
	r := &Set{Timed: s.Timed, Axes: s.Axes, vectors: vectors}
	r.levels = &levels{grade: s.grade, divisor: s.divisor, across: s.across, original: s}
	for _, step := range vectors {
		rise, _, err := s.Level(step, 1)
		if err != nil {
			return nil, err
		}
		r.lifted = append(r.lifted, append([]int{rise}, step...))
	}
	return r, nil
}

// Grade returns a vector along which every step advances. The problem must have no length.
func (s *Set) Grade() basis.Vector {
	if s.grade != nil {
		return s.grade
	}
	signs := make([]int, s.Axes)
	for _, unit := range s.Units {
		signs[unit.Axis] = unit.Sign
	}
	return basis.NewVector(signs)
}

// Divisor returns the difference in Height between one level and the next. The steps must be Lifted, and the problem
// must have no length.
func (s *Set) Divisor() *big.Int { return s.divisor }

// Height returns how far along the Grade a point is. It grows along any path.
func (s *Set) Height(point []int) *big.Int { return s.Grade().Dot(point) }

// Level returns the level of a path with the given displacement and length. The length decides it if the steps are
// Timed, and otherwise the displacement does. Level returns false if there can be no such path.
func (s *Set) Level(displacement []int, length int) (int, bool, error) {
	if s.Timed {
		if length > polytope.MaxCoordinate {
			return 0, false, ErrTooLong
		}
		return length, true, nil
	}
	return s.levelAt(s.Height(displacement))
}

// levelAt is Level for a Height, which it overwrites.
func (s *Set) levelAt(level *big.Int) (int, bool, error) {
	remainder := new(big.Int)
	if s.divisor != nil && s.divisor.BitLen() > 1 {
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
func (s *Set) Rise(step int) int {
	if s.lifted == nil {
		return 1
	}
	return s.lifted[step][0]
}

// LowestRise returns the fewest levels that a step climbs, or math.MaxInt if there is no step.
func (s *Set) LowestRise() int {
	lowest := math.MaxInt
	for step := range s.Len() {
		lowest = min(lowest, s.Rise(step))
	}
	return lowest
}

// The methods below are not for unit steps toward a target, which have simpler answers.

// Lifted returns each step with its rise put in front.
func (s *Set) Lifted() [][]int { return s.lifted }

// Solver finds how often a path takes each of the Lifted steps. It is nil unless
// they are linearly independent, since only then is there just one answer.
func (s *Set) Solver() *basis.Solver { return s.solver }

// Across returns a move of ±1 for each axis along which the starts differ, lifted
// as a step is. Each leads from the lowest start toward the others.
func (s *Set) Across() [][]int { return s.across }

// Lattice returns all the integer combinations of the Lifted steps and the moves
// Across. Its Coords begin with those of the steps. Its first call must not be concurrent.
func (s *Set) Lattice(ctx context.Context) (_ *basis.Lattice, err error) {
	if s.lattice == nil {
		// A lattice is made from vectors that rise. Adding one to another doesn't change it.
		rising := slices.Clone(s.lifted)
		if len(rising) == 0 {
			rising = append(rising, vec.Unit(1+s.Axes, 0, 1))
		}
		for _, move := range s.across {
			move = slices.Clone(move)
			if move[0] == 0 {
				for i, x := range rising[0] {
					move[i] += x
				}
			}
			rising = append(rising, move)
		}
		s.lattice, err = basis.NewLattice(ctx, rising)
	}
	return s.lattice, err
}

// Growth returns g such that at most 2^(g·L) sequences of steps climb L levels.
//
// By induction on L, any g with Σ 2^(−g·rise) ≤ 1 will do, where the sum is over
// the steps. Bisection finds about the least. If k steps all rise by 1, it is log₂ k.
func (s *Set) Growth() float64 {
	if s.Len() == 0 {
		return 0
	}
	if s.original != nil {
		return s.original.Growth()
	}
	placeOf := map[int]int{}
	var rises, stepsWith []float64
	for _, step := range s.lifted[:len(s.Listed())] {
		place, known := placeOf[step[0]]
		if !known {
			place, placeOf[step[0]] = len(rises), len(rises)
			rises, stepsWith = append(rises, float64(step[0])), append(stepsWith, 0)
		}
		stepsWith[place]++
	}
	const (
		margin   = 1e-9 // far above the rounding in the sum
		halvings = 48   // nearly all the bits of a float64
		unseen   = 64   // bits, below which all the steps together weigh far less than the margin
	)
	lo, hi := 0.0, s.Bits()*(1+margin)/float64(s.LowestRise())
	for range halvings {
		middle := (lo + hi) / 2
		sum := s.unlistedSum(middle)
		for i, rise := range rises {
			if middle*rise < unseen {
				sum += stepsWith[i] * math.Exp2(-middle*rise)
			}
		}
		if sum <= 1-margin {
			hi = middle
		} else {
			lo = middle
		}
	}
	return hi
}
