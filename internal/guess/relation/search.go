package relation

import (
	"cmp"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// An ansatz fixes either the order or the degree of a relation.
type ansatz struct {
	fixesDegree bool
	size        int  // the order or the degree
	divided     bool // an equation is sought for A over its lowest power of x, and not for A
}

// rank says when an ansatz is tried. Constant coefficients come first, and then each order. The other
// degrees come last and together, since any of them may give the least order.
func (a ansatz) rank() int {
	if a.fixesDegree && a.size > 0 {
		return math.MaxInt
	}
	return a.size
}

// ansatzes returns, by rank, a list that covers every relation of degree 1 or more that so many terms
// can determine.
func ansatzes(terms int) (list []ansatz) {
	orders := int(math.Sqrt(float64(terms)))
	for order := 1; order <= orders; order++ {
		list = append(list, ansatz{size: order})
	}
	for degree := terms/(orders+2) - 1; degree > 0; degree-- {
		list = append(list, ansatz{fixesDegree: true, size: degree})
	}
	return list
}

// A system makes the equations for one kind of relation, from the terms modulo a prime. It is safe
// for concurrent use.
type system interface {
	// ansatzes returns all that are to be tried, by rank.
	ansatzes() []ansatz
	// equations returns three numbers of equations: all that an ansatz has; those that a relation must satisfy; and
	// those that a row must satisfy without having been made from them, before it is worth judging.
	equations(a ansatz) (all, required, ahead int)
	// basis returns the starting basis for the first so many equations.
	basis(job work.Job, a ansatz, equations int) (*basis, error)
	// relation returns the trimmed table that a row of the basis stands for.
	relation(a ansatz, row table) table
	// normal returns the primitive form of a table, or nil if the table is no relation at all.
	normal(t table) table
	// judge decides whether a table is worth reporting.
	judge(job work.Job, a ansatz, t table) (verdict, error)
}

// A newSystem makes a system from a sequence and its residues modulo a prime.
type newSystem func(s Sequence, residues []uint64, prime uint64) system

// A verdict is what is known of a relation modulo one prime.
type verdict struct {
	table     table // nil if the relation is rejected
	spare     int
	precision int // an equation holds up to this power of x

	from    int  // of a recurrence
	hasGaps bool // p₀ is 0 at some n well past the start, so that term isn't predicted
	suspect *int // where a rejected recurrence breaks

	ansatz    ansatz
	equations int // so many are enough to find the relation again
}

// weigh replaces v, the best verdict so far, by another if that one is better. The other verdict's
// ansatz must have the same rank as v's, or a later one.
//
// A suspect is a place where a small recurrence fails, though it fits elsewhere. A recurrence of higher order can
// fit such a place too, but only by having p₀ = 0 there, which is a gap. So once there is a suspect, a recurrence
// with gaps is rejected.
func (v *verdict) weigh(other verdict) {
	if v.table != nil && other.ansatz.rank() > v.ansatz.rank() {
		return
	}
	suspect := cmp.Or(v.suspect, other.suspect)
	qualifies := func(v *verdict) bool { return v.table != nil && (suspect == nil || !v.hasGaps) }
	switch {
	case qualifies(&other) && (!qualifies(v) || other.table.isSmaller(v.table)):
		*v = other
	case !qualifies(v):
		v.table = nil
	}
	v.suspect = suspect
}

// try returns the verdict on the least relation of an ansatz. It advances the meter by up to 1.
func try(job work.Job, sys system, a ansatz) (verdict, error) {
	all, required, ahead := sys.equations(a)
	if all < LeastSpare {
		return verdict{}, nil
	}
	b, err := sys.basis(job, a, all)
	if err != nil {
		return verdict{}, err
	}
	for best := (verdict{}); ; {
		row, err := b.next(job, required, ahead)
		if row == nil {
			return verdict{ansatz: a, suspect: best.suspect}, err
		}
		// Modulo a small prime p, many sequences repeat up to a factor after p terms, as Lucas's theorem shows for
		// binomials. So only p of the equations can be relied on to test a relation.
		found := sys.relation(a, row)
		if uint64(len(found)*(found.degree()+1)+LeastSpare) > b.prime {
			return verdict{ansatz: a, suspect: best.suspect}, nil
		}
		v, err := sys.judge(job, a, found)
		v.ansatz, v.equations = a, len(b.steps)+ahead
		if best.weigh(v); err != nil || best.table != nil {
			return best, err
		}
		if err := b.passOver(job); err != nil {
			return verdict{}, err
		}
	}
}

// cost estimates trying some ansatzes to the end, on the job's threads.
func cost(job work.Job, sys system, list []ansatz) (total work.Cost) {
	for _, a := range list {
		all, _, _ := sys.equations(a)
		total = total.Then(basisCost(a.size+2, max(all, 1)))
	}
	threads := max(min(job.Threads, len(list)), 1)
	return work.Cost{Seconds: total.Seconds / work.Speedup(threads), Bytes: total.Bytes * float64(threads)}
}

// tryEach returns the best verdict of the first rank that has one. It advances the meter by up to 1.
func tryEach(job work.Job, sys system, list []ansatz) (best verdict, err error) {
	alone := job.WithThreads(1)
	whole := cost(alone, sys, list).Seconds
	for batch := range slices.Chunk(list, job.Threads) {
		if best.table != nil && batch[0].rank() > best.ansatz.rank() {
			break
		}
		verdicts := make([]verdict, len(batch))
		err := job.Each(len(batch), func(_, i int) (err error) {
			verdicts[i], err = try(alone.Part(cost(alone, sys, batch[i:i+1]).Seconds/whole), sys, batch[i])
			return err
		})
		if err != nil {
			return verdict{}, err
		}
		for _, v := range verdicts {
			best.weigh(v)
		}
	}
	return best, nil
}

// search returns the best verdict on a sequence's residues, unless that is over the job's limits.
//
// A search of very many terms can't be afforded in full, but it ends early if they have a small
// relation. So a quick look at the first terms says how far the search is likely to go, and only that
// much has to be within the limits at first.
func search(job work.Job, build newSystem, s Sequence, residues []uint64, prime uint64) (verdict, error) {
	sys := build(s, residues, prime)
	list := sys.ansatzes()
	overLimit := job.Afford(cost(job, sys, list))
	if overLimit == nil {
		return tryEach(job, sys, list)
	}
	const quickTerms = 400
	few := s.leadingZeros() + quickTerms
	if few >= len(s.Terms) {
		return verdict{}, overLimit
	}
	quick := build(Sequence{s.First, s.Terms[:few], s.Modulus}, residues[:few], prime)
	likely, err := tryEach(job.Part(0), quick, quick.ansatzes())
	if err != nil || likely.table == nil {
		return verdict{}, cmp.Or(err, overLimit)
	}
	rank := min(likely.ansatz.rank(), likely.table.order())
	list = slices.DeleteFunc(list, func(a ansatz) bool { return a.rank() > rank })
	if err := job.Afford(cost(job, sys, list)); err != nil {
		return verdict{}, err
	}
	best, err := tryEach(job, sys, list)
	if err == nil && best.table == nil {
		err = overLimit
	}
	return best, err
}

// An exactCheck reports whether a lifted relation does all that its verdict says.
type exactCheck func(job work.Job, s Sequence, r *Relation, v *verdict) (bool, error)

// find returns the least relation of one kind, or nil, with the verdict that led to it. It advances
// the meter by up to 1.
func find(job work.Job, s Sequence, build newSystem, holds exactCheck) (*Relation, verdict, error) {
	if s.leadingZeros() == len(s.Terms) {
		return nil, verdict{}, nil
	}
	// A relation may hold modulo a prime and not exactly. Few primes can mislead so, and the search
	// then starts again with a new one.
	for primes := new(primeSource); ; {
		prime, residues, err := primes.next(job, s)
		if err != nil {
			return nil, verdict{}, err
		}
		v, err := search(job, build, s, residues, prime)
		if err != nil || v.table == nil {
			return nil, v, err
		}
		r := &Relation{From: v.from, Spare: v.spare}
		if s.Modulus != 0 {
			r.Polynomials = v.table.polynomials()
			return r, v, nil
		}
		if r.Polynomials, err = lift(job.Part(0), s, build, &v, prime, primes); err != nil {
			return nil, v, err
		}
		if r.Polynomials == nil {
			continue
		}
		if ok, err := holds(job.Part(0), s, r, &v); ok || err != nil {
			return r, v, err
		}
	}
}
