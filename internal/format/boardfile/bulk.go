package boardfile

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/base/work"
)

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
	lineEnd := []byte("\n")
	var after [1]byte
	if _, err := src.file.ReadAt(after[:], offset+int64(g.width)); err == nil && after[0] == '\r' {
		lineEnd = []byte("\r\n")
	}
	pitch := g.width + len(lineEnd) // the bytes from one row to the next
	words := g.spare()
	rows := min(most, int(size)/pitch, len(words)/g.stride)
	if rows*pitch < bulkMinBytes || pitch > bulkMaxPitch {
		return
	}

	job := work.New(context.Background())
	chunkRows := max(bulkChunkBytes/pitch, 1)
	buffers := make([][]byte, job.Threads)
	stops := slices.Repeat([]int{rows}, job.Threads) // the first row that each worker couldn't take
	// Each starts the chunks in order and lets those finish, so after a failure
	// every row before the first stop has been read.
	_ = job.Each((rows+chunkRows-1)/chunkRows, func(worker, chunk int) error {
		from, to := chunk*chunkRows, min((chunk+1)*chunkRows, rows)
		buffers[worker] = slices.Grow(buffers[worker], chunkRows*pitch)
		// After a short read the general reader takes over, and reports any error.
		n, _ := src.file.ReadAt(buffers[worker][:(to-from)*pitch], offset+int64(from*pitch))
		for y, text := from, buffers[worker][:n]; y < to; y, text = y+1, text[pitch:] {
			if len(text) < pitch || !bytes.Equal(text[g.width:pitch], lineEnd) || !classify(words[y*g.stride:], text[:g.width], &g.tables) {
				stops[worker] = min(stops[worker], y)
				return io.ErrUnexpectedEOF
			}
		}
		return nil
	})
	rows = slices.Min(stops)
	if rows > 0 {
		g.keep(rows)
		src.origin = offset + int64(rows*pitch)
		src.lines = textio.NewLines(io.NewSectionReader(src.file, src.origin, src.size-src.origin))
		src.lines.Number = src.number + rows
	}
}
