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
	digits []uint64 // DigitsInWord to a word, lowest first; each row begins a new word
	words  []int64
	wide   []*big.Int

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

// DigitsInWord is how many cells of a map of digits share a word.
const DigitsInWord = 16

// maxDenominatorBits bounds the cells' common denominator, since every cell becomes as long as that.
const maxDenominatorBits = 1 << 12

// OfWords returns a map of whole numbers, none of which is −2^63. It keeps the slice.
func OfWords(width int, cells []int64) *Map {
	least, most := big.NewInt(min(slices.Min(cells), 0)), big.NewInt(max(slices.Max(cells), 0))
	return &Map{Width: width, Height: len(cells) / width, Denominator: big.NewInt(1), Least: least, Most: most, words: cells}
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
	one, nine := big.NewInt(1), big.NewInt(9)
	return &Map{Width: width, Height: height, Denominator: one, Least: new(big.Int), Most: nine, digits: packed}
}

// OfFractions returns a map of any exact numbers, which may take maxBytes of memory, or any amount if that is 0.
func OfFractions(width int, cells []*big.Rat, maxBytes float64) (*Map, error) {
	m := &Map{Width: width, Height: len(cells) / width, Denominator: big.NewInt(1), Least: new(big.Int), Most: new(big.Int)}
	var z big.Int
	longest := 0
	for _, cell := range cells {
		if under := cell.Denom(); z.Rem(m.Denominator, under).Sign() != 0 {
			m.Denominator.Mul(m.Denominator, z.Quo(under, z.GCD(nil, nil, m.Denominator, under)))
		}
		if m.Denominator.BitLen() > maxDenominatorBits {
			return nil, fault.Limitf("the cells' common denominator is over the limit of 2^12 bits; round them")
		}
		longest = max(longest, cell.Num().BitLen())
	}
	const numberBytes = 80 // besides its digits
	bytes := float64(len(cells)) * float64(numberBytes+(longest+m.Denominator.BitLen())/8)
	if err := (work.Job{MaxBytes: maxBytes}).Afford(work.Cost{Bytes: bytes}); err != nil {
		return nil, err
	}
	m.wide = make([]*big.Int, len(cells))
	for i, cell := range cells {
		m.wide[i] = new(big.Int).Mul(cell.Num(), z.Quo(m.Denominator, cell.Denom()))
		if m.wide[i].Cmp(m.Least) < 0 {
			m.Least = m.wide[i]
		} else if m.wide[i].Cmp(m.Most) > 0 {
			m.Most = m.wide[i]
		}
	}
	if max(m.Least.BitLen(), m.Most.BitLen()) < 64 {
		for _, cell := range m.wide {
			m.words = append(m.words, cell.Int64())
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
		return int64(m.DigitRow(int(y))[x/DigitsInWord] >> (x % DigitsInWord * 4) & 15)
	}
	return m.words[y*int64(m.Width)+x]
}

// At returns the whole number at any point. It must not be changed.
func (m *Map) At(x, y *big.Int) *big.Int {
	switch {
	case !x.IsInt64() || !y.IsInt64() || !m.contains(x.Int64(), y.Int64()):
		return big.NewInt(m.outside)
	case m.wide != nil:
		return m.wide[y.Int64()*int64(m.Width)+x.Int64()]
	}
	return big.NewInt(m.Word(x.Int64(), y.Int64()))
}

// DigitRow returns the words of a row, or nil unless OfDigits made the map.
func (m *Map) DigitRow(y int) []uint64 {
	if m.digits == nil {
		return nil
	}
	stride := (m.Width + DigitsInWord - 1) / DigitsInWord
	return m.digits[y*stride : (y+1)*stride]
}

// Bytes returns about how much memory the map takes.
func (m *Map) Bytes() float64 {
	return float64(8*(len(m.digits)+len(m.words)) + len(m.wide)*(48+m.Most.BitLen()/8))
}

// WriteCanonical writes the cells, in bytes that don't depend on how they are stored. Stored fingerprints are hashes
// of these bytes, so they must never change.
func (m *Map) WriteCanonical(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "cells", m.Width, m.Height, "symbols", m.Symbols != nil, "over", m.Denominator)
	for _, cell := range m.wide {
		fmt.Fprintln(out, cell)
	}
	for y := 0; y < m.Height && m.wide == nil; y++ {
		for x := range m.Width {
			// Flush reports any error.
			_, _ = out.Write(binary.AppendVarint(out.AvailableBuffer(), m.Word(int64(x), int64(y))))
		}
	}
	return out.Flush()
}
