package problem

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// A Score is a weight, or a part of the statistic: a pattern, and the value of each of its matches.
type Score struct {
	Pattern *pattern.Node
	// Value's axes are the point, then t, then the step that led there.
	Value *expr.Value
	Text  string

	source *expr.Expr
	vars   expr.Vars
}

// ValueAfter returns the value after a given step, whose axes are just the point and t.
func (s *Score) ValueAfter(step []int) (*expr.Value, error) {
	return s.source.Value(len(step), s.vars, step)
}

// Uses returns what the values of some scores mention.
func Uses(lists ...[]Score) (uses expr.Uses) {
	for _, score := range slices.Concat(lists...) {
		uses |= score.source.Uses()
	}
	return uses
}

// Scored returns the patterns of the weights, and then those of the statistic.
func (r *Rules) Scored() (patterns []*pattern.Node) {
	for _, score := range slices.Concat(r.Weights, r.Stats) {
		patterns = append(patterns, score.Pattern)
	}
	return patterns
}

// StatRange returns the range that StatIs gives, or else MinStat and MaxStat.
func (s *Spec) StatRange() (r expr.Bounds, err error) {
	if s.MinStat != nil {
		r.Min = new(big.Rat).SetInt64(int64(*s.MinStat))
	}
	if s.MaxStat != nil {
		r.Max = new(big.Rat).SetInt64(int64(*s.MaxStat))
	}
	if s.StatIs == "" || s.KeepsBest() {
		return r, nil
	}
	if r, err = expr.ParseBounds(s.StatIs); err != nil {
		return r, &RuleError{"stat-is", s.StatIs, err}
	}
	return r, nil
}

// OnlyValue reports whether no more is wanted than the best statistic.
func (r *Rules) OnlyValue() bool { return r.Use == Minimized || r.Use == Maximized }

func (r *Rules) setScores(spec *Spec, steps *stepset.Set) (err error) {
	for _, text := range spec.Weights {
		score, err := newScore(text, steps, spec.Vars(), false)
		if err != nil {
			return &RuleError{"weight", text, err}
		}
		r.Weights = append(r.Weights, score)
	}
	for _, text := range spec.Stats {
		score, err := newScore(text, steps, spec.Vars(), true)
		if err != nil {
			return &RuleError{"stat", text, err}
		}
		if spec.Use != Ranged || spec.HasRange() {
			r.Stats = append(r.Stats, score)
		}
	}
	if r.Use = spec.Use; r.Use == Summed && r.Avoids() { // its methods keep the paths of each value apart anyway
		r.Use = Tallied
	}
	switch {
	case spec.StatIs == Min, spec.StatIs != Max && r.Use == Minimized:
		r.Best = 1
	case spec.StatIs == Max, r.Use == Maximized:
		r.Best = -1
	}
	if r.OnlyValue() {
		r.Weights = nil
	}
	r.StatRange, err = spec.StatRange()
	return err
}

func newScore(text string, steps *stepset.Set, vars expr.Vars, isStat bool) (Score, error) {
	parsed, err := pattern.ParseScore(text, isStat)
	if err != nil {
		return Score{}, err
	}
	score := Score{Text: text, source: parsed.Value, vars: vars}
	score.Pattern, err = bind(steps, parsed.Pattern, vars)
	switch {
	case err != nil:
	case isStat:
		score.Value, err = parsed.Value.Statistic(steps.Axes, vars)
	default:
		score.Value, err = parsed.Value.Value(steps.Axes, vars, nil)
	}
	return score, err
}
