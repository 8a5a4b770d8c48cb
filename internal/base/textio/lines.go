// Package textio reads text as people and programs write it: bytes become
// lines, a line becomes cells, and a cell becomes an integer.
//
//	bytes    FF FE 38 00 2C 00 …   UTF-16, with a byte-order mark
//	line     8, "４.0" # a rock    [Lines]
//	folded   8, "4.0" # a rock     [Fold]
//	cells    8 and 4.0             [Dialect.AppendCells]
//	numbers  8 and 4               [ParseInt]
//
// [AppendInts] goes from a line to its numbers in one call. Each stage takes
// time in proportion to its text, and only the longest line has to fit in
// memory. Cells are quoted as in CSV (RFC 4180).
package textio

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// readSize is how many bytes one read asks for. Less would mean more system
// calls, and more would leave the L2 cache before it has been parsed.
const readSize = 128 << 10

// Lines splits UTF-8, or UTF-16 with a byte-order mark, at LF, CRLF and CR. It
// never waits for more input than the next line needs, so a command can answer
// a program that sends one line and waits.
type Lines struct {
	// Number is the number, from 1, of the line last returned.
	Number int

	raw     *bufio.Reader
	scanner *bufio.Scanner // its token is a block: all the whole lines that have arrived
	block   []byte         // the lines of that block that are still to be returned

	scanned  int64 // the bytes of text in all blocks so far
	searched int   // this many bytes after the last block are known to hold no line end
	afterCR  bool  // the last block ended in a CR, so an LF that follows ends no new line
}

// NewLines returns the lines of r. It reads nothing yet.
func NewLines(r io.Reader) *Lines {
	l := &Lines{raw: bufio.NewReaderSize(r, readSize)}
	l.scanner = bufio.NewScanner(transform.NewReader(l.raw, &prompt{Transformer: unicode.BOMOverride(transform.Nop)}))
	// The scanner doubles its buffer for a long line. With one byte more than a
	// power of two, the doubling that reaches the limit has room for the line end.
	l.scanner.Buffer(make([]byte, readSize+1), fault.MaxLineBytes+1)
	l.scanner.Split(l.splitBlock)
	return l
}

// A prompt decoder doesn't hold back a first line of under three bytes, such as "R\n". BOMOverride
// alone waits for three bytes, unless it is told that no more are coming. A program that sent such a
// line and waited for the answer would then hang.
type prompt struct {
	transform.Transformer
	begun bool
}

func (p *prompt) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	shortLine := !p.begun && len(src) < 3 && bytes.ContainsAny(src, "\r\n")
	p.begun = p.begun || shortLine || len(src) >= 3
	return p.Transformer.Transform(dst, src, atEOF || shortLine)
}

// splitBlock is the scanner's split function. A block lets Ready know what has
// arrived, and lets AppendPlainRows parse many lines in one call.
func (l *Lines) splitBlock(data []byte, atEOF bool) (advance int, block []byte, err error) {
	// The decoder hands over a few kilobytes at a time. While a whole character
	// is buffered, asking it for more can't block.
	if len(data) < readSize && l.raw.Buffered() >= utf8.UTFMax {
		return 0, nil, nil
	}
	// Only the forward search uses vectors, so let it pass over a long line.
	fresh := data[l.searched:]
	if bytes.IndexByte(fresh, '\n') >= 0 || bytes.IndexByte(fresh, '\r') >= 0 {
		advance = l.searched + bytes.LastIndexAny(fresh, "\r\n") + 1
	} else if atEOF && l.scanner.Err() == nil {
		advance = len(data) // the last line needs no end
	}
	l.searched = len(data) - advance
	if advance == 0 {
		return 0, nil, nil
	}
	block = data[:advance]
	if l.afterCR && block[0] == '\n' {
		block = block[1:]
	}
	l.afterCR = data[advance-1] == '\r'
	l.scanned += int64(advance)
	return advance, block, nil
}

// Ready reports whether a line has arrived, so that Next won't wait for input.
func (l *Lines) Ready() bool { return len(l.block) > 0 }

// Offset returns how many bytes of decoded text come before the next line.
func (l *Lines) Offset() int64 { return l.scanned - int64(len(l.block)) }

// Next returns the next line without its end, or io.EOF after the last. The
// line is valid until the next call.
func (l *Lines) Next() ([]byte, error) {
	for !l.Ready() {
		if !l.scanner.Scan() {
			return nil, l.endError()
		}
		l.block = l.scanner.Bytes()
	}
	size, line, err := bufio.ScanLines(l.block, true)
	if bytes.IndexByte(line, '\r') >= 0 { // ScanLines doesn't take a lone CR for a line end
		copy(line, bytes.ReplaceAll(line, []byte("\r"), []byte("\n")))
		return l.Next()
	}
	l.block = l.block[size:]
	l.Number++
	return line, err
}

// endError says why there are no more lines.
func (l *Lines) endError() error {
	err := l.scanner.Err()
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // the caller names the file
	}
	switch {
	case err == nil:
		return io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return fault.Limitf("line %d: longer than the limit of %d MiB for a line; break it into shorter lines",
			l.Number+1, fault.MaxLineBytes>>20)
	}
	return fault.Invalidf("can't be read: %w", err)
}
