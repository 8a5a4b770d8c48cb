package graph

import (
	"context"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A ray is the steps v, 2v, …, mv, as a rook has them. What they bring to a point is a running
// sum, which is much the same at the point before:
//
//	ray(p) = ways(p−v) + … + ways(p−mv) = ray(p−v) + ways(p−v) − ways(p−(m+1)v)
//
// That is a graph too. It has a mode for the ways, and one for each ray's sum. Obstacles block
// only the first, since a long step jumps over them. The last term is an arc of weight −1, and
// a ray that crosses the whole region doesn't need it. So a cell costs four or six additions
// for each ray, and not m. Any evenly spaced multiples of a vector serve as well, such as 3v, 5v, 7v.
//
// If the steps slide, obstacles block the sums too, and each arc needs its way clear. So a sum
// starts afresh behind a wall, and nothing from before the wall is subtracted from it.

// A Progression is Count numbers from First on, each Stride above the one before.
type Progression struct{ First, Stride, Count int }

// shortestRay is the fewest steps for which a running sum is quicker.
const shortestRay = 12

// Progressions cuts ascending numbers into long progressions and single ones.
func Progressions(numbers []int) (all []Progression) {
	for len(numbers) > 0 {
		p := Progression{First: numbers[0], Count: 1}
		for p.Count < len(numbers) && numbers[1] > numbers[0] && numbers[p.Count]-numbers[p.Count-1] == numbers[1]-numbers[0] {
			p.Stride, p.Count = numbers[1]-numbers[0], p.Count+1
		}
		if p.Count < shortestRay {
			p.Count = 1
		}
		all, numbers = append(all, p), numbers[p.Count:]
	}
	return all
}

// A direction is the steps that are some multiples of a vector.
type direction struct {
	vector    []int
	multiples []int
	steps     []int // the place of each multiple in the list of steps
}

func (d *direction) times(n int) []int {
	step := slices.Clone(d.vector)
	for axis := range step {
		step[axis] *= n
	}
	return step
}

// directionsOf sorts steps by their direction.
func directionsOf(steps [][]int) (directions []*direction) {
	byVector := map[string]*direction{}
	for i, step := range steps {
		vector, multiple := vec.Primitive(step)
		key := string(vec.AppendKey(nil, vector))
		if byVector[key] == nil {
			byVector[key] = &direction{vector: vector}
			directions = append(directions, byVector[key])
		}
		d := byVector[key]
		d.multiples, d.steps = append(d.multiples, multiple), append(d.steps, i)
	}
	return directions
}

// The effects of a graph of rays.
const (
	adds int32 = iota
	subtracts
)

// Rays returns the space of that graph, with its Weights for a modulus, and the number of rays. That is 0
// unless g has some, and has no length and no rule that remembers. g isn't Unreachable.
func (g *Graph) Rays(ctx context.Context, modulus uint64) (_ *Space, rays int, err error) {
	old := g.Problem.Steps
	if old.Len() < shortestRay || old.Unit || g.steps().Timed || old.Unlisted != nil || !g.isMemoryless() {
		return nil, 0, nil
	}
	slides := g.obstructions != nil && g.Problem.Rules.Slide
	if g.obstructions != nil && !slides { // a ray's first step alone would need its corners open
		return nil, 0, nil
	}
	r := &Graph{Problem: g.Problem, ends: g.ends, Zones: []Zone{{Closed: &g.Region}}, Modes: []Mode{{Starts: true, Ends: true}}}
	steps := r.addRays(directionsOf(old.Vectors()), &g.Region)
	if len(r.Modes) == 1 {
		return nil, 0, nil
	}
	r.Region = *(&region.Region{Box: g.Region.Box}).WithFences(g.Region.Fences)
	if slides {
		r.Region, r.Zones, r.Modes[0].Zone = g.Region, nil, Anywhere
		if r.obstructions, err = g.obstructionsOf(steps); err != nil {
			return nil, 0, err
		}
	}
	if r.Problem.Steps, err = old.Replaced(steps); err != nil {
		return nil, 0, err
	}
	if g.spread != nil {
		r.spread = new(*g.spread)
		r.spread.steps = r.Problem.Steps
	}
	space, err := r.Space(ctx)
	if err == nil {
		space.allowSubtraction(modulus)
	}
	return space, len(r.Modes) - 1, err
}

// addRays adds the modes and arcs of some directions, and returns their steps.
func (g *Graph) addRays(directions []*direction, r *region.Region) (steps [][]int) {
	add := func(from int, step []int, effect int32, to ...int) {
		for _, mode := range to {
			g.Modes[from].Arcs = append(g.Modes[from].Arcs, Arc{Step: stepset.Index(len(steps)), To: int32(mode), Effect: effect})
		}
		steps = append(steps, step)
	}
	for _, d := range directions {
		longest := 2 * far // the multiple that a path has room for
		for axis, x := range d.vector {
			if x != 0 {
				longest = min(longest, (r.Bounds().Hi[axis]-r.Bounds().Lo[axis])/max(x, -x))
			}
		}
		for _, p := range Progressions(slices.Sorted(slices.Values(d.multiples))) {
			if p.Count == 1 {
				add(0, d.times(p.First), adds, 0)
				continue
			}
			ray := len(g.Modes)
			g.Modes = append(g.Modes, Mode{Zone: Anywhere})
			add(0, d.times(p.First), adds, 0, ray)
			add(ray, d.times(p.Stride), adds, 0, ray)
			if beyond := p.First + p.Count*p.Stride; beyond <= longest {
				add(0, d.times(beyond), subtracts, 0, ray)
			}
		}
	}
	return steps
}

// allowSubtraction gives a space of rays its Weights, if it needs any.
func (s *Space) allowSubtraction(modulus uint64) {
	arcs := slices.DeleteFunc(slices.Clone(s.Modes[0].Arcs), func(arc Arc) bool { return arc.Effect != subtracts })
	if len(arcs) == 0 {
		return
	}
	// A pass prepares a weight once its Step can be taken, so that must be the shortest.
	shortest := slices.MinFunc(arcs, func(a, b Arc) int { return s.Steps[a.Step][0] - s.Steps[b.Step][0] })
	s.Weights = &Weights{Modulus: modulus, Signed: modulus == 0, Steady: true, Inspected: true, space: s, perStep: one, lowestRise: 1}
	s.Weights.Each = []Weight{
		adds:      {Repeats: 1, content: big.NewRat(1, 1)},
		subtracts: {Step: int(shortest.Step), Repeats: Multiplies, content: big.NewRat(-1, 1), negative: true},
	}
	s.setDegree(func(int32) int { return ProductLoad })
}
