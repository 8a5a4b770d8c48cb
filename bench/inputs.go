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

// maze is a map on which one cell in four is a wall, except near the two corners. Two long walls make the route a Z.
func maze(w *bufio.Writer, random *rand.Rand, dims []int) {
	const clearSide = 32
	width, height := dims[0], dims[1]
	for y := range height {
		for x := range width {
			isWall := random.IntN(4) == 0 && max(x, y) >= clearSide && max(width-x, height-y) > clearSide
			switch y {
			case height / 3:
				isWall = x < width-width/10
			case 2 * height / 3:
				isWall = x >= width/10
			}
			writeCell(w, isWall)
		}
		_ = w.WriteByte('\n') // Flush reports any error
	}
}

// holes is a square map on which a tenth of the cells are walls. None touches another, even at a corner, so a path
// joins the map's corners.
func holes(side int) input {
	return func(w *bufio.Writer, random *rand.Rand, _ []int) {
		var above, walls uint64
		for y := range side {
			for left := (y+1)*side/10 - y*side/10; left > 0; {
				if x := random.IntN(side); (above|walls)<<1>>x&7 == 0 && 0 < x+y && x+y < 2*side-2 {
					walls, left = walls|1<<x, left-1
				}
			}
			for x := range side {
				writeCell(w, walls>>x&1 != 0)
			}
			_ = w.WriteByte('\n') // Flush reports any error
			above, walls = walls, 0
		}
	}
}

func writeCell(w *bufio.Writer, isWall bool) {
	symbol := byte('.')
	if isWall {
		symbol = '#'
	}
	_ = w.WriteByte(symbol) // Flush reports any error
}

// digits is a map of values from 0 to 9, packed.
func digits(w *bufio.Writer, random *rand.Rand, dims []int) {
	for range dims[1] {
		for range dims[0] {
			_ = w.WriteByte(byte('0' + random.IntN(10))) // Flush reports any error
		}
		_ = w.WriteByte('\n')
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

func writeBox(w *bufio.Writer, left, right, bottom, top int) {
	writeNumbers(w, []int{left, right, bottom, top}, "", "..", ",", "..", "")
}

// staircases is a box for each corner of two staircases that wander at random, a quarter of
// the height to either side of the diagonal.
func staircases(w *bufio.Writer, random *rand.Rand, dims []int) {
	width, height := dims[0], dims[1]
	for x, low, high := 0, -height/4, height/4; x < width; x++ {
		// Each rises by height/width on average.
		lowRise, highRise := (random.IntN(2*height)+random.IntN(width))/width, (random.IntN(2*height)+random.IntN(width))/width
		low += lowRise
		if lowRise > 0 && low > 0 {
			writeBox(w, x+1, width, 0, low-1)
		}
		if highRise > 0 && high < height {
			writeBox(w, 0, x, high+1, height)
		}
		high += highRise
	}
}

// largeBoxes is twelve, whose sides are from a twentieth to a fifth of the board's.
func largeBoxes(w *bufio.Writer, random *rand.Rand, dims []int) {
	side := func(whole int) (lo, hi int) {
		length := whole/20 + random.IntN(whole/5-whole/20)
		lo = 1 + random.IntN(whole-length-1)
		return lo, lo + length
	}
	for range 12 {
		left, right := side(dims[0])
		bottom, top := side(dims[1])
		writeBox(w, left, right, bottom, top)
	}
}

// stripWalls is 48 walls above the first of 201 rows, each up to 5 high and a tenth of the strip long.
func stripWalls(w *bufio.Writer, random *rand.Rand, dims []int) {
	for range 48 {
		length, height := random.IntN(dims[0]/10), random.IntN(5)
		x, y := 1+random.IntN(dims[0]-length-1), 1+random.IntN(200-height)
		writeBox(w, x, x+length, y, y+height)
	}
}
