package count

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/formula"
	"github.com/latticepath/latticepath/internal/count/plain"
	"github.com/latticepath/latticepath/internal/count/sparse"
	"github.com/latticepath/latticepath/internal/count/sweep"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// The names of the methods that a caller may force.
const (
	Auto    = "auto"
	Formula = "formula"
	Sparse  = "sparse"
	Sweep   = "sweep"
	Walk    = "walk"
)

// The names of those that only Auto picks.
const (
	Axes       = "axes"
	Symmetry   = "symmetry"
	Rays       = "rays"
	Strip      = "strip"
	Rectangles = "rectangles"
)

// method is a way to count. To add one, give it an entry in methods. A method
// that users may force also needs a constant in package lattice.
type method struct {
	name string
	// offer hands the method a narrow view of the graph, such as a Box, or says
	// why the graph is none. Only walk, and the methods that run it, read the graph whole.
	offer func(job work.Job, g *graph.Graph, modulus uint64) plan.Count
	// The method isn't asked if the best plan so far takes under worthAsking seconds,
	// since asking would be likely to cost more than it saves.
	worthAsking float64
	kernels     kernels
	kind        kind
	// floor, unless nil, is quick to find, and is a time that no offer is likely to beat.
	floor func(job work.Job, g *graph.Graph, modulus uint64) float64
}

// A kind of method says how its cost grows with the axes.
type kind int

const (
	direct    kind = iota // it doesn't visit the points
	dense                 // it visits them all, and in many axes is slow even to ask
	reduction             // it visits far fewer, but with few axes and steps is seldom the best
)

// kernels is the kinds of arithmetic in a method. Two methods that share one
// could make the same mistake, so one can't check the other.
type kernels int

const (
	multinomialKernels kernels = 1 << iota
	cellKernels                // which add rows
	productKernels             // which multiply them
	transformKernels           // which multiply polynomials
	ownKernels
)

// methods is in order of simplicity, which settles a near tie.
var methods = []*method{
	{name: Formula, offer: offerFormula, kernels: multinomialKernels},
	{name: Sparse, offer: offerSparse, worthAsking: 20e-6, kernels: multinomialKernels},
	{name: Sweep, offer: offerSweep, worthAsking: 20e-6, kernels: cellKernels, kind: dense},
	{name: Rectangles, offer: offerRectangles, worthAsking: 5e-3, kernels: transformKernels, floor: rectanglesFloor},
	{name: Walk, offer: offerWalk, worthAsking: walkWorthAsking, kernels: cellKernels, kind: dense},
	{name: Strip, offer: offerStrip, worthAsking: 5e-3, kernels: cellKernels | productKernels | transformKernels, kind: dense},
	{name: Axes, offer: offerAxes, worthAsking: 2e-3, kernels: cellKernels | transformKernels, kind: reduction, floor: axesFloor},
	{name: Rays, offer: offerRays, worthAsking: 2e-3, kernels: cellKernels | productKernels, kind: reduction},
	{name: Symmetry, offer: offerSymmetry, worthAsking: 20e-3, kernels: productKernels, kind: reduction},
}

// walkWorthAsking is high because walk's offer may include a trial of 20 ms, and
// because, where another method fits, walk
// wins only if obstacles leave little of a large space.
const walkWorthAsking = 0.25

// plainMethod is only for checks.
var plainMethod = &method{name: "a plain DP", offer: offerPlain, worthAsking: 1e-3, kernels: ownKernels, kind: dense}

// Names returns Auto, and the methods that may be forced.
func Names() []string { return []string{Auto, Formula, Sparse, Sweep, Walk} }

func methodNamed(name string) *method {
	for _, m := range methods {
		if m.name == name {
			return m
		}
	}
	return nil
}

func (m *method) plan(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	p := m.offer(job, g, modulus)
	p.Method = m.name
	return p
}

// choose returns the plan for one leg: that of the forced method, or else the best.
func choose(job work.Job, leg *graph.Graph, name string, modulus uint64) (plan.Count, error) {
	if box, tiny := tinyBox(leg); name == Auto && tiny && !box.Open() {
		name = Sweep
		if sparse.FitsWord(box) {
			name = Sparse
		}
	}
	if name == Auto {
		return bestOf(job, leg, modulus, methods), nil
	}
	p := methodNamed(name).plan(job, leg, modulus)
	if !p.Fits() {
		return p, errUnfit(name, p.How)
	}
	return p, nil
}

func errUnfit(method, why string) error {
	return fault.Invalidf("the method %s doesn't fit this problem: %s", method, why)
}

// bestOf asks each candidate that is worth asking, and returns the best plan.
func bestOf(job work.Job, g *graph.Graph, modulus uint64, candidates []*method) (best plan.Count) {
	for _, m := range inOrder(g, candidates) {
		switch {
		case goodEnough(job, best, m.worthAsking), m.kind == dense && outclassesDense(job, g, best.Estimate):
		case m.floor == nil || !goodEnough(job, best, m.floor(job, g, modulus)):
			best = plan.Best(job, best, m.plan(job, g, modulus))
		}
	}
	return best
}

