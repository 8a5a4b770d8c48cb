package stepset

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Unlisted is a box of steps that stays a rule: delannoy in 40 axes would be 10^12 vectors.
// Each side lies within −1..1 and holds 0, and every vector but zero is a step.
//
// The box's unit steps stand in for it at the end of the list. Its other steps are sums of
// those, so the stand-ins have the same grade, and go as far along each axis.
type Unlisted struct {
	polytope.Box
	listed int // the steps before the stand-ins
}

// MostListed is the most steps of a box that are listed. Tests force it down.
var MostListed = float64(fault.MaxSteps)

// stepsOf lists a box's vectors but zero, in descending order.
func stepsOf(box polytope.Box) [][]int {
	steps := [][]int{}
	for step, more := slices.Clone(box.Lo), !box.IsEmpty(); more; more = box.Next(step) {
		if !vec.IsZero(step) {
			steps = append(steps, slices.Clone(step))
		}
	}
	slices.Reverse(steps)
	return steps
}

// setBox does the work of setGiven for some listed steps, followed by the steps of a box.
func (s *Set) setBox(listed [][]int, box polytope.Box) error {
	if err := cmp.Or(vec.Check("the corner", box.Lo, s.Axes), vec.Check("the corner", box.Hi, s.Axes)); err != nil {
		return err
	}
	if box.IsEmpty() || box.Volume()-1 <= MostListed {
		return s.setGiven(slices.Concat(listed, stepsOf(box)))
	}
	s.Unlisted = &Unlisted{box.Clone(), len(listed)}
	if s.given != "" || slices.Min(box.Lo) < -1 || slices.Max(box.Hi) > 1 || !box.Contains(make([]int, s.Axes)) {
		return s.ErrUnlisted()
	}
	steps := slices.Clone(listed)
	for _, step := range listed {
		if len(step) == s.Axes && !vec.IsZero(step) && box.Contains(step) {
			return fault.Invalidf("the step %s %w", vec.Format(step), ErrRepeatedStep)
		}
	}
	for axis := range s.Axes {
		for _, sign := range []int{box.Lo[axis], box.Hi[axis]} {
			if sign != 0 {
				steps = append(steps, vec.Unit(s.Axes, axis, sign))
			}
		}
	}
	return s.setGiven(steps)
}

// ErrUnlisted returns the error for work that needs a list of steps that are Unlisted.
func (s *Set) ErrUnlisted() error {
	return fault.Limitf("this needs a list of the steps, which are at least %.6g, and the limit is 65,536; "+
		"only a count of an open box, or of a problem whose axes are interchangeable, can do without",
		min(s.Unlisted.Volume()-1, math.MaxFloat64))
}

// Listed returns the Vectors without any stand-ins.
func (s *Set) Listed() [][]int {
	if s.Unlisted != nil {
		return s.vectors[:s.Unlisted.listed]
	}
	return s.Vectors()
}

// Count returns the number of steps, listed or not.
func (s *Set) Count() *big.Int {
	if s.Unlisted == nil {
		return big.NewInt(int64(s.Len()))
	}
	count := big.NewInt(1)
	for axis, lo := range s.Unlisted.Lo {
		count.Mul(count, big.NewInt(int64(s.Unlisted.Hi[axis]-lo+1)))
	}
	return count.Add(count, big.NewInt(int64(s.Unlisted.listed-1)))
}

// Bits returns the binary logarithm of Count.
func (s *Set) Bits() float64 {
	if s.Unlisted == nil {
		return math.Log2(float64(s.Len()))
	}
	count := new(big.Float).SetInt(s.Count()) // 3^1024 is too large for a float64
	exponent := count.MantExp(count)
	mantissa, _ := count.Float64()
	return float64(exponent) + math.Log2(mantissa)
}

// unlistedSum returns Σ 2^(−growth·rise) over the Unlisted steps, or a little more.
func (s *Set) unlistedSum(growth float64) float64 {
	switch {
	case s.Unlisted == nil:
		return 0
	case s.Timed:
		return math.Exp2(s.Bits() - growth)
	}
	sum := 0.0 // a step is any choice of stand-ins, since no axis has two
	for _, step := range s.lifted[s.Unlisted.listed:] {
		sum += (1 + sum) * math.Exp2(-growth*float64(step[0]))
	}
	return sum
}

// Furthest returns some vectors, of which one raises the left-hand side of an inequality as much as any step does.
func (s *Set) Furthest(fence polytope.Fence) [][]int {
	if s.Unlisted == nil {
		return s.Vectors()
	}
	corner := make([]int, s.Axes)
	for _, term := range fence.Terms {
		corner[term.Axis] = s.Unlisted.Hi[term.Axis]
		if term.Coef.Sign() < 0 {
			corner[term.Axis] = s.Unlisted.Lo[term.Axis]
		}
	}
	return append(slices.Clip(s.Listed()), corner)
}

// AreBox reports whether the steps are just those of a box that holds zero, each once.
func (s *Set) AreBox(box polytope.Box) bool {
	if s.Unlisted != nil {
		return s.Unlisted.listed == 0 && s.Unlisted.Equal(box)
	}
	seen := map[string]bool{}
	for i := 0; i < s.Len() && float64(s.Len()) == box.Volume()-1; i++ {
		if step := s.Vectors()[i]; box.Contains(step) && !vec.IsZero(step) {
			seen[string(vec.AppendKey(nil, step))] = true
		}
	}
	return float64(len(seen)) == box.Volume()-1
}
