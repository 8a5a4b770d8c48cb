//go:build !purego

package corridor

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/cpu"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// passDigits is passDigitsGo, with eight rows in the eight lanes of a vector. A row needs the sums of the row before
// it, so each lane runs one word of digits behind the lane before:
//
//	lane 0   . . . . ×
//	lane 1   . . . ×
//	lane 2   . . ×
func (f *finder) passDigits(job work.Job, sums []int64, left, y, rows, direction int) error {
	const lanes, inWord = 8, valuemap.DigitsInWord
	// Sums have 32 bits here, and shortNone stands for none. No path up to longestPath can raise it to a true sum.
	const longestPath, shortNone = 1 << 24, -1 << 30
	if !cpu.AVX2 || len(sums) < lanes*inWord || f.cells.Width+f.cells.Height > longestPath {
		return f.passDigitsGo(job, sums, left, y, rows, direction)
	}
	right := left + len(sums) - 1
	words, firstWord, skipped := right/inWord-left/inWord+1, left/inWord, left%inWord
	if direction < 0 {
		firstWord, skipped = right/inWord, inWord-1-right%inWord
	}
	var offsets [lanes]int32
	for lane := range offsets {
		offsets[lane] = int32(lane * direction * (len(f.cells.DigitRow(y)) - 1))
	}

	// A lane that has not begun its row, or has finished it, reads digits of the neighbouring row. Those do no harm:
	// no path reaches the margin before the sums, and none comes back from the margin after them.
	const margin = (lanes - 1) * inWord
	short := slices.Repeat([]int32{shortNone}, margin+words*inWord+margin)
	for x, sum := range sums {
		short[margin+skipped+x] = int32(max(sum, shortNone))
	}
	for ; rows >= lanes && job.Err() == nil; y, rows = y+lanes*direction, rows-lanes {
		addEightAVX2(&short[margin], &f.cells.DigitRow(y)[firstWord], &offsets, words+lanes-1, direction, f.digitFlip())
	}
	for x := range sums {
		sums[x] = int64(short[margin+skipped+x])
	}
	return f.passDigitsGo(job, sums, left, y, rows, direction)
}

// addEightAVX2 takes the sums through eight rows. Each lane reads so many words in the direction 1 or −1, beginning at
// its offset from digits, and inverts the bits of flip.
//
//go:noescape
func addEightAVX2(sums *int32, digits *uint64, offsets *[8]int32, words, direction int, flip uint64)
