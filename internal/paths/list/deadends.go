package list

import (
	"cmp"
	"math"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A prospects is what a search knows of the dead ends, which are the states from which no path leads
// on.
//
// At first it knows only the dead ends that the search has met, which costs nothing on an open board.
// But meeting a dead end takes a hundred times as long as a DP takes for a state. So once the dead
// ends have taken as long as a backward pass would, it makes that pass, and then knows them all.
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
		p.pass = &work.Cost{
			Seconds: e.Seconds + size.States*markSeconds,
			Bytes:   e.Bytes + (size.Rows+size.States/pageStates)*pageBytes,
		}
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

// A page and its entry in the map take about pageBytes together. With pageStates states in a page,
// that is half a byte for each state, where the states lie close together.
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
