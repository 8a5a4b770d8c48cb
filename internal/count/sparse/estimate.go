package sparse

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// The times in this file were fitted to timings. They steer the planner and the
// refusals, and can't change a count.

// A choice is a way with its cost.
type choice struct {
	way     way
	threads int
	cost    work.Cost
}

// bestWay can be run only if p's points are sorted and distinct.
func bestWay(job work.Job, p problem) plan.Count {
	if p.isPlainlyZero() {
		return plan.Count{Run: func(job work.Job) (*big.Int, error) { return new(big.Int), job.Advance(1) }}
	}
	s, maxBytes := newSurvey(p), cmp.Or(job.MaxBytes, math.MaxFloat64)
	if p.Modulus == 0 {
		return plan.Best(job, s.offer(s.integers(job.Threads)), s.offer(s.manyPrimes(job.Threads, maxBytes)))
	}
	return plan.Best(job, s.offer(s.multinomials(job)), s.offer(s.factorials(job.Threads, maxBytes)))
}

// offer adds what every way costs: sorting the points, and holding them.
func (s *survey) offer(c choice) plan.Count {
	const (
		worthThreads = 200e-6 // a shorter count is over before other cores have woken
		perPoint     = 60e-9
		slackBytes   = 4 << 20 // threads, and tables that end within a huge page
	)
	c.cost.Seconds += 500e-9 + s.points*perPoint*float64(bits.Len(uint(s.points)))/4
	c.cost.Bytes += s.points * (16*s.axes + 200)
	c.cost.Bytes += min(c.cost.Bytes, slackBytes)
	if c.cost.Seconds < worthThreads {
		c.threads = 1
	}
	return plan.Count{Estimate: plan.Estimate{Cost: c.cost}, Run: func(job work.Job) (*big.Int, error) {
		return c.way(job.WithThreads(c.threads), s.problem, s.pairs)
	}}
}

// A survey is what a sample of the points says about a problem.
type survey struct {
	problem
	axes, points    float64
	length, longest float64 // Σsides and the longest side
	pairs           float64 // comparable ones, those with the origin and the target included
	gaps            [8]int  // the mean displacement of a comparable pair of blocked points, on the first axes
}

// impossible is the cost of a way that doesn't fit the problem.
func impossible() choice { return choice{cost: work.Cost{Seconds: math.Inf(1), Bytes: math.Inf(1)}} }

func newSurvey(p problem) survey {
	const fewPoints, mostSamples = 24, 2048
	axes := len(p.Sides)
	k := len(p.Points) / axes
	s := survey{problem: p, axes: float64(axes), points: float64(k), longest: float64(slices.Max(p.Sides))}
	for _, side := range p.Sides {
		s.length += float64(side)
	}
	var tried, ordered float64
	var gaps [len(s.gaps)]float64
	try := func(i, j int) {
		tried++
		a, b := p.Points[i*axes:][:axes], p.Points[j*axes:][:axes]
		var down, up int
		for axis, x := range a {
			down, up = down|(x-b[axis]), up|(b[axis]-x)
			if down&up < 0 { // each is below the other on some axis
				return
			}
		}
		ordered++
		for axis := range min(axes, len(gaps)) {
			gaps[axis] += math.Abs(float64(a[axis] - b[axis]))
		}
	}
	if k <= fewPoints {
		for i := range k {
			for j := range i {
				try(i, j)
			}
		}
	} else {
		// Multiples of two irrationals spread evenly over the pairs.
		for n := range uint64(min(4*k, mostSamples)) {
			i, _ := bits.Mul64(n*0xC13FA9A902A6328F, uint64(k))
			offset, _ := bits.Mul64(n*0x91E10DA5C79E7B1D, uint64(k-1))
			try(int(i), int(i+1+offset)%k)
		}
	}
	s.pairs = 1 + 2*s.points
	if ordered > 0 {
		s.pairs += s.points * (s.points - 1) / 2 * ordered / tried
		for axis, gap := range gaps {
			s.gaps[axis] = int(gap / ordered)
		}
	}
	return s
}

// filterSeconds is the time to compare every pair on the axes from firstAxis on.
func (s *survey) filterSeconds(firstAxis float64) float64 {
	const perPair = 2.6e-9
	if s.axes <= firstAxis {
		return 0
	}
	// Each axis halves the pairs that are left.
	return s.points * s.points / 2 * perPair * (2 - 1/(s.axes-firstAxis)) / firstAxis
}

// missSeconds is the added time of a scattered read, among many, in a table of the given size.
func missSeconds(bytes float64) float64 {
	const nearBytes, near, farBytes, far = 2 << 20, 1.1e-9, 64 << 20, 12e-9
	return near*bytes/(bytes+nearBytes) + far*max(bytes-farBytes/4, 0)/(bytes+farBytes)
}

