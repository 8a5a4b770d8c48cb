package walker

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/model/graph"
)

// A Score is the weight and the statistic of a path, or of one effect. Its numbers must not be changed.
type Score struct {
	Weight, Value *big.Rat
	// Err is set in place of those if one of them has divided by zero.
	Err error

	wanted bool // paths with this score count
}

// scores numbers the scores that a walker has met, and remembers what each pair of them comes to.
type scores struct {
	graph    *graph.Graph
	list     []Score
	numberOf map[string]int32
	products map[[2]int32]int32
	text     int // the bytes in the keys of numberOf
}

// unscored is the number of the score that changes nothing.
const unscored = 0

func newScores(g *graph.Graph) scores {
	s := scores{graph: g, numberOf: map[string]int32{}, products: map[[2]int32]int32{}}
	s.number(big.NewRat(1, 1), new(big.Rat))
	return s
}

// Score returns the score that has the given number.
func (w *Walker) Score(number int32) Score { return w.scores.list[number] }

func (s *scores) number(weight, value *big.Rat) int32 {
	key := weight.RatString() + " " + value.RatString()
	number, known := s.numberOf[key]
	if !known {
		number, s.text = int32(len(s.list)), s.text+len(key)
		s.numberOf[key], s.list = number, append(s.list, Score{Weight: weight, Value: value, wanted: s.graph.Wants(value)})
	}
	return number
}

// of returns the score of one of the graph's effects, at a point that has t after it.
func (s *scores) of(effect int32, at []int) int32 {
	if s.graph.Effects == nil {
		return unscored
	}
	e := &s.graph.Effects[effect]
	weight, value := e.Weight.At(at), e.Adds.At(at)
	if weight != nil && value != nil {
		return s.number(weight, value)
	}
	err := graph.Undefined(e.Weight, at)
	if weight != nil { // a statistic always has a value, but a power may be too long to find
		err = graph.ErrLargeStatistic
	}
	s.list = append(s.list, Score{Err: err, wanted: true})
	return int32(len(s.list) - 1)
}

// after returns the score of a path after an effect.
func (s *scores) after(path, effect int32) int32 {
	number, known := s.products[[2]int32{path, effect}]
	if known {
		return number
	}
	switch a, b := s.list[path], s.list[effect]; {
	case a.Err != nil:
		number = path
	case b.Err != nil:
		number = effect
	default:
		number = s.number(new(big.Rat).Mul(a.Weight, b.Weight), new(big.Rat).Add(a.Value, b.Value))
	}
	s.products[[2]int32{path, effect}] = number
	return number
}

func (s *scores) bytes() float64 {
	const scoreBytes, productBytes = 400, 40
	return float64(scoreBytes*len(s.list) + productBytes*len(s.products) + 2*s.text)
}
