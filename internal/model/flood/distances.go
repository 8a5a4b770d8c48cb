package flood

import (
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
)

// distances holds a label for each state, which is 0 if the state has not been reached. Each tile has a word for each
// binary digit of the labels. The words come in pairs, and a pair is added when the labels outgrow the last.
type distances struct {
	// If every arc can be taken back, the distances of neighbours differ by at most 1. Three labels then tell them
	// apart, and those take a small part of the memory and of the time.
	isReversible bool
	pairs        [][][2]uint64
}

func (d *distances) label(distance int) uint64 {
	if d.isReversible {
		distance %= 3
	}
	return uint64(distance) + 1
}

// words returns how many words each tile has, once the given distance has been recorded.
func (d *distances) words(distance int) int {
	return (bits.Len64(d.label(distance)|3) + 1) &^ 1
}

// record gives a distance to the states of some parts. The flood has the given number of tiles.
func (d *distances) record(parts []Part, distance, tiles int) {
	for pair, label := 0, d.label(distance); label != 0; pair, label = pair+1, label>>2 {
		if pair == len(d.pairs) {
			d.pairs = append(d.pairs, work.Table[[2]uint64](tiles))
		}
		words, low, high := d.pairs[pair], -(label & 1), -(label >> 1 & 1)
		for i := 0; i < len(parts) && low|high != 0; i++ {
			own := &words[parts[i].Tile]
			own[0], own[1] = own[0]|parts[i].Bits&low, own[1]|parts[i].Bits&high
		}
	}
}

// forget takes back the records of some states.
func (d *distances) forget(part Part) {
	for _, words := range d.pairs {
		words[part.Tile][0] &^= part.Bits
		words[part.Tile][1] &^= part.Bits
	}
}

// at returns those states of a part that have the label of a distance, which has been recorded.
func (d *distances) at(part Part, distance int) uint64 {
	for pair, label := 0, d.label(distance); pair < len(d.pairs) && part.Bits != 0; pair, label = pair+1, label>>2 {
		own := &d.pairs[pair][part.Tile]
		part.Bits &= (own[0] ^ (label&1 - 1)) & (own[1] ^ (label>>1&1 - 1)) // a word is flipped where the digit is 0
	}
	return part.Bits
}
