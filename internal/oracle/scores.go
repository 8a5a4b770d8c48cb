package oracle

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/model/doubt"
	"github.com/latticepath/latticepath/internal/model/expr"
)

// Scored is a Ruled with weights and a statistic.
type Scored struct {
	Ruled
	// WeightOf and StatOf have one for each of the Paths. A weight is nil if it divides by zero.
	WeightOf, StatOf []*big.Rat
	// Undefined is true if a weight divides by zero on a path, whatever its statistic.
	Undefined bool
}

// A value gives a fraction from a point, t and the last step, or nil if it divides by zero.
type value func(p []int, t int, step []int) *big.Rat

func ratio(a, b int) *big.Rat {
	if b == 0 {
		return nil
	}
	return big.NewRat(int64(a), int64(b))
}

// value returns a random value. Only that of a weight divides by what varies.
func (m *maker) value(isWeight bool) (string, value) {
	axis, a, b := m.IntN(len(m.path[0])), m.between(-2, 5), m.between(1, 4)
	x, dx := fmt.Sprint("x", axis+1), fmt.Sprint("dx", axis+1)
	kinds := 9
	if isWeight {
		kinds = 13
	}
	switch m.IntN(kinds) {
	case 0, 1:
		return fmt.Sprint(a), func([]int, int, []int) *big.Rat { return ratio(a, 1) }
	case 2, 9:
		return fmt.Sprintf("%d/%d", a, b), func([]int, int, []int) *big.Rat { return ratio(a, b) }
	case 3:
		return fmt.Sprintf("%s+%d", x, a), func(p []int, _ int, _ []int) *big.Rat { return ratio(p[axis]+a, 1) }
	case 4:
		return fmt.Sprintf("%s-%s/2", x, dx), func(p []int, _ int, d []int) *big.Rat { return ratio(2*p[axis]-d[axis], 2) }
	case 5:
		return fmt.Sprintf("0.25t+abs(%s)//2", x), func(p []int, t int, _ []int) *big.Rat { return ratio(t+max(p[axis], -p[axis])/2*4, 4) }
	case 6:
		return fmt.Sprintf("max(%s/3,1/2)^2", x), func(p []int, _ int, _ []int) *big.Rat { return ratio(max(2*p[axis], 3)*max(2*p[axis], 3), 36) }
	case 7:
		return fmt.Sprintf("10^14*(%d+%s^2)", b, dx), func(_ []int, _ int, d []int) *big.Rat { return ratio(1e14*(b+d[axis]*d[axis]), 1) }
	case 8:
		return fmt.Sprintf("(%s/2)%%2", x), func(p []int, _ int, _ []int) *big.Rat { return ratio(p[axis]&3, 2) }
	case 10:
		return fmt.Sprintf("(%s+3)/(t+1)", x), func(p []int, t int, _ []int) *big.Rat { return ratio(p[axis]+3, t+1) }
	case 11:
		return fmt.Sprintf("1/(%s-%d)", x, a), func(p []int, _ int, _ []int) *big.Rat { return ratio(1, p[axis]-a) }
	}
	return fmt.Sprintf("1+1/(%s^2+1)", x), func(p []int, _ int, _ []int) *big.Rat { return ratio(p[axis]*p[axis]+2, p[axis]*p[axis]+1) }
}

// score returns a random weight or statistic, and the values of its matches along a path.
func (m *ruleMaker) score(isWeight bool) (string, func(w *walked) []*big.Rat) {
	text, match := m.pattern(strings.ReplaceAll(m.Names, "_", ""), m.between(0, 2))
	valueText, valueAt := m.value(isWeight)
	// The empty brackets keep a pattern that ends in an open repeat from being refused.
	return text + "(): " + valueText, func(w *walked) (values []*big.Rat) {
		ends := match(w, 1<<len(w.points)-1)
		for t, point := range w.points {
			if step := append([][]int{make([]int, len(point))}, w.steps...)[t]; ends>>t&1 != 0 {
				values = append(values, valueAt(point, t, step))
			}
		}
		return values
	}
}

// drawScores draws the weights, the statistic and its range, and returns what they give a path.
func (m *ruleMaker) drawScores() (weightOf, statOf func(w *walked) *big.Rat) {
	fold := func(count int, isWeight bool, texts *[]string, first int, op func(z, a, b *big.Rat) *big.Rat) func(*walked) *big.Rat {
		var all []func(*walked) []*big.Rat
		for range count {
			text, matches := m.score(isWeight)
			*texts, all = append(*texts, text), append(all, matches)
		}
		return func(w *walked) *big.Rat {
			result := ratio(first, 1)
			for _, matches := range all {
				for _, value := range matches(w) {
					if value == nil {
						return nil
					}
					op(result, result, value)
				}
			}
			return result
		}
	}
	weightOf = fold(m.IntN(3), true, &m.Weights, 1, (*big.Rat).Mul)
	statOf = fold(m.between(1, 2), false, &m.Stats, 0, (*big.Rat).Add)
	least := m.between(-2, 6)
	most := least + m.IntN(2)*m.IntN(8)
	if m.IntN(8) == 0 {
		m.StatIs = fmt.Sprintf("%d/2..%d.25", least, most+2)
		m.statRange = expr.Bounds{Min: ratio(least, 2), Max: ratio(4*most+9, 4)}
		return weightOf, statOf
	}
	if m.IntN(3) == 0 {
		m.MinStat, m.statRange.Min = &least, ratio(least, 1)
	}
	if m.IntN(3) == 0 || m.MinStat != nil && m.IntN(2) == 0 {
		m.MaxStat, m.statRange.Max = &most, ratio(most, 1)
	}
	return weightOf, statOf
}

// WithScores draws problems that combine weights and a statistic with every kind of rule.
var WithScores = rapid.Custom(func(t *rapid.T) Scored {
	source := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")))
	for {
		m := newRuleMaker(source)
		weightOf, statOf := m.drawScores()
		if doubt.Check(&m.Spec, false) != nil {
			continue
		}
		var s Scored
		m.wants = append(m.wants, func(w *walked) bool { // the last, so it sees only paths that keep the rules
			s.Undefined = s.Undefined || weightOf(w) == nil
			stat := statOf(w)
			return (m.statRange.Min == nil || stat.Cmp(m.statRange.Min) >= 0) &&
				(m.statRange.Max == nil || stat.Cmp(m.statRange.Max) <= 0)
		})
		s.Ruled = Ruled{m.Case, m.list()}
		for _, path := range s.Paths {
			w := &walked{points: s.PointsOf(path)}
			for _, step := range path.Steps {
				w.steps, w.names = append(w.steps, m.steps[step]), append(w.names, m.names[step])
			}
			s.WeightOf, s.StatOf = append(s.WeightOf, weightOf(w)), append(s.StatOf, statOf(w))
		}
		if len(s.Paths) > 1 || len(s.Paths) == 1 && m.IntN(4) == 0 || !m.Shortest && m.IntN(64) == 0 {
			return s
		}
	}
})
