package formula

import (
	"cmp"
	"iter"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A term is a product of one or more multinomials, to be added or subtracted. Each factor is a multinomial's parts.
type term struct {
	factors  [][]int
	subtract bool
}

// A sum is some terms, in pieces that can be added up side by side.
type sum struct {
	pieces int
	// piece yields the terms of one piece. It may reuse their storage.
	piece func(i int) iter.Seq[term]
	terms float64 // about how many there are in all the pieces

	// These size the table that residues are read from: the parts of the longest multinomial, and the number of factors
	// in all the terms.
	longest []int
	queries float64
}

// exact returns the sum, with each multinomial worked out by itself.
func (s sum) exact(job work.Job) (*big.Int, error) {
	totals := make([]big.Int, min(s.pieces, job.Threads))
	each := job.Part(1 / max(s.terms, 1)).WithThreads(job.Threads / s.pieces)
	err := job.Each(s.pieces, func(worker, i int) error {
		for t := range s.piece(i) {
			product, err := bignum.Multinomial(each, t.factors[0])
			for _, parts := range t.factors[1:] {
				factor, factorErr := bignum.Multinomial(each.Part(0), parts)
				if err = cmp.Or(err, factorErr); err == nil {
					product, err = bignum.Mul(each, product, factor)
				}
			}
			if err != nil {
				return err
			}
			if t.subtract {
				product.Neg(product)
			}
			totals[worker].Add(&totals[worker], product)
		}
		return nil
	})
	for i := 1; i < len(totals); i++ {
		totals[0].Add(&totals[0], &totals[i])
	}
	return &totals[0], err
}

// residue returns the sum modulo m.
func (s sum) residue(job work.Job, m uint64) (uint64, error) {
	const termsBetweenReports = 1 << 10
	table, err := modular.NewMultinomials(job.Part(0), s.longest, s.queries, m)
	if err != nil {
		return 0, err
	}
	totals, unmetered := make([]uint64, min(s.pieces, job.Threads)), job.Part(0)
	err = job.Each(s.pieces, func(worker, i int) error {
		total, unreported := totals[worker], 0.0
		for t := range s.piece(i) {
			product, err := table.Of(unmetered, t.factors[0])
			for _, parts := range t.factors[1:] {
				factor, factorErr := table.Of(unmetered, parts)
				product, err = modular.Mul(product, factor, m), cmp.Or(err, factorErr)
			}
			if t.subtract {
				product = modular.Sub(0, product, m)
			}
			total = modular.Add(total, product, m)
			if unreported++; unreported == termsBetweenReports && err == nil {
				unreported, err = 0, job.Advance(unreported/max(s.terms, 1))
			}
			if err := cmp.Or(err, job.Err()); err != nil {
				return err
			}
		}
		totals[worker] = total
		return job.Advance(unreported / max(s.terms, 1))
	})
	for _, total := range totals[1:] {
		totals[0] = modular.Add(totals[0], total, m)
	}
	return totals[0], err
}
