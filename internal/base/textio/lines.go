// Package textio is the one layer through which text comes in. It knows
// encodings, line ends, cells and the ways in which people spell integers.
package textio

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// readSize keeps what was just read in the L2 cache until it has been used.
const readSize = 128 << 10

// Lines splits UTF-8, or UTF-16 with a byte-order mark, at LF, CRLF and CR.
// It never waits for more input than the next line needs.
type Lines struct {
	r          io.Reader
	buf        []byte
	start, end int  // buf[start:end] is read but not yet returned
	searched   int  // buf[start:searched] holds no line end
	cr         int  // the first CR in buf[start:end], or end
	afterCR    bool // the last line ended in a CR at the end of buf, so an LF may follow
	begun      bool
	number     int
	err        error // why no more can be read
}

// NewLines returns the lines of r. It reads nothing yet.
func NewLines(r io.Reader) *Lines { return &Lines{r: r} }

// Number returns the number, from 1, of the line last returned.
func (l *Lines) Number() int { return l.number }

// Ready reports whether Next would return without reading.
func (l *Lines) Ready() bool { return l.findEnd() || l.err != nil }

// Next returns the next line without its end, or io.EOF after the last. The
// line is valid until the next call.
func (l *Lines) Next() ([]byte, error) {
	for !l.findEnd() {
		if l.err != nil {
			return l.lastLine()
		}
		l.fill()
	}
	line := l.buf[l.start:l.searched:l.searched]
	l.start = l.searched + 1
	if l.searched == l.cr {
		if l.afterCR = l.start == l.end; !l.afterCR && l.buf[l.start] == '\n' {
			l.start++
		}
		l.findCR(l.start)
	}
	l.searched = l.start
	l.number++
	return line, nil
}

// findEnd moves searched to the end of the next line, if that has been read.
func (l *Lines) findEnd() bool {
	if i := bytes.IndexByte(l.buf[l.searched:l.cr], '\n'); i >= 0 {
		l.searched += i
		return true
	}
	l.searched = l.cr
	return l.cr < l.end
}

func (l *Lines) findCR(from int) {
	l.cr = l.end
	if i := bytes.IndexByte(l.buf[from:l.end], '\r'); i >= 0 {
		l.cr = from + i
	}
}

func (l *Lines) lastLine() ([]byte, error) {
	if l.start == l.end || !errors.Is(l.err, io.EOF) {
		return nil, l.err
	}
	line := l.buf[l.start:l.end:l.end]
	l.start = l.end
	l.number++
	return line, nil
}

// fill reads once. The buffer holds no line end when it is called.
func (l *Lines) fill() {
	if l.end-l.start > fault.MaxLineBytes {
		l.err = fault.Limitf("line %d: longer than the limit of %d MiB for a line; break it into shorter lines",
			l.number+1, fault.MaxLineBytes>>20)
		return
	}
	l.makeRoom()
	n, err := io.ReadAtLeast(l.r, l.buf[l.end:min(l.end+readSize, len(l.buf))], 1)
	if err != nil {
		l.err = readError(err)
	}
	if n == 0 {
		return
	}
	if !l.begun {
		l.begun = true
		// Only these bytes begin a byte-order mark. Other input skips the
		// decoder, which would copy it and wait for its third byte.
		if first := l.buf[0]; first == 0xEF || first >= 0xFE {
			all := io.MultiReader(bytes.NewReader(bytes.Clone(l.buf[:n])), l.r)
			l.r = transform.NewReader(bufio.NewReaderSize(all, readSize), unicode.BOMOverride(transform.Nop))
			return
		}
	}
	if l.afterCR && l.buf[l.start] == '\n' {
		l.start++
		l.searched++
	}
	l.afterCR = false
	l.end += n
	l.findCR(l.searched)
}

func (l *Lines) makeRoom() {
	// Steep growth leaves little garbage behind, and pages cost nothing until used.
	const growth = 8
	if l.start > 0 {
		l.end = copy(l.buf, l.buf[l.start:l.end])
		l.start, l.searched, l.cr = 0, l.end, l.end
	}
	if l.end < len(l.buf) {
		return
	}
	size := max(growth*len(l.buf), readSize)
	if size > fault.MaxLineBytes/growth {
		size = fault.MaxLineBytes + 1
	}
	grown := make([]byte, size)
	copy(grown, l.buf)
	l.buf = grown
}

func readError(err error) error {
	if errors.Is(err, io.EOF) {
		return io.EOF
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // the caller names the file
	}
	return fault.Invalidf("can't be read: %w", err)
}

// file is the part of *os.File that allows reading ahead.
type file interface {
	io.ReaderAt
	io.Seeker
	Stat() (fs.FileInfo, error)
}

// Rest returns the bytes after the last line returned, if they lie in a regular
// file and need no decoding, and otherwise nil. Reading them consumes nothing.
func (l *Lines) Rest() *io.SectionReader {
	f, ok := l.r.(file)
	if !ok || !l.begun {
		return nil
	}
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	offset, err := f.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	offset -= int64(l.end - l.start)
	return io.NewSectionReader(f, offset, max(info.Size()-offset, 0))
}

// Skip consumes the first size bytes of Rest, which are count whole lines.
func (l *Lines) Skip(size int64, count int) {
	if _, err := l.r.(file).Seek(size-int64(l.end-l.start), io.SeekCurrent); err != nil {
		l.err = readError(err)
	}
	l.start, l.end, l.searched, l.cr, l.afterCR = 0, 0, 0, 0, false
	l.number += count
}
