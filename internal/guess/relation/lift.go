package relation

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/poly"
)

// A primeSource hands out large primes, each once.
type primeSource struct {
	primes []uint64
	used   int
}

// next returns the next prime for which Sequence.residues succeeds, and those residues. If the
// sequence has a modulus, next always returns that modulus.
func (p *primeSource) next(job work.Job, s Sequence) (prime uint64, residues []uint64, err error) {
	if s.Modulus != 0 {
		residues, err = s.residues(job, s.Modulus)
		return s.Modulus, residues, err
	}
	for ; residues == nil && err == nil; p.used++ {
		if p.used == len(p.primes) {
			if p.primes, err = modular.Primes(job, 2*p.used+8); err != nil {
				return 0, nil, err
			}
		}
		prime = p.primes[p.used]
		residues, err = s.residues(job, prime)
	}
	return prime, residues, err
}

// polynomials returns a table's residues as integers.
func (t table) polynomials() []poly.Poly {
	list := make([]poly.Poly, len(t))
	for i, f := range t {
		list[i] = poly.Zeros(len(f))
		for j, c := range f {
			list[i][j].SetUint64(c)
		}
	}
	return list
}

// lift returns the whole coefficients of a relation that was found modulo a prime. It returns nil if
// another prime gives no relation of the same shape.
func lift(job work.Job, s Sequence, build newSystem, v *verdict, prime uint64, more *primeSource) ([]poly.Poly, error) {
	const secondsPerBit, slowerThanGCD = 3e-11, 100
	primes, tables := []uint64{prime}, []table{v.table}
	perPrime := basisCost(v.ansatz.size+2, v.equations).Seconds + secondsPerBit*s.bits()
	for {
		if list, err := reconstruct(job, primes, tables); list != nil || err != nil {
			return list, err
		}
		wanted := len(primes) + len(primes)/2 + 1
		euclid := slowerThanGCD * bignum.GCDSeconds(float64(wanted*modular.PrimeBits))
		if err := job.Afford(work.Cost{Seconds: float64(wanted)*perPrime + euclid}); err != nil {
			return nil, err
		}
		for len(primes) < wanted {
			prime, residues, err := more.next(job, s)
			if err != nil {
				return nil, err
			}
			t, err := solveAgain(job, build(s, residues, prime), v)
			if !slices.EqualFunc(t, v.table, func(a, b []uint64) bool { return len(a) == len(b) }) {
				return nil, err
			}
			primes, tables = append(primes, prime), append(tables, t)
		}
	}
}

// solveAgain returns the relation of a verdict modulo the prime of another system, or nil.
func solveAgain(job work.Job, sys system, v *verdict) (table, error) {
	b, err := sys.basis(job, v.ansatz, v.equations)
	if err != nil {
		return nil, err
	}
	row, err := b.next(job, v.equations, 1)
	if row == nil {
		return nil, err
	}
	return sys.normal(sys.relation(v.ansatz, row)), nil
}

// reconstruct returns the smallest whole multiple of the relation that has the given tables, or nil if
// the primes are too few to tell. Each coefficient is a fraction. It is first multiplied by the
// denominators found so far, so that most turn out to be whole at once.
func reconstruct(job work.Job, primes []uint64, tables []table) ([]poly.Poly, error) {
	product, residues := big.NewInt(1), make([]uint64, len(primes))
	for _, p := range primes {
		product.Mul(product, new(big.Int).SetUint64(p))
	}
	list, common := tables[0].polynomials(), big.NewInt(1)
	var found poly.Poly
	for i, p := range list {
		for j, coefficient := range p {
			for k, t := range tables {
				residues[k] = t[i][j]
			}
			x, err := modular.Combine(job, primes, residues)
			if err != nil {
				return nil, err
			}
			over, under := smallFraction(job, x.Mod(x.Mul(x, common), product), product)
			if over == nil {
				return nil, job.Err()
			}
			if under.BitLen() > 1 {
				for _, earlier := range append(found, common) {
					earlier.Mul(earlier, under)
				}
			}
			found = append(found, coefficient.Set(over))
		}
	}
	return list, nil
}

// smallFraction returns the fraction that is x modulo m, with a positive denominator, if its two parts
// together are much shorter than m. Otherwise, or if the job is cancelled, it returns nil.
//
// Each remainder in Euclid's algorithm on m and x is a known multiple of x modulo m, and so gives such
// a fraction. Most are about as long as m, and one that is far shorter is no accident (Monagan,
// "Maximal quotient rational reconstruction", 2004).
func smallFraction(job work.Job, x, m *big.Int) (over, under *big.Int) {
	const margin = 48 // in bits
	before, over := new(big.Int).Set(m), new(big.Int).Set(x)
	underBefore, under := new(big.Int), big.NewInt(1)
	for quotient := new(big.Int); over.BitLen()+under.BitLen()+margin > m.BitLen(); {
		if over.Sign() == 0 || job.Err() != nil {
			return nil, nil
		}
		quotient.QuoRem(before, over, before)
		underBefore.Sub(underBefore, quotient.Mul(quotient, under))
		before, over, underBefore, under = over, before, under, underBefore
	}
	if under.Sign() < 0 {
		return over.Neg(over), under.Neg(under)
	}
	return over, under
}
