package problem

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
)

// A Score is a weight, or a part of the statistic: a pattern, and the value of each firing.
type Score struct {
	Pattern *pattern.Node
	// Value's axes are the point, then t, then the step that led there.
	Value *expr.Value
	Text  string

	source *expr.Expr
}

// ValueAfter returns the value after a given step, whose axes are just the point and t.
func (s *Score) ValueAfter(step []int) (*expr.Value, error) {
	return s.source.Value(len(step), expr.Vars{}, step)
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

// Wants reports whether a value of the statistic is from MinStat to MaxStat.
func (r *Rules) Wants(value *big.Rat) bool {
	return (r.MinStat == nil || value.Cmp(big.NewRat(int64(*r.MinStat), 1)) >= 0) &&
		(r.MaxStat == nil || value.Cmp(big.NewRat(int64(*r.MaxStat), 1)) <= 0)
}

func (r *Rules) setScores(spec *Spec, steps *Steps) error {
	for _, text := range spec.Weights {
		score, err := newScore(text, steps, false)
		if err != nil {
			return &RuleError{"weight", text, err}
		}
		r.Weights = append(r.Weights, score)
	}
	for _, text := range spec.Stats {
		score, err := newScore(text, steps, true)
		if err != nil {
			return &RuleError{"stat", text, err}
		}
		if spec.Use != Filter || spec.HasRange() {
			r.Stats = append(r.Stats, score)
		}
	}
	r.MinStat, r.MaxStat, r.Use = CloneInt(spec.MinStat), CloneInt(spec.MaxStat), spec.Use
	return nil
}

func newScore(text string, steps *Steps, isStat bool) (Score, error) {
	parsed, err := pattern.ParseScore(text, isStat)
	if err != nil {
		return Score{}, err
	}
	score := Score{Text: text, source: parsed.Value}
	score.Pattern, err = steps.bind(parsed.Pattern)
	switch {
	case err != nil:
	case isStat:
		score.Value, err = parsed.Value.Statistic(steps.axes, expr.Vars{})
	default:
		score.Value, err = parsed.Value.Value(steps.axes, expr.Vars{}, nil)
	}
	return score, err
}
