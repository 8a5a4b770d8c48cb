package search

import (
	"math/bits"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/walker"
)

// In open space, a path can be cut at the point after its first few steps, and moved so that this point is the
// start. It is then two arms from the start that don't meet. The arms of that first length are listed once, and each
// is a bit. As the search grows the other arm, each point that it lands on strikes out the arms through that point.
// The bits that are left then count the paths.

// AlwaysArms makes the search cut its paths wherever it can. It is for tests.
var AlwaysArms = false

// armLength returns how many steps of a graph's paths to hold as bits, which is 0 unless its space is open.
func armLength(g *graph.Graph) (steps int) {
	const mostArms = 1 << 18
	a, last := g.Avoids, g.Spread.Last
	if g.Features() != graph.HasAvoidance|graph.HasSpread || a.Via != nil || a.Hamiltonian || g.To != nil ||
		!g.Region.IsOpen() || !a.Stops.IsOpen() ||
		!g.Spread.Ends.IsOpen() || g.Starts().Volume() > 1 || !g.Steps.HasOpposites() {
		return 0
	}
	box := g.Region.Box
	for _, step := range g.Steps.Vectors() {
		for axis, x := range step {
			if room := min(box.Hi[axis]-g.Origin[axis], g.Origin[axis]-box.Lo[axis]); x > 0 && room/x < last {
				return 0
			}
		}
	}
	for arms := g.Steps.Len(); arms <= mostArms && steps < min(last/2, bits.Len(mostArms)); arms *= g.Steps.Len() - 1 {
		steps++
	}
	return steps
}

// arms is all the paths of one length from the start.
type arms struct {
	shorter []uint64 // the number of paths with each length up to that
	users   []users  // of each point, or each edge, by the walker's number
	alive   []uint64 // a bit for each arm that the walker's path doesn't meet

	struck  []uint64 // the bits that the path's steps have cleared, one step after another
	strikes []strike // for the start, and for each step
}

// users is the set of the arms that use one point or edge. It is a sparse set of bits: the words that aren't 0, and
// their places.
type users struct {
	places []uint32
	words  []uint64
}

// A strike is what one step has done to the arms.
type strike struct {
	places []uint32 // of the words that it has changed
	left   uint64
}

func newArms(w *walker.Walker, g *graph.Graph, length int) *arms {
	a := &arms{shorter: make([]uint64, length+1)}
	var used []int
	var list func()
	list = func() {
		if len(used) == length {
			a.add(used)
		}
		a.shorter[len(used)]++
		for step := 0; step < g.Steps.Len() && len(used) < length; step++ {
			if w.Push(step) {
				used = append(used, w.Used())
				list()
				used = used[:len(used)-1]
				w.Pop()
			}
		}
	}
	w.Start(g.Origin)
	list()
	a.alive, a.strikes = make([]uint64, a.shorter[length]/64+1), []strike{{left: a.shorter[length]}}
	for i := range a.alive {
		a.alive[i] = 1<<64 - 1
	}
	return a
}

// add gives the next bit to an arm that uses some points or edges.
func (a *arms) add(used []int) {
	number := a.shorter[len(used)]
	for _, thing := range used {
		for len(a.users) <= thing {
			a.users = append(a.users, users{})
		}
		u := &a.users[thing]
		if len(u.places) == 0 || u.places[len(u.places)-1] != uint32(number/64) {
			u.places, u.words = append(u.places, uint32(number/64)), append(u.words, 0)
		}
		u.words[len(u.words)-1] |= 1 << (number % 64)
	}
}

// left returns the number of arms that the path doesn't meet.
func (a *arms) left() uint64 { return a.strikes[len(a.strikes)-1].left }

// strike takes out the arms that use something, and returns the walker's Work for that. For the path's last step,
// it only counts them.
func (a *arms) strike(thing int, isLast bool) (work int) {
	const wordsInWork = 5
	var u users
	if thing < len(a.users) {
		u = a.users[thing]
	}
	own, alive, words, met := strike{left: a.left()}, a.alive, u.words[:len(u.places)], 0
	if isLast {
		for i, place := range u.places {
			met += bits.OnesCount64(alive[place] & words[i])
		}
	} else {
		own.places, a.struck = u.places, append(a.struck, words...)
		struck := a.struck[len(a.struck)-len(words):][:len(u.places)]
		for i, place := range u.places {
			struck[i] &= alive[place]
			alive[place] ^= struck[i]
			met += bits.OnesCount64(struck[i])
		}
	}
	own.left -= uint64(met)
	a.strikes = append(a.strikes, own)
	return (len(words) + 2*len(own.places)) / wordsInWork
}

// restore undoes the last strike.
func (a *arms) restore() {
	places, alive := a.strikes[len(a.strikes)-1].places, a.alive
	struck := a.struck[len(a.struck)-len(places):][:len(places)]
	for i, place := range places {
		alive[place] |= struck[i]
	}
	a.strikes, a.struck = a.strikes[:len(a.strikes)-1], a.struck[:len(a.struck)-len(places)]
}
