// Package strip counts the paths of a long and narrow graph, whose rules change at only a few places along it.
//
// Between two such places, each period of a few levels multiplies a DP's cells by the same matrix. So a
// walk can leap over all those periods at once, in a time that grows with the logarithm of their number.
// This package finds where that is so, and package walk makes the leaps.
//
//	narrow.go      finds that paths keep to a narrow part of the space
//	sections.go    finds the period, and the sections in which nothing changes
//	recurrence.go  needs no walk, where the strip is one point wide and nothing changes at all
package strip

import (
	"cmp"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// Method is a walk that leaps along a strip.
var Method = method.Method{
	Name:        "strip",
	Answers:     method.Total,
	Knows:       graph.HasModes | graph.HasVia | graph.HasSpread | graph.HasObstruction | graph.HasWeights,
	Plan:        offer,
	WorthAsking: 5e-3,
	Dense:       true,
	Kernels:     method.RowSums | method.RowProducts | method.Transforms,
}

func offer(job work.Job, r *method.Request) method.Plan {
	space, err := narrowSpace(job.Ctx, r.Graph)
	if err == nil {
		space, err = space.Weighed(job.Ctx, r.Modulus, false)
	}
	var offers [2]method.Plan
	if err == nil {
		offers = [2]method.Plan{planRecurrence(job, space, r.Modulus), planLeaps(job, space, r)}
	}
	if best := plan.Best(job, offers[:]...); best.Fits() {
		return best
	}
	return method.Unfit("it needs a narrow region whose rules change at only a few places along it")
}

// planLeaps offers a walk that leaps over the sections of a space, if it has any.
func planLeaps(job work.Job, space *graph.Space, r *method.Request) method.Plan {
	if space = withSections(space); space == nil {
		return method.Plan{}
	}
	p := walk.Plan(job, space, r)
	if r.Modulus == 0 && space.Weights == nil && job.Afford(p.Required()) != nil {
		return try(job, space, p)
	}
	return p
}

// try runs the plan of an exact count that seems too long to hold, within small limits. The count's bound
// grows exponentially with the length, but walls or patterns may leave the count far smaller. If the
// trial outgrows its limits, try returns the plan as it was.
func try(job work.Job, space *graph.Space, p method.Plan) method.Plan {
	const mostBytes, mostSeconds, leastSeconds = 32 << 20, 0.5, 1e-3
	residue := &method.Request{Want: method.Total, Modulus: 1<<61 - 1}
	if walk.Plan(job, space, residue).Seconds > mostSeconds {
		return p
	}
	// A leap holds the estimate of each of its squarings to this time limit, and so reads no clock.
	trial := job.Part(0)
	trial.MaxBytes = min(cmp.Or(job.MaxBytes, mostBytes), mostBytes)
	trial.MaxSeconds = max(mostSeconds/4/float64(len(space.Strip.Sections)), leastSeconds)
	answer, err := p.Run(trial)
	if err != nil {
		return p
	}
	e := plan.Estimate{How: "already counted, in a trial", Bits: float64(answer.Total.Sum().BitLen() + 1)}
	return method.Plan{Estimate: e, Run: func(work.Job) (method.Answer, error) { return answer, nil }}
}
