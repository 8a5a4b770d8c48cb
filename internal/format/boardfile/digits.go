package boardfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// readDigits is the reader of a large map of packed digits in a regular file. Every core reads chunks of its rows, as
// in addBulk, and keeps half a byte for each cell. It returns nil for any other map, and leaves the source as it was.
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
