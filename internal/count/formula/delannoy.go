package formula

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// delannoy counts the paths across an open box whose steps are all the sums of distinct unit steps.
//
// If standing still were a step too, each axis would choose for itself which n of j steps move
// it, in C(j,n) ways. Inclusion-exclusion takes the paths that stand still out again:
//
//	paths of L steps = Σ (−1)^(L−j) · C(L,j) · Π C(j,n)     over j ≤ L, and over the sides n
//
// To (1,1) in 2 steps that is 2·2 − 2·1·1 = 2. With no length, L runs up to the sum S of the sides.
// The weights of j then add up to w(j) = 2·w(j+1) + (−1)^(S−j)·C(S+1,j+1), by Pascal's rule.
type delannoy struct {
	sides          []int // ascending
	longest, total int   // the fewest steps, and the most
	anyLength      bool
}

// delannoySides returns the sides of the box that aren't 0, if a plain graph has such paths. Otherwise it returns nil.
func delannoySides(g *graph.Graph) (sides []int) {
	if !g.IsPlain() || g.To == nil || !g.Region.IsOpen() {
		return nil
	}
	// The steps may also move along axes on which the target is level with the start. No path takes those.
	displacement := vec.Difference(g.To, g.Origin)
	signs := slices.Clone(displacement)
	for _, step := range g.Steps.Vectors() {
		for axis, x := range step {
			signs[axis] = cmp.Or(signs[axis], x)
		}
	}
	if steps, _ := stepset.BoxByName("delannoy", signs); !g.Steps.AreBox(steps) {
		return nil
	}
	for _, side := range displacement {
		if side != 0 {
			sides = append(sides, max(side, -side))
		}
	}
	return sides
}

// planDelannoy offers to count the paths of a graph that has such sides.
func planDelannoy(job work.Job, g *graph.Graph, sides []int, modulus uint64) plan.Count {
	const mostSteps = 1 << 40
	d := delannoy{sides: slices.Sorted(slices.Values(sides)), anyLength: g.Length == stepset.AnyLength}
	for _, side := range d.sides {
		d.longest, d.total = side, min(d.total+side, mostSteps)
	}
	if d.total == mostSteps {
		return plan.Unfit[*big.Int]("the sum of the sides is too large")
	}
	if !d.anyLength && g.Length <= d.total {
		d.total = g.Length
	} else if !d.anyLength {
		d.total = 0 // so the sum has no terms
	}
	const how, productSeconds = "inclusion-exclusion over the steps that stand still", 30e-9
	each := modular.MultinomialsCost(job, []int{d.total, 1}, d.queries(), cmp.Or(modulus, ntt.OwnPrime))
	each.Seconds += d.queries() * productSeconds * math.Log2(float64(2*len(d.sides)))
	p := offerResidue(how, each, d.residue, modulus)
	if modulus == 0 {
		p = offerByPrimes(job, how, each, d.residue, g.Bits())
	}
	p.Saving = 1
	for _, side := range d.sides[1:] {
		p.Saving = min(p.Saving*float64(side+1), math.MaxFloat64)
	}
	return p
}

// queries returns how many binomials the sum needs.
func (d delannoy) queries() float64 {
	return float64(max(d.total-d.longest+1, 0)) * float64(1+len(slices.Compact(slices.Clone(d.sides))))
}

func (d delannoy) residue(job work.Job, m uint64) (sum uint64, err error) {
	const termsBetweenChecks = 1 << 10
	table, err := modular.NewMultinomials(job, []int{d.total, 1}, d.queries(), m)
	parts := make([]int, 2)
	binomial := func(n, k int) (value uint64) {
		if parts[0], parts[1] = k, n-k; err == nil {
			value, err = table.Of(job, parts)
		}
		return value
	}
	var weight uint64
	for j := d.total; j >= d.longest && err == nil; j-- {
		var own uint64
		if d.anyLength {
			weight, own = modular.Add(weight, weight, m), binomial(d.total+1, j+1)
		} else {
			weight, own = 0, binomial(d.total, j)
		}
		if (d.total-j)%2 == 1 {
			own = modular.Sub(0, own, m)
		}
		weight = modular.Add(weight, own, m)
		term := weight
		for rest := d.sides; len(rest) > 0; {
			copies, _ := slices.BinarySearch(rest, rest[0]+1)
			term, rest = modular.Mul(term, modular.Pow(binomial(j, rest[0]), uint64(copies), m), m), rest[copies:]
		}
		sum = modular.Add(sum, term, m)
		if j%termsBetweenChecks == 0 && err == nil {
			err = job.Advance(termsBetweenChecks / float64(d.total-d.longest+termsBetweenChecks))
		}
	}
	return sum, err
}
