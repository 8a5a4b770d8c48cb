package sparse

// An exact count from its residues modulo many primes, by the Chinese remainder theorem.
// The primes' product must exceed the count with nothing blocked. They are taken a vector
// at a time (see vector.go), and each such batch is a task that works out every weight,
// with terms as in factorials.go.
//
// Tables of every factorial for every prime would cost too much, so only those that some
// pair needs are kept. The numbers between them are multiplied into words once, for all the
// primes. If only 4! and 9! are needed:
//
//	0! ── ×24 ──→ 4! ── ×15120 ──→ 9!
//
// So a prime costs a product for every two or three numbers up to Σsides, and as many again
// up to the longest side for the inverses. Each comparable pair costs it a product for each
// axis, and one more.

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// sourceBlock is the most sources in one call of subtractProducts. It bounds the list of
// slots, and the time in an assembly kernel, which can't be preempted. A lower value makes more calls,
// each of which begins with nothing prefetched.
const sourceBlock = 1024

// A ladder says how to make the factorials, or their inverses, modulo any prime. It is a
// running product of consecutive numbers that stops at some of them. The product at each
// stop is stored in a slot, which is one vector of a batch's table.
type ladder struct {
	slots     []uint32  // for each number, its slot if it is a stop
	firstSlot int       // the slot that the climb starts from; those of the later stops follow it
	words     []float64 // the numbers in order, multiplied together while they fit laneBits
	ends      []int     // for each later stop, where its words end
}

// A primeLayout is all that the batches have in common. A batch's table has a slot for each
// point's weight, then the slots of the factorials, and then those of the inverses.
type primeLayout struct {
	*chain
	level                []int
	factorials, inverses ladder
	slots                int // in the whole table
}

// primesFor returns how many of the largest primes below 2^laneBits multiply to more than
// 2^bits. Each is counted as 1/100 bit short of laneBits, which holds for far more of them
// than any memory could.
func primesFor(bits float64) float64 { return math.Floor(bits/(laneBits-0.01)) + 1 }

// countByManyPrimes returns the exact count. It needs few enough slots for a uint32.
func countByManyPrimes(job work.Job, p problem, pairs float64) (*big.Int, error) {
	const combineShare = 0.1 // of the meter
	batches := int(math.Ceil(primesFor(bignum.MultinomialBits(p.Sides)) / lanes))
	primes, err := modular.PrimesBelow(job, laneBits, batches*lanes)
	if err != nil {
		return nil, err
	}
	layout, err := newPrimeLayout(job, newChain(p, 1), slices.Max(p.Sides), pairs)
	if err != nil {
		return nil, err
	}
	residues := make([]uint64, len(primes))
	tables := make([][]float64, min(job.Threads, batches))
	err = job.Each(batches, func(worker, i int) error {
		if tables[worker] == nil {
			tables[worker] = work.Table[float64](layout.slots * lanes)
		}
		part := job.Part((1 - combineShare) / float64(batches))
		return layout.solve(part, tables[worker], newPrimeVector(primes[i*lanes:]), residues[i*lanes:][:lanes])
	})
	if err != nil {
		return nil, err
	}
	count, err := modular.Combine(job, primes, residues)
	if err != nil {
		return nil, err
	}
	return count, job.Advance(combineShare)
}

// needsEveryFactorial reports whether there are so many pairs for each number up to length
// that nearly every factorial will be needed, so that looking for the others wouldn't pay.
// A higher ratio saves a few slots, and spends a visit to every pair on finding them.
func needsEveryFactorial(pairs, length float64) bool { return pairs > 8*length }

// newPrimeLayout finds which factorials the chain needs, and gives them slots. longest is the
// box's longest side.
func newPrimeLayout(job work.Job, c *chain, longest int, pairs float64) (*primeLayout, error) {
	p := &primeLayout{chain: c, level: c.levels()}
	length := p.level[c.length-1]
	// sums marks the n for which n! is needed, and parts those for which 1/n! is.
	sums, parts := make([]uint32, length+1), make([]uint32, longest+1)
	if needsEveryFactorial(pairs, float64(length)) {
		for n := range sums {
			sums[n], parts[min(n, longest)] = 1, 1
		}
	} else if err := p.markNeeded(job, sums, parts); err != nil {
		return nil, err
	}
	sums[longest] = 1 // The inverses start from this factorial.

	var err error
	p.factorials, err = newLadder(job, sums, c.length, false)
	if err != nil {
		return nil, err
	}
	p.inverses, err = newLadder(job, parts, p.factorials.nextSlot(), true)
	p.slots = p.inverses.nextSlot()
	return p, err
}

