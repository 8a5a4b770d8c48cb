package sparse

// Exact weights modulo enough primes to hold the open box's count, a vector of
// primes at a time, and then Chinese remainders.
//
// Only the factorials that some pair needs are kept. The numbers between them
// are multiplied into words once, for all primes. So a prime costs a product
// for every two or three numbers up to Σsides, as many again up to the longest
// side, and one for each axis of each comparable pair and one more.

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// sourceBlock is how many sources one call of a kernel takes at most.
const sourceBlock = 1024

// A ladder is a running product of consecutive numbers that stops at some of
// them. Each stop has a slot in the table of vectors.
type ladder struct {
	slots     []uint32 // for each number, its slot if it is a stop
	firstSlot int      // the stop that the climb starts from; the others follow
	words     []float64
	ends      []int // for each later stop, where its words end
}

// primePlan is all that the primes have in common. The table's first slots hold the weights.
type primePlan struct {
	*chain
	level                []int
	factorials, inverses ladder
	slots                int
}

// primesFor returns how many primes multiply to more than 2^bits. Those below
// 2^laneBits that any memory could hold are each within 1/100 bit of it.
func primesFor(bits float64) float64 { return math.Floor(bits/(laneBits-0.01)) + 1 }

func countByManyPrimes(job work.Job, c *chain, sides []int, pairs float64) (*big.Int, error) {
	const combineShare = 0.1
	batches := int(math.Ceil(primesFor(bignum.MultinomialBits(sides)) / lanes))
	primes, err := modular.PrimesBelow(job, laneBits, batches*lanes)
	if err != nil {
		return nil, err
	}
	plan, err := newPrimePlan(job, c, pairs)
	if err != nil {
		return nil, err
	}
	residues := make([]uint64, len(primes))
	tables := make([][]float64, min(job.Threads, batches))
	err = job.Each(batches, func(worker, i int) error {
		if tables[worker] == nil {
			tables[worker] = work.Table[float64](plan.slots * lanes)
		}
		part := job.Part((1 - combineShare) / float64(batches))
		return plan.solve(part, tables[worker], newPrimeVector(primes[i*lanes:]), residues[i*lanes:][:lanes])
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

// needsEveryFactorial reports that looking for the unneeded ones wouldn't pay.
func needsEveryFactorial(pairs, length float64) bool { return pairs > 8*length }

func newPrimePlan(job work.Job, c *chain, pairs float64) (*primePlan, error) {
	p := &primePlan{chain: c, level: c.levels()}
	length, longest := p.level[c.length-1], 0
	for _, column := range c.columns {
		longest = max(longest, column[c.length-1])
	}
	sums, parts := make([]uint32, length+1), make([]uint32, longest+1)
	if needsEveryFactorial(pairs, float64(length)) {
		for n := range sums {
			sums[n], parts[min(n, longest)] = 1, 1
		}
	} else if err := p.markNeeded(job, sums, parts); err != nil {
		return nil, err
	}
	sums[longest] = 1 // the inverses start from its factorial

	var err error
	if p.factorials, err = newLadder(job, sums, c.length, false); err != nil {
		return nil, err
	}
	p.inverses, err = newLadder(job, parts, p.factorials.nextSlot(), true)
	p.slots = p.inverses.nextSlot()
	return p, err
}

func (p *primePlan) markNeeded(job work.Job, sums, parts []uint32) error {
	room := make([]int, p.length)
	for target := range p.length {
		for _, source := range p.below(room, target, 0, target, 1) {
			sums[p.level[target]-p.level[source]] = 1
			for _, column := range p.columns {
				parts[column[target]-column[source]] = 1
			}
		}
		if err := job.Err(); err != nil {
			return err
		}
	}
	return nil
}

// newLadder stops at the numbers that are marked, and replaces the marks by
// slots. It climbs from 0! upwards, or down from the last number's 1/n!.
func newLadder(job work.Job, marks []uint32, firstSlot int, down bool) (ladder, error) {
	const longestGap = 1 << 14 // keeps a kernel's call short
	last := len(marks) - 1
	l := ladder{slots: marks, firstSlot: firstSlot, words: make([]float64, 0, last/2+1)}
	n, step := 0, 1
	if down {
		n, step = last, -1
	}
	marks[n] = uint32(firstSlot)
	word := uint64(1)
	for range last {
		factor := uint64(max(n, n+step))
		if hi, lo := bits.Mul64(word, factor); hi == 0 && lo < 1<<laneBits {
			word = lo
		} else {
			l.words, word = append(l.words, float64(word)), factor
		}
		n += step
		if marks[n] != 0 || n%longestGap == 0 {
			marks[n] = uint32(l.nextSlot())
			l.words, word = append(l.words, float64(word)), 1
			l.ends = append(l.ends, len(l.words))
		}
		if n%longestGap == 0 && job.Err() != nil {
			return l, job.Err()
		}
	}
	return l, nil
}

func (l *ladder) nextSlot() int { return l.firstSlot + 1 + len(l.ends) }

// climb fills the ladder's slots from its first.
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

// solve writes the count modulo each of the primes.
func (p *primePlan) solve(job work.Job, table []float64, primes *primeVector, counts []uint64) error {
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
	for target := 1; target < p.length; target++ {
		weight := vectorAt(table, target)
		*weight = vector{}
		for lo := 0; lo < target; lo += sourceBlock {
			slots = p.termSlots(slots, target, p.below(room, target, lo, min(lo+sourceBlock, target), 1))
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

// termSlots lists, in room, the slots of the factors of each source's term.
func (p *primePlan) termSlots(room []uint32, target int, sources []int) []uint32 {
	width := len(p.columns) + 2
	slots := slices.Grow(room[:0], width*len(sources))[:width*len(sources)]
	for i, source := range sources {
		slots[i*width] = uint32(source)
		slots[i*width+1] = p.factorials.slots[p.level[target]-p.level[source]]
	}
	for axis, column := range p.columns {
		for i, source := range sources {
			slots[i*width+2+axis] = p.inverses.slots[column[target]-column[source]]
		}
	}
	return slots
}
