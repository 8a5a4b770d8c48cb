package modular

import (
	"math/big"
	"math/bits"
)

// Mul returns a·b mod m, for any a and b.
func Mul(a, b, m uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	if hi >= m {
		hi %= m
	}
	_, rest := bits.Div64(hi, lo, m)
	return rest
}

// Add returns a+b mod m, for a and b below m. If a+b is below m, then a+b−m wraps round to
// a huge number, so the smaller of the two is always the right one, and no branch is
// needed.
func Add(a, b, m uint64) uint64 {
	return min(a+b, a+b-m)
}

// Sub returns a−b mod m, for a and b below m. Like Add, it relies on wrapping round.
func Sub(a, b, m uint64) uint64 {
	return min(a-b, a-b+m)
}

// Pow returns base^exp mod m, for any base.
func Pow(base, exp, m uint64) uint64 {
	power := 1 % m
	for ; exp > 0; exp >>= 1 {
		if exp&1 == 1 {
			power = Mul(power, base, m)
		}
		base = Mul(base, base, m)
	}
	return power
}

// Inverse returns 1/a mod m, by the extended Euclidean algorithm. a and m must be coprime.
func Inverse(a, m uint64) uint64 {
	x, next := int64(0), int64(1)
	for r, s := m, a%m; s != 0; r, s = s, r%s {
		x, next = next, x-int64(r/s)*next
	}
	return (uint64(x) + m) % m // x lies between −m and m
}

// Reduce takes z modulo m, unless that is 0, and returns it.
func Reduce(z *big.Int, m uint64) *big.Int {
	if m == 0 {
		return z
	}
	return z.Mod(z, new(big.Int).SetUint64(m))
}

// GCD returns the greatest common divisor of a and b, which is never negative.
func GCD[T int | uint64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	if a < 0 {
		return -a
	}
	return a
}
