package method

import (
	"cmp"
	"maps"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A Class is some paths that have the same length, the same weight and the same value of the statistic.
type Class struct {
	Length        int
	Weight, Value *big.Rat // nil stands for 1, and for 0
	Ways          *big.Int // which may be a residue
}

// ByClasses makes the offer of a method that sorts paths into classes. If each step has the same effect, the
// method is given the graph without its effects. Unless it is told to go byLength, it may mix the lengths.
func ByClasses(r *Request, offer func(g *graph.Graph, byLength bool) plan.Plan[[]Class]) Plan {
	if r.Graph.Avoids == nil {
		return Unfit("it needs self-avoiding paths or trails, by steps that can come back")
	}
	differs := func(end stepset.End) bool {
		return end.Length == stepset.AnyLength || !slices.Equal(end.To, r.Ends[0].To)
	}
	if slices.ContainsFunc(r.Ends, differs) {
		return Unfit("it needs ends that differ only in their length")
	}
	g, weight, adds, uniform := r.Graph.PerStep()
	g = cmp.Or(g, r.Graph)
	inner := offer(g, r.Want != Total || g != r.Graph)
	if !inner.Fits() {
		return Unfit(inner.How)
	}
	return Plan{Estimate: inner.Estimate, Run: func(job work.Job) (answer Answer, err error) {
		classes, err := inner.Run(job)
		if err != nil {
			return answer, err
		}
		for i := 0; uniform && g != r.Graph && i < len(classes); i++ {
			classes[i].Weight, classes[i].Value = Repeated(weight, adds, classes[i].Length)
		}
		answer.AtEnd = func(_ work.Job, end int) (Tally, error) {
			return r.tallyOf(slices.DeleteFunc(slices.Clone(classes), func(c Class) bool {
				return c.Length > r.Ends[end].Length || c.Length < r.Ends[end].Length && !r.Cumulative
			}))
		}
		if r.Want == Total {
			answer.Total, err = r.tallyOf(classes)
		}
		return answer, err
	}}
}

// Repeated returns the weight and the statistic of so many steps that each have the same.
func Repeated(weight, adds *big.Rat, steps int) (_, _ *big.Rat) {
	n := big.NewInt(int64(steps))
	power := new(big.Rat).SetFrac(new(big.Int).Exp(weight.Num(), n, nil), new(big.Int).Exp(weight.Denom(), n, nil))
	return power, new(big.Rat).Mul(adds, new(big.Rat).SetInt(n))
}

// tallyOf adds up the classes whose values the request's graph wants.
func (r *Request) tallyOf(classes []Class) (t Tally, _ error) {
	var weights, values []*big.Rat
	var ways []*big.Int
	for _, c := range classes {
		if value := cmp.Or(c.Value, new(big.Rat)); r.Graph.Wants(value) {
			weights, values = append(weights, cmp.Or(c.Weight, big.NewRat(1, 1))), append(values, value)
			ways = append(ways, c.Ways)
		}
	}
	unit, scale := expr.CommonUnit(values...), expr.CommonUnit(weights...).Denom()
	rows := map[int]*big.Int{}
	for i, weight := range weights {
		units := new(big.Rat).Quo(values[i], unit).Num()
		if !units.IsInt64() {
			return t, graph.ErrLargeStatistic
		}
		sum := new(big.Int).Quo(scale, weight.Denom())
		sum.Mul(sum.Mul(sum, weight.Num()), ways[i])
		rows[int(units.Int64())] = sum.Add(sum, cmp.Or(rows[int(units.Int64())], new(big.Int)))
	}
	factor := big.NewInt(1)
	switch m := r.Modulus; {
	case m != 0 && !graph.HasInverse(scale, m):
		return t, graph.NoInverse("a weight", scale, m)
	case m > 1:
		factor.ModInverse(scale, new(big.Int).SetUint64(m))
	case m == 0 && scale.BitLen() > 1:
		t.Scale = []bignum.Power{{Base: scale, Exponent: -1}}
	}
	if t.Values = slices.Sorted(maps.Keys(rows)); r.Graph.Statistic != nil {
		t.Unit = unit
	}
	for _, value := range t.Values {
		t.Ways = append(t.Ways, modular.Reduce(rows[value].Mul(rows[value], factor), r.Modulus))
	}
	return t, nil
}
