// Package count is the planner. It decides how a graph's paths are counted, holds
// that against the limits, runs it and checks it. Each method is a package of its
// own, here or under dp.
//
// A count goes like this:
//
//  1. A tiny box is counted at once, since planning would take longer (count.go).
//  2. Otherwise each method is asked for a plan, if the graph is of a kind that it
//     accepts, and plan.Best picks one (methods.go). A graph with via points is
//     cut into legs, and each leg has its own.
//  3. The plans, the printing and the checks make a schedule. If that is over a
//     limit, it is refused before any work is done (schedule.go).
//  4. The schedule runs. On request, the count is made again as a residue, by a
//     method that shares no arithmetic with the first (verify.go).
//
// Five methods can't be forced, and are asked only if the others would take some milliseconds
// (reductions.go). Each finds a structure that spares most of the states: alike axes, independent
// axes, rays, large open rectangles, or a strip that repeats itself.
//
// Take a 100,000×100,000 board with nine blocked points. The graph is a box, but not an
// open one, so formula doesn't fit. sparse offers
// milliseconds. sweep offers hours. walk isn't asked, since its estimate could
// take longer than sparse's count. So sparse counts. A check would be the
// best of the methods that use no multinomials, which is sweep, modulo a prime.
//
// A result may need several counts: a mean or a share is a quotient of two (question.go).
// Each of those is a part (part.go). A part with weights can only be walked, and its result
// may be a fraction (value.go).
//
// Work that needs every level of a DP, and not just one number, gets a pass from
// [PlanPass]: ranks, samples and tables do. So does [Sequence], which counts many
// problems that differ only in their ends.
//
// Planning takes from a microsecond, for a formula, to some tens of milliseconds,
// when walk must try its first levels. A strip whose exact count may be too long to hold
// is tried for up to half a second.
package count
