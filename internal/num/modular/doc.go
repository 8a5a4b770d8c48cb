// Package modular computes with residues modulo any m with 1 ≤ m < 2^63, prime or not. It
// has the basic arithmetic, primes, the Chinese remainder theorem, and above all
// multinomial coefficients and counts of Young tableaux whose exact values would be far too
// large to hold.
//
// A multinomial is a quotient of factorials, and the difficulty is that modulo m one can't
// divide by a multiple of any of m's primes. So m is split into prime powers q = p^e.
// Modulo each, the quotient is written as p^v times a unit, which is a number that p
// doesn't divide. The exponents v subtract and the units can be divided. For 20!/(10!·10!)
// modulo 60:
//
//	q   p in 20!   p in 10!·10!   v   residue
//	4   18         16             2   0, since v ≥ e
//	3   8          8              0   1
//	5   4          4              0   1
//
// The Chinese remainder theorem joins those residues into 16, and indeed
// 184756 = 3079·60 + 16. The units come from the generalisation of Lucas's theorem to prime
// powers (Granville, "Arithmetic properties of binomial coefficients", 1997), which
// units.go explains.
//
// For each q, that takes at most about q/2 products, however large the parts are. It also
// takes at most a few times the sum of all the parts but the largest, however large q is.
//
// There are three ways to a multinomial. [Multinomial] finds one, with no tables (quotient.go).
// [Multinomials] finds many (tables.go), and may first tabulate every factorial (stripped.go) or some
// of the units (lucas.go). Under [WithMemo], the terms of a sequence share one table of every
// factorial (memo.go).
//
// The constants in the functions that estimate costs are seconds or bytes for one of
// whatever they multiply. They decide which way is taken and whether work is refused, never
// a residue.
package modular
