package chain

import (
	"cmp"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/digraph"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// This file adds up the paths of a list of states that has no loops, in integers, fractions or residues.

// answer adds up the paths of a graph whose listed states have no loops.
func answer(job work.Job, g *graph.Graph, modulus uint64) (a method.Answer, err error) {
	switch {
	case g.Unreachable || g.Best != nil && g.Best.OnlyValue:
	case modulus != 0:
		a.Total, err = residue(job, g, modulus)
	case g.IsWeighted():
		a.Total, err = fraction(job, g)
	default:
		a.Total, err = whole(job, g)
	}
	a.Total.Best = g.BestValue()
	return a, err
}

// addUp finds x for each state in order, and returns that of the source. The function add adds an arc's term to a
// sum, given the arc's weight, which is nil if the graph has no weights. The function bytesOf gives the memory of a
// sum.
func addUp[X any](job work.Job, g *graph.Graph, one X, add func(sum, x *X, weight *big.Rat) error,
	bytesOf func(*X) int) (total X, _ error) {
	const nodesBetweenChecks = 1 << 10
	weigh, err := g.Weigher()
	if err != nil {
		return total, err
	}
	t, isWeighted := g.States, g.IsWeighted()
	x, bytes := make([]X, t.Nodes()), t.Bytes()
	x[digraph.Sink] = one
	for i, node := range t.Order.Nodes {
		for _, arc := range t.From(node) {
			var weight *big.Rat
			if isWeighted {
				weight, err = weigh(node, arc)
			}
			if err == nil {
				err = add(&x[node], &x[arc.To], weight)
			}
			if err != nil {
				return total, err
			}
		}
		if bytes += float64(bytesOf(&x[node])); i%nodesBetweenChecks == 0 {
			done := nodesBetweenChecks / float64(len(t.Order.Nodes))
			if err := cmp.Or(job.Advance(done), job.Afford(work.Cost{Bytes: bytes})); err != nil {
				return total, err
			}
		}
	}
	return x[digraph.Source], nil
}

func intBytes(n *big.Int) int { return 32 + 8*cap(n.Bits()) }

func whole(job work.Job, g *graph.Graph) (method.Tally, error) {
	total, err := addUp(job, g, *big.NewInt(1), func(sum, x *big.Int, _ *big.Rat) error {
		sum.Add(sum, x)
		return nil
	}, intBytes)
	return method.TallyOf(&total), err
}

func fraction(job work.Job, g *graph.Graph) (method.Tally, error) {
	var term big.Rat
	total, err := addUp(job, g, *big.NewRat(1, 1), func(sum, x, weight *big.Rat) error {
		sum.Add(sum, term.Mul(weight, x))
		return nil
	}, func(x *big.Rat) int { return intBytes(x.Num()) + intBytes(x.Denom()) })
	return tallyOf(&total), err
}

func tallyOf(total *big.Rat) method.Tally {
	t := method.TallyOf(total.Num())
	if !total.IsInt() {
		t.Scale = []bignum.Power{{Base: total.Denom(), Exponent: -1}}
	}
	return t
}

func residue(job work.Job, g *graph.Graph, m uint64) (method.Tally, error) {
	total, err := addUp(job, g, 1%m, func(sum, x *uint64, weight *big.Rat) error {
		if weight == nil {
			*sum = modular.Add(*sum, *x, m)
			return nil
		}
		factor, err := method.Residue(weight, m, "a weight")
		*sum = modular.Add(*sum, modular.Mul(*x, factor, m), m)
		return err
	}, func(*uint64) int { return 8 })
	return method.TallyOf(new(big.Int).SetUint64(total)), err
}
