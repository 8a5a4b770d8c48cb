package lattice

import (
	"context"
	"errors"
	"iter"
	"math/big"

	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/paths/table"
)

// Cell is a point's entry in a Table.
type Cell struct {
	Step      int // after how many steps, if the problem has a Length; else 0
	Point     []int
	FromStart *big.Int // the ways to reach the point
	ToTarget  *big.Int // the ways on from it
	Through   *big.Int // their product; nil if it is no integer, as with Weights it may be
	Fraction  *big.Rat // nil unless Through is

	_ struct{}
}

var errStopped = errors.New("the caller stopped")

// Table yields the DP's table, ascending by Step and then by Point. If the problem
// has the default steps, and no Length or Via, every point of its box has a cell, zeros
// included; otherwise each point that is on some path has one.
//
// With a pattern, a weight, a statistic, a blocked edge, self-avoidance, or several starts, ends or lengths,
// the ways on from a point depend on more than the point. FromStart and ToTarget are then nil,
// and a cell whose Through is 0 is left out.
//
// A cell's slice and numbers are reused. An error ends the sequence.
func Table(ctx context.Context, p Problem, options ...Option) iter.Seq2[Cell, error] {
	return func(yield func(Cell, error) bool) {
		c, err := newCall(ctx, &p, compile.ForPaths, options)
		if err == nil {
			point := make([]int, c.Graph.Axes())
			form := tableForm(p.fill(new(problem.Spec)), &c.Graph)
			err = table.Each(c.Job(ctx), &c.Graph, form, c.Modulus, func(row *table.Row) error {
				copy(point, row.Point)
				if !yield(Cell{Step: row.Step, Point: point, FromStart: row.FromStart, ToTarget: row.ToTarget,
					Through: row.Through, Fraction: row.Fraction}, nil) {
					return errStopped
				}
				return nil
			})
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Cell{}, err)
		}
	}
}

func tableForm(spec *problem.Spec, g *graph.Graph) table.Form {
	switch {
	case spec.HasMemory() || g.Remembers() || g.Effects != nil:
		return table.Through
	case spec.HasDefaultSteps() && !spec.IsTimed() && len(spec.Via) == 0:
		return table.WholeBox
	}
	return table.OnPaths
}
