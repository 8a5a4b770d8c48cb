package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/latticepath/latticepath/cmd/lattice/internal/pipeline"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/count"
)

// answerHorses answers each group of the input, in order. A chunk of 2048 questions
// spreads the cost of handing work to a core, since one question may take under a microsecond.
func answerHorses(ctx context.Context, c *countFlags, input io.Reader) error {
	reader, shared := horseReader{lines: textio.NewLines(input)}, c.sharedOptions()
	stream := pipeline.Stream[horseQuestion]{Threads: c.threads, ChunkSize: 2048, Read: reader.read}
	stream.Answer = func(ctx context.Context, dst []byte, q *horseQuestion, alone func(func())) ([]byte, error) {
		text, err := c.appendAnswer(ctx, dst, q.problem(), shared)
		if err == nil {
			return text, nil
		}
		return c.retryHorse(ctx, dst, q, err, alone)
	}
	if c.format == "plain" && !c.explain && c.parts == 0 && !c.verify.on() && !c.method.given() && !c.measureFlag.given() {
		stream.NewShortcut = c.newHorseShortcut
	}
	return stream.Run(ctx, c.unbuffered())
}

// newHorseShortcut prints bare counts of tiny boards. It leaves out the library's options and
// results, which would take as long as such a count.
func (c *countFlags) newHorseShortcut() pipeline.Shortcut[horseQuestion] {
	counter := new(count.Counter)
	return func(ctx context.Context, dst []byte, questions []horseQuestion) ([]byte, int) {
		for i := range questions {
			dims, horse := questions[i].parts()
			paths, answered := counter.Word(ctx, dims[0], dims[1], horse, c.modulus)
			if !answered || paths == 0 && c.bar != nil { // on a terminal, a 0 may need a note
				return dst, i
			}
			dst = append(strconv.AppendUint(dst, paths, 10), '\n')
		}
		return dst, len(questions)
	}
}

// retryHorse tries a failed question again by itself, if all it lacked was memory.
func (c *countFlags) retryHorse(ctx context.Context, dst []byte, q *horseQuestion, err error, alone func(func())) ([]byte, error) {
	if needsAllMemory(err) {
		alone(func() { dst, err = c.appendAnswer(ctx, dst, q.problem(), c.options) })
	}
	return dst, atInputLine(q.line, err)
}

func atInputLine(line int, err error) error {
	return fault.Within(fmt.Sprintf("standard input: line %d", line), err)
}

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
			return questions, atInputLine(r.line, fault.Invalidf("the input ends after %d of a group's four numbers, N M X Y", len(r.numbers)))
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
