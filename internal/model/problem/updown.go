package problem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// CheckUpAndDown refuses patterns that tell the default U from D, if no map shows which way y runs, and
// either a condition reads y, or weights lead paths to a target with another y. The spec must be well formed.
func (s *Spec) CheckUpAndDown() error {
	var steps stepset.Set
	if s.Axes() != 2 || s.HasDefaultSteps() || shape.HasMap(s.Blocked) {
		return nil
	}
	if valid := s.setSteps(&steps, nil) == nil; !valid || steps.Named() {
		return nil
	}
	if names := steps.Names()[:steps.Len()]; !strings.Contains(names, "U") || !strings.Contains(names, "D") {
		return nil
	}
	var r Rules
	tallied := *s
	tallied.Use = Tallied // so that the rules keep its statistic
	valid := r.setPatterns(s, &steps) == nil && r.setScores(&tallied, &steps) == nil
	exchange := func(name rune) rune { return cmp.Or(map[rune]rune{'U': 'D', 'D': 'U'}[name], name) }
	keep := func(name rune) rune { return name }
	driftsInY := len(s.Weights) > 0 && s.Dims != nil && s.Dims[1] != 0
	if valid && (driftsInY || r.readsY(s.Blocked)) && !slices.Equal(r.describe(exchange), r.describe(keep)) {
		return fault.Invalidf("by default U is −y and D is +y, as on a board, " +
			"but beside a condition or a target in y they may be meant as on a graph; " +
			`name the steps, as in "R=1,0;U=0,1;D=0,-1;L=-1,0" for a graph, or "R=1,0;D=0,1;U=0,-1;L=-1,0" for a board`)
	}
	return nil
}

// readsY reports whether a condition or a value, on a board, depends on y or on dy.
func (r *Rules) readsY(blocked shape.Set) bool {
	const y, dy = 1, 4 // among the axes x, y, t, dx and dy
	var reads []int
	for where := range shape.Find[*shape.Where](blocked) {
		if condition, err := where.Condition(2); err == nil {
			reads = append(reads, condition.Reads()...)
		}
	}
	for _, end := range r.Ends {
		reads = append(reads, end.Reads()...)
	}
	for _, test := range r.Tests() {
		reads = append(reads, test.Condition.Reads()...)
	}
	for _, score := range slices.Concat(r.Weights, r.Stats) {
		reads = append(reads, score.Value.Reads()...)
	}
	return slices.Contains(reads, y) || slices.Contains(reads, dy)
}

// describe returns a sorted list of texts for the patterns, with the steps renamed. Rules
// that have the same list ask the same.
func (r *Rules) describe(rename func(name rune) rune) []string {
	texts := (&pattern.Node{Op: pattern.Either, Subs: r.Forbid}).Alternatives(rename)
	for _, required := range r.Require {
		texts = append(texts, fmt.Sprint("require ", required.Alternatives(rename)))
	}
	for i, score := range slices.Concat(r.Weights, r.Stats) {
		kind := fmt.Sprint("score ", i < len(r.Weights), score.Value, " ")
		alternatives := score.Pattern.Alternatives(rename)
		if slices.ContainsFunc(alternatives, func(text string) bool { return len(text) != 1 }) {
			alternatives = []string{fmt.Sprint(alternatives)} // several may end at one point, and then count once
		}
		for _, alternative := range alternatives {
			texts = append(texts, kind+alternative)
		}
	}
	slices.Sort(texts)
	return texts
}
