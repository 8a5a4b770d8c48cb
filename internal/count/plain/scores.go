package plain

import (
	"cmp"
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/model/problem"
)

// paths is the paths to a state: the sum of their weights and, if the statistic is
// summed, that of their weights times their statistics. Both are residues.
type paths struct{ weight, statistic uint64 }

// An effect is what the matches of some weights and statistics do to a path.
type effect struct {
	weight uint64
	adds   *big.Rat
}

// A scorer works out weights and statistics, straight from their values' trees. It numbers
// what must be part of a state.
type scorer struct {
	rules   *problem.Rules
	scores  []problem.Score
	modulus uint64

	values   []*big.Rat // of the statistic; the first is 0
	endings  []effect   // from 1 on, which is to do nothing
	valueOf  map[string]int
	endingAt map[string]int
}

func newScorer(rules *problem.Rules, modulus uint64) *scorer {
	s := &scorer{rules: rules, scores: slices.Concat(rules.Weights, rules.Stats), modulus: modulus}
	s.valueOf, s.endingAt = map[string]int{"0": 0}, map[string]int{}
	s.values, s.endings = []*big.Rat{new(big.Rat)}, []effect{{}, s.effectOf(nil, nil, nil)}
	return s
}

// effectOf returns the effect of the matches in one list that aren't in another.
func (s *scorer) effectOf(matched, except, values []int) effect {
	e := effect{weight: 1 % s.modulus}
	for _, i := range matched {
		switch {
		case slices.Contains(except, i):
		case i < len(s.rules.Weights):
			e.weight = s.times(e.weight, s.scores[i].Value.At(values))
		default:
			e.adds = new(big.Rat).Add(cmp.Or(e.adds, s.values[0]), s.scores[i].Value.At(values))
		}
	}
	return e
}

// times multiplies a residue by a fraction. It gives 0 if that is nil or has no residue,
// which the first count has shown not to happen on a path.
func (s *scorer) times(residue uint64, f *big.Rat) uint64 {
	if f == nil {
		return 0
	}
	m, z := new(big.Int).SetUint64(s.modulus), big.NewInt(1)
	if !f.IsInt() && z.ModInverse(f.Denom(), m) == nil {
		return 0
	}
	return s.product(residue, z.Mod(z.Mul(z, f.Num()), m).Uint64())
}

func (s *scorer) product(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return bits.Rem64(hi, lo, s.modulus)
}

// apply returns some paths, and the number of their statistic, after an effect.
func (s *scorer) apply(e effect, p paths, value int) (paths, int) {
	if e.weight != 1 {
		p = paths{s.product(p.weight, e.weight), s.product(p.statistic, e.weight)}
	}
	switch {
	case e.adds == nil:
	case s.rules.Use == problem.Summed:
		p.statistic = sum(p.statistic, s.times(p.weight, e.adds), s.modulus)
	default:
		next := new(big.Rat).Add(s.values[value], e.adds)
		value = number(s.valueOf, next.RatString(), &s.values, next)
	}
	return p, value
}

// gain returns how much the statistic has risen from one of its numbers to another.
func (s *scorer) gain(from, to int) *big.Rat {
	if from == 0 {
		return s.values[to]
	}
	return new(big.Rat).Sub(s.values[to], s.values[from])
}

func (s *scorer) endingOf(e effect) int {
	if e == s.endings[1] {
		return 1
	}
	return number(s.endingAt, fmt.Sprint(e.weight, e.adds), &s.endings, e)
}

// number returns the place in a list of the value with some key, and appends it if it is new.
func number[T any](places map[string]int, key string, list *[]T, value T) int {
	if _, known := places[key]; !known {
		places[key], *list = len(*list), append(*list, value)
	}
	return places[key]
}

// end adds to a tally some paths that end, and reports whether their statistic lets them count.
func (s *scorer) end(tally Tally, p paths, value, ending int) bool {
	p, value = s.apply(s.endings[ending], p, value)
	if !s.rules.StatRange.Contains(s.values[value]) {
		return false
	}
	if s.rules.Use == problem.Summed {
		p.weight = p.statistic
	}
	key := s.values[value].RatString()
	tally[key] = sum(tally[key], p.weight, s.modulus)
	return true
}

// bytes estimates the memory that the scorer holds.
func (s *scorer) bytes() float64 {
	const entryBytes = 200
	return entryBytes * float64(len(s.values)+len(s.endings))
}
