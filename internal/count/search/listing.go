package search

import (
	"cmp"
	"errors"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/walker"
)

// A Listing goes through all of a graph's paths in order, for ranks, samples and tables. It uses no symmetry.
type Listing struct {
	Size
	// Scale makes the weight of every path a whole number, and Total is the sum of those. Weigh sets both.
	Scale, Total *big.Int

	graph *graph.Graph
}

// NewListing estimates the listing of a graph, which must not be Unreachable.
func NewListing(job work.Job, g *graph.Graph) (*Listing, error) {
	size, err := (&tree{graph: g}).measure(job, glance)
	return &Listing{Size: size, Scale: big.NewInt(1), graph: g}, err
}

// ErrNegative is the error for a weight that should be a chance.
var ErrNegative = fault.Invalidf("a path's weight is negative, so the weights can't be taken as chances")

// Weigh goes through the paths once, and sets Scale and Total. If the weights areChances, none may be negative.
func (l *Listing) Weigh(job work.Job, areChances bool) error {
	var w *walker.Walker
	paths := map[int32]int64{}
	err := l.each(job, 1, func(own *walker.Walker, score int32) bool {
		w, paths[score] = own, paths[score]+1
		return true
	})
	var weights []*big.Rat
	total := new(big.Rat)
	for score, ways := range paths {
		weight := w.Score(score).Weight
		if areChances && weight.Sign() < 0 {
			return ErrNegative
		}
		weights = append(weights, weight)
		total.Add(total, new(big.Rat).Mul(weight, big.NewRat(ways, 1)))
	}
	l.Scale = expr.CommonUnit(weights...).Denom()
	l.Total = total.Mul(total, new(big.Rat).SetInt(l.Scale)).Num()
	return err
}

// Each calls visit with a walker on each path, and the path's weight times the Scale, until visit returns false. The
// caller expects to take some share of the time of the whole listing.
func (l *Listing) Each(job work.Job, share float64, visit func(w *walker.Walker, weight *big.Int) bool) error {
	var weights []*big.Int // of each score
	return l.each(job, share, func(w *walker.Walker, score int32) bool {
		for len(weights) <= int(score) {
			weights = append(weights, nil)
		}
		if weights[score] == nil {
			weights[score] = new(big.Rat).Mul(w.Score(score).Weight, new(big.Rat).SetInt(l.Scale)).Num()
		}
		return visit(w, weights[score])
	})
}

// each is Each with the number of each path's score. A listing that would be too long is still begun, since
// the caller may want only its first paths.
func (l *Listing) each(job work.Job, share float64, visit func(w *walker.Walker, score int32) bool) error {
	const trialSeconds, pathsBetweenReports = 0.3, 1 << 12
	expected := plan.Estimate{Cost: work.Cost{Seconds: share * l.Seconds}, Watched: true}
	refusal := job.Afford(expected.Required())
	if refusal != nil {
		job.MaxSeconds = min(job.MaxSeconds, trialSeconds)
	}
	w, err := walker.New(l.graph)
	for paths, reported := 1, 0; err == nil; paths++ {
		var score int32
		var found bool
		if score, found, err = w.Next(job); !found {
			break
		}
		if err = w.Score(score).Err; err != nil || !visit(w, score) {
			return err
		}
		if paths%pathsBetweenReports == 0 {
			err, reported = job.Advance(float64(w.Work-reported)*walker.ArcSeconds/expected.Seconds), w.Work
		}
	}
	if over, isOver := errors.AsType[*fault.ResourceError](err); isOver && over.Resource == fault.Time {
		return cmp.Or(refusal, err)
	}
	return err
}
