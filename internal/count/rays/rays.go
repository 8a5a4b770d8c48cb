// Package rays counts paths whose steps include rays: the steps v, 2v, …, mv, as a rook has them.
//
// What the steps of a ray bring to a point is a running sum, which is much the same at the point before:
//
//	ray(p) = ways(p−v) + … + ways(p−mv) = ray(p−v) + ways(p−v) − ways(p−(m+1)v)
//
// That is a graph too, and walk counts it. It has a mode for the ways, and one for each ray's sum. Obstacles
// block only the first, since a long step jumps over them. The last term is an arc of weight −1, and
// a ray that crosses the whole region doesn't need it. So a cell costs four or six additions
// for each ray, and not m. Any evenly spaced multiples of a vector serve as well, such as 3v, 5v, 7v.
//
// If the steps slide, obstacles block the sums too, and each arc needs its way clear. So a sum
// starts afresh behind a wall, and nothing from before the wall is subtracted from it.
package rays

import (
	"fmt"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// Method is a walk that keeps a running sum for each ray.
var Method = method.Method{
	Name:        "rays",
	Answers:     method.Total | method.EachEnd | method.EachBox,
	Knows:       graph.HasSpread | graph.HasObstruction,
	Plan:        offer,
	WorthAsking: 2e-3,
	Dense:       true,
	Kernels:     method.RowSums | method.RowProducts,
}

func offer(job work.Job, r *method.Request) method.Plan {
	sums := findSums(r.Graph)
	if sums == nil {
		return method.Unfit("it needs many evenly spaced steps in one direction, and no length")
	}
	g, err := sums.graph(r.Graph)
	if err != nil {
		return method.Refused(err)
	}
	space, err := g.WeighedSpace(job.Ctx, r.Modulus)
	if err != nil {
		return method.Refused(err)
	}
	p := walk.Plan(job, space, r)
	p.How = fmt.Sprintf("%d running sums for %d steps: %s", len(g.Modes)-1, r.Graph.Steps.Len(), p.How)
	return p
}

// runningSums is the steps, modes and effects of a graph of running sums. Mode 0 holds the ways.
type runningSums struct {
	steps   [][]int
	modes   []graph.Mode
	effects []graph.Effect
}

// findSums returns the running sums of a graph, or nil if it has no ray.
func findSums(g *graph.Graph) *runningSums {
	// With corners but no slide, a ray's first step alone would need its corners open.
	onlyCorners := g.Obstruction != nil && !g.Obstruction.Slide
	if g.Steps.Len() < stepset.ShortestRay || g.Steps.Unit || g.Leveled().Timed || g.Steps.Unlisted != nil || onlyCorners {
		return nil
	}
	s := &runningSums{
		modes:   []graph.Mode{{Zone: graph.Anywhere, Starts: true, Ends: true}},
		effects: []graph.Effect{{Step: graph.NoStep, Weight: one, Adds: zero}},
	}
	for _, d := range g.Steps.Directions() {
		s.addDirection(d, g.Region.Bounds())
	}
	if len(s.modes) == 1 {
		return nil
	}
	return s
}

var zero, one, minusOne = expr.Constant(0, 1), expr.Constant(1, 1), expr.Constant(-1, 1)

// addDirection adds the arcs of the steps in one direction, and a mode for each ray among them.
func (s *runningSums) addDirection(d *stepset.Direction, bounds polytope.Box) {
	longest := math.MaxInt // the multiple that a path has room for
	for axis, x := range d.Vector {
		if x != 0 {
			longest = min(longest, (bounds.Hi[axis]-bounds.Lo[axis])/max(x, -x))
		}
	}
	for _, p := range stepset.Progressions(slices.Sorted(slices.Values(d.Multiples))) {
		if p.Count == 1 {
			s.addStep(0, d.Times(p.First), one, 0)
			continue
		}
		ray := len(s.modes)
		s.modes = append(s.modes, graph.Mode{Zone: graph.Anywhere})
		s.addStep(0, d.Times(p.First), one, 0, ray)
		s.addStep(ray, d.Times(p.Stride), one, 0, ray)
		if beyond := p.First + p.Count*p.Stride; beyond <= longest {
			s.addStep(0, d.Times(beyond), minusOne, 0, ray)
		}
	}
}

// addStep adds a step with a weight, and its arcs from one mode into some others.
func (s *runningSums) addStep(from int, step []int, weight *expr.Value, to ...int) {
	for _, mode := range to {
		arc := graph.Arc{Step: stepset.Index(len(s.steps)), To: int32(mode), Effect: int32(len(s.effects))}
		s.modes[from].Arcs = append(s.modes[from].Arcs, arc)
	}
	s.effects = append(s.effects, graph.Effect{Step: len(s.steps), Weight: weight, Adds: zero})
	s.steps = append(s.steps, step)
}

// graph returns the graph of the sums, which has as many paths as the original.
func (s *runningSums) graph(original *graph.Graph) (*graph.Graph, error) {
	g, err := original.WithSteps(s.steps)
	if err != nil {
		return nil, err
	}
	g.Modes, g.Zones, g.Effects = s.modes, nil, s.effects
	if original.Obstruction != nil {
		return g, g.Obstruct(*original.Obstruction)
	}
	g.Region = *(&region.Region{Box: original.Region.Box}).WithFences(original.Region.Fences)
	g.Zones, g.Modes[0].Zone = []graph.Zone{{Closed: &original.Region}}, 0
	return g, nil
}
