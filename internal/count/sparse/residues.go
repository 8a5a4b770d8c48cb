package sparse

// Weights modulo m, a bucket of the chain at a time. Each bucket is a task. It adds the terms
// from the earlier buckets as soon as they are finished, and those from its own points
// last, so threads seldom wait. An adder supplies the terms. They are added up in three
// words, and reduced only once for each point.

import (
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// longestBucket is the most points in a bucket. Longer buckets make longer inner loops. But
// the distances on the first axis between two buckets then range more widely, and that part
// of the table of inverses should stay in a core's own cache.
const longestBucket = 256

// The most buckets in a group, and points of a bucket in a band; addGroup explains both. They
// change only the speed, and tests force them to extremes.
var groupBuckets, bandPoints = 16, 32

// bucketLength leaves each of several threads at least 16 buckets, if there are points
// enough. Later buckets have more to do, and with only a few the last would finish long
// after the rest.
func bucketLength(p problem, threads int) int {
	points := len(p.Points)/len(p.Sides) + 2
	if threads > 1 {
		points /= 16 * threads
	}
	return min(max(points, 1), longestBucket)
}

// A wideSum is a 192-bit total of products of two words.
type wideSum struct{ lo, mid, hi uint64 }

func (s wideSum) plusProduct(a, b uint64) wideSum {
	hi, lo := bits.Mul64(a, b)
	lo, carry := bits.Add64(s.lo, lo, 0)
	hi, carry = bits.Add64(s.mid, hi, carry)
	top, _ := bits.Add64(s.hi, 0, carry)
	return wideSum{lo, hi, top}
}

// plusDot adds Σ a[i]·b[i]. Inlined, its loop would run short of registers.
//
//go:noinline
func (s wideSum) plusDot(a, b []uint64) wideSum {
	b = b[:len(a)]
	for i, x := range a {
		s = s.plusProduct(x, b[i])
	}
	return s
}

func (s wideSum) mod(m uint64) uint64 {
	return bits.Rem64(bits.Rem64(s.hi, s.mid, m), s.lo, m)
}

// A scratch is a task's own memory. parts has room for a displacement, and sources, terms
// and factors for a bucket.
type scratch struct {
	sources, parts []int
	terms, factors []uint64
	ends           []int // for each bucket of a group and each dest, the end of the sources below the dest
}

// An adder works out the terms weight(source)·multinomial(dest − source), modulo m.
type adder interface {
	// add adds to sum the terms of the sources with lo ≤ index < hi that are below dest.
	// The caller promises that all of them are, on the axes before firstAxis. It may be
	// called concurrently.
	add(room *scratch, sum *wideSum, dest, lo, hi, firstAxis int) error
	// setWeight records a point's weight, before any call of add has it as a source.
	setWeight(point int, weight uint64)
}

// countResidue returns the count modulo m > 1, and advances the meter by 1.
func countResidue(job work.Job, c *chain, terms adder, m uint64) (*big.Int, error) {
	buckets := (c.length + c.bucket - 1) / c.bucket
	done := newGates(job, buckets)
	ways := make([]uint64, c.length) // to each point
	err := job.Each(buckets, func(_, bucket int) error {
		defer done.release(bucket)
		room := &scratch{
			sources: make([]int, c.bucket), parts: make([]int, len(c.columns)),
			terms: make([]uint64, c.bucket), factors: make([]uint64, c.bucket),
		}
		first := bucket * c.bucket
		sums := make([]wideSum, min(c.bucket, c.length-first))
		// A bucket finishes only after all before it, so a group waits for just its last. Other
		// threads may still be working on the latest buckets, so each of those is a group by itself.
		for from, to := 0, 0; from < bucket; from = to {
			to = max(from+1, min(from+groupBuckets, bucket-job.Threads+1))
			if err := done.wait(job, to-1); err != nil {
				return err
			}
			if err := addGroup(c, terms, room, sums, first, from, to); err != nil {
				return err
			}
		}
		for i := range sums {
			if err := terms.add(room, &sums[i], first+i, first, first+i, 0); err != nil {
				return err
			}
			// This counts the paths to the point that meet no blocked point before it.
			arrivals := sums[i].mod(m)
			point, weight := first+i, uint64(0)
			for _, tail := range c.closedFrom[point] {
				weight = modular.Sub(weight, ways[tail], m)
			}
			if point == 0 {
				weight = 1
			} else if c.isBlocked(point) {
				weight = modular.Sub(0, arrivals, m)
			}
			ways[point] = modular.Add(arrivals, weight, m)
			terms.setWeight(point, weight)
		}
		return job.Advance(triangleShare(bucket, buckets))
	})
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(ways[c.length-1]), nil
}

// addGroup adds the terms from the buckets from ≤ bucket < to. The dests are the points from
// first on, one for each of the sums.
//
// On a large box the time goes in reading tables at scattered distances. So it takes the
// sources in bands: first, for every dest and bucket, the few just below the dest, then the
// few below those, and so on. The distances on the second axis are similar throughout a band,
// so the part of the tables that it reads stays in the cache.
func addGroup(c *chain, terms adder, room *scratch, sums []wideSum, first, from, to int) error {
	heights := c.columns[c.secondAxis()]
	// Every bucket is sorted by height, so from one dest to the next the sources below only grow.
	room.ends = room.ends[:0]
	for bucket := from; bucket < to; bucket++ {
		end := bucket * c.bucket
		for _, height := range heights[first:][:len(sums)] {
			for end < (bucket+1)*c.bucket && heights[end] <= height {
				end++
			}
			room.ends = append(room.ends, end)
		}
	}
	for depth := 0; depth < c.bucket; depth += bandPoints {
		for bucket := from; bucket < to; bucket++ {
			start := bucket * c.bucket
			for i, end := range room.ends[(bucket-from)*len(sums):][:len(sums)] {
				if hi := end - depth; hi > start {
					if err := terms.add(room, &sums[i], first+i, max(start, hi-bandPoints), hi, 2); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

// A multinomialAdder is the adder for any modulus and any box. It asks package modular for
// each multinomial, which is slower than a factorialAdder.
type multinomialAdder struct {
	*chain
	job          work.Job
	multinomials *modular.Multinomials
	weights      []uint64
}

// countByMultinomials returns the count modulo p.Modulus. pairs estimates the comparable
// pairs, and decides only which tables are worth building.
func countByMultinomials(job work.Job, p problem, pairs float64) (*big.Int, error) {
	multinomials, err := modular.NewMultinomials(job, p.Sides, pairs, p.Modulus)
	if err != nil {
		return nil, err
	}
	c := newChain(p, bucketLength(p, job.Threads))
	return countResidue(job, c, &multinomialAdder{c, job, multinomials, make([]uint64, c.length)}, p.Modulus)
}

func (a *multinomialAdder) setWeight(point int, weight uint64) { a.weights[point] = weight }

func (a *multinomialAdder) add(room *scratch, sum *wideSum, dest, lo, hi, firstAxis int) error {
	for _, source := range a.below(room.sources, dest, lo, hi, firstAxis) {
		// Modulo small primes, most weights are 0.
		if weight := a.weights[source]; weight != 0 {
			a.displacement(room.parts, source, dest)
			ways, err := a.multinomials.Of(a.job, room.parts)
			if err == nil {
				err = a.job.Err()
			}
			if err != nil {
				return err
			}
			*sum = sum.plusProduct(weight, ways)
		}
	}
	return nil
}