// inOrder puts the dense methods last if there are many axes or steps.
func inOrder(g *graph.Graph, candidates []*method) []*method {
	const manyAxes, manySteps = 7, 256
	if len(g.Problem.From) < manyAxes && g.Problem.Steps.Len() < manySteps {
		return candidates
	}
	isDense := func(m *method) bool { return m.kind == dense }
	others := slices.DeleteFunc(slices.Clone(candidates), isDense)
	return append(others, slices.DeleteFunc(slices.Clone(candidates), func(m *method) bool { return !isDense(m) })...)
}

// outclassesDense reports whether a plan saves so many states that no dense method is worth asking.
func outclassesDense(job work.Job, g *graph.Graph, e plan.Estimate) bool {
	const greatSaving, veryManyAxes = 5000, 64
	return e.Saving >= greatSaving && (len(g.Problem.From) > veryManyAxes || job.Afford(e.Required()) == nil)
}

// goodEnough reports whether a plan is within the limits, and quicker than so many seconds.
func goodEnough[T any](job work.Job, p plan.Plan[T], seconds float64) bool {
	return p.Fits() && p.Seconds < seconds && job.Afford(p.Required()) == nil
}

// noPath is any method's plan for a graph that is Hopeless.
var noPath = plan.Count{
	Estimate: plan.Estimate{How: "no path"},
	Run:      func(work.Job) (*big.Int, error) { return new(big.Int), nil },
}

const knowsNoRules = "it knows no patterns, weights, closed edges, sliding steps, corners or shortest paths, " +
	"and only one start, end and length"

// unfit is the answer of a method whose view the graph doesn't have.
func unfit(g *graph.Graph, why string) plan.Count {
	if g.Problem.Rules != nil {
		why = knowsNoRules
	}
	return plan.Unfit(why)
}

func offerFormula(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	if g.Hopeless() {
		return noPath
	}
	if box, ok := g.Box(); ok {
		return formula.PlanBox(job, box, modulus)
	}
	if tree, ok := g.Tree(); ok {
		return formula.PlanTree(job, tree, modulus)
	}
	if box, ok := g.Delannoy(); ok {
		return formula.PlanDelannoy(job, box, g.Bits(), modulus)
	}
	return unfit(g, "it needs a target and linearly independent steps, or else nothing blocked and a free end or delannoy steps")
}

func offerSparse(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	box, ok := g.Box()
	switch {
	case !ok:
		return unfit(g, "it needs a target, and steps that are linearly independent")
	case !box.Listable():
		return plan.Unfit("it needs what is blocked as a list of points of the box, not as a rule")
	case g.Hopeless() || box.Open() || len(box.MovingSides()) == 0: // with nothing to exclude, its sum is one multinomial
		return offerFormula(job, g, modulus)
	}
	return sparse.Plan(job, box, modulus)
}

func offerSweep(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	box, ok := g.Box()
	switch {
	case !ok || !box.Unit:
		return unfit(g, "it needs a target, and unit steps, one for each axis")
	case g.Unreachable:
		return noPath
	}
	return sweep.Plan(job, box, modulus)
}

func offerWalk(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	if g.Unreachable {
		return noPath
	}
	space, err := g.Space(job.Ctx)
	if err != nil {
		return plan.Refused[*big.Int](err)
	}
	return walk.Plan(job, space, modulus)
}

// offerPlain uses the graph only to guess the size. The plain DP gets the problem.
func offerPlain(job work.Job, g *graph.Graph, modulus uint64) plan.Count {
	return plain.Plan(job, &g.Problem, plainSize(job, g), modulus)
}

func plainSize(job work.Job, g *graph.Graph) plain.Size {
	const (
		callSeconds, searchSeconds, fenceSeconds = 8e-9, 10e-9, 200e-9 // in a set's Contains
		slowerTests                              = 20                  // than a region's compiled ones
		looserPruning                            = 2                   // than the hull's
	)
	r := &g.Region
	size := plain.Size{States: r.Box.Volume() * float64(max(g.Problem.Length, 1)), HeldStates: r.Box.Volume()}
	size.TestSeconds = callSeconds + searchSeconds*math.Log2(float64(len(r.Points)+1)) +
		fenceSeconds*float64(len(r.Fences)) + slowerTests*r.TestSeconds()
	size.Last = g.BeyondEnds()
	if g.Unreachable {
		size.HeldStates = 1 // a guess that refuses nothing, since it watches its memory
		if g.Problem.Rules != nil {
			size.States = 1
		}
	} else if space, err := g.Space(job.Ctx); err == nil {
		s, _ := walk.EstimatePass(job, space, cells.Reach(), space.Last)
		size.States, size.HeldStates = looserPruning*s.States, s.PeakWords*min(float64(space.LongestRise()+1), s.Layers)
	}
	return size
}
