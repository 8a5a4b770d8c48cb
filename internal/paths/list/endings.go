package list

import (
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/format/pathtext"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Sizes, which tests force to extremes. More endings to a state mean less searching
// for each line, but their text must stay in the cache to be copied quickly.
var (
	endingBits  = 12.0    // a state has at most 2^endingBits endings
	endingSteps = 24      // and they have at most so many steps
	cacheBytes  = 4 << 20 // when all the endings take more, they are forgotten
)

// endings is the text of every way to finish from one state, in order, each with
// its newline. Paths that pass through the state all end in these.
type endings struct {
	text    []byte // with slack after it, for copies that overshoot
	lengths []int32
	longest int
}

func (e *endings) each(yield func([]byte) bool) {
	text := e.text
	for _, length := range e.lengths {
		if !yield(text[:length]) {
			return
		}
		text = text[length:]
	}
}

// endingCache builds the endings of states, each from those of the next states.
type endingCache struct {
	space    *graph.Space
	scratch  graph.Scratch
	notation *pathtext.Notation
	known    map[string]*endings
	bytes    int
	key      []byte
}

// shortBy returns how many levels before the end the endings take over.
func shortBy(space *graph.Space) int {
	return sort.Search(space.Last, func(i int) bool {
		return space.MostSteps(i+1) > endingSteps || space.BitsOn(i+1) > endingBits
	})
}

// set makes e hold a single ending, that of a path which is complete after the given steps.
func (e *endings) set(notation *pathtext.Notation, steps []stepset.Index) {
	e.text = append(notation.AppendEnd(e.text[:0], steps), '\n')
	e.lengths, e.longest = append(e.lengths[:0], int32(len(e.text))), len(e.text)
	e.text = append(e.text, make([]byte, slack)...)
}

func (c *endingCache) lookUp(u []int) *endings {
	if c.bytes > cacheBytes {
		clear(c.known)
		c.bytes = 0
	}
	return c.from(u)
}

func (c *endingCache) from(u []int) *endings {
	c.key = vec.AppendKey(c.key[:0], u)
	if e := c.known[string(c.key)]; e != nil {
		return e
	}
	e, space := new(endings), c.space
	c.known[string(c.key)] = e
	add := func(head, tail []byte) {
		e.text = append(append(e.text, head...), tail...)
		e.lengths = append(e.lengths, int32(len(head)+len(tail)))
		e.longest = max(e.longest, len(head)+len(tail))
	}
	if space.IsEnd(&c.scratch, u) {
		add([]byte(c.notation.End), []byte("\n"))
	}
	next, point := make([]int, len(u)), make([]int, c.notation.Axes)
	for step := range space.Next(&c.scratch, next, u, 0) {
		space.Frame.Point(point, next)
		token := c.notation.AppendToken(nil, step, point)
		for tail := range c.from(next).each {
			add(token, tail)
		}
	}
	e.text = append(e.text, make([]byte, slack)...)
	const entryBytes = 160
	c.bytes += entryBytes + cap(e.text) + 4*cap(e.lengths)
	return e
}

// placeOf returns how many of the endings from the state u come before the ending that takes the given
// steps.
func (c *endingCache) placeOf(u []int, steps []stepset.Index) (place int) {
	for _, own := range steps {
		if c.space.IsEnd(&c.scratch, u) {
			place++
		}
		next := make([]int, len(u))
		for step := range c.space.Next(&c.scratch, next, u, 0) {
			if step == own {
				break
			}
			place += len(c.from(next).lengths)
		}
		u = next
	}
	return place
}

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

// follow changes the text to that of other steps. The first same steps are unchanged, so their text is
// kept.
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
