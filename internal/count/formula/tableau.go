package formula

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// tableau is the paths on which each step has always been taken at least as often
// as the next. They are the standard Young tableaux with these rows, which the
// hook-length formula counts at about the cost of a multinomial. To see why, write
// the number of each move of a path in the row of its step:
//
//	R R D R D     1 2 4
//	              3 5
type tableau []int

// tableauOf returns nil unless the leads of 0 put all the steps in one order, which
// implies the other leads.
func tableauOf(sides []int, leads []lead) tableau {
	// A topological sort, which must never have a choice.
	above, below := make([]int, len(sides)), make([][]int, len(sides))
	for _, l := range leads {
		if l.most == 0 {
			above[l.ahead]++
			below[l.behind] = append(below[l.behind], l.ahead)
		}
	}
	var ready []int
	for step, n := range above {
		if n == 0 {
			ready = append(ready, step)
		}
	}
	var rows tableau
	row := make([]int, len(sides))
	for len(ready) == 1 {
		step := ready[0]
		row[step], rows, ready = len(rows), append(rows, sides[step]), nil
		for _, next := range below[step] {
			above[next]--
			if above[next] == 0 {
				ready = append(ready, next)
			}
		}
	}
	if len(rows) < len(sides) {
		return nil
	}
	for _, l := range leads {
		if row[l.ahead] < row[l.behind] {
			return nil
		}
	}
	return rows
}

func (rows tableau) plan(job work.Job, modulus uint64) plan.Count {
	const how, pairSeconds = "hook lengths", 100e-9
	if modulus != 0 {
		count := func(job work.Job, m uint64) (uint64, error) { return modular.Tableaux(job, rows, m) }
		return offerResidue(how, modular.TableauxCost(job, rows, modulus), count, modulus)
	}
	cost := bignum.MultinomialCost(rows, job.Threads)
	cost.Seconds += pairSeconds * float64(len(rows)*len(rows))
	return offer(how, cost, func(job work.Job) (*big.Int, error) { return bignum.Tableaux(job, rows) })
}
