// Package search lists a route's paths in order. It is a depth-first search that
// remembers the states from which no path leads on, so it meets each dead end once.
package search

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/model/region"
)

// Search is a position in the list of paths.
type Search struct {
	// Steps is the current path, or its beginning if the search stops short.
	Steps []model.StepIndex

	job  work.Job
	legs []leg // without those that have no steps

	leg     int
	u, next []int
	fresh   bool // the current state has not been offered yet
	done    bool
	alive   int // so many of the first states are known to lead to a path
	kept    int // so many steps are as they were at the last stop

	// The search stops when this many levels are left or fewer, if accept says
	// that a path leads on from there.
	short  int
	accept func() bool

	isEmpty func() bool // asked once, if the first path is long in coming
	checks  int

	scratch region.Scratch
	key     []byte
	moves   int
}

type leg struct {
	space *model.Space
	view  *region.View
	dead  map[string]*deadPage
}

// deadPage has a bit for each state of a piece of a row.
type deadPage [4]uint64

const pageStates, pageBytes = 256, 120

// New returns a search before the first path. If start isn't nil, it is one of
// the route's paths, and the search is before that one. IsEmpty, unless nil, may
// show by other means that there is no path, which spares visiting every state.
func New(job work.Job, route *model.Route, start []model.StepIndex, isEmpty func() bool) (*Search, error) {
	s, err := newSearch(job, route, 0, isEmpty)
	if err == nil {
		s.seek(start)
	}
	return s, err
}

func newSearch(job work.Job, route *model.Route, textBytes int, isEmpty func() bool) (*Search, error) {
	s := &Search{job: job, isEmpty: isEmpty, fresh: true, done: route.Hopeless(), accept: func() bool { return true }}
	if s.done {
		return s, nil
	}
	const stepBytes, growthCopies = 4, 2.5
	if err := job.Afford(work.Cost{Bytes: route.MostSteps() * float64(stepBytes+textBytes) * growthCopies}); err != nil {
		return nil, err
	}
	for i := range route.Legs {
		space, err := route.Legs[i].Space(job.Ctx)
		if err != nil {
			return nil, err
		}
		s.u, s.next = make([]int, len(space.Frame.Basis)), make([]int, len(space.Frame.Basis))
		s.done = s.done || !space.Open.Contains(s.u)
		if space.Last > 0 || len(s.legs) == 0 && i == len(route.Legs)-1 {
			s.legs = append(s.legs, leg{space, space.Region.View(space.Frame, region.Omit{}), map[string]*deadPage{}})
		}
	}
	return s, nil
}

// seek follows a path as far as the search goes, and returns the rest of it.
func (s *Search) seek(path []model.StepIndex) []model.StepIndex {
	if s.done || path == nil {
		return nil
	}
	for ; !s.atStop(); path = path[1:] {
		s.push(path[0])
	}
	s.alive = len(s.Steps) + 1
	return path
}

func (s *Search) atStop() bool {
	return s.leg == len(s.legs)-1 && s.legs[s.leg].space.Last-s.u[0] <= s.short
}

// Next moves to the next path, or returns false.
func (s *Search) Next() (bool, error) {
	const movesBetweenChecks = 1 << 12
	s.kept = len(s.Steps)
	for tried := 0; !s.done; {
		if s.moves += len(s.legs[s.leg].space.Steps) + 1; s.moves > movesBetweenChecks {
			s.moves = 0
			if err := s.check(); err != nil || s.done {
				return false, err
			}
		}
		if s.atStop() {
			if s.fresh && s.accept() {
				s.fresh, s.alive = false, len(s.Steps)+1
				return true, nil
			}
		} else if step := s.firstOpen(tried); step >= 0 {
			s.push(model.StepIndex(step))
			tried = 0
			continue
		}
		if s.done = len(s.Steps) == 0; !s.done {
			tried = s.pop() + 1
		}
	}
	return false, nil
}

func (s *Search) check() error {
	const patience = 64
	if s.checks++; s.checks == patience && s.alive == 0 && s.isEmpty != nil {
		s.done = s.isEmpty()
	}
	pages := 0
	for i := range s.legs {
		pages += len(s.legs[i].dead)
	}
	if err := s.job.Afford(work.Cost{Bytes: float64(pages) * float64(pageBytes+2*len(s.u))}); err != nil {
		return err
	}
	return s.job.Err()
}

// firstOpen returns the first step, from the given one on, that may lead to a path, or -1.
func (s *Search) firstOpen(from int) int {
	l := &s.legs[s.leg]
	for step := from; step < len(l.space.Steps); step++ {
		if !s.lands(s.next, s.u, step) {
			continue
		}
		if len(l.dead) == 0 {
			return step
		}
		word, bit := s.locate(s.next)
		if page := l.dead[string(s.key)]; page == nil || page[word]&bit == 0 {
			return step
		}
	}
	return -1
}

// lands sets next to where a step leads from u, and reports whether that is open.
func (s *Search) lands(next, u []int, step int) bool {
	l := &s.legs[s.leg]
	for i, x := range l.space.Steps[step] {
		next[i] = u[i] + x
	}
	return l.space.Open.Contains(next) && !l.view.Blocks(&s.scratch, next)
}

// locate sets key to that of a state's page, and returns its place there.
func (s *Search) locate(u []int) (word int, bit uint64) {
	place := u[len(u)-1] & (pageStates - 1)
	s.key = model.AppendKey(model.AppendKey(s.key[:0], u[:len(u)-1]), []int{u[len(u)-1] - place})
	return place / 64, 1 << (place % 64)
}

func (s *Search) push(step model.StepIndex) {
	space := s.legs[s.leg].space
	for i, x := range space.Steps[step] {
		s.u[i] += x
	}
	s.Steps, s.fresh = append(s.Steps, step), true
	if s.u[0] == space.Last && s.leg < len(s.legs)-1 {
		s.leg++
		clear(s.u)
	}
}

// pop leaves a state whose paths are all listed, and returns the step to it.
func (s *Search) pop() int {
	if s.u[0] == 0 {
		s.leg--
		copy(s.u, s.legs[s.leg].space.Target)
	}
	l, depth := &s.legs[s.leg], len(s.Steps)
	if depth >= s.alive {
		word, bit := s.locate(s.u)
		if l.dead[string(s.key)] == nil {
			l.dead[string(s.key)] = new(deadPage)
		}
		l.dead[string(s.key)][word] |= bit
	}
	step := s.Steps[depth-1]
	for i, x := range l.space.Steps[step] {
		s.u[i] -= x
	}
	s.Steps, s.alive, s.kept = slices.Delete(s.Steps, depth-1, depth), min(s.alive, depth), min(s.kept, depth-1)
	return int(step)
}
