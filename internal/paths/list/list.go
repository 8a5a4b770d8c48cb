// Package list gives a graph's paths in order: lexicographic, by their start and then
// by their steps' places in the set. A path comes before those that continue it.
// With the steps R and D, the paths across a 2×2 board are
//
//	RRDD RDRD RDDR DRRD DRDR DDRR
//
// It finds them by backtracking, and remembers the dead ends (search.go). So all
// the time that is not spent on paths adds up to one visit to each state, and the
// memory is one path and at most a bit for each state.
//
// Text is made faster than paths can be found one by one. Paths through one state
// all have the same choice of endings, so the search stops some levels short, and
// the text of each state's endings is made once (endings.go). A line is then two
// copies: the beginning, and an ending (output.go).
package list

import (
	"cmp"
	"context"
	"io"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/format/pathtext"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/paths/rank"
)

// Range says which paths to list.
type Range struct {
	Offset *big.Int // the rank of the first
	Limit  int      // the most paths
}

// first returns the path at the offset, or nil for the first of all. It returns
// false if the offset is past the end.
func (r Range) first(job work.Job, g *graph.Graph) (*graph.Path, bool, error) {
	if r.Offset.Sign() == 0 {
		return nil, true, nil
	}
	x, err := rank.New(job.Part(0.8), g)
	if err != nil || r.Offset.Cmp(x.Total) >= 0 {
		return nil, false, err
	}
	paths, err := x.Unrank(job.Part(0.2), []*big.Int{r.Offset})
	if err != nil {
		return nil, false, err
	}
	return &paths[0], true, nil
}

// Each yields the paths until yield returns false. The slices are reused.
func Each(job work.Job, g *graph.Graph, r Range, yield func(graph.Path) bool) error {
	if g.Avoids != nil {
		return eachAvoiding(job, g, r, yield)
	}
	start, found, err := r.first(job, g)
	if !found {
		return err
	}
	s, err := newSearch(job, g, 0)
	if err != nil {
		return err
	}
	s.seek(start)
	for range r.Limit {
		if err := job.Err(); err != nil {
			return err
		}
		if found, err := s.advance(); !found || !yield(s.Path) {
			return err
		}
	}
	return nil
}

// Write writes the paths, one a line. Finding the first and writing each have a
// job of their own, and so fill the meter once.
func Write(ctx context.Context, limits *work.Limits, w io.Writer, g *graph.Graph,
	notation *pathtext.Notation, r Range) error {
	if r.Limit == 0 {
		return nil
	}
	if g.Avoids != nil {
		out := r.newOutput(ctx, limits, w, g, notation)
		err := writeAvoiding(out, g, r)
		return cmp.Or(err, out.flush())
	}
	start, found, err := r.first(limits.Job(ctx), g)
	if !found {
		return err
	}
	out := r.newOutput(ctx, limits, w, g, notation)
	box, isBox := g.Box()
	if isBox && start == nil && !notation.Worded && box.Open() &&
		g.MostSteps()*float64(notation.TokenBytes()) > streamedBytes {
		err = writeStreaks(out, box)
	} else {
		err = writeByEndings(out, g, start)
	}
	return cmp.Or(err, out.flush())
}

// expected returns how many lines will be written, if that can be counted in a
// moment. Otherwise it returns the limit.
func (r Range) expected(job work.Job, g *graph.Graph) int {
	const moment = 0.02
	if total := quickCount(job, g, 0, moment); total != nil && total.Sub(total, r.Offset).IsInt64() {
		return max(min(int(total.Int64()), r.Limit), 1)
	}
	return r.Limit
}

// quickCount returns the count, or its residue unless the modulus is 0. It returns nil if that would
// take more than so many seconds.
func quickCount(job work.Job, g *graph.Graph, modulus uint64, seconds float64) *big.Int {
	job = job.Part(0)
	job.MaxSeconds = seconds
	total, _ := count.Graph(job, g, modulus) // the caller can do without
	return total
}
