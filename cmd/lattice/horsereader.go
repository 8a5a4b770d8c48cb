package main

import (
	"errors"
	"io"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// A horseReader reads groups of four numbers. A group may be spread over lines, and a line may
// hold several. But a line that ends one group must not leave another unfinished, since that
// is what an id column or a leading count does.
type horseReader struct {
	lines   *textio.Lines
	numbers []int // read and not yet in a group
	line    int   // the line of the last of those
	err     error // what follows them
	storage []int // the memory of numbers, which is reused
}

// read fills questions from the lines that have arrived. It waits for input only
// while it has no question to return.
func (r *horseReader) read(questions []horseQuestion) ([]horseQuestion, error) {
	for len(questions) < cap(questions) {
		switch {
		case len(r.numbers) >= 4:
			questions = append(questions, horseQuestion{numbers: [4]int(r.numbers), line: r.line})
			r.numbers = r.numbers[4:]
		case errors.Is(r.err, io.EOF) && len(r.numbers) > 0:
			return questions, atInputLine(r.line, fault.Invalidf("the input ends after %d of a group's four numbers, N M X Y",
				len(r.numbers)))
		case r.err != nil, len(questions) > 0 && !r.lines.Ready():
			return questions, r.err
		default:
			r.readLine()
		}
		// This is the fast path, for plain lines that each hold one group.
		for len(r.numbers) == 0 && r.err == nil && len(questions) < cap(questions) {
			more := questions[:len(questions)+1]
			q := &more[len(questions)]
			if len(r.lines.AppendPlainRows(q.numbers[:0], 4)) == 0 {
				break
			}
			questions, q.line = more, r.lines.Number
		}
	}
	return questions, nil
}

func (r *horseReader) readLine() {
	text, err := r.lines.Next()
	if err != nil {
		r.err = err
		if !errors.Is(err, io.EOF) {
			r.err = fault.Within("standard input", err)
		}
		return
	}
	r.storage, err = textio.AppendInts(append(r.storage[:0], r.numbers...), text)
	if all := len(r.storage); err == nil && all > 4 && all%4 != 0 {
		err = fault.Invalidf("this line ends a group of four numbers, N M X Y, and leaves the next with only %d; "+
			"remove any column of ids, or any count above the groups", all%4)
	}
	if err != nil {
		r.numbers, r.err = nil, atInputLine(r.lines.Number, err)
		return
	}
	if len(r.storage) > len(r.numbers) {
		r.line = r.lines.Number
	}
	r.numbers = r.storage
}
