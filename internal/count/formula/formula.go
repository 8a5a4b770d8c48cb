// Package formula holds the closed forms. Each is recognised in the coordinates
// that count how often each step is taken, so it serves unit steps in any
// direction and every other set of linearly independent steps.
package formula

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// form is a closed form. A modulus of 0 asks for the exact count.
type form interface {
	name() string
	cost(modulus uint64, threads int) work.Cost
	count(job work.Job, modulus uint64) (*big.Int, error)
}

// Estimate says whether Count fits a problem, and what it would cost.
func Estimate(job work.Job, p *model.Problem, modulus uint64) model.Estimate {
	f, unfit := recognise(p)
	if f == nil {
		return model.Unfit(unfit)
	}
	return model.Estimate{Cost: f.cost(modulus, job.Threads), How: f.name()}
}

// Count returns the number of paths of a problem that fits, modulo modulus unless that is 0.
func Count(job work.Job, p *model.Problem, modulus uint64) (*big.Int, error) {
	f, _ := recognise(p)
	return f.count(job, modulus)
}

func recognise(p *model.Problem) (f form, unfit string) {
	switch {
	case p.Hopeless():
		return power{0, 1}, ""
	case p.Independent && !slices.ContainsFunc(p.Sides, func(side int) bool { return side > 0 }):
		return multinomial(nil), "" // the empty path
	case !p.Region.OnlyFences():
		return nil, "there is no closed form round these blocked points"
	case p.To == nil && len(p.Region.Fences) == 0:
		return power{p.Steps.Len(), p.Length}, ""
	case !p.Independent:
		return nil, "it needs a target and linearly independent steps, or a free end and nothing blocked"
	case len(p.Region.Fences) == 0:
		return multinomial(p.Sides), ""
	}
	sides, leads, found := leadsOf(p)
	switch {
	case found && len(leads) == 0:
		return multinomial(sides), ""
	case found && len(sides) == 2:
		return newBand(sides, leads), ""
	case found:
		if rows := chainOf(sides, leads); rows != nil {
			return rows, ""
		}
	}
	return nil, "the fences are neither parallel to the diagonal in 2D nor a chain over all the axes"
}

// lead is the fence on which one step has been taken at most so many times more than another.
type lead struct{ ahead, behind, most int }

// leadsOf returns the sides that aren't 0, and the fences that cut their box if all are leads.
func leadsOf(p *model.Problem) (sides []int, leads []lead, found bool) {
	var steps [][]int
	for i, side := range p.Sides {
		if side > 0 {
			sides, steps = append(sides, side), append(steps, p.Steps.Vectors()[i])
		}
	}
	box := polytope.Box{Lo: make([]int, len(sides)), Hi: sides}
	for _, fence := range p.Region.Fences {
		if fence = fence.In(p.From, steps); !fence.Cuts(box) {
			continue
		}
		if len(fence.Terms) != 2 || new(big.Int).Add(fence.Terms[0].Coef, fence.Terms[1].Coef).Sign() != 0 {
			return nil, nil, false
		}
		// The fence is in lowest terms, cuts the box and spares the start, so its bound is below a side.
		l := lead{fence.Terms[0].Axis, fence.Terms[1].Axis, int(fence.Max.Int64())}
		if fence.Terms[0].Coef.Sign() < 0 {
			l.ahead, l.behind = l.behind, l.ahead
		}
		leads = append(leads, l)
	}
	return sides, leads, true
}

func residue(r uint64, err error) (*big.Int, error) { return new(big.Int).SetUint64(r), err }

// multinomial is (Σ sides)! / Π sides!, the paths across an open box.
type multinomial []int

func (multinomial) name() string { return "multinomial" }

func (sides multinomial) cost(modulus uint64, threads int) work.Cost {
	if modulus != 0 {
		return modular.MultinomialCost(sides, modulus, threads)
	}
	return bignum.MultinomialCost(sides, threads)
}

func (sides multinomial) count(job work.Job, modulus uint64) (*big.Int, error) {
	if modulus != 0 {
		return residue(modular.Multinomial(job, sides, modulus))
	}
	return bignum.Multinomial(job, sides)
}

// Word returns the multinomial of short sides, modulo modulus unless that is 0,
// or false if it doesn't fit a word. It allocates nothing.
func Word(sides []int, modulus uint64) (uint64, bool) {
	count, steps := uint64(1), uint64(0)
	for _, side := range sides {
		// Each side multiplies the count by a binomial, a factor at a time.
		shorter := min(steps, uint64(side))
		steps += uint64(side)
		for i := uint64(1); i <= shorter; i++ {
			hi, lo := bits.Mul64(count, steps-shorter+i)
			if hi >= i {
				return 0, false
			}
			count, _ = bits.Div64(hi, lo, i)
		}
	}
	if modulus != 0 {
		count %= modulus
	}
	return count, true
}

// power is steps^length, the walks with a free end in open space.
type power struct{ steps, length int }

func (p power) name() string {
	if p.steps == 0 {
		return "no path"
	}
	return "a power"
}

func (p power) cost(modulus uint64, threads int) work.Cost {
	if modulus != 0 || p.steps < 2 {
		return work.Cost{}
	}
	const bytesForEachBit = 3
	size := math.Log2(float64(p.steps)) * float64(p.length)
	return work.Cost{Seconds: 2 * bignum.MulSeconds(size/2, size/2) / work.Speedup(threads), Bytes: bytesForEachBit * size}
}

func (p power) count(job work.Job, modulus uint64) (*big.Int, error) {
	if modulus != 0 {
		return residue(modular.Pow(uint64(p.steps), uint64(p.length), modulus), nil)
	}
	result, base := big.NewInt(1), big.NewInt(int64(p.steps))
	for bit := bits.Len(uint(p.length)) - 1; bit >= 0; bit-- {
		square, err := bignum.Mul(job, result, result)
		if err != nil {
			return nil, err
		}
		if result = square; p.length>>bit&1 != 0 {
			result.Mul(result, base)
		}
		if err := job.Advance(math.Ldexp(0.5, -bit)); err != nil {
			return nil, err
		}
	}
	return result, nil
}
