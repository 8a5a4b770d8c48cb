package boardfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/base/work"
)

// Limited is a reader whose points or cells may take only MaxBytes of memory, or
// any amount if that is 0. Those of another reader may take the default limit.
type Limited struct {
	io.Reader
	MaxBytes float64
}

// A line is folded text (see [textio.Fold]) and its place in the file.
type line struct {
	text    string
	number  int
	written string // the text before it was folded, if the line is a whole line of the file
}

// errorf reports a bad line. The message starts with the line's number and text,
// and format completes the sentence.
func (l line) errorf(format string, args ...any) error {
	quoted := fault.Quote(strings.Trim(cmp.Or(l.written, l.text), " ")) // a tab at an end may mark a blank cell
	return fault.AtLine(l.number, fault.Invalidf("%s %s", quoted, fmt.Sprintf(format, args...)))
}

// isBlank reports whether a line has only spaces and empty cells.
func (l line) isBlank() bool { return strings.TrimLeft(l.text, separators+`"`) == "" }

// A source is a stream of lines, of which some may have been read ahead.
type source struct {
	lines  *textio.Lines // nil if there is only the look-ahead
	ahead  []line        // read but not yet returned
	number int           // of the line last returned
	fenced bool          // Markdown's code fences count as empty lines
	ended  bool          // a line was asked for and there was none
	err    error         // why the lines ended early; it outranks the errors that follow from it

	maxBytes float64

	// A regular file whose bytes are its text can also be read without lines.
	// For any other input, file is nil and size is 0.
	file         *os.File
	origin, size int64 // where in the file the lines begin, and where it ends
}

func checkReader(r io.Reader) error {
	if r == nil {
		return fault.Invalidf("the reader is nil")
	}
	return nil
}

func newSource(r io.Reader) *source {
	input, ok := r.(Limited)
	if !ok {
		input = Limited{r, work.DefaultMemory()}
	}
	s := &source{lines: textio.NewLines(input.Reader), maxBytes: input.MaxBytes}
	if file, ok := input.Reader.(*os.File); ok {
		s.useFile(file)
	}
	return s
}

// useFile allows direct reads of a regular file, unless it may start with a
// byte-order mark, which would shift all offsets. No mark starts below 0xEF.
func (s *source) useFile(file *os.File) {
	info, statErr := file.Stat()
	origin, seekErr := file.Seek(0, io.SeekCurrent)
	if statErr != nil || seekErr != nil || !info.Mode().IsRegular() {
		return
	}
	var first [1]byte
	if _, err := file.ReadAt(first[:], origin); err == nil && first[0] < 0xEF {
		s.file, s.origin, s.size = file, origin, info.Size()
	}
}

// rest returns the offset in the file of the first line that hasn't been read,
// and how many bytes are left from there. Both are 0 if that isn't known.
func (s *source) rest() (offset, size int64) {
	if s.file == nil {
		return 0, 0
	}
	offset = s.origin + s.lines.Offset()
	return offset, max(s.size-offset, 0)
}

// skipThrough drops the lines of the look-ahead up to and including one.
func (s *source) skipThrough(last line) { s.ahead = s.ahead[slices.Index(s.ahead, last)+1:] }

// replay returns a source of just the look-ahead, for a trial reading.
func (s *source) replay() *source { return &source{ahead: slices.Clone(s.ahead)} }

// nextBytes returns a line that is valid until the next call, or false at the end.
// The line may not be folded yet.
func (s *source) nextBytes() ([]byte, bool) {
	if len(s.ahead) > 0 {
		first, _ := s.next()
		return []byte(cmp.Or(first.written, first.text)), true
	}
	if s.lines == nil || s.err != nil {
		s.ended = true
		return nil, false
	}
	text, err := s.lines.Next()
	s.number, s.ended = s.lines.Number, err != nil
	if err != nil && !errors.Is(err, io.EOF) {
		s.err = err
	}
	if s.fenced && bytes.HasPrefix(textio.TrimBlanks(text), []byte(codeFence)) {
		text = nil
	}
	return text, !s.ended
}

// next returns the next line, or false at the end.
func (s *source) next() (line, bool) {
	if len(s.ahead) == 0 {
		text, ok := s.nextBytes()
		return s.line(text), ok
	}
	first := s.ahead[0]
	s.ahead, s.number = s.ahead[1:], first.number
	return first, true
}

// line makes a line of the text that nextBytes has just returned.
func (s *source) line(text []byte) line {
	written := string(text)
	return line{text: textio.Fold(written), number: s.number, written: written}
}

// fits reports whether so many 8-byte words are within the memory limit.
func (s *source) fits(words int) bool { return s.maxBytes == 0 || 8*float64(words) <= s.maxBytes }

// afford is like fits, but also ends the lines with an error if the answer is no.
func (s *source) afford(words int) bool {
	if !s.fits(words) && s.err == nil {
		s.err = fault.AtLine(s.number,
			&fault.ResourceError{Resource: fault.Memory, Need: 8 * float64(words), Limit: s.maxBytes})
	}
	return s.fits(words)
}

const (
	separators = " \t,;" // may stand between cells
	codeFence  = "```"   // opens and closes a block of code in Markdown

	// mostReserved bounds the words (512 MiB) that are allocated on no more
	// evidence than a file's length. A larger file grows its table as it is read.
	mostReserved = 1 << 26
)

func isSeparator(r rune) bool { return strings.ContainsRune(separators, r) }

func isControl(r rune) bool { return r < ' ' && r != '\t' }

// checkText refuses a binary file, whose lines could otherwise pass for titles.
func (l line) checkText() error {
	if strings.ContainsFunc(l.text, isControl) {
		start := line{text: l.text[:min(len(l.text), 16)], number: l.number}
		return start.errorf("is binary, or UTF-16 without a byte-order mark; save the file as UTF-8 text or CSV")
	}
	return nil
}

// checkUnicode refuses a line that had bytes which are not UTF-8.
func (l line) checkUnicode() error {
	if strings.ContainsRune(l.text, utf8.RuneError) {
		return l.errorf("is not UTF-8; save the file as UTF-8")
	}
	return nil
}

// counted writes a number of things, such as "1 row" or "3 rows".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
