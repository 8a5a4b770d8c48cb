// Package count is the planner. It decides how a graph's paths are counted, holds that against the
// limits, runs it and checks it. Each method is a package below this one, and package method is what
// they have in common.
//
// A count goes like this:
//
//  1. A tiny box is counted at once, since planning would take longer (tiny.go).
//  2. A result may need several counts: a mean or a share is a quotient of two (question.go). Each of
//     those is a part, which has one graph (part.go). A graph with via points is cut into legs.
//  3. For each leg, the planner asks the methods that know the graph's features for a plan, and
//     takes the best (planner.go).
//  4. If all the plans, the printing and the checks are over a limit, the count is refused before any
//     work is done.
//  5. The plans run. On request, the count is made again as a residue, by a method that shares no
//     arithmetic with the first (verify.go).
//
// Take a 100,000×100,000 board with nine blocked points. The graph is a box, but not an open one, so
// formula doesn't fit. sparse offers milliseconds. sweep offers hours. walk isn't asked, since its
// estimate could take longer than sparse's count. So sparse counts. A check would be the best of the
// methods that use no multinomials, modulo a prime.
//
// The same planner serves [Tally], the passes of ranks, samples and tables ([BeginPass]), and [Sequence],
// which counts many problems in one pass if they differ only in their ends.
//
// A plan depends on the problem and the limits, and never on the clock. Planning takes from a microsecond,
// for a formula, to some tens of milliseconds, when walk must try its first levels. A strip whose exact
// count may be too long to hold is tried for up to about half a second.
package count
