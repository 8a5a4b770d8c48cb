package graph

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// A reading is one way to choose the first steps of a path, where several steps have the same vector.
type reading struct {
	mode      int
	statistic *big.Rat
	step      stepset.Index
	before    *reading // nil at the start
}

// Settle takes a path that is known only by the vectors of its steps. Where several steps have one vector, it picks
// among them, in place, so that the path is one of the graph's. It returns an error if that can be done in two ways.
// If it can't be done at all, Settle picks the steps that keep the rules for longest.
func (g *Graph) Settle(path Path, withSameVector func(stepset.Index) []stepset.Index) error {
	at := append(slices.Clone(path.From), 0)
	mode, _ := g.StartMode(at)
	readings, taken := []*reading{{mode: mode, statistic: g.plus(new(big.Rat), g.Modes[mode].AtStart, at)}}, 0
	for _, given := range path.Steps {
		g.move(at, given)
		var longer []*reading
		inState := map[string]int{} // two readings in a state are enough to show a doubt
		for _, r := range readings {
			for _, step := range withSameVector(given) {
				arc, found := g.Enter(r.mode, step, at)
				if !found {
					continue
				}
				next := &reading{int(arc.To), g.plus(r.statistic, arc.Effect, at), step, r}
				key := fmt.Sprint(next.mode, next.statistic)
				inState[key]++
				if inState[key] <= 2 {
					longer = append(longer, next)
				}
			}
		}
		if longer == nil {
			break
		}
		readings = longer
		taken++
	}
	whole := slices.DeleteFunc(slices.Clone(readings), func(r *reading) bool {
		mode := &g.Modes[r.mode]
		return taken < len(path.Steps) || !mode.Ends || !g.Wants(g.plus(r.statistic, mode.AtEnd, at))
	})
	one, other := readings[0], readings[0]
	if len(whole) > 0 {
		one, other = whole[0], whole[len(whole)-1]
	}
	doubt := -1
	for i := taken - 1; i >= 0; i, one, other = i-1, one.before, other.before {
		path.Steps[i] = one.step
		if one.step != other.step {
			doubt = i
		}
	}
	if doubt >= 0 && g.Follow(path) == nil {
		return fault.Invalidf("step %d could be either of two steps with the same vector; "+
			"write the steps' names, as the formats letters and json do", doubt+1)
	}
	return nil
}
