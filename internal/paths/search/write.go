package search

import (
	"io"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/format/pathtext"
	"github.com/latticepath/latticepath/internal/model/model"
)

// Listing says which paths to write, and how.
type Listing struct {
	Notation *pathtext.Notation
	Start    []model.StepIndex // the first path to write; nil is the first of all
	Rank     *big.Int          // of that path
	Limit    int
	IsEmpty  func() bool // as for New
	Expected int         // lines, for the job's meter
}

// Write writes paths, one a line. Neighbouring paths share their beginning, and
// the endings from a state repeat, so a line is just two copies.
func Write(job work.Job, w io.Writer, route *model.Route, listing Listing) error {
	out := newOutput(job, w, listing)
	var err error
	if leg := &route.Legs[0]; listing.Start == nil && len(route.Legs) == 1 && leg.Independent && leg.Open() &&
		!leg.Unreachable && route.MostSteps()*float64(listing.Notation.TokenBytes()) > streamedBytes {
		err = writeRuns(out, leg.Sides)
	} else {
		err = writeBlocks(out, route, listing.Start, listing.IsEmpty)
	}
	if flushErr := out.flush(); err == nil {
		err = flushErr
	}
	return err
}

func writeBlocks(out *output, route *model.Route, start []model.StepIndex, isEmpty func() bool) error {
	notation := out.notation
	s, err := newSearch(out.job, route, notation.TokenBytes(), isEmpty)
	if err != nil || s.done {
		return err
	}
	cache := endingCache{search: s, notation: notation, known: map[string]*endings{}}
	var tails *endings
	s.short, s.accept = shortBy(s.legs[len(s.legs)-1].space), func() bool {
		tails = cache.lookUp(s.u)
		return len(tails.lengths) > 0
	}
	head := beginning{notation: notation, text: []byte(out.start), point: slices.Clone(notation.From)}
	rest := s.seek(start)
	for first := true; out.left > 0; first = false {
		if found, err := s.Next(); !found {
			return err
		}
		head.follow(s.Steps, min(s.kept, len(head.steps)))
		skip := 0
		if first && start != nil {
			ending := notation.AppendSteps(nil, rest, slices.Clone(head.point))
			skip = tails.indexOf(append(ending, notation.End+"\n"...))
		}
		if err := out.writeLines(head.text, tails, skip); err != nil {
			return err
		}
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
	steps    []model.StepIndex
	point    []int
	text     []byte
	token    []byte
}

// follow changes to other steps, of which the first few are the same.
func (b *beginning) follow(steps []model.StepIndex, same int) {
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
