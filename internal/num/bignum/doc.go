// Package bignum does the arithmetic on huge integers that math/big is too slow for:
// products, multinomial coefficients, counts of Young tableaux and decimal text. Unlike
// math/big, it uses many threads and can be cancelled. Arguments are never changed, and
// results never share memory with them.
//
// Everything rests on multiplication, which package ntt does in O(n log n) time for n
// words. Short factors go to math/big; tuning.go has the thresholds. Numbers are
// slices of big.Word, so here, as in math/big and package ntt, a limb is called a word.
//
// A large multinomial is never found by dividing factorials. Legendre's formula gives the
// exponent of a prime p in n! as ⌊n/p⌋ + ⌊n/p²⌋ + ⋯, so the quotient is known in factors
// (Goetgheluck, "Computing binomial coefficients", 1987). For 10!/(4!·6!):
//
//	prime        2   3   5   7
//	in 10!       8   4   2   1
//	in 4!·6!     7   3   1   0
//	difference   1   1   1   1     and 2·3·5·7 = 210
//
// The factors are then multiplied in pairs, the products in pairs, and so on. Such a
// product tree keeps the two sides of each multiplication equal in length, which is where
// the transform gains most. It takes O(n log² n) time for a result of n words, and so does
// decimal text, which goes down a tree instead of up; see decimal.go. As in package ntt,
// the nodes at one depth of a tree are a tier, and the smallest nodes are its tips.
//
// A function that "advances the meter by 1" reports the whole of its job as done, bit by
// bit, through work.Job.Advance. A caller for which it is only part of the work passes
// job.Part.
package bignum
