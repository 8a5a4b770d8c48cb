package modular

import (
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// Multinomials answers many multinomials modulo one number, from tables if they pay.
type Multinomials struct {
	m       uint64
	largest uint64   // Σsides, or 2^64−1 if that is less: the largest factorial in the tables
	factors []factor // of m, with the primes above largest in the rough part

	// At most one of these is set; without either, answers come one by one.
	stripped *strippedFactorials
	lucas    []lucasTable
}

// A tableKind says which tables a Multinomials builds.
type tableKind int

const (
	noTables tableKind = iota
	strippedTable
	lucasTables
)

// MaxTableBytes is the most memory that tables of factorials may take, even if the job
// allows more. Beyond it a slower way with smaller tables, or none, is taken.
const MaxTableBytes = 1 << 30

// NewMultinomials prepares for about so many queries, whose parts add up to at most Σsides,
// in the cheapest way that job.MaxBytes allows. Other queries are still answered, but
// without the tables. Neither it nor Of advances the meter.
func NewMultinomials(job work.Job, sides []int, queries float64, m uint64) (*Multinomials, error) {
	t := bareMultinomials(sides, m)
	budget := float64(MaxTableBytes)
	if job.MaxBytes > 0 {
		budget = min(budget, job.MaxBytes)
	}
	best, setUp, each := t.cheapest(sides, queries, job.Threads, budget)
	var err error
	t.stripped, err = memoFor(job, m, t.largest).tableFor(job, t.largest,
		func() float64 { return setUp.Seconds + queries*each })
	switch {
	case t.stripped != nil || err != nil:
	case best == strippedTable:
		t.stripped, err = newStrippedFactorials(job, t.factors, int(t.largest), m)
	case best == lucasTables:
		err = t.buildLucas(job, queries*float64(len(sides)+1), budget)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// MultinomialsCost estimates NewMultinomials and all its queries, asked in turn.
func MultinomialsCost(job work.Job, sides []int, queries float64, m uint64) work.Cost {
	cost, each := MultinomialsCosts(job, sides, queries, m)
	cost.Seconds += queries * each
	return cost
}

// MultinomialsCosts estimates NewMultinomials, and one query on one thread.
func MultinomialsCosts(job work.Job, sides []int, queries float64, m uint64) (setUp work.Cost, querySeconds float64) {
	if memoFor(job, m, sumOf(sides).clamped()) != nil {
		return work.Cost{}, memoSeconds * float64(len(sides)+1)
	}
	_, setUp, querySeconds = bareMultinomials(sides, m).cheapest(sides, queries, job.Threads, MaxTableBytes)
	return setUp, querySeconds
}

func bareMultinomials(sides []int, m uint64) *Multinomials {
	largest := sumOf(sides).clamped()
	return &Multinomials{m: m, largest: largest, factors: joinAbove(split(nil, m, largest), largest)}
}

// cheapest returns the tables within the budget, in bytes, that make all the queries
// quickest, with the cost of building them and the seconds for each query.
func (t *Multinomials) cheapest(sides []int, queries float64, threads int,
	budget float64) (best tableKind, setUp work.Cost, each float64) {
	// Without tables, the only memory is the queries' garbage: about 512 bytes for each
	// part, which the collector keeps to about garbageBytes in all.
	const garbageBytes = 8 << 20
	each = t.noTablesSeconds(sides)
	setUp.Bytes = min(queries*float64(512*len(sides)), garbageBytes)
	consider := func(kind tableKind, cost work.Cost, seconds float64) {
		if cost.Bytes <= budget && cost.Seconds+queries*seconds < setUp.Seconds+queries*each {
			best, setUp, each = kind, cost, seconds
		}
	}
	factorials := float64(len(sides) + 1)
	cost, seconds := strippedCost(t.factors, t.largest)
	consider(strippedTable, cost, seconds*factorials)
	cost, seconds = lucasCost(t.factors, t.largest, queries*factorials, threads, budget)
	consider(lucasTables, cost, seconds*factorials)
	return best, setUp, each
}

// noTablesSeconds estimates one query without tables. It takes the query to be shaped like
// the sides, and half as large.
func (t *Multinomials) noTablesSeconds(sides []int) float64 {
	const perFactor, perDigit = 350e-9, 80e-9
	var sum, longest float64
	for _, side := range sides {
		sum += float64(side)
		longest = max(longest, float64(side))
	}
	terms := max(sum-longest, 1)
	seconds := wordMultinomialSeconds
	for _, f := range t.factors {
		multiplied := terms
		if !f.isRough() && float64(f.prime) <= terms {
			multiplied = math.Min(terms, float64(f.half()))
			seconds += perDigit * f.digits(t.largest) * float64(len(sides)+1)
		}
		seconds += perFactor + multiplied*f.termSeconds(min(t.largest, f.modulus))
	}
	return seconds
}

// Of returns (Σparts)!/Πparts! mod m. It is safe for concurrent use. An answer
// from tables doesn't look for cancellation.
func (t *Multinomials) Of(job work.Job, parts []int) (uint64, error) {
	sum := sumOf(parts)
	switch {
	case sum.clamped() > t.largest || len(parts) > maxStrippedParts:
		return Multinomial(job.Part(0), parts, t.m)
	case t.stripped != nil:
		return t.stripped.ratio([]int{int(sum.lo)}, parts), nil
	case t.lucas != nil:
		var residue uint64
		for i := range t.lucas {
			table := &t.lucas[i]
			residue = Add(residue, Mul(table.multinomial(sum, parts), table.basis, t.m), t.m)
		}
		return residue, nil
	}
	if exact, fits := wordMultinomial(parts); fits {
		return exact % t.m, nil
	}
	var room [8]int
	return multinomialQuotient(room[:0], parts).residue(job.Part(0), slices.Clone(t.factors), t.m)
}
