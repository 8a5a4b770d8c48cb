// Package ntt multiplies huge natural numbers by a number-theoretic transform: a fast
// Fourier transform modulo primes, so that no result is rounded. A product of n words takes
// O(n log n) time, and each of its two buffers is about three times as large as the
// product. The method is Pollard's ("The fast Fourier transform in a finite field", 1971).
//
// # The method
//
// A number is cut into pieces of equal width, which become the coefficients of a
// polynomial. Multiplying two such polynomials and then carrying gives the product of the
// numbers. If the product has at most 2n coefficients, nothing is lost by working modulo
// x^2n − 1. That modulus can be factored, and so can each factor, given a square root w of
// its constant:
//
//	x^2n − w² = (x^n − w)·(x^n + w)
//
// To split a polynomial lo + hi·x^n is to take its remainders by the two factors, which are
// lo + w·hi and lo − w·hi. The remainders are multiplied separately. To join them again is
// to take their sum, which is 2·lo, and their difference over w, which is 2·hi. Here is
// 123·45 in decimal, low coefficient first, with one split, for which w is 1:
//
//	                     modulo x² − 1   modulo x² + 1
//	123 = (3, 2, 1, 0)   (4, 2)          (2, 2)
//	 45 = (5, 4, 0, 0)   (5, 4)          (5, 4)
//	their product        (28, 26)        (2, 18)
//
// Half the sum is (15, 22) and half the difference is (13, 4), so the product is
// 15 + 220 + 1300 + 4000 = 5535.
//
// Splitting again and again makes a binary tree. Its polynomials are called nodes, the
// nodes of one length are a tier, and those that are not split further are the tips. A tip
// has 4 to 7 coefficients, and tips are multiplied as at school. Having four sizes of tip
// keeps the possible lengths at most a quarter apart, where powers of two alone would waste
// up to half of the work. The tips of one factor, laid end to end, are its spectrum.
//
// # Why it is exact
//
// The values of w are roots of unity, which the integers lack, so the work is done modulo
// four primes that have them. A coefficient has 88 bits, or 80 in the longest products.
// That keeps every coefficient of the product below 2^192, and so below the product of the
// primes, and the Chinese remainder theorem recovers it from its four residues.
//
// The residues are held as float64, because AVX2 has no wide product of integers, whereas a
// fused multiply-add gives both halves of four products at once. They are always whole
// numbers. The comment on the residues type, in field.go, gives the bounds that keep them
// so; read it before changing any arithmetic.
//
// # Polynomials
//
// A [Ring] multiplies polynomials modulo a word by the same transform (ring.go), and a [Multiplier]
// chooses between that and the schoolbook product. A modulus of 30 bits needs only two of the primes.
// A modulus that has the roots of unity itself, as 998244353 does, needs none of them. The lanes that
// are left over then hold further coefficients.
//
// # The files
//
// A product goes through plan.go (words to residues), transform.go (split, multiply the tips, join)
// and plan.go again. The inner loops are assembly kernels. Each has a generic fallback in kernels.go,
// which says what it computes and is the place to start reading.
package ntt
