package list

import (
	"slices"

	"github.com/latticepath/latticepath/internal/format/pathtext"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// writeByEndings writes the paths from start on, or from the first if that is nil.
func writeByEndings(out *output, g *graph.Graph, start *graph.Path) error {
	notation := out.notation
	s, err := newSearch(out.job, g, notation.TokenBytes())
	if err != nil || s.done {
		return err
	}
	cache := endingCache{space: s.space, notation: notation, known: map[string]*endings{}}
	var tails *endings
	var none endings
	if !notation.Worded { // else no two paths have the same ending
		s.short = shortBy(s.space)
	}
	s.accept = func() bool {
		if s.atStop() && !notation.Worded {
			tails = cache.lookUp(s.u)
			return len(tails.lengths) > 0
		}
		if !s.space.IsEnd(&s.scratch, s.u) {
			return false
		}
		none.set(notation, s.Steps)
		tails = &none
		return true
	}
	var head beginning
	rest := s.seek(start)
	for first := true; out.left > 0; first = false {
		if found, err := s.advance(); !found {
			return err
		}
		if s.kept < 0 {
			head = beginning{notation: notation, text: out.start(s.From), point: slices.Clone(s.From)}
		}
		head.follow(s.Steps, max(s.kept, 0))
		if err := out.writeLines(head.text, tails, cache.placeOf(s.u, rest)); err != nil {
			return err
		}
		rest = nil
		if first { // the next path may be long in coming
			if err := out.flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

// beginning is the text of a path so far.
type beginning struct {
	notation *pathtext.Notation
	steps    []stepset.Index
	point    []int
	text     []byte
	token    []byte
}

// follow changes to other steps, of which the first few are the same.
func (b *beginning) follow(steps []stepset.Index, same int) {
	for _, step := range slices.Backward(b.steps[same:]) {
		b.token = b.notation.AppendToken(b.token[:0], step, b.point)
		b.text = b.text[:len(b.text)-len(b.token)]
		for axis, x := range b.notation.Steps[step] {
			b.point[axis] -= x
		}
	}
	b.steps = append(b.steps[:same], steps[same:]...)
	b.text = slices.Grow(b.notation.AppendSteps(b.text, steps[same:], b.point), slack)
}
