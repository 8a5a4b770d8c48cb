package problem

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// This file checks the rules of a Spec, and turns them into Rules.

// ErrBothWays is the cause when steps that point toward the target can't.
var ErrBothWays = errors.New("the targets lie on both sides of the starts, so unit steps have no one direction")

// Signs returns the direction from the starts to the targets on each axis.
func Signs(starts, targets polytope.Box) ([]int, error) {
	signs := make([]int, len(starts.Lo))
	for axis := 0; axis < len(signs) && !starts.IsEmpty() && !targets.IsEmpty(); axis++ {
		behind, ahead := targets.Lo[axis] < starts.Hi[axis], targets.Hi[axis] > starts.Lo[axis]
		switch {
		case behind && ahead:
			return nil, fault.Invalidf("on %s, %w", vec.AxisName(axis, len(signs)), ErrBothWays)
		case behind:
			signs[axis] = -1
		case ahead:
			signs[axis] = 1
		}
	}
	return signs, nil
}

func isPoint(box *polytope.Box) bool { return box != nil && slices.Equal(box.Lo, box.Hi) }

// setRules does the work of Set for a spec that HasRules. Set has already given p its start and its end.
func (p *Problem) setRules(ctx context.Context, spec *Spec) (err error) {
	if err := spec.checkRules(len(p.From)); err != nil {
		return err
	}
	r := &Rules{Starts: polytope.Box{Lo: p.From, Hi: p.From}.Clone(), MaxLength: p.Length}
	via := spec.TimedVia()
	if r.ThenShortest = spec.Shortest && spec.KeepsBest(); r.ThenShortest { // the best paths may have any length
		spec = new(*spec)
		spec.Shortest = false
	}
	if r.Shortest = spec.Shortest; spec.Starts != nil {
		r.Starts = spec.Starts.Clone()
	}
	badStarts, err := r.narrowStarts(spec)
	if err != nil {
		return err
	}
	if spec.Targets != nil {
		r.Targets = new(spec.Targets.Clone())
	} else if p.To != nil {
		r.Targets = new(polytope.Box{Lo: p.To, Hi: p.To}.Clone())
	}
	if spec.MaxLength != nil {
		p.Length = *cmp.Or(spec.Length, new(int))
	}
	p.From = slices.Clone(r.Starts.Lo)
	if isPoint(r.Targets) {
		p.To = slices.Clone(r.Targets.Lo)
	}
	r.Empty = r.Empty || r.Starts.IsEmpty() || r.Targets != nil && r.Targets.IsEmpty() || r.MaxLength < p.Length
	r.Spread = spec.IsSpread() || spec.Shortest || r.ThenShortest || spec.Avoids()
	r.SelfAvoiding, r.Hamiltonian = spec.SelfAvoiding || spec.Hamiltonian, spec.Hamiltonian
	r.Closed, r.Trail = spec.isClosed(), spec.Trail

	var signs []int
	if r.Targets != nil && spec.HasDefaultSteps() {
		signs, err = Signs(r.Starts, *r.Targets)
	}
	if err := cmp.Or(err, spec.setSteps(p.Steps, signs)); err != nil {
		return err
	}
	r.setObstruction(spec, p.Steps)
	needsEachStep := spec.Shortest || r.Obstructs() || r.Avoids() ||
		len(spec.BlockedEdges)+len(spec.Weights)+len(spec.Stats) > 0
	if p.Steps.Unlisted != nil && needsEachStep {
		return p.Steps.ErrUnlisted()
	}
	if err := cmp.Or(r.setPatterns(spec, p.Steps), r.setEdges(spec, p.Steps), r.setScores(spec, p.Steps)); err != nil {
		return err
	}
	if err := r.requireLandings(via, p.Steps); err != nil {
		return err
	}
	if r.Forbid = append(r.Forbid, badStarts...); p.Steps.Unlisted != nil && r.TestsUse(expr.UsesStep) {
		return p.Steps.ErrUnlisted()
	}
	if r.Spread {
		p.From, err = p.Steps.LiftAcross(ctx, r.Starts)
	} else {
		err = p.Steps.Lift(ctx, p.To != nil)
	}
	if errors.Is(err, stepset.ErrEndless) && p.Steps.Unlisted == nil {
		err = p.letReturn(ctx, r, spec)
	}
	if err == nil && spec.MinLength != nil {
		err = p.forbidShorter(r, *spec.MinLength)
	}
	if r.Spread || r.Obstructs() || len(r.Forbid)+len(r.Require)+len(r.Edges)+len(r.Weights)+len(r.Stats) > 0 {
		p.Rules = r
	}
	return err
}

