package boardfile

import (
	"bytes"
	"context"
	"io"
	"os"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// A grid turns rows of symbols into a bit for each cell, which is 1 for a wall.
type grid struct {
	src           *source
	legend        *legend
	width, height int
	stride        int // the words of a row; like width, it is 0 before the first row
	census

	// Rows go into blocks that are joined at the end, since growing one slice
	// would leave several times its size as garbage.
	full  [][]uint64
	block []uint64
}

// largestBlock, in words (1 MiB), bounds what the last block can leave unused.
const largestBlock = 1 << 17

// begin sets the width, and makes the first block large enough for the rows that
// are expected. If that is enough, the blocks never need to be joined.
func (g *grid) begin(width, rows int) {
	g.width, g.stride = width, (width+63)/64
	words := min(rows, mostReserved/g.stride) * g.stride
	if g.src.fits(words) {
		g.block = work.Table[uint64](words)[:0]
	}
}

// spare returns the words of the rows that the block still has room for: at least one.
func (g *grid) spare() []uint64 {
	if len(g.block) == cap(g.block) {
		if len(g.block) > 0 {
			g.full = append(g.full, g.block)
		}
		rows := max(min(g.height, largestBlock/g.stride), 1)
		g.src.afford(2 * (g.height + rows) * g.stride) // the blocks, and their copy when joined
		g.block = make([]uint64, 0, rows*g.stride)
	}
	return g.block[len(g.block):cap(g.block)]
}

// keep accepts the rows that were written to the front of spare.
func (g *grid) keep(rows int) {
	g.block = g.block[:len(g.block)+rows*g.stride]
	g.height += rows
}

// addPlain adds a row if it has the right width and only symbols that are plain.
func (g *grid) addPlain(cells []byte) bool {
	if len(cells) != g.width || g.width == 0 || !classify(g.spare(), cells, &g.tables) {
		return false
	}
	g.keep(1)
	return true
}

// addSymbols adds a row of width symbols.
func (g *grid) addSymbols(symbols string, row line) error {
	if g.addPlain([]byte(symbols)) {
		return nil
	}
	bits := g.spare()[:g.stride]
	clear(bits)
	x := 0
	for _, r := range symbols {
		m := g.legend.meaning(r)
		if m == unknown && '2' <= r && r <= '9' && g.legend.own == "" {
			return row.errorf("has the unknown symbol %s at %d,%d; a map is read as numbers only if some rule uses cell, "+
				`as the statistic "^|.: cell" does; otherwise remove any title, `+
				"or name the symbols with MapOptions.Walls and MapOptions.Open", fault.Quote(string(r)), x, g.height)
		}
		if m == unknown {
			return row.errorf("has the unknown symbol %s at %d,%d; the open ones are %q and the walls %q; "+
				"remove any title, or name the symbols with MapOptions.Walls and MapOptions.Open",
				fault.Quote(string(r)), x, g.height, g.legend.symbols[open], g.legend.symbols[wall])
		}
		if m == wall {
			bits[x/64] |= 1 << (x % 64)
		}
		if !g.isPlain(r) {
			if err := g.see(sighting{symbol: r, meaning: m, x: x, y: g.height, row: row}, g.legend); err != nil {
				return err
			}
		}
		x++
	}
	g.keep(1)
	return nil
}

func (g *grid) board() (Board, error) {
	ends, err := g.conclude(g.legend)
	if err != nil {
		return Board{}, err
	}
	bits := g.block
	if len(g.full) > 0 {
		bits = work.Table[uint64](g.height * g.stride)[:0]
		for _, block := range append(g.full, g.block) {
			bits = append(bits, block...)
		}
	}
	walls := &shape.Grid{Width: g.width, Height: g.height, Stride: g.stride, Bits: bits}
	if g.legend.own == "" { // nothing has said what the symbols mean
		walls.Binary = g.isBinary()
		if (ends[start] == nil) != (ends[target] == nil) {
			walls.LoneWall = g.loneWall()
		}
	}
	return Board{Width: g.width, Height: g.height, Start: ends[start], Target: ends[target], Blocked: walls}, nil
}

// These sizes affect only speed and memory, never what is read.
const (
	bulkChunkBytes = 256 << 10 // what a core reads at once: half of an L2 cache, so that it is classified from there
	bulkMinBytes   = 1 << 20   // less isn't worth the goroutines
	bulkMaxPitch   = 4 << 20   // each core holds at least a row, so longer rows are left to one core
)

// addBulk is the packed map's own reader. Rows of one length lie at known offsets
// in a regular file, so every core can read a chunk of them, and no one has to
// search for line ends. It adds up to most rows, stops before the first that
// isn't plain, and moves the source there.
func (g *grid) addBulk(most int) {
	src := g.src
	offset, size := src.rest()
	if size < bulkMinBytes {
		return
	}
	lineEnd := src.lineEndAt(offset + int64(g.width))
	pitch := g.width + len(lineEnd) // the bytes from one row to the next
	words := g.spare()
	rows := min(most, int(size)/pitch, len(words)/g.stride)
	if rows*pitch < bulkMinBytes || pitch > bulkMaxPitch {
		return
	}

	rows = readEachRow(src.file, offset, pitch, rows, func(y int, text []byte) bool {
		return len(text) == pitch && bytes.Equal(text[g.width:], lineEnd) &&
			classify(words[y*g.stride:], text[:g.width], &g.tables)
	})
	if rows > 0 {
		g.keep(rows)
		src.origin = offset + int64(rows*pitch)
		src.lines = textio.NewLines(io.NewSectionReader(src.file, src.origin, src.size-src.origin))
		src.lines.Number = src.number + rows
	}
}

// lineEndAt returns the line end that starts at an offset in the file, if any does: CRLF, or else LF.
func (s *source) lineEndAt(offset int64) []byte {
	var first [1]byte
	if _, err := s.file.ReadAt(first[:], offset); err == nil && first[0] == '\r' {
		return []byte("\r\n")
	}
	return []byte("\n")
}

// readEachRow gives take so many rows of a file, which are pitch bytes apart, on every core. A row is short if the file
// ends in it, or can't be read. The result is how many rows come before the first that take refuses.
func readEachRow(file *os.File, offset int64, pitch, rows int, take func(y int, text []byte) bool) int {
	job := work.New(context.Background())
	chunkRows := max(bulkChunkBytes/pitch, 1)
	buffers := make([][]byte, job.Threads)
	stops := slices.Repeat([]int{rows}, job.Threads) // the first row that each worker couldn't take
	// Each starts the chunks in order and lets those finish, so after a failure
	// every row before the first stop has been read.
	_ = job.EachChunk(rows, chunkRows, func(worker, from, to int) error {
		buffers[worker] = slices.Grow(buffers[worker], chunkRows*pitch)
		// After a short read the general reader takes over, and reports any error.
		n, _ := file.ReadAt(buffers[worker][:(to-from)*pitch], offset+int64(from*pitch))
		for y, text := from, buffers[worker][:n]; y < to; y, text = y+1, text[min(pitch, len(text)):] {
			if !take(y, text[:min(pitch, len(text))]) {
				stops[worker] = min(stops[worker], y)
				return io.ErrUnexpectedEOF
			}
		}
		return nil
	})
	return slices.Min(stops)
}
