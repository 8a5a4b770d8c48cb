package boardfile

import (
	"encoding/binary"
	"math/bits"
)

// An asciiSet is a table of 16 by 8 bits. The low four bits of a byte pick the
// entry, and the high four pick the bit in it. So '#', which is 0x23, is bit 2 of
// entry 3. In this form a vector shuffle can look up 32 bytes at once. A byte
// over 127 is never a member.
type asciiSet [16]byte

func (s *asciiSet) add(c byte) { s[c&15] |= 1 << (c >> 4) }

// bit is 1 if c is a member, and otherwise 0.
func (s *asciiSet) bit(c byte) uint64 { return uint64(s[c&15]) >> (c >> 4) & 1 }

// symbolTables is laid out as the assembly expects.
type symbolTables struct {
	plain asciiSet // the symbols that are just open or just walls
	wall  asciiSet
}

// classify writes a bit for each cell to walls, lowest bit first, so ".#.#" gives
// 0b1010. It reports whether all the cells are plain. If they are not, walls
// holds rubbish.
func classify(walls []uint64, cells []byte, tables *symbolTables) bool {
	// Assembly can't be preempted, so one call gets at most a million cells.
	const longestCall = 1 << 14 // words
	whole, rest := len(cells)/64, len(cells)%64
	if whole == 0 {
		return classifyGo(walls, cells, tables)
	}
	for from := 0; from < whole; from += longestCall {
		to := min(from+longestCall, whole)
		if !classifyWords(walls[from:to], cells[64*from:64*to], tables) {
			return false
		}
	}
	if rest == 0 {
		return true
	}
	// The kernel takes only whole words. Give it the last 64 cells, and shift out those that the word
	// before has already.
	plain := classifyWords(walls[whole:whole+1], cells[len(cells)-64:], tables)
	walls[whole] >>= 64 - rest
	return plain
}

// classifyGo is the generic fallback of the kernel classifyAVX2. It takes any number of cells. Most
// maps have just two symbols. So it first tries each 64 cells as a mix of the last open symbol and the
// last wall that it saw.
func classifyGo(walls []uint64, cells []byte, tables *symbolTables) bool {
	var seen [2]byte // 0, which is never plain, until there is one
	plain := uint64(1)
	for i := 0; len(cells) > 0 && plain != 0; i++ {
		n, done := min(len(cells), 64), false
		if n == 64 && seen[0] != 0 && seen[1] != 0 {
			walls[i], done = classifyTwo((*[64]byte)(cells), seen[0], seen[1])
		}
		if !done {
			var word uint64
			for x, c := range cells[:n] {
				isWall := tables.wall.bit(c)
				plain, word, seen[isWall&1] = plain&tables.plain.bit(c), word|isWall<<(x&63), c
			}
			walls[i] = word
		}
		cells = cells[n:]
	}
	return plain != 0
}

// classifyTwo returns the walls among some cells, or false if one is neither of two symbols. It takes
// eight cells as a word. One bit in which the symbols differ tells them apart, and a
// multiplication gathers those bits in the top byte.
func classifyTwo(cells *[64]byte, open, wall byte) (walls uint64, ok bool) {
	const ones, gather = 0x0101010101010101, 0x0102040810204080
	var strays uint64
	difference := uint64(open ^ wall)
	place := bits.TrailingZeros64(difference) & 7
	for i := 0; i < len(cells); i += 8 {
		word := binary.LittleEndian.Uint64(cells[i:]) ^ uint64(open)*ones
		isWall := word >> place & ones
		strays |= word ^ isWall*difference
		walls = walls>>8 | isWall*gather&(0xff<<56)
	}
	return walls, strays == 0
}
