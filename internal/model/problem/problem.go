// Package problem checks a problem, and holds it in the terms in which it was asked.
//
// A [Spec] is what a caller wrote. [Problem.Set] finds its mistakes, and fills in
// what it left out:
//
//	Spec{Dims: {2, -1}}
//	Problem{From: {0, 0}, To: {2, -1}, Length: AnyLength, Steps: {1, 0} {0, -1}}
//
// It also proves that paths can't go on for ever, by giving them levels; see
// [stepset.Set]. For unit steps all this takes some nanoseconds an axis and allocates
// nothing. Other steps need a small linear program.
//
// Only three things interpret a Problem's rules: package compile, the plain DP that checks a count, and
// the fingerprint of a shard. All else asks the graph what a path may do.
package problem

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/valuemap"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Problem is a checked Spec. It shares no slice with the Spec.
type Problem struct {
	// From is the start. Of several, it is one on the lowest level, which is level 0.
	From []int
	stepset.End
	Steps   *stepset.Set
	Via     [][]int       // in the order in which a path must meet them; repeats are kept
	Blocked shape.Set     // nil if nothing is
	Cells   *valuemap.Map // nil if there is no map of values
	Rules   *Rules        // nil if there are none
}

// Set makes p the checked form of spec. It reuses p's storage. Mistakes in the
// blocked set are left for package region, which alone looks inside one.
func (p *Problem) Set(ctx context.Context, spec *Spec) (err error) {
	p.From, p.End, err = spec.StartAndEnd(p.From[:0], p.To[:0])
	if err != nil {
		return err
	}
	if spec.Avoids() {
		if spec, err = spec.withoutNeedlessAvoiding(ctx); err != nil {
			return err
		}
	}
	if p.Steps == nil {
		p.Steps = new(stepset.Set)
	}
	p.Blocked, p.Cells, p.Via, p.Rules = spec.Blocked, spec.Cells, nil, nil
	if spec.HasRules() {
		err = p.setRules(ctx, spec)
	} else if err = spec.setSteps(p.Steps, spec.Dims); err == nil {
		err = p.Steps.Lift(ctx, p.To != nil)
		if err != nil && spec.Blocked != nil && errors.Is(err, stepset.ErrEndless) { // the obstacles may leave no loop
			err = p.setRules(ctx, spec)
		}
	}
	if len(spec.Via) > len(spec.TimedVia()) && err == nil && (p.Rules == nil || !p.Rules.Returns) {
		p.Via = vec.CloneAll(spec.Via)
		slices.SortFunc(p.Via, func(a, b []int) int { return p.Steps.Height(a).Cmp(p.Steps.Height(b)) })
	}
	return err
}

// SetBoard is Set for unit steps from the origin to (x,y), with no rule but the obstacles. It spares
// a stream of millions of boards the checks of a whole spec, and returns false if Set would fail.
func (p *Problem) SetBoard(x, y int, blocked shape.Set) bool {
	if p.Steps == nil {
		p.Steps = new(stepset.Set)
	}
	p.From, p.To, p.Length = append(p.From[:0], 0, 0), append(p.To[:0], x, y), stepset.AnyLength
	p.Blocked, p.Cells, p.Via, p.Rules = blocked, nil, nil, nil
	return min(x, y) >= -fault.MaxCoordinate && max(x, y) <= fault.MaxCoordinate &&
		p.Steps.Reset(new(stepset.Given), 2, false, p.To) == nil
}

// Blocks reports whether a point is blocked, by asking the set itself.
func (p *Problem) Blocks(point []int) bool { return p.Blocked != nil && p.Blocked.Contains(point) }

// Level returns the level at which a path from p's start is at an end, or false
// if the end lies on no level.
func (p *Problem) Level(end stepset.End) (int, bool, error) {
	return p.Steps.Level(vec.Difference(end.To, p.From), end.Length)
}

// StepRange returns bounds on the number of steps in a path, from the distance to the target alone.
// The problem has no length.
func (p *Problem) StepRange() (fewest, most int) {
	if p.To == nil || p.Steps.Unlisted != nil || p.Rules != nil && p.Rules.Starts.Volume() > 1 {
		return 0, math.MaxInt
	}
	level, found, _ := p.Level(p.End) // the graph reports any error
	if !found {
		return 0, math.MaxInt
	}
	fewest = level
	for step := range p.Steps.Len() {
		rise := p.Steps.Rise(step)
		fewest, most = min(fewest, (level+rise-1)/rise), max(most, level/rise)
	}
	return fewest, most
}
