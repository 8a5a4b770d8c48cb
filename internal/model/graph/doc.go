// Package graph is the one form that says what a path may do next. Package compile makes it from a
// problem, and this package knows nothing of problems. The methods, the listing, ranks, samples, tables and
// the parsing of paths all read the graph, as the matchers of package regexp all read one Prog.
//
// # States, modes and arcs
//
// A state is a point and a mode. The mode is what the problem's rules remember
// of the path so far. An arc lets a path in one mode take one step into another
// mode, or into the same one. A mode may have a zone, and a path can enter the
// mode only at a point of that zone. So from a state, a path may follow any arc
// of its mode that lands on an open point within the zone of the arc's new mode.
//
// A plain problem remembers nothing: it has one mode, with an arc for each step.
// Package pattern finds the modes of a problem's patterns and closed edges. A via
// point is a rule with a memory too. It makes three modes, of which the second has
// just that point for its zone. Each arrow stands for an arc with each step:
//
//	 ┌─┐                ┌─┐
//	 ▼ │                ▼ │
//	before ──► at it ──► after
//
// A path may start in the first two, and end in the last two. With both kinds of
// rule, a mode is a pair of one of each.
//
// At a given state, the zones never let one step lead into two modes. So each
// path is one walk through the graph, and counting walks counts paths. This is
// the transfer-matrix method (Stanley, Enumerative Combinatorics, §4.7).
//
// An arc may also be obstructed: a step that slides, or a diagonal one on a MovingAI map, can be
// stopped by a point that it doesn't land on (obstruction.go).
//
// # Effects
//
// With weights or a statistic, each arc has an [Effect]: it multiplies the path's weight,
// and adds to its statistic. So do starting and ending. A count is then a sum of weights.
//
//   - To filter or tally by the statistic, a space has its value as a coordinate ([Statistic]).
//   - To sum it, the modes are doubled, and it becomes a weight. The compiler does that.
//   - A DP works in integers, so a space's [Weights] have their denominators cleared.
//
// # Views
//
//   - A [Graph] is in the user's coordinates. It is cheap to make: for unit steps,
//     the time to sort out the obstacles, with no allocation.
//   - Its [Space] has the same modes and arcs, with the states renumbered so that
//     a DP can keep them in dense rows. It takes from microseconds up, so it is
//     made only when it is asked for.
//   - A [PointSpace] is a Space in the points' own coordinates, for a backward pass
//     that counts the paths of every length.
//   - A [Box] is a graph so regular that it can be crossed as if by unit steps.
//
// A space's Hull is its bounding polytope. Like every [polytope.Polytope], it is the part of a box that lies
// within some half-spaces, which the code calls fences.
//
// Some graphs have no levels, or keep only their best paths. A search then lists their [States].
//
// [Graph.Features] says what a graph has beyond steps and obstacles. A method states the features that it
// knows, and looks for its own structure in the modes, arcs, zones and effects.
package graph