// markNeeded marks the factorials and the inverses in the term of every comparable pair.
func (p *primeLayout) markNeeded(job work.Job, sums, parts []uint32) error {
	room := make([]int, p.length)
	for dest := range p.length {
		for _, source := range p.below(room, dest, 0, dest, 1) {
			sums[p.level[dest]-p.level[source]] = 1
			for _, column := range p.columns {
				parts[column[dest]-column[source]] = 1
			}
		}
		if err := job.Err(); err != nil {
			return err
		}
	}
	return nil
}

// newLadder returns a ladder that stops at the numbers whose marks are not 0, and replaces
// the marks by slots. It climbs up from 0!, or down from 1/n! for the last number n, by
// 1/(n−1)! = n·(1/n!).
func newLadder(job work.Job, marks []uint32, firstSlot int, down bool) (ladder, error) {
	// An extra stop at every longestGap-th number keeps the calls of multiplyByWords short. A
	// lower value takes more slots, and a higher one delays preemption and cancellation.
	const longestGap = 1 << 14
	last := len(marks) - 1
	l := ladder{slots: marks, firstSlot: firstSlot, words: make([]float64, 0, last/2+1)}
	n, direction := 0, 1
	if down {
		n, direction = last, -1
	}
	marks[n] = uint32(firstSlot)
	word := uint64(1)
	for range last {
		factor := uint64(max(n, n+direction))
		if hi, lo := bits.Mul64(word, factor); hi == 0 && lo < 1<<laneBits {
			word = lo
		} else {
			l.words = append(l.words, float64(word))
			word = factor
		}
		n += direction
		if marks[n] != 0 || n%longestGap == 0 {
			marks[n] = uint32(l.nextSlot())
			l.words = append(l.words, float64(word))
			word = 1
			l.ends = append(l.ends, len(l.words))
		}
		if n%longestGap == 0 && job.Err() != nil {
			return l, job.Err()
		}
	}
	return l, nil
}

func (l *ladder) nextSlot() int { return l.firstSlot + 1 + len(l.ends) }

// climb fills the ladder's later slots in the table, given its first. It looks for
// cancellation at every 64th stop, since most are only a few words apart.
func (l *ladder) climb(job work.Job, table []float64, primes *primeVector) error {
	start := 0
	for i, end := range l.ends {
		multiplyByWords(vectorAt(table, l.firstSlot+i+1), vectorAt(table, l.firstSlot+i), l.words[start:end], primes)
		start = end
		if i%64 == 0 && job.Err() != nil {
			return job.Err()
		}
	}
	return nil
}

// solve sets counts to the count modulo each of the primes, and advances the meter by 1. It
// overwrites the table.
func (p *primeLayout) solve(job work.Job, table []float64, primes *primeVector, counts []uint64) error {
	// The origin's weight and 0! are both 1.
	for lane := range lanes {
		vectorAt(table, 0)[lane], vectorAt(table, p.factorials.firstSlot)[lane] = 1, 1
	}
	if err := p.factorials.climb(job, table, primes); err != nil {
		return err
	}
	longest := vectorAt(table, int(p.factorials.slots[len(p.inverses.slots)-1]))
	for lane, prime := range primes.integer {
		vectorAt(table, p.inverses.firstSlot)[lane] = float64(modular.Inverse(canonical(longest[lane], prime), prime))
	}
	if err := p.inverses.climb(job, table, primes); err != nil {
		return err
	}

	width := len(p.columns) + 2
	room := make([]int, min(sourceBlock, p.length))
	var slots []uint32
	for dest := 1; dest < p.length; dest++ {
		weight := vectorAt(table, dest)
		*weight = vector{}
		for lo := 0; lo < dest; lo += sourceBlock {
			slots = p.termSlots(slots, dest, p.below(room, dest, lo, min(lo+sourceBlock, dest), 1))
			subtractProducts(weight, table, slots, width, primes)
			if err := job.Err(); err != nil {
				return err
			}
		}
	}
	for lane, prime := range primes.integer {
		counts[lane] = canonical(-vectorAt(table, p.length-1)[lane], prime)
	}
	return job.Advance(1)
}

// termSlots lists, in room, the slots of the factors of each source's term: its weight, the
// factorial, and an inverse for each axis.
func (p *primeLayout) termSlots(room []uint32, dest int, sources []int) []uint32 {
	width := len(p.columns) + 2
	slots := slices.Grow(room[:0], width*len(sources))[:width*len(sources)]
	for i, source := range sources {
		slots[i*width] = uint32(source)
		slots[i*width+1] = p.factorials.slots[p.level[dest]-p.level[source]]
	}
	for axis, column := range p.columns {
		for i, source := range sources {
			slots[i*width+2+axis] = p.inverses.slots[column[dest]-column[source]]
		}
	}
	return slots
}
