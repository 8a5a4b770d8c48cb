// Package pipeline answers a stream of questions on every core, in order, and
// without waiting for more of them.
package pipeline

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// Stream is the source of the questions, and the way to answer them.
type Stream[Question any] struct {
	// Read appends questions, up to the capacity, and waits for input only while
	// it has none. It may return some with its error, which is io.EOF at the end.
	Read func(questions []Question) ([]Question, error)
	// Answer appends an answer. It is called concurrently; alone runs a function
	// while no other question is being answered. An error ends the stream.
	Answer func(ctx context.Context, dst []byte, question *Question, alone func(func())) ([]byte, error)

	Threads, ChunkSize int
}

// chunk is the questions that were read together. Workers share it.
type chunk[Question any] struct {
	questions []Question
	answers   []answer
	taken     atomic.Int64
	working   atomic.Int64
	done      chan struct{}
	readErr   error
}

type answer struct {
	text  []byte
	err   error
	ready atomic.Bool
}

// Run writes the answers to w. A Read that is waiting for input when Run fails is left behind.
func (s Stream[Question]) Run(ctx context.Context, w io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ordered, shares := make(chan *chunk[Question], s.Threads+1), make(chan *chunk[Question], s.Threads*(s.Threads+3))
	spent := make(chan *chunk[Question], s.Threads+4)
	go s.read(ctx, ordered, shares, spent)
	var turn sync.RWMutex
	for range s.Threads {
		go s.work(ctx, shares, &turn)
	}
	out := writer{w: w, patience: time.NewTicker(10 * time.Millisecond)}
	defer out.patience.Stop()
	for c := range ordered {
		if err := out.write(c.answers, c.done); err != nil {
			return err
		}
		if c.readErr != nil && c.readErr != io.EOF { //nolint:errorlint // Read returns it bare
			return c.readErr
		}
		select {
		case spent <- c:
		default:
		}
	}
	return ctx.Err()
}

func (s Stream[Question]) read(ctx context.Context, ordered, shares chan<- *chunk[Question], spent <-chan *chunk[Question]) {
	defer close(ordered)
	defer close(shares)
	for err := error(nil); err == nil; {
		c := &chunk[Question]{done: make(chan struct{})}
		select {
		case old := <-spent:
			c.questions, c.answers = old.questions, old.answers
		default:
			c.questions, c.answers = make([]Question, s.ChunkSize), make([]answer, s.ChunkSize)
		}
		c.questions, err = s.Read(c.questions[:0])
		c.answers, c.readErr = c.answers[:len(c.questions)], err
		clear(c.answers)
		workers := max(min(s.Threads, len(c.questions)), 1)
		c.working.Store(int64(workers))
		select {
		case ordered <- c:
		case <-ctx.Done():
			return
		}
		for range workers {
			shares <- c
		}
	}
}

// work takes questions in handfuls that grow while they are quick, so that small
// ones don't contend for the counter and large ones are spread out.
func (s Stream[Question]) work(ctx context.Context, shares <-chan *chunk[Question], turn *sync.RWMutex) {
	const largestHandful, quick, bufferBytes = 64, 200 * time.Microsecond, 32 << 10
	alone := func(f func()) {
		turn.RUnlock()
		defer turn.RLock()
		turn.Lock()
		defer turn.Unlock()
		f()
	}
	var buffer []byte
	handful := 1
	for c := range shares {
		for end := int(c.taken.Add(int64(handful))); end-handful < len(c.questions); end = int(c.taken.Add(int64(handful))) {
			start := time.Now()
			turn.RLock()
			for i := end - handful; i < min(end, len(c.questions)); i++ {
				if cap(buffer) < bufferBytes/64 {
					buffer = make([]byte, 0, bufferBytes)
				}
				a := &c.answers[i]
				a.text, a.err = s.Answer(ctx, buffer, &c.questions[i], alone)
				buffer = a.text[len(a.text):]
				a.ready.Store(true)
			}
			turn.RUnlock()
			if handful = min(2*handful, largestHandful); time.Since(start) > quick {
				handful = 1
			}
		}
		if c.working.Add(-1) == 0 {
			close(c.done)
		}
	}
}

type writer struct {
	w        io.Writer
	patience *time.Ticker
	buffer   []byte
}

// write writes a chunk's answers when all are done, or those that are ready while it waits.
func (w *writer) write(answers []answer, done <-chan struct{}) error {
	const flushBytes = 1 << 16
	for finished := false; !finished || len(answers) > 0; {
		select {
		case <-done:
			finished = true
		case <-w.patience.C:
		}
		var failure error
		for w.buffer = w.buffer[:0]; len(answers) > 0 && answers[0].ready.Load() && failure == nil && len(w.buffer) < flushBytes; answers = answers[1:] {
			if failure = answers[0].err; failure == nil {
				w.buffer, answers[0].text = append(w.buffer, answers[0].text...), nil
			}
		}
		if len(w.buffer) > 0 {
			if _, err := w.w.Write(w.buffer); err != nil {
				return err
			}
		}
		if failure != nil {
			return failure
		}
	}
	return nil
}
