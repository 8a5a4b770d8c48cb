// Package valuemap holds a map of values: a board with a number or a symbol in each cell. Conditions and values
// read it as cell, or as cell(X,Y).
//
// Every cell is stored as a whole number. A symbol is its code point, and the numbers share one denominator:
//
//	0.5  2     is stored as    3  12    over 6
//	1/3  -1                    2  -6
package valuemap

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
)

// A Map is immutable once it has been made.
type Map struct {
	Width, Height int
	Denominator   *big.Int
	// Least and Most bound the whole numbers, on the map and off it.
	Least, Most *big.Int

	// Symbols is nil if the cells are numbers.
	Symbols *Symbols

	// Just one of these has the cells, row by row.
	digits []uint64 // DigitsInWord to a word; each row begins a new word
	words  []int64
	wide   []big.Int

	stride  int64 // the words in a row of digits
	outside int64 // what is off the map
}

// Symbols is what else is known of a map of symbols.
type Symbols struct {
	// First tells people which is the first cell that is no number.
	First string
	// HasDigits is true if some symbol is a digit. The symbols then have no order, since the map may be a damaged one
	// of numbers.
	HasDigits bool
	// LoneS and LoneE are true if the map has that letter just once, and nothing says whether it marks an end.
	LoneS, LoneE bool
}

// Wall is the symbol of a wall, and of all that is off a map of symbols.
const Wall = '#'

// DigitsInWord is how many cells of a map of digits share a word. The first eight are the low halves of its bytes,
// and the others the high halves, so that a shift and a mask turn them into bytes.
const DigitsInWord = 16

// maxDenominatorBits bounds the cells' common denominator, since every cell becomes as long as that.
const maxDenominatorBits = 1 << 12

func newMap(width, height int, least, most int64) *Map {
	return &Map{Width: width, Height: height, Denominator: big.NewInt(1), Least: big.NewInt(least), Most: big.NewInt(most)}
}

// OfWords returns a map of whole numbers, none of which is −2^63. It keeps the slice.
func OfWords(width int, cells []int64) *Map {
	m := newMap(width, len(cells)/width, min(slices.Min(cells), 0), max(slices.Max(cells), 0))
	m.words = cells
	return m
}

// OfSymbols returns a map of code points. It keeps the slice.
func OfSymbols(width int, cells []int64, about Symbols) *Map {
	m := OfWords(width, cells)
	m.Symbols, m.outside = &about, Wall
	m.Most.SetInt64(max(m.Most.Int64(), Wall))
	return m
}

// OfDigits returns a map whose cells are from 0 to 9, and take half a byte each. It keeps the slice.
func OfDigits(width, height int, packed []uint64) *Map {
	m := newMap(width, height, 0, 9)
	m.digits, m.stride = packed, int64(len(packed)/height)
	return m
}

// A Fraction is a number that need not be in lowest terms. Its Under is positive. Neither part is ever changed.
type Fraction struct{ Over, Under *big.Int }

// Rat returns the fraction in lowest terms.
func (f Fraction) Rat() *big.Rat { return new(big.Rat).SetFrac(f.Over, f.Under) }

// OfFractions returns a map of any exact numbers, which may take maxBytes of memory, or any amount if that is 0.
func OfFractions(width int, cells []Fraction, maxBytes float64) (*Map, error) {
	m := newMap(width, len(cells)/width, 0, 0)
	var z big.Int
	longest, scales := 0, map[*big.Int]*big.Int{} // decimals share a few powers of 10
	for _, cell := range cells {
		if _, known := scales[cell.Under]; !known {
			scales[cell.Under] = nil
			m.Denominator.Mul(m.Denominator, z.Quo(cell.Under, z.GCD(nil, nil, m.Denominator, cell.Under)))
		}
		if longest = max(longest, cell.Over.BitLen()); m.Denominator.BitLen() > maxDenominatorBits {
			return nil, fault.Limitf("the cells' common denominator is over the limit of 2^12 bits; round them")
		}
	}
	const numberBytes = 80 // besides its digits
	bytes := float64(len(cells)) * float64(numberBytes+(longest+m.Denominator.BitLen())/8)
	if err := (work.Job{MaxBytes: maxBytes}).Afford(work.Cost{Bytes: bytes}); err != nil {
		return nil, err
	}
	for under := range scales {
		scales[under] = new(big.Int).Quo(m.Denominator, under)
	}
	m.wide = make([]big.Int, len(cells))
	common := new(big.Int).Set(m.Denominator)
	for i, cell := range cells {
		if m.wide[i].Mul(cell.Over, scales[cell.Under]); common.BitLen() > 1 && z.Rem(&m.wide[i], common).Sign() != 0 {
			common.GCD(nil, nil, common, &z)
		}
	}
	m.Denominator.Quo(m.Denominator, common)
	for i := range m.wide {
		cell := &m.wide[i]
		if common.BitLen() > 1 {
			cell.Quo(cell, common)
		}
		if cell.Cmp(m.Least) < 0 {
			m.Least.Set(cell)
		} else if cell.Cmp(m.Most) > 0 {
			m.Most.Set(cell)
		}
	}
	if max(m.Least.BitLen(), m.Most.BitLen()) < 64 {
		for i := range m.wide {
			m.words = append(m.words, m.wide[i].Int64())
		}
		m.wide = nil
	}
	return m, nil
}

func (m *Map) contains(x, y int64) bool {
	return uint64(x) < uint64(m.Width) && uint64(y) < uint64(m.Height)
}

// Word returns the whole number at a point, in a map whose Least and Most fit an int64.
func (m *Map) Word(x, y int64) int64 {
	switch {
	case !m.contains(x, y):
		return m.outside
	case m.digits != nil:
		return int64(m.digits[y*m.stride+x>>4] >> (x&7<<3 | x&8>>1) & 15)
	}
	return m.words[y*int64(m.Width)+x]
}

// Big is Word for any map. The result must not be changed.
func (m *Map) Big(x, y int64) *big.Int {
	if m.wide != nil && m.contains(x, y) {
		return &m.wide[y*int64(m.Width)+x]
	}
	return big.NewInt(m.Word(x, y))
}

// At is Big for any point.
func (m *Map) At(x, y *big.Int) *big.Int {
	if !x.IsInt64() || !y.IsInt64() {
		return big.NewInt(m.outside)
	}
	return m.Big(x.Int64(), y.Int64())
}

// DigitRow returns the words of a row, or nil unless OfDigits made the map.
func (m *Map) DigitRow(y int) []uint64 {
	if m.digits == nil {
		return nil
	}
	return m.digits[int64(y)*m.stride:][:m.stride]
}

// WriteCanonical writes the cells, in bytes that don't depend on how they are stored. Stored fingerprints are hashes
// of these bytes, so they must never change.
func (m *Map) WriteCanonical(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "cells", m.Width, m.Height, "symbols", m.Symbols != nil, "over", m.Denominator)
	for i := range m.wide {
		fmt.Fprintln(out, &m.wide[i])
	}
	for y := 0; y < m.Height && m.wide == nil; y++ {
		for x := range m.Width {
			// Flush reports any error.
			_, _ = out.Write(binary.AppendVarint(out.AvailableBuffer(), m.Word(int64(x), int64(y))))
		}
	}
	return out.Flush()
}
