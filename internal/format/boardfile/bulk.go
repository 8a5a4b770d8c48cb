package boardfile

import (
	"bytes"
	"context"
	"io"
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
)

const (
	bulkChunkBytes = 256 << 10 // half of an L2 cache
	bulkMinBytes   = 1 << 20   // less isn't worth the goroutines
	bulkMaxPitch   = 4 << 20   // each core holds a row
)

// addBulk reads up to most plain rows from the front of file on every core, as
// rows of one length lie at known offsets. It stops before the first irregular
// row, and returns how many rows and bytes it took.
func (g *gridBuilder) addBulk(file *io.SectionReader, most int) (rows int, size int64) {
	lineEnd := lineEndAt(file, g.width)
	pitch := g.width + len(lineEnd)
	words := g.spare()
	rows = min(most, int(file.Size())/pitch, len(words)/g.stride)
	if lineEnd == nil || rows*pitch < bulkMinBytes || pitch > bulkMaxPitch {
		return 0, 0
	}

	job := work.New(context.Background())
	chunkRows := max(bulkChunkBytes/pitch, 1)
	buffers := make([][]byte, job.Threads)
	var mu sync.Mutex
	regular := rows
	// Each starts chunks in order and lets those finish, so after a failure
	// every row before the first irregular one has been read.
	_ = job.Each((rows+chunkRows-1)/chunkRows, func(worker, chunk int) error {
		if buffers[worker] == nil {
			buffers[worker] = make([]byte, chunkRows*pitch)
		}
		from, to := chunk*chunkRows, min((chunk+1)*chunkRows, rows)
		// After a short read the general path takes over, and reports any error.
		n, _ := file.ReadAt(buffers[worker][:(to-from)*pitch], int64(from*pitch))
		reached := from + g.classifyRows(words[from*g.stride:], buffers[worker][:n], lineEnd)
		if reached == to {
			return nil
		}
		mu.Lock()
		defer mu.Unlock()
		regular = min(regular, reached)
		return io.ErrUnexpectedEOF
	})
	g.keep(regular)
	return regular, int64(regular * pitch)
}

// classifyRows returns how many rows at the front of text are plain.
func (g *gridBuilder) classifyRows(words []uint64, text, lineEnd []byte) (rows int) {
	for pitch := g.width + len(lineEnd); len(text) >= pitch; text = text[pitch:] {
		if !bytes.Equal(text[g.width:pitch], lineEnd) || !classify(words[rows*g.stride:], text[:g.width], &g.legend.tables) {
			break
		}
		rows++
	}
	return rows
}

// lineEndAt returns the LF or CRLF at an offset, or nil.
func lineEndAt(file io.ReaderAt, offset int) []byte {
	end := make([]byte, 2)
	_, _ = file.ReadAt(end, int64(offset)) // what can't be read stays zero
	switch {
	case end[0] == '\n':
		return end[:1]
	case end[0] == '\r' && end[1] == '\n':
		return end
	}
	return nil
}
