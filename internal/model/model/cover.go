package model

import (
	"context"
	"slices"
)

// Cover returns a problem whose space holds every path of spec to any of the
// ends. All of them have a target or none does, and likewise a length. If the
// steps are the default ones, no two targets lie in opposite directions on an axis.
func Cover(ctx context.Context, spec Spec, ends []End) (*Problem, error) {
	from, _, err := spec.Ends(nil, nil)
	if err != nil {
		return nil, err
	}
	if !spec.FreeEnd {
		spec.Dims = make([]int, len(from))
		for _, end := range ends {
			for axis, x := range end.To {
				if d := x - from[axis]; max(d, -d) > max(spec.Dims[axis], -spec.Dims[axis]) {
					spec.Dims[axis] = d
				}
			}
		}
	}
	p := &Problem{From: from, End: ends[0], Steps: new(Steps), Blocked: spec.Blocked}
	if err := p.Steps.set(ctx, &spec); err != nil {
		return nil, err
	}
	if p.Boxed() {
		p.End = End{slices.Clone(from), AnyLength}
		for axis, d := range spec.Dims {
			p.To[axis] += d
		}
		return p, p.compile()
	}
	if p.Steps.Len() > 0 {
		if err := p.Steps.findLattice(ctx); err != nil {
			return nil, err
		}
		p.ends = outermost(ends, p.mayReach)
	}
	if p.Unreachable = p.ends == nil; p.Unreachable {
		return p, nil
	}
	return p, p.compile()
}

// mayReach is false if an end is off the steps' lattice. It is true if that
// can't be told, which leaves the error to compile.
func (p *Problem) mayReach(end End) bool {
	if end.To == nil {
		return true
	}
	_, found, err := p.Steps.locate(Difference(end.To, p.From), end.Length)
	return found || err != nil
}

// outermost keeps, of each run of evenly spaced ends, the first and the last that
// may be reached. The bounds that hold for those hold for the ones between.
func outermost(ends []End, mayReach func(End) bool) (kept []End) {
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

func evenlySpaced(a, b, c End) bool {
	for axis := range a.To {
		if b.To[axis]-a.To[axis] != c.To[axis]-b.To[axis] {
			return false
		}
	}
	return b.Length-a.Length == c.Length-b.Length
}
