// Package region compiles a blocked set, which can only say whether it contains a point,
// into the forms that the counting methods can use in bulk. No method looks inside a set
// itself.
//
// [Region.Compile] takes the set apart, keeps what lies in a box, and sorts that into five
// kinds:
//
//	kind      comes from                              cost for a row of n points
//	fences    linear conditions, Outside, map edges   none: the row is cut short
//	points    Points, horses, small boxes             a binary search
//	boxes     larger boxes                            a crossing of each, and n/64 words
//	grids     the walls of maps                       n bits read from each
//	tests     other conditions, Random, a user's Set  64 points at a time, or from a memo
//
// A fence is a half-space: see [polytope.Fence].
//
// For example, in the box 0..9 × 0..9, the union of the condition "y <= x and x*y != 12",
// the point (7,1) and the point (50,50) becomes the fence y−x ≤ 0, the test x*y = 12 and
// the single point (7,1).
//
// There are three ways to read a region. [Region.Blocks] tests one point. [Region.List]
// lists the blocked points, for a method whose cost depends on their number. A [View] gives
// a DP a row's mask, which has one bit for each point; [Diagonals] does that faster for
// maps.
package region
