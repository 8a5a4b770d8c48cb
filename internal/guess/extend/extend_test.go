package extend

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/guess/relation"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/poly"
)

func recurrence(polynomials ...[]int64) *relation.Relation {
	r := new(relation.Relation)
	for _, p := range polynomials {
		var own poly.Poly
		for _, c := range p {
			own = append(own, big.NewInt(c))
		}
		r.Polynomials = append(r.Polynomials, own)
	}
	return r
}

// plainTerms follows a recurrence in plain fractions, from its first terms at the indexes 0, 1 and so on.
func plainTerms(r *relation.Relation, terms []*big.Rat, count int) []*big.Rat {
	for len(terms) < count {
		values, sum := r.At(len(terms)), new(big.Rat)
		for i, value := range values[1:] {
			sum.Sub(sum, new(big.Rat).Mul(new(big.Rat).SetInt(value), terms[len(terms)-1-i]))
		}
		terms = append(terms, sum.Quo(sum, new(big.Rat).SetInt(values[0])))
	}
	return terms
}

func residues(terms []*big.Rat, m uint64) (list []*big.Rat) {
	for _, term := range terms {
		if m != 0 {
			inverse := new(big.Int).ModInverse(term.Denom(), new(big.Int).SetUint64(m))
			term = new(big.Rat).SetInt(modular.Reduce(inverse.Mul(inverse, term.Num()), m))
		}
		list = append(list, term)
	}
	return list
}

func TestEveryMoveMatchesPlainFractions(t *testing.T) {
	const given, count = 6, 90
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 120 {
		job, modulus := work.New(t.Context()).WithThreads(trial%3+1), []uint64{0, 0, 1e9 + 7}[rng.IntN(3)]
		degree, polynomials, first := rng.IntN(3), [][]int64{nil}, []*big.Rat(nil)
		for range rng.IntN(4) + 1 {
			polynomials = append(polynomials, []int64{rng.Int64N(9) - 4, rng.Int64N(9) - 4, 1}[2-degree:])
			first = append(first, big.NewRat(rng.Int64N(19)-9, rng.Int64N(2)+1))
		}
		polynomials[0] = [][]int64{{rng.Int64N(3) + 1}, {-81, 2}, {1, 0, 3}}[degree] // one changes its sign
		r := recurrence(polynomials...)
		if modulus != 0 && degree == 0 {
			r.Polynomials[0][0].SetInt64(1)
		}
		want := residues(plainTerms(r, first, count), modulus)
		for _, p := range r.Polynomials {
			for _, c := range p {
				modular.Reduce(c, modulus)
			}
		}
		s := relation.Sequence{Terms: want[:given], Modulus: modulus}
		w, err := newWindow(job, s, r)
		for w.n < count-1 {
			if steps := min(rng.IntN(40)*rng.IntN(2)+1, count-1-w.n); degree == 0 && rng.IntN(2) == 0 {
				err = errors.Join(err, w.leap(job, steps, newRoute(job, s, r)))
			} else {
				err = errors.Join(err, w.advance(job, steps))
			}
			if got, _ := w.latest(job); err != nil || got.Cmp(want[w.n]) != 0 {
				t.Fatalf("trial %d: term %d of %v is %v, %v; want %v", trial, w.n, r, got, err, want[w.n])
			}
		}
	}
}

func collect(job work.Job, terms []*big.Rat, r *relation.Relation, first, last int) (got []*big.Rat, err error) {
	err = Terms(job, relation.Sequence{Terms: terms}, r, first, last, func(term *big.Rat) bool {
		got = append(got, term)
		return true
	})
	return got, err
}

func TestFarTermsMatchClosedForms(t *testing.T) {
	job, one := work.New(t.Context()), []*big.Rat{big.NewRat(1, 1)}
	central := new(big.Rat).SetInt(new(big.Int).Binomial(40000, 20000))
	job.MaxBytes, job.MaxSeconds = 1<<30, 60
	for name, test := range map[string]struct {
		recurrence *relation.Relation
		first      []*big.Rat
		n          int
		want       *big.Rat
	}{
		"(2n choose n)": {recurrence([]int64{0, 1}, []int64{2, -4}), one, 20000, central},
		"1/(n+1)":       {recurrence([]int64{1, 1}, []int64{0, -1}), one, 20000, big.NewRat(1, 20001)},
		"n": {
			recurrence([]int64{1}, []int64{-2}, []int64{1}), []*big.Rat{new(big.Rat), one[0]},
			1e18, big.NewRat(1e18, 1),
		},
	} {
		got, err := collect(job, plainTerms(test.recurrence, test.first, 20), test.recurrence, test.n, test.n)
		if err != nil || len(got) != 1 || got[0].Cmp(test.want) != 0 {
			t.Errorf("%s: got %.40v, %v", name, got, err)
		}
	}
}

func TestTermsBeyondTheLimitsAreRefused(t *testing.T) {
	job := work.New(t.Context())
	job.MaxBytes, job.MaxSeconds = 1<<30, 60
	for _, r := range []*relation.Relation{
		recurrence([]int64{1}, []int64{-2}),    // 2^n
		recurrence([]int64{2}, []int64{-1}),    // 2^−n
		recurrence([]int64{1}, []int64{0, -1}), // n!
	} {
		_, err := collect(job, plainTerms(r, []*big.Rat{big.NewRat(1, 1)}, 20), r, 1e12, 1e12)
		if _, ok := errors.AsType[*fault.ResourceError](err); !ok {
			t.Errorf("%v: got %v", r, err)
		}
	}
}

func TestTheFirstRootOfTheLeadingPolynomialIsNamed(t *testing.T) {
	r := recurrence([]int64{5000 * 5100, -10100, 1}, []int64{1, 1, 1}) // (n−5000)·(n−5100)
	terms := plainTerms(r, []*big.Rat{big.NewRat(1, 1)}, 20)
	for first, before := range map[int]int{4998: 2, 9000: 0} {
		got, err := collect(work.New(t.Context()), terms, r, first, 9000)
		if len(got) != before || !errors.Is(err, fault.ErrInvalid) || !strings.Contains(err.Error(), "n = 5000,") {
			t.Errorf("from %d: got %d terms, %v", first, len(got), err)
		}
	}
}
