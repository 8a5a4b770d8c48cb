package list

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/format/shard"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// search is a position in the list of paths. It is a depth-first search that
// remembers the states from which no path leads on, so it meets each dead end once.
type search struct {
	job   work.Job
	space *graph.Space

	graph.Path // the current path, or its beginning if the search stops short
	starts     polytope.Box
	modes      []int32 // before each step, if the graph has several
	values     []int   // of the statistic before each step, if the space has one
	u, next    []int   // the current state, and room for another
	fresh      bool    // the current state has not been offered yet
	open       bool    // a path may begin at the current start
	done       bool
	alive      int  // so many of the first states are known to lead to a path
	kept       int  // so many steps are as they were at the last stop, or −1 if the start is not
	found      bool // some path has been found

	// The search goes no further when this many levels are left or fewer. It stops
	// there, and at a level where paths may end, if accept says that there are some.
	short  int
	accept func() bool

	prospects prospects

	graph        *graph.Graph
	arcs, checks int // looked at since the last check, and the checks so far
	scratch      graph.Scratch
}

// newSearch returns a search before the first path. Its caller will keep so many
// bytes of text for each step.
func newSearch(job work.Job, g *graph.Graph, textBytes int) (*search, error) {
	s := &search{job: job, graph: g, done: g.Hopeless()}
	if s.done {
		return s, nil
	}
	const stepBytes, growthCopies = 4, 2.5 // a slice that grows leaves its old arrays behind
	if err := job.Afford(work.Cost{Bytes: g.MostSteps() * float64(stepBytes+textBytes) * growthCopies}); err != nil {
		return nil, err
	}
	space, err := g.Space(job.Ctx)
	if err != nil {
		return nil, err
	}
	s.space, s.u, s.next = space, make([]int, space.Coordinates()), make([]int, space.Coordinates())
	s.accept = func() bool { return space.IsEnd(&s.scratch, s.u) }
	starts, some := space.Starts()
	s.starts, s.From, s.done = starts, slices.Clone(starts.Lo), !some
	s.fresh = some && space.StartAt(&s.scratch, s.u, s.From)
	s.open, s.kept = s.fresh, -1
	return s, nil
}

// nextStart moves on to the next start, from which there may be no path.
func (s *search) nextStart() {
	s.done = !s.starts.Next(s.From)
	s.fresh = s.space.StartAt(&s.scratch, s.u, s.From)
	s.open, s.alive, s.kept = s.fresh, 0, -1
}

// seek follows one of the paths as far as the search goes, and returns the rest of its steps.
func (s *search) seek(path *graph.Path) []stepset.Index {
	if s.done || path == nil {
		return nil
	}
	copy(s.From, path.From)
	s.open = s.space.StartAt(&s.scratch, s.u, s.From)
	rest := path.Steps
	for ; len(rest) > 0 && !s.atStop(); rest = rest[1:] {
		s.findStep(int(rest[0]))
		s.push(rest[0])
	}
	s.fresh, s.alive = true, len(s.Steps)+1
	return rest
}

func (s *search) atStop() bool { return s.space.Last-s.u[0] <= s.short }

// advance moves to the next path, or returns false.
func (s *search) advance() (bool, error) {
	const arcsBetweenChecks = 1 << 12
	if s.found {
		s.kept = len(s.Steps)
	}
	for untried := 0; !s.done; {
		s.arcs += len(s.space.Steps) + 1
		if s.arcs > arcsBetweenChecks {
			if err := s.check(); err != nil || s.done {
				return false, err
			}
		}
		offered := s.fresh && (s.atStop() || s.u[0] >= s.space.Exit.Box.Lo[0])
		s.fresh = false
		if offered && s.accept() {
			s.found, s.alive = true, len(s.Steps)+1
			return true, nil
		}
		if s.open && !s.atStop() {
			if step, found := s.findStep(untried); found {
				s.push(step)
				untried = 0
				continue
			}
		}
		if len(s.Steps) > 0 {
			untried = int(s.pop()) + 1
		} else {
			s.nextStart()
			untried = 0
		}
	}
	return false, nil
}

// check holds the search to the limits. If the first path is long in coming it
// also tries a count, since a 0 spares visiting every state.
func (s *search) check() error {
	const patience, countSeconds = 64, 1 // checks take about a tenth of a millisecond each
	s.arcs = 0
	s.checks++
	if s.checks == patience && !s.found {
		isZero := func(modulus uint64) bool {
			total := quickCount(s.job, s.graph, modulus, countSeconds)
			return total != nil && total.Sign() == 0
		}
		s.done = isZero(shard.TypicalPrime) && isZero(0) // a residue is quicker, and any but 0 settles it
	}
	return s.prospects.review(s.job, s.space)
}

// findStep returns the first step, from the given one on, that may lead to a
// path. It leaves in next the state that the step leads to.
func (s *search) findStep(first int) (stepset.Index, bool) {
	for step := range s.space.Next(&s.scratch, s.next, s.u, first) {
		if !s.prospects.isDead(s.next) {
			return step, true
		}
	}
	return 0, false
}

// push takes the step that findStep has found.
func (s *search) push(step stepset.Index) {
	if len(s.space.Modes) > 1 {
		s.modes = append(s.modes, int32(s.space.Mode(s.u)))
	}
	if s.space.Statistic != nil {
		s.values = append(s.values, s.u[len(s.u)-1])
	}
	s.u, s.next = s.next, s.u
	s.Steps, s.fresh = append(s.Steps, step), true
}

// pop leaves a state whose paths are all listed, and returns the step to it.
func (s *search) pop() stepset.Index {
	depth := len(s.Steps)
	if depth >= s.alive {
		s.prospects.addDead(s.u)
	}
	step := s.Steps[depth-1]
	for i, x := range s.space.Steps[step] {
		s.u[i] -= x
	}
	if len(s.modes) > 0 {
		s.space.SetMode(s.u, int(s.modes[depth-1]))
		s.modes = s.modes[:depth-1]
	}
	if len(s.values) > 0 {
		s.u[len(s.u)-1], s.values = s.values[depth-1], s.values[:depth-1]
	}
	s.Steps, s.alive, s.kept = s.Steps[:depth-1], min(s.alive, depth), min(s.kept, depth-1)
	return step
}