func (s *survey) factorials(threads int, maxBytes float64) choice {
	const perEntry, perPlaneTerm, perRead = 7e-9, 2.6e-9, 3.6e-9
	entries, term := s.length+s.longest, perRead*(s.axes+1)
	count, entryBytes := countByFactorials[uint64], 8.0
	if s.Modulus < 1<<32 {
		count, entryBytes = countByFactorials[uint32], 4
		if s.axes == 2 {
			term = perPlaneTerm
		}
	}
	bytes := entries * entryBytes
	if bytes > min(modular.MaxTableBytes, maxBytes) || !modular.HasFactorials(uint64(s.length), s.Modulus) {
		return impossible()
	}
	seconds := entries*perEntry + s.filterSeconds(2) + s.pairs*(term+s.axes*missSeconds(bytes)*entryBytes/4)
	return choice{way: count, threads: threads, cost: work.Cost{Seconds: seconds / work.Speedup(threads), Bytes: bytes}}
}

func (s *survey) multinomials(job work.Job) choice {
	const perTerm = 10e-9
	threads := job.Threads
	cost, each := modular.MultinomialsCosts(job, s.Sides, s.pairs, s.Modulus)
	cost.Seconds += (s.filterSeconds(2) + s.pairs*(each+perTerm)) / work.Speedup(threads)
	return choice{way: countByMultinomials, threads: threads, cost: cost}
}

func (s *survey) integers(threads int) choice {
	const perTerm, garbageBytes = 150e-9, 8 << 20
	whole := bignum.MultinomialCost(s.Sides, threads)
	if s.points == 0 {
		return choice{way: countByIntegers, threads: threads, cost: whole}
	}
	size := bignum.MultinomialBits(s.Sides)
	var room [len(s.gaps)]int
	parts := append(room[:0], s.Sides...)

	// A point is taken to lie halfway, and a source at a third.
	for axis := range parts {
		parts[axis] = (parts[axis] + 1) / 2
	}
	seconds := s.points * (2*bignum.MultinomialCost(parts, 1).Seconds + bignum.MulSeconds(size/2, size/2))
	for axis := range parts {
		parts[axis] = s.Sides[axis] / 3
		if axis < len(s.gaps) {
			parts[axis] = s.gaps[axis]
		}
	}
	between := bignum.MultinomialCost(parts, 1).Seconds + bignum.MulSeconds(size/3, bignum.MultinomialBits(parts))
	seconds += (s.pairs-1-2*s.points)*between + s.pairs*perTerm + s.filterSeconds(1)
	weights := s.points * size / 8 / 2
	wholes := min(max(float64(threads), 1.5), 1+s.points/2) // terms under way at once, and their garbage
	return choice{way: countByIntegers, threads: threads, cost: work.Cost{
		Seconds: whole.Seconds + seconds/work.Speedup(threads),
		Bytes:   2*weights + (whole.Bytes+size/4)*wholes + min(s.pairs*size, garbageBytes),
	}}
}

func (s *survey) manyPrimes(threads int, maxBytes float64) choice {
	const (
		shortest, longest = 64, 1 << 30 // slots must fit 32 bits
		perPrime          = 3e-6
		perNumber         = 5e-9
		perStop           = 10e-9
		garbagePerBit     = 24
	)
	if s.length < shortest || s.length+s.points > longest || s.Edges != nil {
		return impossible()
	}
	size := bignum.MultinomialBits(s.Sides)
	batches := math.Ceil(primesFor(size) / lanes)
	numbers := s.length + s.longest
	stops := numbers
	if !needsEveryFactorial(s.pairs, s.length) {
		distinct := func(draws, among float64) float64 { return draws * among / (draws + among) }
		stops = min(1.2*(distinct(s.pairs, s.length)+distinct(s.pairs*s.axes, s.longest)), numbers)
	}
	perWord := math.Floor(laneBits / math.Log2(s.length/2))
	words := min(numbers/perWord+stops/2, numbers)
	tableBytes := (stops + s.points) * lanes * 8

	product := 8.5e-9
	if !hasVectorKernels {
		product = 45e-9
	}
	read := 2 * missSeconds(tableBytes*float64(threads))
	batch := words*product + stops*(perStop+read) + s.filterSeconds(1) + s.pairs*(s.axes+2)*(product+read) + lanes*perPrime

	combine := modular.CombineCost(size, threads)
	shared := 20*words + 4*numbers + 16*stops + combine.Bytes
	threads = int(max(min(float64(threads), batches, (maxBytes-shared)/tableBytes), 1))
	tables := float64(threads) * tableBytes
	return choice{way: countByManyPrimes, threads: threads, cost: work.Cost{
		Seconds: numbers*perNumber + batches*batch/work.Speedup(threads) + combine.Seconds,
		// The tables raise the collector's threshold, so garbage can grow as large.
		Bytes: shared + tables + min(tables, garbagePerBit*size),
	}}
}
