package search

import (
	"io"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/format/pathtext"
)

const (
	bufferBytes = 64 << 10
	// slack is how far a copy of whole vectors may overshoot its text.
	slack = 32
)

// output buffers lines, numbers them if the format does, and counts them.
type output struct {
	job      work.Job
	w        io.Writer
	notation *pathtext.Notation
	start    string // of a line, after its rank
	rank     []byte // in decimal; nil if lines have none
	buffer   []byte

	expected, left, reported int
}

func newOutput(job work.Job, w io.Writer, listing Listing) *output {
	out := &output{job: job, w: w, notation: listing.Notation, start: listing.Notation.Start, buffer: make([]byte, 0, 2*bufferBytes)}
	out.expected, out.left, out.reported = max(listing.Expected, 1), listing.Limit, listing.Limit
	if listing.Notation.Ranked {
		out.start, out.rank = out.start[1:], listing.Rank.Append(nil, 10)
	}
	return out
}

func (o *output) flush() error {
	if len(o.buffer) == 0 {
		return nil
	}
	_, err := o.w.Write(o.buffer)
	if o.buffer = o.buffer[:0]; err != nil {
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
	if o.left--; o.rank == nil {
		return
	}
	o.buffer = append(append(append(o.buffer, pathtext.RankOpen...), o.rank...), pathtext.RankClose...)
	for i := len(o.rank) - 1; i >= 0; i-- {
		if o.rank[i]++; o.rank[i] <= '9' {
			return
		}
		o.rank[i] = '0'
	}
	o.rank = slices.Insert(o.rank, 0, '1')
}

// writeLines writes head with each ending but the first few. Head has slack.
func (o *output) writeLines(head []byte, tails *endings, skip int) error {
	text := tails.text
	for _, length := range tails.lengths[:skip] {
		text = text[length:]
	}
	lengths := tails.lengths[skip:]
	lengths = lengths[:min(len(lengths), o.left)]
	for len(lengths) > 0 {
		n := 1
		if o.beginLine(); o.rank == nil {
			n = min(len(lengths), bufferBytes/(len(head)+tails.longest)+1)
			o.left -= n - 1
		}
		o.buffer = slices.Grow(o.buffer, n*(len(head)+tails.longest)+slack)
		written := spell(o.buffer[len(o.buffer):cap(o.buffer)], head, text, lengths[:n])
		o.buffer, text, lengths = o.buffer[:len(o.buffer)+written], text[written-n*len(head):], lengths[n:]
		if err := o.flushIfFull(); err != nil {
			return err
		}
	}
	return nil
}
