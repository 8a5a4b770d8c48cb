package compile

import (
	"context"
	"errors"

	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// Cover returns a program whose graph holds every path of spec to any of the ends, so that one pass can
// count them all. The graph has no other use.
//
// All the ends have a target or none does, and likewise a length. If the steps are the default ones, no two
// targets lie in opposite directions on an axis. With byBoxes, the caller will read boxes within the spec's Targets.
func Cover(ctx context.Context, spec problem.Spec, ends []stepset.End, byBoxes bool) (*Program, error) {
	if prog := coverByBox(ctx, spec, ends); prog != nil {
		return prog, nil
	}
	spec, found := spec.Covering(ends)
	if !found {
		return nil, errNoCover
	}
	prog := &Program{isCover: true}
	switch err := prog.Set(ctx, &spec, ForSequences, nil); {
	case err != nil:
		return nil, err
	case prog.Graph.HidesTime():
		return nil, errNoCover
	case ends[0].To == nil && !byBoxes && !prog.Graph.Unreachable: // the ends differ only in their length
		return prog, prog.simplifyEnds(ctx)
	}
	return prog, nil
}

// errNoCover is for ends that one pass can't tell apart, since their levels aren't known.
var errNoCover = errors.New("these ends have no cover")

// coverByBox returns the program of the one box that holds all the targets, so that a sweep can cross it.
// It returns nil unless the graph is plain, and its steps are unit steps.
func coverByBox(ctx context.Context, spec problem.Spec, ends []stepset.End) *Program {
	if spec.HasRules() || spec.Dims == nil || len(spec.Via) > 0 {
		return nil
	}
	from, _, err := spec.StartAndEnd(nil, nil)
	if err != nil {
		return nil
	}
	spec.Dims, spec.Length = make([]int, len(from)), nil
	for _, end := range ends {
		for axis, x := range end.To {
			if d := x - from[axis]; max(d, -d) > max(spec.Dims[axis], -spec.Dims[axis]) {
				spec.Dims[axis] = d
			}
		}
	}
	prog, err := New(ctx, &spec, ForSequences, nil)
	if err != nil || !prog.IsPlain || !prog.Graph.Steps.Unit {
		return nil
	}
	prog.Graph.IsCover = true
	return prog
}
