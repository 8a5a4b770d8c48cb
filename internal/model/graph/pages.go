package graph

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/vec"
)

// pages holds a number for each state that a search has met. The states are kept in small pages of neighbours, since
// the search may have no bounds. Once the search is over, it is safe for concurrent use.
type pages struct {
	shifts   []uint // for each axis: a page is 2^shift points wide
	withTime bool   // a state at another time is another state
	index    vec.Index
	keys     [][]int // of each page: its place along each axis, t, and the mode
	numbers  []*[pageStates]int32
}

// A page of 64 states wastes little where paths keep to a line.
const pageBits, pageStates = 6, 1 << pageBits

func newPages(axes int, withTime bool) pages {
	p := pages{shifts: make([]uint, axes), withTime: withTime}
	for bit := range pageBits {
		p.shifts[bit%axes]++
	}
	return p
}

// A slot is where a state's number is kept: its page times pageStates, plus its place there.
type slot int

// locate appends the key of a state's page, and returns the state's place there.
func (p *pages) locate(key, at []int, mode int) (_ []int, place int) {
	for axis, shift := range p.shifts {
		key, place = append(key, at[axis]>>shift), place<<shift|at[axis]&(1<<shift-1)
	}
	if p.withTime {
		return append(key, at[len(p.shifts)], mode), place
	}
	return append(key, 0, mode), place
}

// get returns the number of the state in a mode at a point, which has t after it. It is 0 if none was stored.
func (p *pages) get(at []int, mode int) int32 {
	key, place := p.locate(make([]int, 0, 8), at, mode)
	if page := p.index.Find(key); page >= 0 {
		return p.numbers[page][place]
	}
	return 0
}

// add returns the slot of the state in a mode at a point, which has t after it. It adds a page if the state has none.
func (p *pages) add(at []int, mode int) slot {
	key, place := p.locate(make([]int, 0, 8), at, mode)
	page := p.index.Find(key)
	if page < 0 {
		page = len(p.keys)
		p.keys, p.numbers = append(p.keys, slices.Clone(key)), append(p.numbers, new([pageStates]int32))
		p.index.Add(p.keys[page])
	}
	return slot(page<<pageBits | place)
}

func (p *pages) number(s slot) *int32 { return &p.numbers[s>>pageBits][s%pageStates] }

// place writes the point of a slot's state, and t after it.
func (p *pages) place(at []int, s slot) {
	key, place := p.keys[s>>pageBits], int(s%pageStates)
	at[len(p.shifts)] = key[len(p.shifts)]
	for axis, shift := range slices.Backward(p.shifts) {
		at[axis], place = key[axis]<<shift|place&(1<<shift-1), place>>shift
	}
}

func (p *pages) bytes() int {
	const listBytes = 160 // of a page's entries in the lists, with their room to grow
	return len(p.keys) * (4*pageStates + listBytes + 8*len(p.shifts))
}
