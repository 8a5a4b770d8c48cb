package search

import (
	"bytes"
	"slices"

	"github.com/latticepath/latticepath/internal/format/pathtext"
	"github.com/latticepath/latticepath/internal/model/model"
)

// Limits that tests force to extremes.
var (
	endingBits  = 12.0 // a state has at most 2^endingBits endings
	endingSteps = 24
	cacheBytes  = 4 << 20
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

// indexOf returns the place of an ending.
func (e *endings) indexOf(ending []byte) int {
	return slices.IndexFunc(slices.Collect(e.each), func(other []byte) bool { return bytes.Equal(other, ending) })
}

// endingCache builds the endings of the last leg's states.
type endingCache struct {
	search   *Search
	notation *pathtext.Notation
	known    map[string]*endings
	bytes    int
	key      []byte
}

// shortBy returns how many levels before the end the endings take over.
func shortBy(space *model.Space) int {
	lo, hi := 0, space.Last
	for lo < hi {
		if levels := hi - (hi-lo)/2; space.MostSteps(levels) <= endingSteps && space.Bits(levels) <= endingBits {
			lo = levels
		} else {
			hi = levels - 1
		}
	}
	return lo
}

func (c *endingCache) lookUp(u []int) *endings {
	if c.bytes > cacheBytes {
		clear(c.known)
		c.bytes = 0
	}
	return c.from(u)
}

func (c *endingCache) from(u []int) *endings {
	c.key = model.AppendKey(c.key[:0], u)
	if e := c.known[string(c.key)]; e != nil {
		return e
	}
	e, space := new(endings), c.search.legs[c.search.leg].space
	c.known[string(c.key)] = e
	add := func(head, tail []byte) {
		e.text = append(append(e.text, head...), tail...)
		e.lengths, e.longest = append(e.lengths, int32(len(head)+len(tail))), max(e.longest, len(head)+len(tail))
	}
	if u[0] == space.Last {
		add([]byte(c.notation.End), []byte("\n"))
	}
	next, point := make([]int, len(u)), make([]int, len(c.notation.From))
	for step := range space.Steps {
		if !c.search.lands(next, u, step) {
			continue
		}
		space.Frame.Point(point, next)
		token := c.notation.AppendToken(nil, model.StepIndex(step), point)
		for tail := range c.from(next).each {
			add(token, tail)
		}
	}
	e.text = append(e.text, make([]byte, slack)...)
	const entryBytes = 160
	c.bytes += entryBytes + cap(e.text) + 4*cap(e.lengths)
	return e
}
