package count

import (
	"fmt"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/axes"
	"github.com/latticepath/latticepath/internal/count/best"
	"github.com/latticepath/latticepath/internal/count/chain"
	"github.com/latticepath/latticepath/internal/count/formula"
	"github.com/latticepath/latticepath/internal/count/frontier"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/pairs"
	"github.com/latticepath/latticepath/internal/count/rays"
	"github.com/latticepath/latticepath/internal/count/rectangles"
	"github.com/latticepath/latticepath/internal/count/search"
	"github.com/latticepath/latticepath/internal/count/shortest"
	"github.com/latticepath/latticepath/internal/count/sparse"
	"github.com/latticepath/latticepath/internal/count/stencil"
	"github.com/latticepath/latticepath/internal/count/strip"
	"github.com/latticepath/latticepath/internal/count/sweep"
	"github.com/latticepath/latticepath/internal/count/symmetry"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// Auto is the name that lets the planner pick the method.
const Auto = "auto"

// methods is in order of simplicity, which settles a near tie.
var methods = []*method.Method{
	&formula.Method,
	&sparse.Method,
	&sweep.Method,
	&rectangles.Method,
	&shortest.Method,
	&best.Method,
	&chain.Method,
	&walk.Method,
	&stencil.Method,
	&strip.Method,
	&axes.Method,
	&rays.Method,
	&symmetry.Method,
	&frontier.Method,
	&search.Method,
	&pairs.Method,
}

// Names returns Auto, and the name of each method.
func Names() []string {
	names := []string{Auto}
	for _, m := range methods {
		names = append(names, m.Name)
	}
	return names
}

// methodsFor returns all the methods for Auto, and otherwise the one with the name.
func methodsFor(name string) []*method.Method {
	if i := slices.IndexFunc(methods, func(m *method.Method) bool { return m.Name == name }); i >= 0 {
		return methods[i : i+1]
	}
	return methods
}

// choose is the planner. It asks each candidate that is worth asking, and returns the best plan. If no candidate fits,
// the result says why the last one doesn't.
func choose(job work.Job, r *method.Request, candidates []*method.Method) (chosen method.Plan) {
	var quickest method.Plan // whatever its memory
	hopeless := isHopeless(r)
	for _, m := range inOrder(r.Graph, candidates) {
		if goodEnough(job, chosen, m.WorthAsking) || m.Dense && outclassesDense(job, r.Graph, chosen.Estimate) ||
			chosen.Fits() && m.Floor != nil && mayAsk(m, r) && goodEnough(job, chosen, m.Floor(job, r)) {
			continue
		}
		p := ask(job, r, m, hopeless)
		if !chosen.Fits() || p.Fits() && p.Beats(job, chosen.Estimate) {
			chosen = p
		}
		if p.Fits() && (!quickest.Fits() || p.Seconds < quickest.Seconds) {
			quickest = p
		}
	}
	chosen.Advice = adviceFor(chosen, quickest)
	return chosen
}

// adviceFor returns the Advice of the chosen plan. Estimates of memory err on the high side, so the user may well
// have what the quickest plan needs.
func adviceFor(chosen, quickest method.Plan) string {
	const noticedSeconds, farQuicker = 10, 30
	if chosen.Seconds < max(noticedSeconds, farQuicker*quickest.Seconds) || quickest.Bytes <= chosen.Bytes {
		return ""
	}
	return fmt.Sprintf("%s will take about %s; %s would take about %s, if the limit on memory were %s",
		chosen.Method, fault.FormatSeconds(chosen.Seconds),
		quickest.Method, fault.FormatSeconds(quickest.Seconds), fault.FormatBytes(quickest.Bytes+programBytes))
}

// mayAsk reports whether a method has declared that it can answer such a request.
func mayAsk(m *method.Method, r *method.Request) bool {
	return r.Want&m.Answers != 0 && r.Graph.Features()&^m.Knows == 0
}

// isHopeless reports whether a request is for a total that is plainly 0. It looks at every obstacle.
func isHopeless(r *method.Request) bool { return r.Want == method.Total && r.Graph.Hopeless() }

// ask returns a method's offer. The caller passes the result of isHopeless, which is too slow to repeat for each
// method.
func ask(job work.Job, r *method.Request, m *method.Method, hopeless bool) (p method.Plan) {
	switch {
	case hopeless:
		p = noPath
	case mayAsk(m, r):
		r.Planner = planPlainer
		p = m.Plan(job, r)
	case r.Want&m.Answers == 0:
		p = method.Unfit("it gives only one count at a time")
	default:
		p = method.Unfit("it does not take " + (r.Graph.Features() &^ m.Knows).String())
	}
	p.Method = m.Name
	return p
}

// planPlainer is the Planner of a request. It leaves out pairs, which is last in the table and is the method that calls
// it.
func planPlainer(job work.Job, r *method.Request) method.Plan {
	return choose(job, r, methods[:len(methods)-1])
}

// noPath is every method's plan for a graph that is Hopeless.
var noPath = method.Plan{
	Estimate: plan.Estimate{How: "no path"},
	Run:      func(work.Job) (method.Answer, error) { return method.Answer{}, nil },
}

// inOrder puts the dense methods last if there are many axes or steps, since those are then slow even to ask.
func inOrder(g *graph.Graph, candidates []*method.Method) []*method.Method {
	const manyAxes, manySteps = 7, 256
	if g.Axes() < manyAxes && g.Steps.Len() < manySteps {
		return candidates
	}
	return append(
		slices.DeleteFunc(slices.Clone(candidates), func(m *method.Method) bool { return m.Dense }),
		slices.DeleteFunc(slices.Clone(candidates), func(m *method.Method) bool { return !m.Dense })...)
}

// outclassesDense reports whether a plan saves so many states that no dense method is worth asking.
func outclassesDense(job work.Job, g *graph.Graph, e plan.Estimate) bool {
	const greatSaving, veryManyAxes = 5000, 64
	return e.Saving >= greatSaving && (g.Axes() > veryManyAxes || job.Afford(e.Required()) == nil)
}

// goodEnough reports whether a plan is within the limits, and quicker than so many seconds.
func goodEnough(job work.Job, p method.Plan, seconds float64) bool {
	return p.Fits() && p.Seconds < seconds && job.Afford(p.Required()) == nil
}

// BeginPass returns a pass through all of a space's levels, by the best method, for a caller that will
// stop at so many of them. The pass must advance before it is read. Its plan must fit in maxBytes if it can.
func BeginPass(job work.Job, space *graph.Space, arith cells.Arith, stops, maxBytes float64) (method.Pass, error) {
	planning := job
	planning.MaxBytes = maxBytes
	r := &method.Request{Graph: space.Graph, Want: method.EachLevel, Space: space, Arith: arith, Stops: stops}
	answer, err := choose(planning, r, methods).Run(job) // walk fits every graph that has a space
	return answer.Pass, err
}
