package flood

import (
	"math/bits"
	"slices"
)

// A Backtrack goes back from some states of a flood's last front, one distance at a time. Its own front is the states
// that lie on a shortest path to one of those. They are numbered from 0, in the order of its parts and their bits.
type Backtrack struct {
	flood    *Flood
	distance int
	front    []numbered
	// Tight is the arcs from the front to the one before it, by the numbers that their states have in each.
	Tight []Tight

	earlier []numbered
	links   []link
	slots   []int32 // a hash table of the front's tiles: 1 more than an index of it, or 0
	point   []int
}

// A Tight is an arc of a shortest path.
type Tight struct{ From, To int32 }

// numbered is a part of a front, with the number of the part's first state.
type numbered struct {
	Part
	first int32
}

// number returns the number of the state that has the given bit.
func (n numbered) number(bit int) int32 {
	return n.first + int32(bits.OnesCount64(n.Bits&(1<<(bit&63)-1)))
}

// A link is the tight arcs of one move from one tile, to a part of the earlier front.
type link struct {
	from     Part
	to       int32
	rotation int32
}

// Back returns a backtrack from some states of the front, and how many states those are.
func (f *Flood) Back(ends []Part) (_ *Backtrack, states int) {
	b := &Backtrack{flood: f, distance: f.distance, point: make([]int, len(f.shifts))}
	for _, part := range ends {
		b.front = append(b.front, numbered{Part: part})
	}
	return b, b.renumber()
}

// retreat is like Step, but doesn't list the Tight arcs.
func (b *Backtrack) retreat() (states int) {
	b.distance--
	b.front, b.earlier = b.earlier[:0], b.front
	b.findLinks()
	b.joinLinks()
	return b.renumber()
}

// parts returns a copy of the front.
func (b *Backtrack) parts() []Part {
	parts := make([]Part, len(b.front))
	for i, own := range b.front {
		parts[i] = own.Part
	}
	return parts
}

// Step moves the front one step nearer to the starts, and returns how many states it then has.
func (b *Backtrack) Step() (states int) {
	states, b.Tight = b.retreat(), b.Tight[:0]
	for _, l := range b.links {
		from, to := b.front[l.from.Tile], b.earlier[l.to]
		for rest := l.from.Bits; rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			b.Tight = append(b.Tight, Tight{from.number(bit), to.number(bit + int(l.rotation))})
		}
	}
	return states
}

// findLinks finds the arcs into the earlier front from the states that have the distance.
func (b *Backtrack) findLinks() {
	f := b.flood
	b.links = b.links[:0]
	for _, hops := range f.hops {
		for i := range hops {
			for to, part := range b.earlier {
				if h := &hops[i]; uint(int(part.Tile)-h.to*f.Tiles) < uint(f.Tiles) {
					b.addLinks(h, part.Part, int32(to))
				}
			}
		}
	}
}

// addLinks adds the links by which a hop leads into one part of the earlier front. That part has the given index in
// the earlier front.
func (b *Backtrack) addLinks(h *hop, to Part, index int32) {
	sources := Part{Tile: to.Tile - h.tiles}
	for _, m := range h.moves {
		sources.Bits |= bits.RotateLeft64(to.Bits, -m.rotation) & m.mask
	}
	sources.Bits = b.flood.distances.at(sources, b.distance)
	for i := 0; i < len(h.moves) && sources.Bits != 0; i++ {
		m := h.moves[i]
		from := Part{sources.Tile, bits.RotateLeft64(to.Bits, -m.rotation) & m.mask & sources.Bits}
		if h.guarded {
			from.Bits = b.flood.allowed(from, h, m, b.point)
		}
		if from.Bits != 0 {
			b.links = append(b.links, link{from, index, int32(m.rotation)})
		}
	}
}

// joinLinks makes the front the states that the links come from. It replaces the tile of each link by its index there.
func (b *Backtrack) joinLinks() {
	const golden = 0x9e3779b97f4a7c15 // a multiplier that spreads neighbouring numbers apart
	shift := bits.LeadingZeros(uint(2*len(b.links) + 1))
	size := 1 << (64 - shift)
	b.slots = slices.Grow(b.slots[:0], size)[:size]
	clear(b.slots)
	for i := range b.links {
		from := &b.links[i].from
		slot := int(uint64(from.Tile) * golden >> shift)
		for b.slots[slot] != 0 && b.front[b.slots[slot]-1].Tile != from.Tile {
			slot = (slot + 1) & (size - 1)
		}
		if b.slots[slot] == 0 {
			b.front = append(b.front, numbered{Part: Part{Tile: from.Tile}})
			b.slots[slot] = int32(len(b.front))
		}
		from.Tile = b.slots[slot] - 1
		b.front[from.Tile].Bits |= from.Bits
	}
}

func (b *Backtrack) renumber() (states int) {
	for i := range b.front {
		b.front[i].first, states = int32(states), states+bits.OnesCount64(b.front[i].Bits)
	}
	return states
}
