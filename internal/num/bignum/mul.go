package bignum

import (
	"math/big"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

const (
	// A factor more than lopsided times as long as the other is cut into pieces, which
	// keeps the transforms short. The pieces' products overlap by the shorter factor's
	// length, so a lower ratio repeats more work, and a higher one takes more memory and
	// deeper transforms. It must be at least 2.
	lopsided = 8
	// maxPlainWork is the most products of two words that are given to one call of
	// math/big, which can't be cancelled. Raising it makes cancellation slower.
	maxPlainWork = 1 << 24
)

// Mul returns x·y. It does not advance the meter.
func Mul(job work.Job, x, y *big.Int) (*big.Int, error) {
	xs, ys := x.Bits(), y.Bits()
	if isPlain(len(xs), len(ys)) {
		return new(big.Int).Mul(x, y), nil
	}
	z, err := withMultiplier(job, pieceCycle(len(xs), len(ys)), func(m multiplier) (nat, error) { return m.times(xs, ys) })
	if err != nil {
		return nil, err
	}
	product := asInt(z)
	if x.Sign() != y.Sign() {
		product.Neg(product)
	}
	return product, nil
}

// isPlain reports whether a product is best left to one call of math/big.
func isPlain(xWords, yWords int) bool {
	return min(xWords, yWords) < tuned().transformWords && xWords*yWords <= maxPlainWork
}

// pieceCycle returns the length in words of the products from which one of these lengths is
// made. It is xWords + yWords if that is done in one piece.
func pieceCycle(xWords, yWords int) int {
	// Pieces have at least this many words, so that a very short factor doesn't make many
	// calls.
	const leastCycle = 1024
	shorter := min(xWords, yWords)
	if cycle := max(lopsided*shorter, leastCycle); cycle+shorter < xWords+yWords {
		return ntt.ShapeFor(cycle, shorter).Words()
	}
	return xWords + yWords
}

// times returns x·y in new memory, trimmed.
func (m multiplier) times(x, y nat) (nat, error) {
	z := work.Table[big.Word](len(x) + len(y))
	if err := m.mul(z, x, y); err != nil {
		return nil, err
	}
	return trim(z), nil
}

// mul sets z to x·y. z must be as long as x and y together, and overlap neither.
func (m multiplier) mul(z, x, y nat) error {
	if len(x) < len(y) {
		x, y = y, x
	}
	if isPlain(len(x), len(y)) {
		// math/big is offered z's memory, but may use its own, so the product is copied.
		var product, a, b big.Int
		product.SetBits(z[:0:len(z)]).Mul(a.SetBits(x[:len(x):len(x)]), b.SetBits(y[:len(y):len(y)]))
		setWords(z, product.Bits())
		return nil
	}
	if cycle := pieceCycle(len(x), len(y)); cycle < len(z) {
		return m.mulInPieces(z, x, y, cycle)
	}
	job := jobFor(m.job, len(z))
	plan, err := ntt.NewPlan(job, ntt.ShapeFor(len(z), len(y)))
	if err != nil {
		return err
	}
	scratch, m := m.take(plan.Length())
	spectrum := scratch
	if isSquare := len(x) == len(y) && &x[0] == &y[0]; !isSquare {
		spectrum, _ = m.take(plan.Length())
		if err := plan.Transform(job, spectrum, y); err != nil {
			return err
		}
	}
	return plan.Mul(job, z, 0, x, spectrum, scratch)
}

// mulInPieces is mul for a short y, which is transformed only once. It multiplies y by one
// piece of x after another, from the low end. Each product overwrites the top len(y) words
// of the one before, so those are saved and added back.
func (m multiplier) mulInPieces(z, x, y nat, cycle int) error {
	short, m, err := m.prepare(y, cycle)
	if err != nil {
		return err
	}
	overlap := make(nat, len(y))
	for piece := range slices.Chunk(x, cycle-len(y)) {
		if err := m.window(z[:len(piece)+len(y)], 0, piece, short); err != nil {
			return err
		}
		addTo(z, overlap)
		z = z[len(piece):]
		copy(overlap, z)
	}
	return nil
}

// A multiplier is a job with room for transforms, so that the many products of a tree share
// one allocation. The room is used like a stack: a multiplier is passed by value, so
// whatever a callee takes is free again when it returns.
type multiplier struct {
	job  work.Job
	room ntt.Buffer
}

// maxPooledRoom is the longest room that is kept for the next call: 16 MiB, in elements.
// Keeping more would save allocations, but raise the peak memory of whatever runs next.
const maxPooledRoom = 16 << 20 / ntt.BufferBytes

var rooms sync.Pool

// roomFor returns the length of the two buffers of a product of so many words. The margin
// lets threads share the same room on a lower tier of a tree, whose nodes are not quite
// equal. Too little room is no error, since take then allocates.
func roomFor(words int) int { return 2 * ntt.ShapeFor(words+words/32+8, words/2+8).Length() }

// withMultiplier runs task with room for products of up to the given length, and returns
// its result.
func withMultiplier(job work.Job, words int, task func(m multiplier) (nat, error)) (nat, error) {
	job = jobFor(job, words)
	if words < 2*tuned().reusedWords {
		return task(multiplier{job: job})
	}
	room, _ := rooms.Get().(*ntt.Buffer)
	if need := roomFor(words); room == nil || len(*room) < need {
		room = new(ntt.NewBuffer(need))
	}
	if len(*room) <= maxPooledRoom {
		defer rooms.Put(room)
	}
	return task(multiplier{job, *room})
}

// part returns m for a sub-task that is the given fraction of its job.
func (m multiplier) part(fraction float64) multiplier {
	return multiplier{m.job.Part(fraction), m.room}
}

// take returns a buffer from the room, and m without it. If the room is too short, the
// buffer is new.
func (m multiplier) take(length int) (ntt.Buffer, multiplier) {
	if len(m.room) < length {
		return ntt.NewBuffer(length), m
	}
	return m.room[:length], multiplier{m.job, m.room[length:]}
}

// jobFor returns the job for one product of so many words, which has one thread if it is
// short.
func jobFor(job work.Job, words int) work.Job {
	if words < tuned().parallelWords {
		return job.WithThreads(1)
	}
	return job
}

// each runs task on every node of one tier of a tree, and advances the meter by 1. Usually
// the threads share out the nodes and the room. If the nodes are long and can't be shared
// evenly, they are taken in turn instead, and all the threads work within each product.
func (m multiplier) each(nodes, nodeWords int, task func(m multiplier, node int) error) error {
	// Short nodes are handed out in batches of about batchWords; smaller batches balance
	// better, but cost more to hand out. From fewPerThread nodes for each thread, an uneven
	// share is accepted.
	const batchWords, fewPerThread = 2048, 4
	batch := ceilDiv(batchWords, nodeWords)
	outer, inner := m.job.WithThreads(min(m.job.Threads, ceilDiv(nodes, batch))), m.job.WithThreads(1)
	threads := max(m.job.Threads, 1)
	if nodes < fewPerThread*threads && nodes%threads != 0 && nodeWords >= tuned().parallelWords {
		outer, inner = inner, m.job
	}
	share := len(m.room) / outer.Threads
	return outer.EachChunk(nodes, batch, func(worker, first, end int) error {
		own := multiplier{inner, m.room[worker*share:][:share]}
		for node := first; node < end; node++ {
			if err := task(own, node); err != nil {
				return err
			}
		}
		return inner.Advance(float64(end-first) / float64(nodes))
	})
}

// A factor is a number that will multiply many others. Keeping its spectrum saves one of
// the three transforms in each product.
type factor struct {
	words    nat
	plan     ntt.Plan
	spectrum ntt.Buffer // nil if math/big is faster
}

// prepare makes a factor of y, for products that wrap round at no fewer than cycle words.
// It also returns m without the room that the factor occupies; using the original m
// destroys the factor.
func (m multiplier) prepare(y nat, cycle int) (factor, multiplier, error) {
	if len(y) < tuned().reusedWords {
		return factor{words: y}, m, nil
	}
	plan, err := ntt.NewPlan(m.job, ntt.ShapeFor(cycle, len(y)))
	if err != nil {
		return factor{}, m, err
	}
	spectrum, rest := m.take(plan.Length())
	return factor{y, plan, spectrum}, rest, plan.Transform(jobFor(m.job, cycle), spectrum, y)
}

// window sets z to the words of x·y that start at word from. They must lie within the cycle
// for which y was prepared.
//
// If the product fits the cycle, z is exact when from is 0, and otherwise at most 1 too
// small. The product may also be longer than the cycle by up to from words. Those wrap
// round to below z, and their carry may make z 1 too large. Both errors are modulo z's
// size.
func (m multiplier) window(z nat, from int, x nat, y factor) error {
	if y.spectrum == nil {
		setWords(z, wordsFrom(new(big.Int).Mul(asInt(x), asInt(y.words)).Bits(), from))
		return m.job.Err()
	}
	scratch, _ := m.take(y.plan.Length())
	return y.plan.Mul(jobFor(m.job, y.plan.Words()), z, from, x, y.spectrum, scratch)
}

// turnsPerCheck is how many turns a loop with a short body takes between checks for
// cancellation. Raising it makes cancellation slower, and lowering it makes the loops
// slower.
const turnsPerCheck = 1 << 14

// checkAt returns the job's error on every turnsPerCheck-th turn, and nil on the others.
func checkAt(job work.Job, turn int) error {
	if turn%turnsPerCheck != 0 {
		return nil
	}
	return job.Err()
}
