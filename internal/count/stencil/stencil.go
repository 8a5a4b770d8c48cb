// Package stencil is the DP for paths that fill a box. It has the recurrence of package walk,
//
//	ways(u) = Σ ways(v) over the arcs from v to u, or 0 if u is not allowed,
//
// but keeps each level in a dense array. An arc is then a fixed distance in memory, and a row costs little more
// than its additions. Numerical analysts call such a fixed pattern of neighbours a stencil.
//
// Four things make it quicker than walk, where they apply:
//
//   - Paths with a free end are counted backward, for every length at once. With n steps left, the points that are
//     over n steps from every obstacle all have the same count, and share one cell (course.go).
//   - Several levels advance together, so that they read one another from the cache (group.go).
//   - Residues of a small modulus take 16 or 32 bits each (lanes.go).
//   - If only the leading digits are wanted, a cell keeps only its leading bits, and the pass leaves out the states
//     that hardly any path reaches (rounding.go).
//
// Of the other files, pass.go runs the groups, layout.go places their cells in memory, rows.go fills those cells,
// read.go adds up the paths that end, chernoff.go bounds a rounded pass, and estimate.go says what a pass costs.
package stencil

import (
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// Method is the dense DP, for steps that each climb one level.
var Method = method.Method{
	Name:        "stencil",
	Answers:     method.Total | method.EachEnd,
	Knows:       graph.HasModes | graph.HasSpread | graph.HasWeights,
	Plan:        offer,
	WorthAsking: 0.02,
	Dense:       true,
	Kernels:     method.RowSums,
}

// directions is the ways in which a pass may go. Tests force each.
var directions = []func(work.Job, *method.Request) method.Plan{planForward, planBackward}

func offer(job work.Job, r *method.Request) method.Plan {
	const mostAxes = 8 // beyond which a box is nearly all corners
	if r.Graph.Axes() > mostAxes || r.Graph.Steps.Unlisted != nil || r.Graph.Steps.Len() == 0 {
		return method.Unfit("it needs listed steps, in at most 8 axes")
	}
	var plans []method.Plan
	for _, direction := range directions {
		plans = append(plans, direction(job, r))
	}
	if best := plan.Best(job, plans...); best.Fits() {
		return best
	}
	return plans[0]
}

func planForward(job work.Job, r *method.Request) method.Plan {
	space, err := r.Graph.WeighedSpace(job.Ctx, r.Modulus)
	if err != nil {
		return method.Refused(err)
	}
	if space.LongestRise() > 1 || space.Entry.Box.Hi[0] > 0 {
		return method.Unfit("it needs steps that each climb one level, and starts that are all on the first")
	}
	if readsStates(r) {
		space = space.LeadingTo(r.Ends)
	}
	return planCourse(job, r, &course{space: space})
}

func planBackward(job work.Job, r *method.Request) method.Plan {
	points, err := r.Graph.PointSpace(job.Ctx, r.Modulus)
	switch {
	case err != nil:
		return method.Refused(err)
	case points == nil || r.Want == method.EachEnd && r.Ends[0].To != nil:
		return method.Unfit("a backward pass needs one start, and a free end")
	}
	return planCourse(job, r, &course{space: points.Reverse(), points: points})
}

// planCourse offers a pass along a course, of which only the spaces are set.
func planCourse(job work.Job, r *method.Request, c *course) method.Plan {
	if !c.setArcs(r.Modulus) {
		return method.Unfit("its weights must be small constants on the steps, and not negative")
	}
	c.setRounding(r)
	c.setHull()
	e, size := c.estimate(job, r)
	if e.Err != nil {
		return method.Refused(e.Err)
	}
	for size.threads > 1 && job.Afford(work.Cost{Bytes: e.Bytes}) != nil { // each thread holds some sheets of its own
		e, size = c.estimate(job.WithThreads(size.threads/2), r)
	}
	return method.Plan{Estimate: e, Run: func(job work.Job) (answer method.Answer, err error) {
		reader, err := newReader(c, r)
		if err != nil {
			return answer, err
		}
		reader.advance = c.begin(size, reader)
		if r.Want == method.EachEnd {
			return method.Answer{AtEnd: reader.atEnd}, nil
		}
		answer.Total, err = reader.atEnd(job, 0)
		return answer, err
	}}
}

// begin starts a pass with the narrowest lanes that will do, and returns the function that advances it.
func (c *course) begin(size size, r *reader) func(work.Job, int) error {
	switch modulus := c.arith.Modulus(); {
	case c.laneBytes() == 2:
		return newPass(c, sum16, narrow[uint16]{modulus}, size, r).advance
	case c.laneBytes() == 4:
		return newPass(c, sum32, narrow[uint32]{modulus}, size, r).advance
	case modulus == 0:
		return newPass(c, sum64, words{c.arith}, size, r).advance
	}
	return newPass(c, words{c.arith}.sum, words{c.arith}, size, r).advance
}

// laneBytes returns the size of a lane. A narrow one must hold the sum of two residues.
func (c *course) laneBytes() int {
	switch modulus := c.arith.Modulus(); {
	case modulus == 0 || modulus > 1<<31:
		return 8
	case modulus > 1<<15:
		return 4
	}
	return 2
}