// forbidShorter adds the rule that a path has at least the given number of steps. The rule is a pattern, which rules
// out the fastest methods. So forbidShorter first looks whether the distance to the target settles the matter.
func (p *Problem) forbidShorter(r *Rules, least int) error {
	if r.Avoids() { // whose levels are lengths
		p.Length = least
		return nil
	}
	fewest, most := 0, math.MaxInt
	if !r.Spread {
		fewest, most = p.StepRange()
	}
	text := fmt.Sprintf("[t<%d]$", least)
	switch {
	case least <= fewest:
		return nil
	case r.Returns: // whose rules may not read t
		text = fmt.Sprintf("^.{0,%d}$", least-1)
	case least > most:
		text = "$" // which every path has
	}
	tooShort, err := parse(p.Steps, text, expr.Vars{})
	r.Forbid = append(r.Forbid, tooShort)
	return err
}

func (r *Rules) setPatterns(spec *Spec, steps *stepset.Set) error {
	for _, text := range spec.End {
		if _, err := r.addEnd(text, steps.Axes, spec.Vars()); err != nil {
			return &RuleError{"end", text, err}
		}
	}
	if spec.Stop != "" {
		parsed, err := r.addEnd(spec.Stop, steps.Axes, spec.Vars())
		var leaving *pattern.Node
		if err == nil {
			leaving, err = pattern.Leaving(parsed, steps.Axes, spec.Vars())
		}
		if err != nil {
			return &RuleError{"stop", spec.Stop, err}
		}
		r.Stop, r.Forbid = r.Ends[len(r.Ends)-1], append(r.Forbid, leaving)
	}
	bind := func(rule string, texts []string, list *[]*pattern.Node) error {
		for _, text := range texts {
			bound, err := parse(steps, text, spec.Vars())
			if err != nil {
				return &RuleError{rule, text, err}
			}
			*list = append(*list, bound)
		}
		return nil
	}
	return cmp.Or(bind("forbid", spec.Forbid, &r.Forbid), bind("require", spec.Require, &r.Require))
}

// parse returns a pattern, bound to the steps.
func parse(s *stepset.Set, text string, vars expr.Vars) (*pattern.Node, error) {
	parsed, err := pattern.Parse(text)
	if err != nil {
		return nil, err
	}
	return bind(s, parsed, vars)
}

func bind(s *stepset.Set, p *pattern.Pattern, vars expr.Vars) (*pattern.Node, error) {
	return p.Bind(s.Axes, strings.ReplaceAll(s.Names(), string(stepset.Unnamed), ""), vars)
}

func (r *Rules) addEnd(text string, axes int, vars expr.Vars) (*expr.Expr, error) {
	parsed, err := expr.Parse(text)
	if err != nil {
		return nil, err
	}
	condition, err := parsed.Condition(axes, vars)
	r.Ends = append(r.Ends, condition)
	return parsed, cmp.Or(err, parsed.CheckNotOverPath())
}

