package compile

import (
	"context"
	"errors"
	"slices"

	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Cover returns a program whose graph holds every path of spec to any of the ends, so that one pass can
// count them all. The graph has no other use.
//
// The spec has no via points. All the ends have a target or none does, and likewise a length. If the
// steps are the default ones, no two targets lie in opposite directions on an axis.
func Cover(ctx context.Context, spec problem.Spec, ends []stepset.End) (*Program, error) {
	if !spec.HasRules() {
		if prog, err := coverPlainly(ctx, spec, ends); err != nil || prog.Graph.IsPlain() {
			return prog, err
		}
	}
	spec, found := spec.Covering(ends)
	if !found {
		return nil, errNoCover
	}
	prog, err := New(ctx, &spec, forCovering, nil)
	if err == nil && prog.Graph.HidesTime() {
		return nil, errNoCover
	}
	return prog, err
}

// errNoCover is for ends that one pass can't tell apart, since their levels aren't known.
var errNoCover = errors.New("these ends have no cover")

// coverPlainly lists the ends in the graph, which bounds a pass more tightly than a box of targets does.
// It serves only a graph that turns out to be plain.
func coverPlainly(ctx context.Context, spec problem.Spec, ends []stepset.End) (*Program, error) {
	prog := new(Program)
	p, g := &prog.Problem, &prog.Graph
	if err := p.Set(ctx, &spec); err != nil {
		return nil, err
	}
	g.Reset(p.Steps, p.From, ends[0])
	if g.CrossesUnitBox() { // cross the one box that holds all the targets
		spec.Dims, spec.FreeEnd, spec.Length = make([]int, len(p.From)), false, nil
		for _, end := range ends {
			for axis, d := range vec.Difference(end.To, p.From) {
				if max(d, -d) > max(spec.Dims[axis], -spec.Dims[axis]) {
					spec.Dims[axis] = d
				}
			}
		}
		if err := p.Set(ctx, &spec); err != nil {
			return nil, err
		}
		return prog, prog.compile(ctx, ends, forCovering, nil)
	}
	mayReach := func(stepset.End) bool { return true }
	const mostAxes = 32 // beyond which the lattice is slow to find, and only a reduced graph can be counted
	if g.Axes() <= mostAxes && g.Steps.Unlisted == nil && g.To != nil {
		lattice, err := g.Steps.Lattice(ctx)
		if err != nil {
			return nil, err
		}
		mayReach = func(end stepset.End) bool {
			_, onLattice, err := g.Locate(lattice, end)
			return onLattice || err != nil // compiling will report the error
		}
	}
	covers := outermost(ends, mayReach)
	if covers == nil {
		return nil, errNoCover
	}
	p.End = ends[0] // the spec's own may be none of them
	return prog, prog.compile(ctx, covers, forCovering, nil)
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
