package count

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/model/problem"
)

// termQueue reads problems ahead, and sorts them into series.
type termQueue struct {
	next   func() (problem.Spec, bool)
	order  []*series // of each term that has been read and not begun
	recent []*series // that a new term may join, the latest first
	ended  bool
	err    error // of the problem that ended the reading
}

// pop returns the series of the next term, or nil at the end.
func (t *termQueue) pop() *series {
	if len(t.order) == 0 && t.read() == nil {
		return nil
	}
	s := t.order[0]
	t.order[0], t.order = nil, t.order[1:]
	return s
}

// readAhead reads a good many more terms of a series than it has had, unless they
// have stopped coming.
func (t *termQueue) readAhead(s *series, maxBytes float64) {
	const (
		least, growth = 1 << 13, 16 // terms: at first, and as a multiple of those done
		mostBytes     = 64 << 20    // or an eighth of the limit
		mostStrangers = 16          // new series in a row
	)
	termBytes, wanted := 264+24*len(s.signs), max(least, growth*s.done)
	if s.spec.HasRange() { // a triangle has many terms at each end
		wanted *= growth
	}
	most := min(wanted, int(min(cmp.Or(maxBytes/8, mostBytes), mostBytes))/termBytes)
	for strangers := 0; len(t.order) < most && strangers < mostStrangers; {
		switch other := t.read(); {
		case other == nil:
			return
		case other == s:
			strangers = 0
		case len(other.ends) == 1:
			strangers++
		}
	}
}

// read adds one more term to its series and returns that, or nil at the end.
func (t *termQueue) read() *series {
	const remembered = 8 // series that may take turns, as even and odd terms do
	if t.ended {
		return nil
	}
	spec, more := t.next()
	if !more {
		t.ended = true
		return nil
	}
	from, end, err := spec.StartAndEnd(nil, nil)
	if err != nil {
		t.ended, t.err = true, err
		return nil
	}
	spared := unspare(&spec, from, end.To)
	i := slices.IndexFunc(t.recent, func(s *series) bool { return s.admits(&spec, from) })
	if i < 0 {
		i = min(len(t.recent), remembered-1)
		t.recent = append(t.recent[:i], newSeries(spec, from))
	}
	s := t.recent[i]
	copy(t.recent[1:], t.recent[:i])
	t.recent[0] = s
	t.order = append(t.order, s)
	s.add(end, &spec, spared)
	return s
}
