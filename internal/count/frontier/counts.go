package frontier

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// counts has a cell for each of some states. A cell is one number or, if there are several terms, one for each
// number of links. Each number is a residue, or else so many words with the lowest first.
type counts struct {
	words        []uint64
	terms, width int
	modulus      uint64
}

// byteSeconds is the time that a level takes for each byte of its counts.
const byteSeconds = 0.3e-9

// oneCount returns the counts of one state, which has one way and no links.
func oneCount(terms int, modulus uint64) *counts {
	c := &counts{words: make([]uint64, terms), terms: terms, width: 1, modulus: modulus}
	if modulus != 1 {
		c.words[0] = 1
	}
	return c
}

func (c *counts) bytes() float64 { return 8 * float64(len(c.words)) }

func (c *counts) cell(state int32) []uint64 {
	size := c.terms * c.width
	return c.words[int(state)*size:][:size]
}

// number returns one of a state's terms.
func (c *counts) number(z *big.Int, state int32, term int) *big.Int {
	words := z.Bits()[:0]
	for i := 0; i < c.width && state != dead && term >= 0; i++ {
		words = append(words, big.Word(c.cell(state)[term*c.width+i]))
	}
	return z.SetBits(words)
}

// numbers returns all of a state's terms.
func (c *counts) numbers(state int) (numbers []*big.Int) {
	for term := range c.terms {
		numbers = append(numbers, c.number(new(big.Int), int32(state), term))
	}
	return numbers
}

// makeRoom widens the numbers, unless they can hold the sum of so many.
func (c *counts) makeRoom(addends int) {
	var top uint64
	for i := c.width - 1; i < len(c.words) && c.modulus == 0; i += c.width {
		top |= c.words[i]
	}
	if bits.Len64(top)+bits.Len(uint(addends)) <= 64 {
		return
	}
	wider := make([]uint64, len(c.words)/c.width*(c.width+1))
	for i := range len(c.words) / c.width {
		copy(wider[i*(c.width+1):], c.words[i*c.width:][:c.width])
	}
	c.words, c.width = wider, c.width+1
}

// resetLike makes c zeros for so many states, in the form of other.
func (c *counts) resetLike(other *counts, states int) {
	size := states * other.terms * other.width
	*c = counts{slices.Grow(c.words[:0], size)[:size], other.terms, other.width, other.modulus}
	clear(c.words)
}

// addCell adds one cell to another. With 1 for links, its terms move up by one, and the last is dropped.
func (c *counts) addCell(to, from []uint64, links int) {
	if c.terms > 1 {
		to = to[links*c.width:]
	}
	addRow(to, from, c.modulus)
}

// forward sets next to the ways to each state after a layer, given those before it.
func (c *counts) forward(next *counts, l layer) {
	c.makeRoom(2 * len(l.children))
	next.resetLike(c, l.states)
	for i, children := range l.children {
		for links, child := range children {
			if child != dead {
				c.addCell(next.cell(child), c.cell(int32(i)), links)
			}
		}
	}
}

// backward returns the ways on from each state before a layer, given those after it.
func (c *counts) backward(l layer) *counts {
	c.makeRoom(2)
	before := new(counts)
	before.resetLike(c, len(l.children))
	for i, children := range l.children {
		for links, child := range children {
			if child != dead {
				c.addCell(before.cell(int32(i)), c.cell(child), links)
			}
		}
	}
	return before
}

// addRow adds as many numbers as there are in a row. No exact one overflows, so a row adds as one long number does.
func addRow(row, addends []uint64, modulus uint64) {
	const worthVectors = 16
	addends = addends[:len(row)]
	switch {
	case modulus == 0:
		addWords(row, addends)
	case len(row) >= worthVectors:
		cells.For(modulus, 2).Add(row, addends)
	default:
		for i, x := range addends {
			row[i] = modular.Add(row[i], x, modulus)
		}
	}
}

// addWordsGo is the fallback of addWords, which adds one long number to another that is as long.
func addWordsGo(sum, addend []uint64) {
	var carry uint64
	for i, x := range addend[:len(sum)] {
		sum[i], carry = bits.Add64(sum[i], x, carry)
	}
}
