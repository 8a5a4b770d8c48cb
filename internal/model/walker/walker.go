// Package walker follows the paths of a graph that avoid themselves, a step at a time.
//
// A [Walker] holds one path. [Walker.Push] makes it a step longer, unless that breaks a rule or leaves no way to
// an end, and [Walker.Pop] takes the step back. That is all that backtracking needs. Package search counts with
// it, and [Walker.Next] goes through the paths in the order in which they are listed.
//
// A walker numbers the states as it first meets them, and notes where each arc leads (states.go). So the rules are
// asked once about each arc, and a step then costs a few reads, however large the region is and whatever the rules
// are. Each arc uses something up: the point that it lands on, or for a trail its edge. Weights and values of the
// statistic are numbered in the same way (scores.go).
package walker

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// A Walker is for one goroutine.
type Walker struct {
	graph.Path // so far
	// Work is how many arcs the walker has looked at. Each takes about ArcSeconds.
	Work int

	*states
	stack       []frame // one for the start, and one for each step
	least, most int     // steps in a path
	beyond      int     // the least length above most that a path was cut off for, or 0

	starts  polytope.Box // that Next has to go through
	checked int          // Work at the last Check
}

// ArcSeconds is the time of one unit of Work.
const ArcSeconds = 5e-9

// A frame is a path's state after some of its steps.
type frame struct {
	state, used, score int32
	nearest            int // the least far of the path's states so far
}

// New returns a walker that has no path yet. The graph has an Avoidance, and isn't Unreachable.
func New(g *graph.Graph) (*Walker, error) {
	if g.Avoids.Uncounted {
		return nil, fault.Limitf("the region has too many points to search for a path through them all")
	}
	w := &Walker{states: newStates(g), least: g.Spread.First, most: g.Spread.Last}
	w.starts = Starts(g)
	return w, nil
}

// Starts returns a box round a graph's open starts, which may be empty.
func Starts(g *graph.Graph) polytope.Box {
	starts, _ := g.Starts().Intersect(g.Region.Bounds())
	return starts
}

// RandomStart returns a random point of the box that Starts returns, which must not be empty.
func RandomStart(g *graph.Graph, source *rand.Rand) []int {
	starts := Starts(g)
	for axis, lo := range starts.Lo {
		starts.Lo[axis] += source.IntN(starts.Hi[axis] - lo + 1)
	}
	return starts.Lo
}

// Start begins a new path at one of the graph's starts. It returns false if no path can begin there.
func (w *Walker) Start(point []int) bool {
	for _, f := range w.stack {
		w.taken[f.used] = false
	}
	w.From, w.Steps, w.stack = append(w.From[:0], point...), w.Steps[:0], w.stack[:0]
	w.Work += startWork
	start := w.startAt(point)
	return start.to > 0 && w.land(start, unscored)
}

// startWork and newArcWork are the Work of asking the rules about a start, and about an arc.
const startWork, newArcWork = 40, 80

// Push takes a step, or returns false and leaves the path as it is.
func (w *Walker) Push(step int) bool {
	w.Work++
	top := &w.stack[len(w.stack)-1]
	a := w.arc(top.state, step)
	if a.to < 0 || w.taken[a.uses] || !w.land(a, top.score) {
		return false
	}
	w.Steps = append(w.Steps, stepset.Index(step))
	return true
}

// arc returns where a step leads from a state.
func (w *Walker) arc(from int32, step int) arc {
	if a := w.arcs[w.list[from].firstArc+step]; a.to != unknown {
		return a
	}
	w.Work += newArcWork
	return w.findArc(from, step)
}

// land adds a frame for an arc, unless the path could not then reach an end.
func (w *Walker) land(a arc, score int32) bool {
	steps := len(w.stack)
	if w.isTooLong(steps + w.list[a.to].far) {
		return false
	}
	nearest := w.list[a.to].far
	if steps > 0 {
		nearest = min(nearest, w.stack[steps-1].nearest)
	}
	w.taken[a.uses] = true
	if w.most-steps > w.unchecked && !w.reachesEnd(a.to, w.most-steps, nearest) {
		w.taken[a.uses] = false
		return false
	}
	if a.effect != unscored {
		score = w.scores.after(score, a.effect)
	}
	w.stack = append(w.stack, frame{a.to, a.uses, score, nearest})
	return true
}

