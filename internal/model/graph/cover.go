package graph

import (
	"context"
	"errors"
	"slices"

	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Cover returns a graph whose space holds every path of spec to any of the ends,
// so that one pass can count them all. It has no other use.
//
// The spec has no via points. All the ends have a target or none does, and
// likewise a length. If the steps are the default ones, no two targets lie in
// opposite directions on an axis.
func Cover(ctx context.Context, spec problem.Spec, ends []stepset.End) (*Graph, error) {
	g := &Graph{ForCounting: true}
	if spec.HasRules() {
		return g, g.coverWithRules(ctx, spec, ends)
	}
	p := &g.Problem
	if err := p.Set(ctx, &spec); err != nil {
		return nil, err
	}
	g.plain = true
	if g.crossesUnitBox() { // cross the one box that holds all the targets
		spec.Dims, spec.FreeEnd, spec.Length = make([]int, len(p.From)), false, nil
		for _, end := range ends {
			for axis, d := range vec.Difference(end.To, p.From) {
				if max(d, -d) > max(spec.Dims[axis], -spec.Dims[axis]) {
					spec.Dims[axis] = d
				}
			}
		}
		err := g.Set(ctx, &spec, nil)
		g.ends = ends
		return g, err
	}
	p.End = ends[0]     // the spec's own may be none of them
	const mostAxes = 32 // beyond which the lattice is slow to find, and only a reduced graph can be counted
	if len(p.From) > mostAxes || p.Steps.Unlisted != nil {
		g.ends = outermost(ends, func(stepset.End) bool { return true })
		return g, g.compile()
	}
	lattice, err := p.Steps.Lattice(ctx)
	if err != nil {
		return nil, err
	}
	g.ends = outermost(ends, func(end stepset.End) bool {
		if end.To == nil {
			return true
		}
		_, onLattice, err := locate(p, lattice, end)
		return onLattice || err != nil // compile will report the error
	})
	if g.ends == nil {
		g.Unreachable = true
		return g, nil
	}
	return g, g.compile()
}

// errNoCover is for ends that one pass can't tell apart, since their levels aren't known.
var errNoCover = errors.New("these ends have no cover")

// coverWithRules compiles the problem that is Covering the ends.
func (g *Graph) coverWithRules(ctx context.Context, spec problem.Spec, ends []stepset.End) error {
	spec, found := spec.Covering(ends)
	if !found {
		return errNoCover
	}
	err := g.Set(ctx, &spec, nil)
	if err == nil && hidesTime(&g.Problem) {
		return errNoCover
	}
	return err
}

// outermost keeps, of each run of evenly spaced ends, the first and the last that
// may be reached. The bounds that hold for those hold for the ones between.
func outermost(ends []stepset.End, mayReach func(stepset.End) bool) (kept []stepset.End) {
	for len(ends) > 0 {
		n := min(2, len(ends))
		for n < len(ends) && evenlySpaced(ends[n-2], ends[n-1], ends[n]) {
			n++
		}
		if first := slices.IndexFunc(ends[:n], mayReach); first >= 0 {
			last := n - 1
			for !mayReach(ends[last]) {
				last--
			}
			kept = append(kept, ends[first], ends[last])
		}
		ends = ends[n:]
	}
	return kept
}

func evenlySpaced(a, b, c stepset.End) bool {
	for axis := range a.To {
		if b.To[axis]-a.To[axis] != c.To[axis]-b.To[axis] {
			return false
		}
	}
	return b.Length-a.Length == c.Length-b.Length
}
