package stencil

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// This file finds half-spaces that hardly any path leaves.
//
// A walk by ±1 is nearly always within some multiple of √t of its start. Chernoff's bound makes that precise. Take a
// direction, let x be how far a path has gone along it, and pick any θ > 0. Suppose that a step multiplies the sum of
// weight·e^(θx) over all paths by at most e^Λ(θ) times the course's own growth. The paths that ever reach
//
//	θx − Λ(θ)·t ≥ a
//
// then make up at most e^−a of the course's bound (Ville's inequality). So each θ gives a half-space in x and t. It is
// a tangent to the curve √t, and a few tangents follow that curve closely.
//
// A pass that counts the trapped paths needs only those that come back. Let no trap lie beyond x = b, and pick any
// φ > 0. By the same inequality, the ways on from x at time t that ever get back to b are at most a share of
//
//	e^(−φ·(x−b) + Λ'·(last−t)),  where Λ' is Λ(−φ), or 0 if that is negative, since a path may get back early.
//
// Now stop each path when it first reaches θx − Λ(θ)·t + φ·(x−b) − Λ'·(last−t) ≥ a. Its chance of getting back is then
// at most e^−a times its e^(θx − Λ(θ)·t), and those add up to at most the course's bound. So this tighter half-space
// loses no more than the first kind does. Together such half-spaces make a lens, which in two axes has a third of the
// states.

// These are the times at which the half-spaces' boundaries touch their curves, as shares of the last level.
var (
	outwardTimes   = []float64{0.08, 0.25, 0.75}
	returningTimes = []float64{0.06, 0.22, 0.5, 0.78, 0.94}
)

// fenceIn narrows the course by half-spaces. The paths that leave them weigh at most 2^−bits of the course's bound.
func (c *course) fenceIn(bits float64) {
	g, last := c.space.Graph, float64(c.space.Last)
	directions := directionsIn(g.Axes())
	a := (bits + math.Log2(float64(len(directions)*(len(outwardTimes)+len(returningTimes))))) * math.Ln2
	var fences []polytope.Fence
	for _, direction := range directions {
		gains := make([]float64, g.Steps.Len())
		for step, vector := range g.Steps.Vectors() {
			gains[step] = along(direction, vector, nil)
		}
		variance, furthest, trap := varianceOf(gains), slices.Max(gains), c.furthestTrap(direction)
		add := func(theta, phi float64) {
			back := max(c.logGrowth(gains, -phi), 0) // which is 0 if phi is
			slope := (c.logGrowth(gains, theta) - back) / (theta + phi)
			offset := (a + phi*trap + back*last) / (theta + phi)
			// These margins are far above the errors of floating point.
			slope += 1e-9 * (1/(theta+phi) + max(furthest, -slices.Min(gains)))
			offset += 1e-9*(math.Abs(offset)+math.Abs(trap)) + 1
			if excess := (furthest-slope)*last - offset; offset < 0 || excess > 0 { // some path can cross it
				c.rounding.firstCut = min(c.rounding.firstCut, int(max(offset, 0)/(max(offset, 0)+max(excess, 1))*last))
				fences = append(fences, fenceAlong(direction, g.Origin, offset, slope))
			}
		}
		// Any θ and φ give a true bound. These would be the best if the steps had a normal distribution.
		for i := 0; i < len(outwardTimes) && variance > 0; i++ {
			add(math.Sqrt(2*a/variance/last/outwardTimes[i]), 0)
		}
		for i := 0; i < len(returningTimes) && variance > 0 && c.countsTrapped; i++ {
			t := returningTimes[i]
			add(math.Sqrt(2*a/variance/last*(1-t)/t), math.Sqrt(2*a/variance/last*t/(1-t)))
		}
	}
	c.space, c.rounding.beyondFences = c.space.Narrowed(fences), -bits
}

// fenceAlong returns the half-space direction·(point − origin) ≤ offset + slope·t, widened a little to have whole
// coefficients.
func fenceAlong(direction, origin []int, offset, slope float64) polytope.Fence {
	const unit = 1 << 20 // a half-space has whole coefficients, so the slope is rounded up to a multiple of 1/unit
	roundedUp := func(x float64) *big.Int {
		n, _ := big.NewFloat(math.Ceil(unit * x)).Int(nil)
		return n
	}
	coef, most := make(basis.Vector, len(origin)+1), roundedUp(offset)
	for axis, x := range direction {
		coef[axis].SetInt64(int64(unit * x))
		most.Add(most, new(big.Int).Mul(&coef[axis], big.NewInt(int64(origin[axis]))))
	}
	coef[len(origin)].Neg(roundedUp(slope))
	return polytope.NewFence(coef.Pointers(), most)
}

// logGrowth returns Λ(θ), for steps that go so far along a direction.
func (c *course) logGrowth(gains []float64, theta float64) float64 {
	most := max(theta*slices.Max(gains), theta*slices.Min(gains)) // which is taken out, so that no power overflows
	heaviest := 0.0
	for _, weights := range c.weights {
		total := 0x1p-900 // more than all that underflows
		for step, weight := range weights {
			total += weight * math.Exp(theta*gains[step]-most)
		}
		heaviest = max(heaviest, total)
	}
	return most + math.Log(heaviest) - c.growth*math.Ln2
}

// furthestTrap returns how far along a direction the traps reach, or 0 unless the course countsTrapped.
func (c *course) furthestTrap(direction []int) float64 {
	if !c.countsTrapped {
		return 0
	}
	g, furthest := c.space.Graph, math.Inf(-1)
	for point := range slices.Chunk(g.Region.Points, g.Axes()) {
		furthest = max(furthest, along(direction, point, g.Origin))
	}
	for _, box := range g.Region.Boxes {
		corner := slices.Clone(box.Lo)
		for axis, x := range direction {
			if x > 0 {
				corner[axis] = box.Hi[axis]
			}
		}
		furthest = max(furthest, along(direction, corner, g.Origin))
	}
	return furthest
}

// along returns direction·(point − origin). An origin of nil is 0.
func along(direction, point, origin []int) float64 {
	sum := 0 // of at most two terms, each at most 4·10^18 in size
	for axis, x := range direction {
		if sum += x * point[axis]; origin != nil {
			sum -= x * origin[axis]
		}
	}
	return float64(sum)
}

// directionsIn returns both ways along each axis, and along the diagonals between each two axes.
func directionsIn(axes int) (directions [][]int) {
	for a := range axes {
		for b := a; b < axes; b++ {
			for _, signs := range [][2]int{{1, 1}, {-1, -1}, {1, -1}, {-1, 1}} {
				if direction := make([]int, axes); a < b || signs[0] == signs[1] {
					direction[a], direction[b] = signs[0], signs[1]
					directions = append(directions, direction)
				}
			}
		}
	}
	return directions
}

func varianceOf(values []float64) (variance float64) {
	mean := 0.0
	for _, x := range values {
		mean += (x - values[0]) / float64(len(values))
	}
	for _, x := range values {
		deviation := x - values[0] - mean
		variance += deviation * deviation / float64(len(values))
	}
	return variance
}