// isTooLong reports whether a length is over the most, and notes it if so.
func (w *Walker) isTooLong(length int) bool {
	if length > w.most {
		w.beyond = min(length, cmp.Or(w.beyond, length))
	}
	return length > w.most
}

// Pop takes back the last step.
func (w *Walker) Pop() {
	last := len(w.stack) - 1
	w.taken[w.stack[last].used] = false
	w.stack, w.Steps = w.stack[:last], w.Steps[:last-1]
}

// Ends reports whether the path so far is one of the graph's. If so, it returns the number of its Score.
func (w *Walker) Ends() (score int32, ends bool) {
	steps := len(w.Steps)
	top := &w.stack[steps]
	end := w.list[top.state].atEnd
	if end < 0 || steps < w.least || w.Closed && 0 < steps && steps < graph.ShortestLoop || !w.hasPassedVia() {
		return 0, false
	}
	if score = top.score; end != unscored {
		score = w.scores.after(score, end)
	}
	return score, w.scores.list[score].wanted
}

func (w *Walker) hasPassedVia() bool {
	for _, via := range w.via {
		if !slices.ContainsFunc(w.stack, func(f frame) bool { return w.list[f.state].place == via }) {
			return false
		}
	}
	return true
}

// Place returns the number of the point at which the path is after so many steps.
func (w *Walker) Place(steps int) int { return int(w.list[w.stack[steps].state].place) }

// Point returns the point that has a number. It must not be changed.
func (w *Walker) Point(place int) []int { return w.points[place] }

// Used returns a small number for what the last step has used up: its point, or its edge.
func (w *Walker) Used() int { return int(w.stack[len(w.Steps)].used) }

// IsDue reports whether about a millisecond's Work has been done since the last Check.
func (w *Walker) IsDue() bool { return w.Work-w.checked >= 1<<17 }

// Check returns an error if the job is cancelled or over its limits. It looks only if a check IsDue.
func (w *Walker) Check(job work.Job) error {
	if !w.IsDue() {
		return nil
	}
	w.checked = w.Work
	return cmp.Or(job.Err(), job.Afford(work.Cost{Seconds: float64(w.Work) * ArcSeconds, Bytes: w.Bytes()}))
}

// Next moves on to the next path, by start and then by steps, and returns the number of its Score. It returns
// false after the last. Nothing else may have moved the walker.
func (w *Walker) Next(job work.Job) (score int32, found bool, err error) {
	for untried := 0; !found && err == nil; err = w.Check(job) {
		switch {
		case len(w.stack) > 0 && untried < w.degree:
			if untried++; w.Push(untried - 1) {
				untried = 0
				score, found = w.Ends()
			}
		case len(w.Steps) > 0:
			untried = int(w.Steps[len(w.Steps)-1]) + 1
			w.Pop()
		case w.starts.IsEmpty():
			return 0, false, nil
		default:
			untried = 0
			score, found = w.nextStart()
		}
	}
	return score, err == nil, err
}

// Seek puts a new walker on one of the graph's paths, from which Next goes on.
func (w *Walker) Seek(path graph.Path) {
	w.Start(path.From)
	for _, step := range path.Steps {
		w.Push(int(step))
	}
}

func (w *Walker) nextStart() (score int32, ends bool) {
	point := slices.Clone(w.From)
	if point == nil {
		point = w.starts.Lo
	} else if !w.starts.Next(point) {
		w.starts, w.stack = polytope.Box{Lo: []int{1}, Hi: []int{0}}, nil
		return 0, false
	}
	if !w.Start(point) {
		return 0, false
	}
	return w.Ends()
}

// Shortest returns the fewest steps in any path of a graph, or false if it has none. It searches for ever longer
// paths (Korf, "Depth-first iterative-deepening", 1985).
func Shortest(job work.Job, g *graph.Graph) (length int, found bool, _ error) {
	w, err := New(g)
	for err == nil && length <= g.Spread.Last {
		w = &Walker{states: w.states, least: length, most: length, starts: Starts(g), Work: w.Work, checked: w.checked}
		clear(w.taken)
		w.unchecked = 0 // since a flood may show that no length would do
		if _, found, err = w.Next(job); found || w.beyond == 0 {
			break
		}
		length = w.beyond
	}
	return min(length, g.Spread.Last), found, err
}
