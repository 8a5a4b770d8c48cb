package digraph

import (
	"cmp"
	"context"
	"math/big"
	"math/bits"
)

// KeepCheapest finds the least cost of a walk from the source to the sink, given the cost of each of the Arcs. It then
// keeps only the tight arcs: those that a cheapest walk to their own end may take. So the walks that are left are just
// the cheapest. The graph must be trimmed and have a walk, and must be trimmed again afterwards.
//
// With no loops, each node's cost is settled in turn. Otherwise it is Dijkstra's algorithm, which settles the
// cheapest node first. No arc may then have a negative cost, but for those of the source and the sink.
func KeepCheapest[C Cost[C]](ctx context.Context, g *Graph, order Order, costs []C) (C, error) {
	least, isReached := make([]C, g.Nodes()), make([]bool, g.Nodes())
	var queue heap[C]
	relax := func(node int32) {
		for place := g.First[node]; place < g.First[node+1]; place++ {
			to, cost := g.Arcs[place].To, least[node].Plus(costs[place])
			if isReached[to] && cost.Compare(least[to]) >= 0 {
				continue
			}
			if least[to], isReached[to] = cost, true; order.Loops != nil {
				queue.push(entry[C]{cost, to})
			}
		}
	}
	relax(Source)
	for turn := 1; order.Loops == nil && turn < len(order.Nodes) || len(queue) > 0; turn++ {
		if turn%turnsBetweenChecks == 0 && ctx.Err() != nil {
			return least[Sink], ctx.Err()
		}
		if order.Loops == nil {
			relax(order.Nodes[len(order.Nodes)-1-turn])
		} else if next := queue.pop(); next.cost.Compare(least[next.node]) == 0 { // else a cheaper entry came later
			relax(next.node)
		}
	}
	g.Keep(func(from int32, place int) bool {
		return least[from].Plus(costs[place]).Compare(least[g.Arcs[place].To]) == 0
	})
	return least[Sink], nil
}

// A heap is a binary heap with the cheapest entry first. Package container/heap would allocate for each entry.
type heap[C Cost[C]] []entry[C]

type entry[C any] struct {
	cost C
	node int32
}

func (h *heap[C]) push(e entry[C]) {
	*h = append(*h, e)
	all, i := *h, len(*h)-1
	for ; i > 0 && e.cost.Compare(all[(i-1)/2].cost) < 0; i = (i - 1) / 2 {
		all[i] = all[(i-1)/2]
	}
	all[i] = e
}

func (h *heap[C]) pop() entry[C] {
	all, end := *h, len(*h)-1
	first, last, i := all[0], all[end], 0
	for child := 1; child < end; i, child = child, 2*child+1 {
		if child+1 < end && all[child+1].cost.Compare(all[child].cost) < 0 {
			child++
		}
		if all[child].cost.Compare(last.cost) >= 0 {
			break
		}
		all[i] = all[child]
	}
	all[i], *h = last, all[:end]
	return first
}

// A Cost is what an arc or a walk costs. Its zero value is 0.
type Cost[C any] interface {
	Plus(C) C
	Compare(C) int
	IsNegative() bool
	Big() *big.Int
}

// Word is a Cost whose sums are known to fit an int64.
type Word int64

// Plus implements Cost.
func (a Word) Plus(b Word) Word { return a + b }

// Compare implements Cost.
func (a Word) Compare(b Word) int { return cmp.Compare(a, b) }

// IsNegative implements Cost.
func (a Word) IsNegative() bool { return a < 0 }

// Big implements Cost.
func (a Word) Big() *big.Int { return big.NewInt(int64(a)) }

// Double is a Cost whose sums are known to fit two words, in two's complement. The costs of a map of floats usually
// fit.
type Double struct {
	high int64
	low  uint64
}

// DoubleOf converts an integer, which must fit a Double.
func DoubleOf(n *big.Int) (d Double) {
	var words [2]big.Word
	copy(words[:], n.Bits())
	if d = (Double{int64(words[1]), uint64(words[0])}); n.Sign() < 0 {
		return Double{^d.high, ^d.low}.Plus(Double{low: 1})
	}
	return d
}

// Plus implements Cost.
func (a Double) Plus(b Double) Double {
	low, carry := bits.Add64(a.low, b.low, 0)
	return Double{a.high + b.high + int64(carry), low}
}

// Compare implements Cost.
func (a Double) Compare(b Double) int {
	if a.high != b.high {
		return cmp.Compare(a.high, b.high)
	}
	return cmp.Compare(a.low, b.low)
}

// IsNegative implements Cost.
func (a Double) IsNegative() bool { return a.high < 0 }

// Big implements Cost.
func (a Double) Big() *big.Int {
	n := big.NewInt(a.high)
	return n.Add(n.Lsh(n, 64), new(big.Int).SetUint64(a.low))
}

// Long is a Cost of any size.
type Long struct{ *big.Int }

// Plus implements Cost.
func (a Long) Plus(b Long) Long {
	if a.Int == nil {
		return b
	}
	return Long{new(big.Int).Add(a.Int, b.Int)}
}

// Compare implements Cost, for costs that are sums.
func (a Long) Compare(b Long) int { return a.Cmp(b.Int) }

// IsNegative implements Cost.
func (a Long) IsNegative() bool { return a.Sign() < 0 }

// Big implements Cost.
func (a Long) Big() *big.Int { return a.Int }