func (r *Rules) setEdges(spec *Spec, steps *stepset.Set) error {
	var joins vec.Index // the vectors between the two points of an edge
	for i := 0; len(spec.BlockedEdges) > 0 && i < steps.Len(); i++ {
		joins.Add(steps.Vectors()[i])
		if spec.Slide { // it also goes between the points on its way
			shortest, _ := vec.Primitive(steps.Vectors()[i])
			joins.Add(shortest)
		}
	}
	for _, edge := range spec.BlockedEdges {
		a, b := edge[0], edge[1]
		const what = "an edge's point"
		if err := cmp.Or(vec.Check(what, a, steps.Axes), vec.Check(what, b, steps.Axes)); err != nil {
			return err
		}
		// The default steps join all neighbours, even on an axis where the problem stands still.
		_, neighbours := stepset.AsUnitStep(vec.Difference(a, b))
		leads := func(from, to []int) bool { return joins.Find(vec.Difference(to, from)) >= 0 }
		if !leads(a, b) && !leads(b, a) && (!spec.HasDefaultSteps() || !neighbours) {
			text := vec.Format(a) + ":" + vec.Format(b)
			return &RuleError{"block-edge", text,
				fault.Invalidf("no step joins these points; an edge is between two points that are one step apart")}
		}
		r.Edges = append(r.Edges, [2][]int{slices.Clone(a), slices.Clone(b)})
	}
	return nil
}

// setObstruction sets Slide and Corners.
func (r *Rules) setObstruction(spec *Spec, steps *stepset.Set) {
	if !spec.MayObstruct() {
		return
	}
	mayBeStopped, onMovingAI := spec.Blocked != nil || len(spec.BlockedEdges) > 0, shape.HasMovingAIMap(spec.Blocked)
	for _, step := range steps.Vectors() {
		vector, multiple := vec.Primitive(step)
		r.Slide = r.Slide || spec.Slide && multiple > 1 && mayBeStopped
		r.Corners = r.Corners || onMovingAI && vec.IsDiagonal(vector) && (multiple == 1 || spec.Slide)
	}
}

// narrowStarts cuts the box of starts back to where the spec's conditions on a start may hold. For each condition it
// returns a pattern to forbid, which matches a start at which the condition fails.
func (r *Rules) narrowStarts(spec *Spec) (forbid []*pattern.Node, _ error) {
	for _, text := range spec.Start {
		failing, err := r.narrowBy(text, spec.Vars())
		if err != nil {
			return nil, &RuleError{"start", text, err}
		}
		forbid = append(forbid, failing)
	}
	return forbid, nil
}

func (r *Rules) narrowBy(text string, vars expr.Vars) (*pattern.Node, error) {
	const operations = 1 << 16 // which take about a millisecond
	parsed, err := expr.Parse(text)
	if err != nil {
		return nil, err
	}
	box := r.Starts
	condition, err := parsed.Condition(len(box.Lo), vars)
	if err := cmp.Or(err, parsed.CheckNotOverPath()); err != nil {
		return nil, err
	}
	if !box.IsEmpty() {
		lo, hi := condition.Search(box.Lo, box.Hi, operations).Enclose(box.Lo, box.Hi, expr.Holds)
		if r.Empty = r.Empty || lo == nil; lo != nil {
			r.Starts = polytope.Box{Lo: lo, Hi: hi}
		}
	}
	return pattern.Starting(parsed.Not(), len(box.Lo), vars)
}

// letReturn gives levels to steps that can return, in a problem with no length. They count the steps, and the compiler
// must find out whether the rules keep those finite.
func (p *Problem) letReturn(ctx context.Context, r *Rules, spec *Spec) (err error) {
	if r.UsesTime() {
		return fault.Invalidf("%w, and a rule reads t, so no search can show that the paths end", stepset.ErrEndless)
	}
	r.Returns, r.Spread, p.Steps.Timed = true, true, true
	if err := r.requireLandings(spec.Via, p.Steps); err != nil {
		return err
	}
	p.From, err = p.Steps.LiftAcross(ctx, r.Starts)
	return err
}

// requireLandings makes a pattern of each via point, for paths that may meet those points in any order.
func (r *Rules) requireLandings(via [][]int, steps *stepset.Set) error {
	for _, point := range via {
		var equations []string
		for axis, x := range point {
			equations = append(equations, fmt.Sprintf("x%d=%d", axis+1, x))
		}
		landing, err := parse(steps, "["+strings.Join(equations, " and ")+"]", expr.Vars{})
		if err != nil {
			return err
		}
		r.Require = append(r.Require, landing)
	}
	return nil
}
