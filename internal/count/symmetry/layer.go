package symmetry

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"slices"
)

// A layer is the states of one level that a move has led to, with the cells of those that are allowed.
type layer struct {
	level  int
	states []state
	keys   []byte // of the states, one after another
	slots  []int  // a hash table with linear probing: 1 more than a state's place, or 0 for none
	words  []uint64
	loads  []uint8 // of each cell, as cells.Arith defines it

	// A pass that has motifs finds states by those, and leaves the keys and the slots empty.
	motifs  []int // of each state
	ofMotif []int // 1 more than the state's place, or 0 for none
}

type state struct {
	keyEnd int
	cell   int // or blocked
}

const blocked = -1

// The memory of a state, with its slots, apart from its key and its cell; and that of a layer.
const stateBytes, layerBytes = 48, 300

// findLayer returns the place of a level in an ascending list of layers, and whether the level is there.
func findLayer(layers []*layer, level int) (int, bool) {
	return slices.BinarySearchFunc(layers, level, func(l *layer, level int) int { return cmp.Compare(l.level, level) })
}

func (l *layer) reset(level int) {
	l.level, l.states, l.keys, l.words, l.loads = level, l.states[:0], l.keys[:0], l.words[:0], l.loads[:0]
	clear(l.slots)
	for _, motif := range l.motifs {
		l.ofMotif[motif] = 0
	}
	l.motifs = l.motifs[:0]
}

func (l *layer) bytes() float64 {
	if l == nil {
		return 0
	}
	return float64(layerBytes + 16*cap(l.states) + cap(l.keys) +
		8*(cap(l.slots)+cap(l.words)+cap(l.motifs)+cap(l.ofMotif)) + cap(l.loads))
}

func (l *layer) key(i int) []byte {
	if i == 0 {
		return l.keys[:l.states[0].keyEnd]
	}
	return l.keys[l.states[i-1].keyEnd:l.states[i].keyEnd]
}

func (l *layer) cell(i, width int) []uint64 { return l.words[i*width:][:width] }

func (l *layer) addCell(width int) int {
	l.words = slices.Grow(l.words, width)[:len(l.words)+width]
	clear(l.words[len(l.words)-width:])
	l.loads = append(l.loads, 0)
	return len(l.loads) - 1
}

var seed = maphash.MakeSeed()

// slot returns the slot that has a key, or the empty one in which it belongs.
func (l *layer) slot(key []byte) *int {
	for i := int(maphash.Bytes(seed, key)); ; i++ {
		if slot := &l.slots[i&(len(l.slots)-1)]; *slot == 0 || bytes.Equal(l.key(*slot-1), key) {
			return slot
		}
	}
}

// find returns the state with a key. If there was none, it adds one that is blocked.
func (l *layer) find(key []byte) (_ int, known bool) {
	if 2*len(l.states) >= len(l.slots) {
		l.slots = make([]int, max(2*len(l.slots), 8))
		for i := range l.states {
			*l.slot(l.key(i)) = i + 1
		}
	}
	slot := l.slot(key)
	known = *slot != 0
	if !known {
		l.keys = append(l.keys, key...)
		l.states = append(l.states, state{len(l.keys), blocked})
		*slot = len(l.states)
	}
	return *slot - 1, known
}

// encode appends a state's key. The counts show where each group ends.
func encode(key []byte, orbit Orbit, mode int) []byte {
	key = binary.AppendUvarint(key, uint64(mode))
	for _, tie := range orbit {
		key = binary.AppendUvarint(binary.AppendVarint(key, int64(tie.Value)), uint64(tie.Count))
	}
	return key
}

func decode(orbit Orbit, key []byte, groups [][]int) (_ Orbit, mode int) {
	own, at := binary.Uvarint(key)
	for group, axes := range groups {
		for left := len(axes); left > 0; {
			value, n := binary.Varint(key[at:])
			count, m := binary.Uvarint(key[at+n:])
			orbit, at, left = append(orbit, Tie{Group: group, Value: int(value), Count: int(count)}), at+n+m, left-int(count)
		}
	}
	return orbit, int(own)
}
