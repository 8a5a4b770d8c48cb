package list

import (
	"context"
	"io"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/format/pathtext"
	"github.com/latticepath/latticepath/internal/model/graph"
)

const (
	bufferBytes = 64 << 10 // what a pipe holds on Linux
	// slack is how far a copy of whole vectors may overshoot its text.
	slack = 32
)

// output buffers lines, numbers them if the format does, and counts them.
type output struct {
	job      work.Job
	w        io.Writer
	notation *pathtext.Notation
	rank     []byte // in decimal; nil if lines have none
	buffer   []byte

	expected       int // lines, for the meter
	left, reported int // the lines that the limit allows: now, and at the last flush
}

// newOutput returns the output for some of a graph's paths. It has a job of its own.
func (r Range) newOutput(ctx context.Context, limits *work.Limits, w io.Writer, g *graph.Graph,
	notation *pathtext.Notation) *output {
	out := &output{job: limits.Job(ctx), w: w, notation: notation, buffer: make([]byte, 0, 2*bufferBytes)}
	out.expected, out.left, out.reported = r.Limit, r.Limit, r.Limit
	if limits.Progress != nil {
		out.expected = r.expected(out.job, g)
	}
	if notation.Ranked {
		out.rank = r.Offset.Append(nil, 10)
	}
	return out
}

// start returns how the line of a path from some point begins, after its rank.
func (o *output) start(from []int) []byte {
	text := o.notation.AppendStart(nil, from)
	if o.rank != nil {
		return text[1:]
	}
	return text
}

func (o *output) flush() error {
	if len(o.buffer) == 0 {
		return nil
	}
	_, err := o.w.Write(o.buffer)
	o.buffer = o.buffer[:0]
	if err != nil {
		return err
	}
	written := o.reported - o.left
	o.reported = o.left
	return o.job.Advance(float64(written) / float64(o.expected))
}

func (o *output) flushIfFull() error {
	if len(o.buffer) < bufferBytes {
		return nil
	}
	return o.flush()
}

// beginLine writes the rank, if there is one, and counts the line.
func (o *output) beginLine() {
	o.left--
	if o.rank == nil {
		return
	}
	o.buffer = append(append(append(o.buffer, pathtext.RankOpen...), o.rank...), pathtext.RankClose...)
	for i := len(o.rank) - 1; i >= 0; i-- { // add 1 to the decimal
		o.rank[i]++
		if o.rank[i] <= '9' {
			return
		}
		o.rank[i] = '0'
	}
	o.rank = slices.Insert(o.rank, 0, '1')
}

// writeLines writes a line for each ending after the first skip: head, and then the ending. head must
// have slack bytes of capacity after it.
func (o *output) writeLines(head []byte, tails *endings, skip int) error {
	text := tails.text
	for _, length := range tails.lengths[:skip] {
		text = text[length:]
	}
	lengths := tails.lengths[skip:]
	lengths = lengths[:min(len(lengths), o.left)]
	for len(lengths) > 0 {
		n := 1
		o.beginLine()
		if o.rank == nil { // lines with no rank can be spelled a bufferful at a time
			n = min(len(lengths), bufferBytes/(len(head)+tails.longest)+1)
			o.left -= n - 1
		}
		o.buffer = slices.Grow(o.buffer, n*(len(head)+tails.longest)+2*slack)
		written := spell(o.buffer[len(o.buffer):cap(o.buffer)], head, text, lengths[:n])
		o.buffer, text, lengths = o.buffer[:len(o.buffer)+written], text[written-n*len(head):], lengths[n:]
		if err := o.flushIfFull(); err != nil {
			return err
		}
	}
	return nil
}
