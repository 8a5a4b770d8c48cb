package boardfile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// This file reads large maps on every core. If the rows of a regular file all have one length, they lie at known
// offsets, so each core can read its own chunk of rows, and none has to search for line ends.

// These sizes affect only speed and memory, never what is read.
const (
	bulkChunkBytes = 256 << 10 // what a core reads at once: half of an L2 cache, so that it is classified from there
	bulkMinBytes   = 1 << 20   // less isn't worth the goroutines
	bulkMaxPitch   = 4 << 20   // each core holds at least a row, so longer rows are left to one core
)

// addBulk adds up to most packed rows straight from the file. It stops before the first row that isn't
// plain, and moves the source to that row.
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

// readEachRow calls take, on every core, with each of so many rows of a file. The rows start at
// offset, and are pitch bytes apart. A row's text is short if the file ends within it, or can't be
// read. readEachRow returns the number of rows before the first that take refuses.
func readEachRow(file *os.File, offset int64, pitch, rows int, take func(y int, text []byte) bool) int {
	job := work.New(context.Background())
	chunkRows := max(bulkChunkBytes/pitch, 1)
	buffers := make([][]byte, job.Threads)
	stops := slices.Repeat([]int{rows}, job.Threads) // the first row that each worker couldn't take
	// The chunks are started in order, and those that have started are finished. So after a failure,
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

// readDigits reads a large map of packed digits from a regular file, and keeps half a byte for each
// cell. For any other map it returns nil. It doesn't move the source.
func readDigits(src *source) *valuemap.Map {
	rows := nonBlank(src.ahead)
	if src.file == nil || src.size-src.origin < bulkMinBytes || len(rows) < leastSampleLines {
		return nil
	}
	size, width := possibleSize(rows), len(rows[1].text)
	first := rows[0]
	if size != nil {
		first = rows[1]
	}
	head := make([]byte, glance+width+len("\r\n"))
	_, _ = src.file.ReadAt(head, src.origin) // what is missing stays 0, and is no row
	offset := bytes.Index(head, []byte(first.text))
	if offset < 0 || len(first.text) != width || offset+width+1 >= len(head) || width < glance || width > bulkMaxPitch {
		return nil
	}
	from := src.origin + int64(offset)
	lineEnd := src.lineEndAt(from + int64(width))
	pitch := width + len(lineEnd)
	height := (int(src.size-from) + len(lineEnd)) / pitch
	stride := (width + valuemap.DigitsInWord - 1) / valuemap.DigitsInWord
	if !src.isBlankFrom(from+int64(height*pitch-len(lineEnd))) || !src.fits(height*stride) ||
		size != nil && (size.height != height || size.width != width) {
		return nil
	}

	packed := work.Table[uint64](height * stride)
	read := readEachRow(src.file, from, pitch, height, func(y int, text []byte) bool {
		return len(text) >= width && (y == height-1 || bytes.Equal(text[width:], lineEnd)) &&
			packDigits(packed[y*stride:(y+1)*stride], text[:width])
	})
	if read < height {
		return nil
	}
	return valuemap.OfDigits(width, height, packed)
}

// isBlankFrom reports whether the file has just a few line ends from an offset on.
func (s *source) isBlankFrom(offset int64) bool {
	rest := make([]byte, glance)
	n, err := s.file.ReadAt(rest, offset)
	return errors.Is(err, io.EOF) && len(bytes.Trim(rest[:n], "\r\n")) == 0
}

// packDigits writes a row's digits as a map of digits keeps them. It returns false if a cell is no digit.
func packDigits(words []uint64, cells []byte) bool {
	const ones, inWord = 0x0101010101010101, valuemap.DigitsInWord
	var strays uint64
	for i := range words {
		if len(cells) < inWord {
			cells = append(slices.Clip(cells), "0000000000000000"...)
		}
		low, high := binary.LittleEndian.Uint64(cells)^'0'*ones, binary.LittleEndian.Uint64(cells[8:inWord])^'0'*ones
		strays |= low | high | (low + 6*ones) | (high + 6*ones) // a byte over 9 passes 15 in one of these
		words[i], cells = low|high<<4, cells[inWord:]
	}
	return strays&(0xf0*ones) == 0
}
