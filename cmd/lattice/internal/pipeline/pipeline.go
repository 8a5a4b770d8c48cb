// Package pipeline answers a stream of questions on every core, and writes the answers in
// the order of the questions. It never holds back an answer to wait for more input, so
// another program can ask one question at a time through a pipe.
//
// One goroutine reads the questions in chunks, and sends each chunk two ways:
//
//	reader ──┬── shares ──> workers, which fill in the chunk's answers
//	   ^     └── ordered ─> writer, which waits for each chunk in turn
//	   └──────── spent ─────┘
//
// This is a fan-out with an ordered fan-in. Channels are used for whole chunks only, since
// a question may take less time to answer than to send. The workers divide a chunk through
// an atomic counter. The channels are bounded, so at most about Threads+3 chunks are in
// use, however long the stream is.
package pipeline

import (
	"context"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Stream is the source of the questions, and the way to answer them.
type Stream[Question any] struct {
	// Read appends questions to the slice, up to its capacity, and waits for input only while
	// it has none. It may return some with its error, which is a bare io.EOF at the end.
	Read func(questions []Question) ([]Question, error)
	// Answer appends an answer to dst. It may call alone, which runs a function while no other
	// question is being answered, for work that needs all the memory. An error ends the stream
	// after the earlier answers.
	Answer func(ctx context.Context, dst []byte, question *Question, alone func(func())) ([]byte, error)
	// NewShortcut, unless nil, is called once by each worker, which may so keep storage of its own.
	NewShortcut func() Shortcut[Question]

	Threads   int // the number of workers
	ChunkSize int // the most questions that are read at once
}

// A Shortcut appends to dst the answers to as many leading questions as take next to no time,
// and says how many those are. They are then handed to the writer as one.
type Shortcut[Question any] = func(ctx context.Context, dst []byte, questions []Question) (text []byte, answered int)

// A chunk is the questions that were read together. Several workers share it.
type chunk[Question any] struct {
	questions []Question
	answers   []answer      // each at the index of the first question that it answers
	taken     atomic.Int64  // how many questions workers have claimed; it may pass the end
	working   atomic.Int64  // how many shares of the chunk are not yet finished
	done      chan struct{} // closed when working falls to 0
	readErr   error         // what Read returned with these questions
}

type answer struct {
	text      []byte
	err       error
	questions atomic.Int64 // how many it answers; 0 until text and err may be read
}

// Run writes the answers to w. If it fails while Read is waiting for input, it returns
// without waiting for that goroutine.
func (s Stream[Question]) Run(ctx context.Context, w io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// The reader may run ahead by a chunk for each worker, and one more. With the chunks in
	// its own and the writer's hands, that makes Threads+3. The other two channels have room
	// for that many chunks, each of which has up to Threads shares.
	ordered := make(chan *chunk[Question], s.Threads+1)
	shares := make(chan *chunk[Question], s.Threads*(s.Threads+3))
	spent := make(chan *chunk[Question], s.Threads+4)
	go s.read(ctx, ordered, shares, spent)
	var turn sync.RWMutex // held for reading while answering, and for writing by alone
	for range s.Threads {
		go s.work(ctx, shares, &turn)
	}
	// The ticker's period is about the longest that a finished answer waits for the later
	// ones of its chunk. A shorter one would make more and smaller writes.
	out := writer{w: w, patience: time.NewTicker(10 * time.Millisecond)}
	defer out.patience.Stop()
	for c := range ordered {
		if err := out.write(c.answers, c.done); err != nil {
			return err
		}
		if c.readErr != nil && c.readErr != io.EOF { //nolint:errorlint // Read returns it bare
			return c.readErr
		}
		spent <- c // It has room for every chunk, so this never waits.
	}
	return ctx.Err()
}

// read fills chunks, reusing the storage of spent ones. It sends each chunk to ordered
// once, and to shares once for each worker that can help with it.
func (s Stream[Question]) read(
	ctx context.Context, ordered, shares chan<- *chunk[Question], spent <-chan *chunk[Question],
) {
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
		c.readErr = err
		c.answers = c.answers[:len(c.questions)]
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

// work answers questions until shares is closed. It claims them in handfuls, which double
// while they are quick and otherwise fall back to one. So workers seldom contend for the
// counter over small questions, and large ones are spread evenly.
func (s Stream[Question]) work(ctx context.Context, shares <-chan *chunk[Question], turn *sync.RWMutex) {
	// Larger values mean less contention, but one worker may be left with more to finish
	// while the others are idle.
	const largestHandful, quick = 64, 200 * time.Microsecond
	// Answers are written one after another into a buffer, so that a short one needs no
	// allocation. A new buffer is made when less than leastRoom is left.
	const bufferBytes, leastRoom = 32 << 10, 2 << 10
	alone := func(f func()) {
		turn.RUnlock()
		defer turn.RLock()
		turn.Lock()
		defer turn.Unlock()
		f()
	}
	var buffer []byte
	var shortcut Shortcut[Question]
	if s.NewShortcut != nil {
		shortcut = s.NewShortcut()
	}
	handful := 1
	for c := range shares {
		for end := int(c.taken.Add(int64(handful))); end-handful < len(c.questions); end = int(c.taken.Add(int64(handful))) {
			start := time.Now()
			turn.RLock()
			for i, stop := end-handful, min(end, len(c.questions)); i < stop; {
				if cap(buffer) < leastRoom {
					buffer = make([]byte, 0, bufferBytes)
				}
				a, answered := &c.answers[i], 0
				if shortcut != nil {
					a.text, answered = shortcut(ctx, buffer, c.questions[i:stop])
				}
				if answered == 0 {
					a.text, a.err = s.Answer(ctx, buffer, &c.questions[i], alone)
					answered = 1
				}
				buffer, i = a.text[len(a.text):], i+answered
				a.questions.Store(int64(answered))
			}
			turn.RUnlock()
			handful = min(2*handful, largestHandful)
			if time.Since(start) > quick {
				handful = 1
			}
		}
		if c.working.Add(-1) == 0 {
			close(c.done)
			runtime.Gosched() // to the writer and the reader, before the workers run out of chunks
		}
	}
}

// A writer gathers answers into large writes.
type writer struct {
	w        io.Writer
	patience *time.Ticker
	buffer   []byte
}

// write writes a chunk's answers, and stops at the first that is an error. It waits until
// the chunk is done, but at each tick of patience it writes the leading answers that are
// ready.
func (w *writer) write(answers []answer, done <-chan struct{}) error {
	const flushBytes = 1 << 16 // it gathers no more once it has this much, the usual capacity of a pipe
	for finished := false; !finished || len(answers) > 0; {
		select {
		case <-done:
			finished = true
		case <-w.patience.C:
		}
		var failure error
		w.buffer = w.buffer[:0]
		for len(answers) > 0 && answers[0].questions.Load() > 0 && len(w.buffer) < flushBytes {
			a := &answers[0]
			failure = a.err
			if failure != nil {
				break
			}
			w.buffer, answers = append(w.buffer, a.text...), answers[a.questions.Load():]
			*a = answer{} // ready for the next chunk, and so that a long text can be collected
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
