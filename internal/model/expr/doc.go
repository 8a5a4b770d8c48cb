// Package expr is the language of exact fractions in which flags are written: constants such
// as 1e9+7, conditions on a point such as 0 <= x-y < 4, and vectors and boxes such as
// {1..3}^6. The manual's page docs/expressions.md defines it.
//
// # From text to a test
//
// A DP can skip all the points that a linear inequality rules out, but must test any other
// condition at every point. So most of this package works to find the inequalities in a
// condition and to make the test of what remains fast. Take, with two axes and n = 3,
//
//	not (abs(x-y) > n or x*y = 2n)
//
// Parsing (lex.go, parse.go) builds a tree by recursive descent. That is done once, however
// many values n and k then take.
//
// Binding (bind.go) fills in the axes, n and k, and folds the constants:
//
//	not (abs(x1-x2)>3 or x1*x2=6)
//
// Normalizing (normalize.go) pushes each "not" into the comparisons, which gives negation
// normal form. It also clears denominators, so y >= 2x/3 would become 3y >= 2x, and the later
// stages need only integers:
//
//	abs(x-y) <= 3 and x*y != 6
//
// Splitting (linear.go) turns the parts that it can into inequalities. The other
// parts are called the rest:
//
//	Linear:  x-y <= 3, -x+y <= 3
//	rest:    x*y != 6
//
// Compiling (compile.go, words.go) turns the rest into nested closures for a given box.
// Interval arithmetic (interval.go) bounds every value in that box. An operation uses int64
// where the bounds prove that safe, and math/big elsewhere. A DP has the same tree evaluated for a
// row of points at a time (rows.go).
//
// Constants need only parsing and binding, and so do vectors and boxes (list.go) and ranges
// (range.go). The value of a weight or a statistic (value.go) has its denominators cleared by
// the same code as a comparison (quotient.go). A value's exponent may vary (exponent.go), and
// any text may read a map (cell.go).
//
// # The evaluators
//
// Several files give a meaning to the same operations. The first defines it, and the others
// must agree:
//
//	exact.go      one point, in math/big
//	words.go      one point, in int64
//	rows.go       up to 64 points, in int64
//	residues.go   one point, modulo a word
//	small.go      a constant, before binding and without allocating
//	interval.go   all the points of a box, as intervals in math/big or in int64
//	unbounded.go  the same in floats, for a box with infinite sides
//	drift.go      the difference between two points that are one move apart
//
// # Cost
//
// A test in int64 takes about one call for each operation and allocates nothing. The time of
// one in math/big is estimated from the lengths of its numbers (cost.go). Short text can ask
// for huge numbers or exponentially many inequalities, so each stage has a budget. Running out
// is an error, except in splitting, where the part just stays in the rest.
//
// # Errors
//
// Errors match fault.ErrInvalid or fault.ErrLimit, and name a column, counted in characters
// from 1. Text that could be read two ways, such as 1/2x, is refused with both spellings
// (advice.go).
package expr
