// Package relation finds the recurrence that the terms of a sequence satisfy, and the algebraic
// equation of their generating function A = Σ a(n)·x^n:
//
//	p₀(n)·a(n) + p₁(n)·a(n−1) + ⋯ + p_r(n)·a(n−r) = 0
//	q₀(x) + q₁(x)·A + ⋯ + q_r(x)·A^r = 0
//
// Either relation is a list of r+1 polynomials of some degree d. Call r its order, in both cases.
// The coefficients are (r+1)·(d+1) unknowns, and each term gives one linear equation in them. With
// more unknowns than equations there is always a solution, and it means nothing. So a solution counts
// only if it has equations to spare. In a recurrence of degree 1 or more, each equation must also follow
// from the others (confirm.go).
//
// # The search
//
// The search runs modulo one large prime, so that its numbers don't grow. It never tries a single pair
// (r, d). An ansatz, which is a form assumed for the answer, fixes only one of the two, and an order
// basis (basis.go) then finds the least value of the other. For N terms that takes about N²/2 products
// for each of the r+1 or d+1 rows of the basis.
//
// Since r·d is below N, one of the two is below √N. So there is an ansatz for each order up to √N and
// for each degree up to √N, and together they cover every pair in about N³/2 products.
//
// # The lift
//
// The ansatz that succeeds is solved again modulo more primes, until rational reconstruction gives the
// coefficients (lift.go). The result is then checked on every term in exact arithmetic (exact.go).
package relation
