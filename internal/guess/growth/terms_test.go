package growth

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/guess/relation"
)

// A term gives a(n).
type term func(n int64) *big.Rat

func (f term) plus(g term) term {
	return func(n int64) *big.Rat { return new(big.Rat).Add(f(n), g(n)) }
}
func (f term) times(g term) term {
	return func(n int64) *big.Rat { return new(big.Rat).Mul(f(n), g(n)) }
}
func (f term) over(g term) term {
	return func(n int64) *big.Rat { return new(big.Rat).Quo(f(n), g(n)) }
}

// sums returns the partial sums.
func (f term) sums() term {
	return func(n int64) *big.Rat {
		total := new(big.Rat)
		for k := range n + 1 {
			total.Add(total, f(k))
		}
		return total
	}
}

func (f term) sequence(first, count int64) relation.Sequence {
	s := relation.Sequence{First: int(first)}
	for n := range count {
		s.Terms = append(s.Terms, f(first+n))
	}
	return s
}

func integers(f func(n int64) *big.Int) term {
	return func(n int64) *big.Rat { return new(big.Rat).SetInt(f(n)) }
}

func constant(text string) term {
	value, _ := new(big.Rat).SetString(text)
	return func(int64) *big.Rat { return value }
}

func linear(slope, start int64) term {
	return func(n int64) *big.Rat { return big.NewRat(slope*n+start, 1) }
}

func periodic(values ...int64) term {
	return func(n int64) *big.Rat { return big.NewRat(values[n%int64(len(values))], 1) }
}

// spike is 1 at the multiples of a period, and 0 elsewhere.
func spike(period int64) term { return periodic(append([]int64{1}, make([]int64, period-1)...)...) }

func powers(base string) term {
	return integers(func(n int64) *big.Int { return new(big.Int).Exp(constant(base)(0).Num(), big.NewInt(n), nil) })
}

// rising returns Γ(n+x)/(Γ(x)·n!) for x = over/under, which is about n^(x−1)/Γ(x).
func rising(over, under int64) term {
	return func(n int64) *big.Rat {
		product := big.NewRat(1, 1)
		for k := range n {
			product.Mul(product, big.NewRat(over+k*under, (k+1)*under))
		}
		return product
	}
}

// recurring returns the sequence that starts with 1 and second, and has a(n) = last(n)·a(n−1) + before(n)·a(n−2).
func recurring(second *big.Rat, last, before term) term {
	return func(n int64) *big.Rat {
		a, b := big.NewRat(1, 1), new(big.Rat).Set(second)
		for k := range n {
			a, b = b, a.Add(a.Mul(a, before(k+2)), new(big.Rat).Mul(b, last(k+2)))
		}
		return a
	}
}

var (
	one       = constant("1")
	central   = integers(func(n int64) *big.Int { return new(big.Int).Binomial(2*n, n) })
	factorial = integers(func(n int64) *big.Int { return new(big.Int).MulRange(1, n) })
	nToTheN   = integers(func(n int64) *big.Int { return new(big.Int).Exp(big.NewInt(n), big.NewInt(n), nil) })
	nToThe10  = integers(func(n int64) *big.Int { return new(big.Int).Exp(big.NewInt(n), big.NewInt(10), nil) })
	harmonic  = one.over(linear(1, 1)).sums()
	// turning is 2^n·cos(n·θ), for an angle that is no fraction of a turn.
	turning = recurring(big.NewRat(1, 2), one, constant("-4"))
	// laguerre is the value of Laguerre's polynomial at −1, which grows as e^(2√n).
	laguerre = recurring(big.NewRat(2, 1), constant("2"), linear(-1, 1).over(linear(1, 0)))
)
