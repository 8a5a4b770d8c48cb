package modular

import (
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// Multinomials answers many multinomials modulo one number.
type Multinomials struct {
	m, largest uint64   // largest is Σsides, clamped
	factors    []factor // split up to largest

	// At most one of these is set; without either, answers come one by one.
	stripped *strippedFactorials
	lucas    []lucasTable
}

type route int

const (
	oneByOne route = iota
	byStrippedFactorials
	byLucasTables
)

// MaxTableBytes is the most that tables take when slower ways need less.
const MaxTableBytes = 1 << 30

// NewMultinomials prepares for about `queries` multinomials whose parts add up
// to Σsides at most, in the cheapest way that job.MaxBytes allows. It leaves
// the job's meter alone, as does Of.
func NewMultinomials(job work.Job, sides []int, queries float64, m uint64) (*Multinomials, error) {
	t := bareMultinomials(sides, m)
	budget := float64(MaxTableBytes)
	if job.MaxBytes > 0 {
		budget = min(budget, job.MaxBytes)
	}
	best, _, _ := t.cheapest(sides, queries, job.Threads, budget)
	if err := t.build(job, best, queries*float64(len(sides)+1), budget); err != nil {
		return nil, err
	}
	return t, nil
}

// MultinomialsCost estimates NewMultinomials and all its queries, asked in turn.
func MultinomialsCost(sides []int, queries float64, m uint64, threads int) work.Cost {
	cost, each := MultinomialsCosts(sides, queries, m, threads)
	cost.Seconds += queries * each
	return cost
}

// MultinomialsCosts estimates NewMultinomials, and one query on one thread.
func MultinomialsCosts(sides []int, queries float64, m uint64, threads int) (setUp work.Cost, querySeconds float64) {
	_, setUp, querySeconds = bareMultinomials(sides, m).cheapest(sides, queries, threads, MaxTableBytes)
	return setUp, querySeconds
}

func bareMultinomials(sides []int, m uint64) *Multinomials {
	largest := sumOf(sides).clamped()
	return &Multinomials{m: m, largest: largest, factors: joinAbove(split(nil, m, largest), largest)}
}

func (t *Multinomials) cheapest(sides []int, queries float64, threads int, budget float64) (best route, setUp work.Cost, each float64) {
	const garbageBytes = 8 << 20
	each = t.oneByOneSeconds(sides)
	setUp.Bytes = min(queries*float64(512*len(sides)), garbageBytes)
	consider := func(r route, cost work.Cost, seconds float64) {
		if cost.Bytes <= budget && cost.Seconds+queries*seconds < setUp.Seconds+queries*each {
			best, setUp, each = r, cost, seconds
		}
	}
	factorials := float64(len(sides) + 1)
	cost, seconds := strippedCost(t.factors, t.largest)
	consider(byStrippedFactorials, cost, seconds*factorials)
	cost, seconds = lucasCost(t.factors, t.largest, queries*factorials, threads, budget)
	consider(byLucasTables, cost, seconds*factorials)
	return best, setUp, each
}

// oneByOneSeconds takes a query to be shaped like the sides, and half as large.
func (t *Multinomials) oneByOneSeconds(sides []int) float64 {
	const perFactor, perDigit = 350e-9, 80e-9
	var sum, longest float64
	for _, side := range sides {
		sum, longest = sum+float64(side), max(longest, float64(side))
	}
	terms := max(sum-longest, 1)
	seconds := wordMultinomialSeconds
	for _, f := range t.factors {
		walked := terms
		if !f.isRough() && float64(f.prime) <= terms {
			walked = math.Min(terms, float64(f.half()))
			seconds += perDigit * f.digits(t.largest) * float64(len(sides)+1)
		}
		seconds += perFactor + walked*f.termSeconds(min(t.largest, f.modulus))
	}
	return seconds
}

func (t *Multinomials) build(job work.Job, r route, factorials, budget float64) (err error) {
	switch r {
	case byStrippedFactorials:
		t.stripped, err = newStrippedFactorials(job, t.factors, int(t.largest), t.m)
	case byLucasTables:
		t.lucas = make([]lucasTable, len(t.factors))
		for i, f := range t.factors {
			stride := lucasStride(f, t.largest, factorials, budget/float64(len(t.factors)))
			if t.lucas[i], err = newLucasTable(job, f, t.largest, stride, t.m); err != nil {
				break
			}
		}
	}
	return err
}

// Of returns (Σparts)!/Πparts! mod m. It is safe for concurrent use. An answer
// from tables doesn't look for cancellation.
func (t *Multinomials) Of(job work.Job, parts []int) (uint64, error) {
	sum := sumOf(parts)
	switch {
	case sum.clamped() > t.largest || len(parts) > maxStrippedParts:
		return Multinomial(job.Part(0), parts, t.m)
	case t.stripped != nil:
		return t.stripped.multinomial(int(sum.lo), parts), nil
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
