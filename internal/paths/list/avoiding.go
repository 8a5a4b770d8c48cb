package list

import (
	"cmp"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/walker"
)

// eachAvoiding is Each for paths that avoid themselves. Such a path's future depends on its whole
// past, so no two paths can share their endings, and a walker finds each path in turn.
func eachAvoiding(job work.Job, g *graph.Graph, r Range, yield func(graph.Path) bool) error {
	const mostSkipped, countSeconds = 1 << 20, 1 // a higher offset is first held against the count
	if g.Hopeless() || r.Limit == 0 {
		return nil
	}
	// A search would take exponentially long to find that a board's two colours allow no Hamiltonian path.
	if g.Avoids.Hamiltonian {
		if total := quickCount(job, g, 0, countSeconds); total != nil && total.Sign() == 0 {
			return nil
		}
	}
	w, err := walker.New(g)
	if err != nil {
		return err
	}
	skip := int(r.Offset.Int64())
	if r.Offset.Cmp(big.NewInt(mostSkipped)) > 0 {
		first, found, err := r.first(job, g)
		if !found || !yield(*first) {
			return err
		}
		w.Seek(*first)
		skip, r.Limit = 0, r.Limit-1
	}
	job.MaxSeconds = 0 // since a listing may go on for as long as it is read
	for place := -skip; place < r.Limit; place++ {
		if _, found, err := w.Next(job); !found || place >= 0 && !yield(w.Path) {
			return err
		}
	}
	return nil
}

// writeAvoiding writes the paths that eachAvoiding yields.
func writeAvoiding(out *output, g *graph.Graph, r Range) (err error) {
	var point []int
	first := true
	listErr := eachAvoiding(out.job, g, r, func(path graph.Path) bool {
		out.beginLine()
		point = append(point[:0], path.From...)
		out.buffer = out.notation.AppendSteps(append(out.buffer, out.start(path.From)...), path.Steps, point)
		out.buffer = append(out.notation.AppendEnd(out.buffer, path.Steps), '\n')
		if err = out.flushIfFull(); first && err == nil { // the next path may be long in coming
			err, first = out.flush(), false
		}
		return err == nil
	})
	return cmp.Or(listErr, err)
}
