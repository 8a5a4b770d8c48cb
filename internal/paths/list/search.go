package list

import (
	"cmp"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/format/shard"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// search is a position in the list of paths. It is a depth-first search that
// remembers the states from which no path leads on, so it meets each dead end once.
type search struct {
	job   work.Job
	space *graph.Space

	graph.Path // the current path, or its beginning if the search stops short
	starts     polytope.Box
	modes      []int32 // before each step, if the graph has several
	values     []int   // likewise of the statistic, if the space has one
	u, next    []int   // the current state, and room for another
	fresh      bool    // the current state has not been offered yet
	open       bool    // a path may begin at the current start
	done       bool
	alive      int  // so many of the first states are known to lead to a path
	kept       int  // so many steps are as they were at the last stop, or −1 if the start is not
	found      bool // some path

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

// prospects is what a search knows of the dead ends: the states from which no path leads on.
//
// At first it has just those that the search has met, which costs nothing on an open board.
// But meeting one takes a hundred times as long as a DP takes for a state. So once they have
// taken as long as a backward pass would, it makes that pass, and then knows them all.
type prospects struct {
	dead, live stateSet // live is used once it is complete
	complete   bool

	met  int        // dead ends
	pass *work.Cost // of the backward pass, once that has been estimated
}

// deadEndSeconds is the time that the search takes for one dead end. Tests force it to extremes.
var deadEndSeconds = 250e-9

func (p *prospects) isDead(u []int) bool {
	if p.complete {
		return !p.live.has(u)
	}
	return p.met > 0 && p.dead.has(u)
}

func (p *prospects) addDead(u []int) {
	if !p.complete {
		page, place := p.dead.pageOf(u)
		page.add(place)
		p.met++
	}
}

// review holds the dead ends to the memory limit, and makes the backward pass when it is due.
func (p *prospects) review(job work.Job, space *graph.Space) error {
	const leastSeconds = 2e-3 // before which even the estimate wouldn't pay
	if spent := float64(p.met) * deadEndSeconds; !p.complete && spent > leastSeconds {
		p.completeIfDue(job, space, spent)
	}
	return cmp.Or(p.dead.afford(job), job.Err())
}

func (p *prospects) completeIfDue(job work.Job, space *graph.Space, spent float64) {
	job.MaxBytes /= 2 // the rest is for the dead ends that have been met
	if p.pass == nil {
		const markSeconds = 1.5e-9
		size, e := walk.EstimatePass(job, space.Reverse(), cells.Reach(), space.Last)
		p.pass = &work.Cost{Seconds: e.Seconds + size.States*markSeconds, Bytes: e.Bytes + (size.Rows+size.States/pageStates)*pageBytes}
	}
	if spent > p.pass.Seconds && job.Afford(*p.pass) == nil {
		p.complete = p.findLive(job.Part(0), space) == nil
		if p.complete {
			p.dead = stateSet{}
		} else { // the search can do without
			p.live, p.pass.Seconds = stateSet{}, math.Inf(1)
		}
	}
}

// findLive notes every state that a backward pass reaches.
func (p *prospects) findLive(job work.Job, space *graph.Space) error {
	pass, err := walk.Begin(job, space.Reverse(), cells.Reach())
	u, last := make([]int, space.Coordinates()), space.Coordinates()-1
	for err == nil && pass.Next() <= space.Last {
		err = cmp.Or(pass.Advance(job, pass.Next()), p.live.afford(job))
		layer := pass.Layer()
		for i := 0; layer != nil && i < len(layer.Runs); i++ {
			layer.State(u, &layer.Runs[i])
			for j, x := range u {
				u[j] = space.Centre[j] - x
			}
			// The run goes backward through its pages.
			for reached := layer.Runs[i].Words; len(reached) > 0; {
				page, place := p.live.pageOf(u)
				n := min(len(reached), place+1)
				for j, cell := range reached[:n] {
					if cell != 0 {
						page.add(place - j)
					}
				}
				reached, u[last] = reached[n:], u[last]-n
			}
		}
	}
	return err
}

// A stateSet has a bit for each state, in pages that are made as they are needed.
type stateSet struct {
	pages map[string]*page
	key   []byte
}

// A page is a piece of a row.
type page [pageStates / 64]uint64

// A page is large enough that its entry in the map, which with it takes about
// pageBytes, is half a byte for each state where they lie together.
const pageStates, pageBytes = 256, 120

func (p *page) add(place int) { p[place>>6] |= 1 << (place & 63) }

// locate sets key to that of a state's page, and returns its place there.
func (s *stateSet) locate(u []int) (place int) {
	place = u[len(u)-1] & (pageStates - 1)
	s.key = vec.AppendKey(vec.AppendKey(s.key[:0], u[:len(u)-1]), []int{u[len(u)-1] - place})
	return place
}

func (s *stateSet) has(u []int) bool {
	place := s.locate(u)
	page := s.pages[string(s.key)]
	return page != nil && page[place>>6]>>(place&63)&1 != 0
}

// pageOf returns a state's page, which it makes if it must, and its place there.
func (s *stateSet) pageOf(u []int) (*page, int) {
	place := s.locate(u)
	own := s.pages[string(s.key)]
	if own == nil {
		if s.pages == nil {
			s.pages = map[string]*page{}
		}
		own = new(page)
		s.pages[string(s.key)] = own
	}
	return own, place
}

func (s *stateSet) afford(job work.Job) error {
	return job.Afford(work.Cost{Bytes: float64(len(s.pages) * (pageBytes + len(s.key)))})
}
