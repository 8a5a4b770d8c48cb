package table

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/frontier"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/search"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/walker"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// eachAvoiding is Each for paths that avoid themselves, in the form Through. Its numbers come from the frontier
// method, or else from going through every path.
func eachAvoiding(job work.Job, g *graph.Graph, modulus uint64, yield func(*Row) error) error {
	listing, err := search.NewListing(job, g)
	if err := cmp.Or(err, g.CheckDivisors(modulus)); err != nil {
		return err
	}
	best := plan.Plan[[]*Row]{Run: func(job work.Job) ([]*Row, error) { return byListing(job, g, listing) }}
	best.Seconds = slowerThanListing * listing.Seconds
	if !g.HasLength() {
		best = plan.Best(job, best, planDiagram(g), planBlocking(job, g))
	}
	rows, err := best.Run(job)
	slices.SortFunc(rows, func(a, b *Row) int { return cmp.Or(a.Step-b.Step, slices.Compare(a.Point, b.Point)) })
	for i := 0; i < len(rows) && err == nil; i++ {
		if err = rows[i].settle(modulus); err == nil && (rows[i].Through == nil || rows[i].Through.Sign() != 0) {
			err = yield(rows[i])
		}
	}
	return err
}

// planDiagram offers the rows that the frontier method's diagram gives all at once.
func planDiagram(g *graph.Graph) plan.Plan[[]*Row] {
	offer := frontier.PlanDiagram(g, false, true)
	if !offer.Fits() {
		return plan.Plan[[]*Row]{}
	}
	return plan.Plan[[]*Row]{Estimate: plan.Estimate{Cost: offer.Cost}, Run: func(job work.Job) (rows []*Row, _ error) {
		if err := job.Afford(offer.Required()); err != nil {
			return nil, err
		}
		diagram, err := offer.Run(job.Part(0.7))
		if err == nil {
			err = diagram.Through(job.Part(0.3), func(point []int, paths *big.Int) {
				rows = append(rows, &Row{Point: point, Fraction: new(big.Rat).SetInt(paths)})
			})
		}
		return rows, err
	}}
}

// planBlocking offers to count once for each point. The paths through a point are all the paths, less
// those that are left when the point is blocked. That works for trails and weights, which the diagram
// can't handle.
func planBlocking(job work.Job, g *graph.Graph) plan.Plan[[]*Row] {
	box, whole := g.Region.Bounds(), frontier.Method.Plan(job, &method.Request{Graph: g, Want: method.Total})
	if !whole.Fits() {
		return plan.Plan[[]*Row]{}
	}
	all := whole.Estimate
	all.Seconds *= box.Volume() + 1
	return plan.Plan[[]*Row]{Estimate: plan.Estimate{Cost: all.Cost}, Run: func(job work.Job) (rows []*Row, _ error) {
		if err := job.Afford(all.Required()); err != nil {
			return nil, err
		}
		job = job.Part(1 / (box.Volume() + 1))
		total, err := weightOf(job, whole)
		for point, more := slices.Clone(box.Lo), true; more && err == nil; more = box.Next(point) {
			var rest *big.Rat
			if rest, err = weightOff(job, g, point, total); err == nil {
				rows = append(rows, &Row{Point: slices.Clone(point), Fraction: new(big.Rat).Sub(total, rest)})
			}
		}
		return rows, err
	}}
}

// weightOff returns the total weight of the paths that keep off a point. total is the weight of all
// the paths.
func weightOff(job work.Job, g *graph.Graph, point []int, total *big.Rat) (*big.Rat, error) {
	isHere := func(other []int) bool { return slices.Equal(other, point) }
	switch {
	case g.Region.Blocks(point):
		return total, nil
	case g.Avoids.Hamiltonian || isHere(g.To) || slices.ContainsFunc(g.Avoids.Via, isHere):
		return new(big.Rat), nil
	}
	off := *g
	off.Region.Points = slices.Concat(g.Region.Points, point)
	return weightOf(job, frontier.Method.Plan(job, &method.Request{Graph: &off, Want: method.Total}))
}

func weightOf(job work.Job, p method.Plan) (*big.Rat, error) {
	if !p.Fits() {
		return nil, fault.Limitf("%s", p.How)
	}
	answer, err := p.Run(job)
	if err != nil {
		return nil, err
	}
	return bignum.Fraction(job, answer.Total.Sum(), answer.Total.Scale)
}

// slowerThanListing is how many times as long a listing takes with its table.
const slowerThanListing = 3

func byListing(job work.Job, g *graph.Graph, listing *search.Listing) (rows []*Row, _ error) {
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
	err := listing.Each(job, slowerThanListing, func(w *walker.Walker, weight *big.Int) bool {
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
	for _, row := range rows {
		row.Through, row.Fraction = nil, new(big.Rat).SetFrac(row.Through, listing.Scale)
	}
	return rows, err
}

// settle puts a row in its final form. With a modulus, Through becomes the residue of Fraction.
// Without one, Through takes the place of Fraction if that is a whole number.
func (row *Row) settle(modulus uint64) error {
	over, under := row.Fraction.Num(), row.Fraction.Denom()
	switch {
	case modulus != 0 && !graph.HasInverse(under, modulus):
		return graph.NoInverse("a weight", under, modulus)
	case modulus > 1:
		over.Mul(over, new(big.Int).ModInverse(under, new(big.Int).SetUint64(modulus)))
	case modulus == 0 && !row.Fraction.IsInt():
		return nil
	}
	row.Through, row.Fraction = modular.Reduce(over, modulus), nil
	return nil
}
