package recur

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Integers is Residues for exact numbers. The matrix must have whole entries too. Integers holds the
// growing numbers to the job's limits. It keeps every vector, so advance must replace a number, and
// not change it in place.
func Integers(job work.Job, n int, first []*big.Int, advance func(int, []*big.Int) error) ([]*big.Int, error) {
	s := newSequence(first, n, math.MaxInt, advance)
	var relation []*big.Int
	for primes := 1; relation == nil && !s.isDone(); primes *= 2 {
		if _, more := s.at(len(s.kept)); more {
			relation = guessExactly(job, s, primes)
		}
	}
	if s.isDone() {
		return s.latest, s.err
	}
	remainder, err := exactPowerOfX(job, n, relation, len(first))
	if err != nil {
		return nil, err
	}
	return combineExactly(job, remainder, s.kept)
}

// guessExactly guesses the relation modulo count primes, and combines the guesses by the Chinese
// remainder theorem. It returns nil unless the combined relation holds exactly.
func guessExactly(job work.Job, s *sequence[*big.Int], count int) []*big.Int {
	primes, err := modular.Primes(job.Part(0), count)
	if s.err = err; err != nil {
		return nil
	}
	mix, guesses := randomMix(len(s.kept[0]), uint64(count)), make([]*guess, count)
	for i, prime := range primes {
		guesses[i] = newGuess(prime)
	}
	var term, product, word big.Int
	unsettled := func(g *guess) bool { return !g.isSettled() }
	for k := 0; slices.ContainsFunc(guesses, unsettled) || k < len(s.kept); k++ {
		v, more := s.at(k)
		if !more {
			return nil
		}
		term.SetInt64(0)
		for i, x := range v {
			term.Add(&term, product.Mul(x, word.SetUint64(mix[i])))
		}
		for _, g := range guesses {
			g.add(product.Mod(&term, word.SetUint64(g.m)).Uint64())
		}
		s.err = job.Err()
	}
	if s.isDone() {
		return nil
	}

	// Modulo an unlucky prime, such as one that divides a weight, the vectors satisfy a shorter relation.
	longest := len(slices.MaxFunc(guesses, func(a, b *guess) int { return len(a.relation) - len(b.relation) }).relation)
	guesses, primes = slices.DeleteFunc(guesses, func(g *guess) bool { return len(g.relation) < longest }), nil
	for _, g := range guesses {
		primes = append(primes, g.m)
	}
	relation, err := modular.CombineEach(job.Part(0), primes, func(_ work.Job, prime uint64) ([]uint64, error) {
		return guesses[slices.Index(primes, prime)].polynomial(), nil
	})
	all := big.NewInt(1)
	for _, prime := range primes {
		all.Mul(all, word.SetUint64(prime))
	}
	for i := 0; i < len(relation) && err == nil; i++ {
		if product.Lsh(relation[i], 1).Cmp(all) > 0 {
			relation[i].Sub(relation[i], all)
		}
	}
	var sum []*big.Int
	if err == nil {
		sum, err = combineExactly(job, relation, s.kept)
	}
	if s.err = err; slices.ContainsFunc(sum, func(x *big.Int) bool { return x.Sign() != 0 }) {
		return nil
	}
	return relation
}

// eachSum returns count sums of products, which the threads share out. terms must call add with the
// two factors of each product in sum number i.
func eachSum(job work.Job, count int, terms func(i int, add func(x, y *big.Int))) ([]*big.Int, error) {
	sums := make([]*big.Int, count)
	return sums, job.Each(count, func(_, i int) (err error) {
		sums[i] = new(big.Int)
		terms(i, func(x, y *big.Int) {
			if x.Sign() != 0 && y.Sign() != 0 && err == nil {
				var product *big.Int
				if product, err = bignum.Mul(job.WithThreads(job.Threads/count), x, y); err == nil {
					sums[i].Add(sums[i], product)
					err = job.Err()
				}
			}
		})
		return err
	})
}

// combineExactly returns Σ factors[k]·vectors[k].
func combineExactly(job work.Job, factors []*big.Int, vectors [][]*big.Int) ([]*big.Int, error) {
	return eachSum(job, len(vectors[0]), func(i int, add func(x, y *big.Int)) {
		for k, factor := range factors {
			add(factor, vectors[k][i])
		}
	})
}

// exactPowerOfX is powerOfX for exact coefficients. Its estimate of the memory allows for more further
// numbers, as long as the result's, which the caller will make.
//
// It uses the schoolbook product, and not a poly.Ring. With a short relation and long coefficients
// that is twice as quick, and it takes less memory.
func exactPowerOfX(job work.Job, n int, p []*big.Int, more int) (power []*big.Int, err error) {
	const garbageFactor = 3
	d := len(p) - 1
	power = []*big.Int{big.NewInt(1)}[:min(d, 1)]
	for bit := bits.Len(uint(n)) - 1; bit >= 0 && d > 0; bit-- {
		shift, old := n>>bit&1, power
		longest := float64(slices.MaxFunc(old, (*big.Int).CmpAbs).BitLen())
		squaring := work.Cost{
			Seconds: float64(d*d) / 2 * bignum.MulSeconds(longest, longest) / work.Speedup(job.Threads),
			Bytes:   garbageFactor * float64(3*d+more) * 2 * longest / 8,
		}
		if err := job.Afford(squaring); err != nil {
			return nil, err
		}
		power, err = eachSum(job, 2*len(old)-1+shift, func(k int, add func(x, y *big.Int)) {
			k -= shift
			for i := max(k-len(old)+1, 0); 2*i < k; i++ {
				add(new(big.Int).Lsh(old[i], 1), old[k-i])
			}
			if k%2 == 0 {
				add(old[k/2], old[k/2])
			}
		})
		var product big.Int
		for top := len(power) - 1; top >= d && err == nil; top-- {
			for i, c := range p[:d] {
				power[top-d+i].Sub(power[top-d+i], product.Mul(power[top], c))
			}
			power, err = power[:top], job.Err()
		}
		if err := cmp.Or(err, job.Advance(1/float64(int(2)<<min(bit, 60)))); err != nil {
			return nil, err
		}
	}
	return power, nil
}
