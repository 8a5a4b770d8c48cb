// Package basis does the exact linear algebra that turns any set of steps into coordinates
// in which a DP can work. It answers three questions.
//
// In what order can points be visited? [Grade] finds a direction in which every step
// advances. The distance along it is a point's level, and a level depends only on earlier
// ones. If there is no such direction, some steps lead back to where they began.
//
// Which points can the steps add up to? Their integer combinations form a [Lattice]. In the
// lattice's own coordinates those points have no gaps between them, so a DP wastes no
// cells.
//
// Which of those lie ahead of the start? A path can't take a step a negative number of
// times, so it stays in the [Cone] of the steps, which a few linear inequalities describe.
//
// # Example
//
// The steps (1,1) and (1,−1) have the grade (1,0), so the level is x. They reach only the
// points where x+y is even. Their lattice has the basis (1,−1), (0,2), in which the point
// (x,y) has the coordinates u = (x, (x+y)/2) and the steps are (1,1) and (1,0). The cone is
// then 0 ≤ u[1] ≤ u[0]:
//
//	points (x,y)                coordinates u
//	(0,0)                       (0,0)
//	(1,−1) (1,1)                (1,0) (1,1)
//	(2,−2) (2,0) (2,2)          (2,0) (2,1) (2,2)
//
// Steps that are linearly independent, as these are, reach a point in only one combination,
// which a [Solver] finds: (6,2) is 4·(1,1) + 2·(1,−1).
//
// # Methods and cost
//
// The lattice comes from the Hermite normal form, in about k·d² operations on big integers
// for k steps of d axes, times the rounds of Euclid's algorithm. A grade is usually found
// by a guess, checked in k·d operations, and otherwise by the simplex method on exact
// fractions. The searches that only improve an answer have fixed budgets. Schrijver's
// Theory of Linear and Integer Programming (1986) covers the normal form, the simplex
// method and Gordan's theorem.
package basis
