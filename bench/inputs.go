package main

import (
	"bufio"
	"cmp"
	"math/bits"
	"math/rand/v2"
	"os"
	"strconv"
)

// input writes a file for a problem with the given sides.
type input func(w *bufio.Writer, random *rand.Rand, dims []int)

// write makes a file in the bench's folder. The same input, sides and seed give the same
// content.
func (b *bench) write(name string, in input, dims ...int) error {
	file, err := os.Create(b.path(name))
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	in(w, rand.New(rand.NewPCG(b.seed, 1)), dims)
	return cmp.Or(w.Flush(), file.Close())
}

// board is a map on which one cell in twenty is a wall, except near the two corners.
func board(w *bufio.Writer, random *rand.Rand, dims []int) {
	const clearSide = 4 // of the square without walls at each end, so that paths can get out and in
	row := make([]byte, dims[0]+1)
	for y := range dims[1] {
		for x := range dims[0] {
			corner := max(x, y) < clearSide || max(dims[0]-x, dims[1]-y) <= clearSide
			row[x] = '.'
			if random.IntN(20) == 0 && !corner {
				row[x] = '#'
			}
		}
		row[dims[0]] = '\n'
		_, _ = w.Write(row) // Flush reports any error
	}
}

// boardTo is a board whose bottom right cell is the given point.
func boardTo(w *bufio.Writer, random *rand.Rand, corner []int) {
	board(w, random, []int{corner[0] + 1, corner[1] + 1})
}

// writeNumbers writes a line of numbers, with the texts before, between and after them.
// Unlike fmt it makes no garbage, which would raise the peaks that peakMiB reports.
func writeNumbers(w *bufio.Writer, numbers []int, texts ...string) {
	line := w.AvailableBuffer()
	for i, n := range numbers {
		line = strconv.AppendInt(append(line, texts[i]...), int64(n), 10)
	}
	_, _ = w.Write(append(append(line, texts[len(numbers)]...), '\n')) // Flush reports any error
}

// points is a list of distinct points, none within three steps of the start or the target.
// They must be distinct because the baseline's sparse solvers count a repeated point twice.
func points(count int) input {
	return func(w *bufio.Writer, random *rand.Rand, dims []int) {
		// A map of the points would be large. This has a bit for each value of a hash, at
		// least four bits for each point, and a false match only costs another draw.
		seen := make([]uint64, 1<<bits.Len(uint(count/16)))
		point, texts := make([]int, len(dims)), make([]string, len(dims)+1)
		for i := 1; i < len(dims); i++ {
			texts[i] = ","
		}
		for left := count; left > 0; {
			hash, from, to := uint64(0), 0, 0
			for axis, side := range dims {
				point[axis] = random.IntN(side + 1)
				hash = (hash + uint64(point[axis])) * 0x9e3779b97f4a7c15 // 2^64 divided by the golden ratio
				from += point[axis]
				to += side - point[axis]
			}
			// Multiplying mixes the high bits best. The top 26 pick a word, and the next 6 a bit.
			word, bit := &seen[hash>>38%uint64(len(seen))], uint64(1)<<(hash>>32&63)
			if *word&bit == 0 && min(from, to) > 3 {
				*word |= bit
				left--
				writeNumbers(w, point, texts...)
			}
		}
	}
}

// horses is lines of N M X Y, with the texts before, between and after the numbers.
func horses(count int, texts ...string) input {
	return func(w *bufio.Writer, random *rand.Rand, dims []int) {
		numbers := make([]int, 4)
		for range count {
			for i := range numbers {
				numbers[i] = random.IntN(dims[0] + 1)
			}
			writeNumbers(w, numbers, texts...)
		}
	}
}

func horseLines(count int) input { return horses(count, "", " ", " ", " ", "") }

func horseBatch(count int) input { return horses(count, `{"dims":[`, ",", `],"horse":[[`, ",", "]]}") }
