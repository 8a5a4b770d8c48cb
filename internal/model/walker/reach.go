package walker

import (
	"math"

	"github.com/latticepath/latticepath/internal/model/graph"
)

// A path may wall itself off from every end:
//
//	S─────┐
//	┌─►   │      The pocket has exponentially many paths, and none of them counts.
//	└─────┘  E
//
// So after a step the walker floods the states that the path could still reach. The flood heads for the nearest
// end first, and stops when it finds one.

// reach holds the settings and the working space of the floods.
type reach struct {
	// With at most unchecked steps left, trying every way on is quicker than a flood.
	unchecked int
	// isSimple is true if a point has one state, and every arc has an opposite.
	isSimple bool

	floods         uint32
	reached, found []uint32 // the last flood to get to each state, and to each entry of taken
	todo           []int32
}

// FewSteps is the number of steps left below which a walker makes no floods. Tests force it down.
var FewSteps = 24

func newReach(g *graph.Graph) reach {
	r := reach{unchecked: FewSteps}
	switch {
	case g.Avoids.Hamiltonian:
		r.unchecked = 0
		r.isSimple = g.Features()&graph.HasModes == 0 && !g.ReadsTime() && g.Steps.HasOpposites()
	case g.Spread.Ends.IsOpen() && g.Features()&graph.HasModes == 0: // every state is an end
		r.unchecked = math.MaxInt
	}
	return r
}

// A flood stops after mostFlooded states, and assumes that the path can reach an end. It also does so once it is
// nearer to the ends than the path has ever been, if the ends are still more than farOff steps away.
const mostFlooded, farOff = 1 << 16, 256

// reachesEnd reports whether a path that has just come to the state head might reach an end within stepsLeft more
// steps. A Hamiltonian path must also be able to reach that many more points, and to leave all of them but one.
func (w *Walker) reachesEnd(head int32, stepsLeft, nearest int) bool {
	if w.floods++; w.floods == 0 {
		w.floods, w.reached, w.found = 1, nil, nil
	}
	hasEnd, deadEnds := false, 0
	w.todo = append(w.todo[:0], head)
	for flooded := 0; len(w.todo) > 0; flooded++ {
		from := w.todo[len(w.todo)-1]
		w.todo = w.todo[:len(w.todo)-1]
		isEnd, far := w.list[from].atEnd >= 0, w.list[from].far
		if hasEnd = hasEnd || isEnd; hasEnd && !w.Hamiltonian || flooded > mostFlooded || farOff < far && far < nearest-1 {
			return true
		}
		ways, points := w.flood(from, head)
		stepsLeft -= points
		if w.isSimple && from != head && ways < 2 {
			if deadEnds++; !isEnd || deadEnds > 1 {
				return false
			}
		}
	}
	return hasEnd && stepsLeft <= 0
}

// flood adds to todo the states that a path could go on to from one, with the nearest to an end last. It returns
// how many arcs lead to the head or to a point that isn't taken, and how many of those points are new to the flood.
func (w *Walker) flood(from, head int32) (ways, points int) {
	w.Work += w.degree
	first := len(w.todo)
	for step := range w.degree {
		a := w.arc(from, step)
		if a.to == head {
			ways++
		}
		if a.to < 0 || w.taken[a.uses] || w.readsTime && w.isTooLong(int(w.list[a.to].time)+w.list[a.to].far) {
			continue
		}
		if ways++; w.mark(&w.found, a.uses) {
			points++
		}
		if w.mark(&w.reached, a.to) {
			w.todo = append(w.todo, a.to)
		}
	}
	for i, last := first, len(w.todo)-1; i < last; i++ {
		if w.list[w.todo[i]].far < w.list[w.todo[last]].far {
			w.todo[i], w.todo[last] = w.todo[last], w.todo[i]
		}
	}
	return ways, points
}

// mark notes that the present flood has got to an entry, and reports whether it hadn't before.
func (r *reach) mark(floods *[]uint32, entry int32) bool {
	for len(*floods) <= int(entry) {
		*floods = append(*floods, 0)
	}
	isNew := (*floods)[entry] != r.floods
	(*floods)[entry] = r.floods
	return isNew
}
