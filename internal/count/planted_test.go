package count_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/lattice"
)

// These tests plant two rules in the compiler alone. Each builds its graph directly, and no method, no
// measure and no part of the planner has heard of it. All of them must give the right number, or decline.

// noStepTwice gives a graph a mode for each old mode and last step, so that no vector is taken twice running.
func noStepTwice(g *graph.Graph) {
	steps, old := g.Steps.Vectors(), g.Modes
	g.Modes = nil
	for last := -1; last < len(steps); last++ {
		for _, mode := range old {
			arcs := mode.Arcs
			mode.Starts, mode.Arcs = mode.Starts && last < 0, nil
			for _, arc := range arcs {
				if last < 0 || !slices.Equal(steps[arc.Step], steps[last]) {
					arc.To += int32((int(arc.Step) + 1) * len(old))
					mode.Arcs = append(mode.Arcs, arc)
				}
			}
			g.Modes = append(g.Modes, mode)
		}
	}
}

// halveEachStep gives every arc a further weight of 1/2.
func halveEachStep(g *graph.Graph) {
	if g.Effects == nil {
		for step := graph.NoStep; step < g.Steps.Len(); step++ {
			g.Effects = append(g.Effects, graph.Effect{Step: step, Weight: expr.Constant(1, 1), Adds: expr.Constant(0, 1)})
		}
		for _, mode := range g.Modes {
			for i, arc := range mode.Arcs {
				mode.Arcs[i].Effect = int32(arc.Step) + 1
			}
		}
	}
	for i, e := range g.Effects {
		if e.Step != graph.NoStep {
			g.Effects[i].Weight = expr.Product(e.Weight, expr.Constant(1, 2))
		}
	}
}

// plant adds a rule to the compiler, for the problems that it picks, until the test ends.
func plant(t *testing.T, rule func(*graph.Graph), picks func(*problem.Problem) bool) {
	oracle.Set(t, &compile.Rules, append(slices.Clip(compile.Rules), func(_ context.Context, prog *compile.Program) error {
		if picks(&prog.Problem) {
			rule(&prog.Graph)
		}
		return nil
	}))
}

func forbidEachStepTwice(spec *problem.Spec, steps [][]int) {
	if len(steps) > 13 { // which would make too many modes to be quick
		spec.Err = fault.ErrLimit
	}
	for _, step := range steps {
		var tests []string
		for axis, x := range step {
			tests = append(tests, fmt.Sprintf("dx%d=%d", axis+1, x))
		}
		spec.Forbid = append(slices.Clip(spec.Forbid), "["+strings.Join(tests, " and ")+"]{2}")
	}
}

func weighEachStep(spec *problem.Spec, _ [][]int) {
	spec.Weights = append(slices.Clip(spec.Weights), ".: 1/2")
}

func TestEveryMethodFollowsAPlantedRuleOrDeclines(t *testing.T) {
	for _, test := range []struct {
		name    string
		rule    func(*graph.Graph)
		respell respelling
		fitting []string
	}{
		{"no step twice", noStepTwice, forbidEachStepTwice, []string{"walk", "strip"}},
		{"halves", halveEachStep, weighEachStep, []string{"walk", "strip", "formula", "sweep", "axes", "symmetry"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			oracle.Set(t, &walk.LeapPeriods, 0)
			all := make([][]*trial, len(shapes))
			for i, shape := range shapes {
				for _, seed := range seeds(9, *trials/2) {
					if c := newTrial(shape.draw, seed, test.respell); c != nil && c.modulus%2 == min(c.modulus, 1) {
						all[i] = append(all[i], c)
					}
				}
			}
			plant(t, test.rule, func(*problem.Problem) bool { return true })
			r := &record{counts: map[string]int{}}
			for i, shape := range shapes {
				for _, c := range all[i] {
					r.run(t, shape.name, c)
				}
			}
			t.Log(r.counts)
			r.need(t, 5, test.fitting...)
			r.need(t, 5, "auto sequence", "auto share", "auto tally", "auto sum", "auto mean")
		})
	}
}

// A spare letter among the names switches a planted rule on, so that one sequence has terms with and without it.
func TestTheWholeLibraryFollowsAPlantedRule(t *testing.T) {
	plant(t, noStepTwice, func(p *problem.Problem) bool { return strings.Contains(p.Steps.Names(), "T") })
	plant(t, halveEachStep, func(p *problem.Problem) bool { return strings.Contains(p.Steps.Names(), "H") })
	cube := func(names string) lattice.Problem {
		return lattice.Problem{Dims: []int{3, 3, 3}, Steps: must(lattice.NamedSteps("unit", []int{3, 3, 3})), Names: "___" + names}
	}
	problems, want := []lattice.Problem{cube(""), cube("T"), cube("H"), cube("TH"), cube("")}, "1680 174 105/32 87/256 1680"

	for _, method := range []lattice.Method{lattice.Auto, lattice.Walk} {
		var terms []string
		for result, err := range lattice.Sequence(t.Context(), slices.Values(problems), lattice.WithMethod(method)) {
			terms = append(terms, must(result, err).Rat().RatString())
		}
		if got := strings.Join(terms, " "); got != want {
			t.Errorf("a sequence by %s is %s, want %s", method, got, want)
		}
	}
	for i, p := range problems {
		want := strings.Fields(want)[i]
		for _, method := range count.Names() {
			if got, err := lattice.CountRat(t.Context(), p, lattice.WithMethod(lattice.Method(method))); err == nil && got.RatString() != want {
				t.Errorf("%s with %s gives %v, want %s", method, p.Names, got, want)
			}
		}
		for cell, err := range lattice.Table(t.Context(), p) {
			if got := (lattice.Result{Count: must(cell, err).Through, Fraction: cell.Fraction}).Rat(); got.RatString() != want {
				t.Errorf("with %s, a table has %v paths through the start, want %s", p.Names, got, want)
			}
			break
		}
		listed, refused := 0, false
		for _, err := range lattice.Paths(t.Context(), p) {
			listed, refused = listed+1, err != nil
		}
		ranked := must(lattice.NewIndex(t.Context(), p)).Count()
		if weighted := strings.Contains(p.Names, "H"); weighted != refused || weighted != (ranked == nil) || !weighted && (fmt.Sprint(listed) != want || ranked.String() != want) {
			t.Errorf("with %s, %d paths are listed and %v are ranked, want %s", p.Names, listed, ranked, want)
		}
	}
	// The plain DP hasn't heard of the rule either, so a check must fail.
	if _, err := lattice.Count(t.Context(), cube("T"), lattice.WithVerify()); !errors.Is(err, lattice.ErrMismatch) {
		t.Errorf("a check gives %v", err)
	}
}
