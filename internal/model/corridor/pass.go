package corridor

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// pass takes the best sums through so many rows from y on. With the direction −1 it goes up and to the left, and the
// sums are in the order of falling x.
func (f *finder) pass(job work.Job, sums []int64, left, y, rows, direction int) error {
	if f.cells.DigitRow(y) != nil {
		return f.passDigits(job, sums, left, y, rows, direction)
	}
	return passBy(job, sums, rows, func(gains []int64, i int) []int64 {
		gains = gains[:len(sums)]
		for x := range gains {
			gains[x] = f.sign * f.cells.Word(int64(left+x), int64(y+i*direction))
		}
		if direction < 0 {
			slices.Reverse(gains)
		}
		return gains
	})
}

// passBy is pass, given a function that returns the gains of row i, somewhere in a buffer.
//
// Each sum waits for the one to its left. So four rows go together, and the processor has other work while it waits.
func passBy[Gain uint8 | int64](job work.Job, sums []int64, rows int, gainsOf func(buffer []Gain, i int) []Gain) error {
	const together = 4
	size := len(sums) + 2*valuemap.DigitsInWord
	buffers, i := make([]Gain, together*size), 0
	for ; i+together <= rows && job.Err() == nil; i += together {
		row := func(j int) []Gain { return gainsOf(buffers[j*size:], i+j) }
		addFour(sums, row(0), row(1), row(2), row(3))
	}
	for ; i < rows && job.Err() == nil; i++ {
		sum := int64(none)
		for x, gain := range gainsOf(buffers, i) {
			sum = max(sum, sums[x]) + int64(gain)
			sums[x] = sum
		}
	}
	return job.Err()
}

func addFour[Gain uint8 | int64](sums []int64, first, second, third, fourth []Gain) {
	first, second, third, fourth = first[:len(sums)], second[:len(sums)], third[:len(sums)], fourth[:len(sums)]
	a, b, c, d := int64(none), int64(none), int64(none), int64(none)
	for x, above := range sums {
		a = max(a, above) + int64(first[x])
		b = max(b, a) + int64(second[x])
		c = max(c, b) + int64(third[x])
		d = max(d, c) + int64(fourth[x])
		sums[x] = d
	}
}

// passDigitsGo is pass for a map of packed digits.
func (f *finder) passDigitsGo(job work.Job, sums []int64, left, y, rows, direction int) error {
	return passBy(job, sums, rows, func(gains []uint8, i int) []uint8 {
		return f.digitGains(gains, left, len(sums), y+i*direction, direction)
	})
}

// digitFlip has the bits to invert to turn digits into gains. All paths have as many cells, so 15 − d serves for −d.
func (f *finder) digitFlip() uint64 { return uint64(min(f.sign, 0)) }

// digitGains spreads some of a row's digits into bytes.
func (f *finder) digitGains(buffer []uint8, left, width, y, direction int) []uint8 {
	const inWord, lowHalves = valuemap.DigitsInWord, 0x0f0f0f0f0f0f0f0f
	words, flip := f.cells.DigitRow(y)[left/inWord:(left+width-1)/inWord+1], f.digitFlip()
	size := inWord * len(words)
	for i, word := range words {
		low, high := (word^flip)&lowHalves, (word^flip)>>4&lowHalves
		if direction < 0 {
			i, low, high = len(words)-1-i, bits.ReverseBytes64(high), bits.ReverseBytes64(low)
		}
		bytes := buffer[inWord*i : inWord*(i+1)]
		binary.LittleEndian.PutUint64(bytes, low)
		binary.LittleEndian.PutUint64(bytes[8:], high)
	}
	if direction < 0 {
		return buffer[size-left%inWord-width:][:width]
	}
	return buffer[left%inWord:][:width]
}
