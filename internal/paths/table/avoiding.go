package table

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/frontier"
	"github.com/latticepath/latticepath/internal/count/search"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/walker"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// eachAvoiding is Each for paths that avoid themselves, in the form Through. Its numbers come from the frontier
// method's diagram, or else from going through every path.
func eachAvoiding(job work.Job, g *graph.Graph, modulus uint64, yield func(*Row) error) error {
	listing, err := search.NewListing(job, g)
	if err := cmp.Or(err, g.CheckDivisors(modulus)); err != nil {
		return err
	}
	var rows []*Row
	if offer := frontier.PlanDiagram(g, false, true); offer.Fits() && !g.HasLength() && offer.Seconds < listing.Seconds {
		rows, err = byDiagram(job, offer)
	} else {
		rows, err = byListing(job, g, listing)
	}
	slices.SortFunc(rows, func(a, b *Row) int { return cmp.Or(a.Step-b.Step, slices.Compare(a.Point, b.Point)) })
	for i := 0; i < len(rows) && err == nil; i++ {
		if err = rows[i].divide(listing.Scale, modulus); err == nil && (rows[i].Through == nil || rows[i].Through.Sign() != 0) {
			err = yield(rows[i])
		}
	}
	return err
}

func byDiagram(job work.Job, offer plan.Plan[*frontier.Diagram]) (rows []*Row, _ error) {
	if err := job.Afford(offer.Required()); err != nil {
		return nil, err
	}
	diagram, err := offer.Run(job.Part(0.7))
	if err == nil {
		err = diagram.Through(job.Part(0.3), func(point []int, paths *big.Int) {
			rows = append(rows, &Row{Point: point, Through: paths})
		})
	}
	return rows, err
}

// byListing returns rows whose numbers are the listing's Scale times too large.
func byListing(job work.Job, g *graph.Graph, listing *search.Listing) (rows []*Row, _ error) {
	const slower = 3 // than the listing alone
	if g.IsWeighted() {
		if err := listing.Weigh(job.Part(0), false); err != nil {
			return nil, err
		}
	}
	type entry struct {
		*Row
		lastPath int // that was added to it
	}
	var entries [][]entry // for each step if the paths have a length, and then for each of the walker's points
	paths, hasLength := 0, g.HasLength()
	err := listing.Each(job, slower, func(w *walker.Walker, weight *big.Int) bool {
		paths++
		for i := range len(w.Steps) + 1 {
			step, place := 0, w.Place(i)
			if hasLength {
				step = i
			}
			if step == len(entries) {
				entries = append(entries, nil)
			}
			for len(entries[step]) <= place {
				entries[step] = append(entries[step], entry{})
			}
			e := &entries[step][place]
			if e.Row == nil {
				e.Row = &Row{Step: step, Point: w.Point(place), Through: new(big.Int)}
				rows = append(rows, e.Row)
			}
			if e.lastPath < paths {
				e.Through.Add(e.Through, weight)
				e.lastPath = paths
			}
		}
		return true
	})
	return rows, err
}

// divide divides a row's Through by a scale, modulo modulus unless that is 0.
func (row *Row) divide(scale *big.Int, modulus uint64) error {
	through := new(big.Rat).SetFrac(row.Through, scale)
	switch {
	case modulus != 0 && !graph.HasInverse(scale, modulus):
		return graph.NoInverse("a weight", scale, modulus)
	case modulus != 0:
		divisor := modular.Reduce(new(big.Int).Set(scale), modulus).Uint64()
		row.Through.SetUint64(modular.Mul(modular.Reduce(row.Through, modulus).Uint64(), modular.Inverse(divisor, modulus), modulus))
	case through.IsInt():
		row.Through = through.Num()
	default:
		row.Through, row.Fraction = nil, through
	}
	return nil
}
