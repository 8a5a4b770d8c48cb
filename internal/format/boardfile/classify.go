package boardfile

// asciiSet holds byte c as bit c/16 of entry c%16: the form in which one
// vector shuffle looks up 32 bytes.
type asciiSet [16]byte

func (s *asciiSet) set(c byte, member bool) {
	s[c&15] &^= 1 << (c >> 4)
	if member {
		s[c&15] |= 1 << (c >> 4)
	}
}

// bit is 1 if c is a member, and otherwise 0.
func (s *asciiSet) bit(c byte) uint64 { return uint64(s[c&15]) >> (c >> 4) & 1 }

// symbolTables is laid out as the assembly expects.
type symbolTables struct {
	plain asciiSet // the symbols that are just open or just walls
	wall  asciiSet
}

// classify writes a bit for each cell to walls, and reports whether all the
// cells are plain. If they are not, walls holds rubbish.
func classify(walls []uint64, cells []byte, tables *symbolTables) bool {
	const longestCall = 1 << 14 // words; assembly can't be preempted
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
	plain := classifyWords(walls[whole:whole+1], cells[len(cells)-64:], tables)
	walls[whole] >>= 64 - rest
	return plain
}

// classifyGo is classify, a cell at a time.
func classifyGo(walls []uint64, cells []byte, tables *symbolTables) bool {
	plain := uint64(1)
	for i := 0; len(cells) > 0 && plain != 0; i++ {
		n := min(len(cells), 64)
		var word uint64
		for x, c := range cells[:n] {
			plain &= tables.plain.bit(c)
			word |= tables.wall.bit(c) << (x & 63)
		}
		walls[i], cells = word, cells[n:]
	}
	return plain != 0
}
