// Package boardfile reads files of blocked points and maps of whole boards.
//
// Every reader first tries a line as a program would have written it, and only
// then as a person might have. What could be read two ways is an error.
package boardfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/base/work"
)

type line struct {
	text   []byte
	number int
}

func (l line) folded() string { return textio.Fold(string(l.text)) }

func (l line) quoted() string { return fault.Quote(string(textio.TrimBlanks(l.text))) }

// source is a stream of lines with look-ahead.
type source struct {
	lines  *textio.Lines // nil once they have ended
	ahead  []line        // read but not yet returned
	number int           // of the line last returned
	fenced bool          // Markdown's code fences count as empty lines
	err    error         // why the lines ended early; it outranks the errors that follow from it

	maxBytes float64
}

// Limited is a reader whose points or cells may take only so much memory, or any
// if that is 0. Any other reader's may take the machine's.
type Limited struct {
	io.Reader
	MaxBytes float64
}

func newSource(r io.Reader) *source {
	if limited, ok := r.(Limited); ok {
		return &source{lines: textio.NewLines(limited.Reader), maxBytes: limited.MaxBytes}
	}
	return &source{lines: textio.NewLines(r), maxBytes: work.DefaultMemory()}
}

func (s *source) fits(words int) bool { return s.maxBytes == 0 || 8*float64(words) <= s.maxBytes }

// afford ends the lines with an error unless so many words fit the limit.
func (s *source) afford(words int) bool {
	if !s.fits(words) && s.err == nil {
		s.err = atLine(s.number, &fault.ResourceError{Resource: fault.Memory, Need: 8 * float64(words), Limit: s.maxBytes})
	}
	return s.fits(words)
}

// next returns a line that is valid until the next call, or false at the end.
func (s *source) next() ([]byte, bool) {
	if len(s.ahead) > 0 {
		first := s.ahead[0]
		s.ahead, s.number = s.ahead[1:], first.number
		return first.text, true
	}
	return s.read()
}

func (s *source) read() ([]byte, bool) {
	if s.lines == nil || s.err != nil {
		return nil, false
	}
	text, err := s.lines.Next()
	if s.fenced && isFence(text) {
		text = nil
	}
	if err != nil {
		if s.lines = nil; !errors.Is(err, io.EOF) {
			s.err = err
		}
		return nil, false
	}
	s.number = s.lines.Number()
	return text, true
}

// peek adds the next line that isn't empty to the look-ahead, and returns it.
func (s *source) peek() (line, bool) {
	if n := len(s.ahead); n > 0 && s.lines != nil {
		s.ahead[n-1].text = bytes.Clone(s.ahead[n-1].text) // reading will overwrite it
	}
	for {
		text, ok := s.read()
		if !ok {
			return line{}, false
		}
		if len(text) > 0 {
			s.ahead = append(s.ahead, line{text, s.number})
			return line{text, s.number}, true
		}
	}
}

// errorf reports bad input on the current line.
func (s *source) errorf(format string, args ...any) error {
	return atLine(s.number, fault.Invalidf(format, args...))
}

func atLine(number int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", number, err)
}

func isFence(text []byte) bool { return bytes.HasPrefix(textio.TrimBlanks(text), []byte("```")) }

// isBlank reports whether folded text has only spaces and empty cells.
func isBlank(text string) bool { return strings.Trim(text, " \t,;\"") == "" }

func isControl(r rune) bool { return r < ' ' && r != '\t' }

// checkText refuses binary files, which could otherwise pass for titles.
func checkText(text string) error {
	if strings.ContainsFunc(text, isControl) {
		return fault.Invalidf("%s is binary, or UTF-16 without a byte-order mark; save the file as UTF-8 text or CSV",
			fault.Quote(text[:min(len(text), 16)]))
	}
	return nil
}

// checkEncoding refuses folded text that had bytes which are not UTF-8.
func checkEncoding(text string) error {
	if strings.ContainsRune(text, utf8.RuneError) {
		return fault.Invalidf("%s is not UTF-8; save the file as UTF-8", fault.Quote(text))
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
