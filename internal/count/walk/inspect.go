package walk

import (
	"cmp"
	"maps"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Inspect looks at the weights of a space wherever paths reach, if some may divide by zero,
// or may be negative although they are to be chances. If that happens on a path, the error
// names the point. It also gives the weights the divisors that they must clear.
func Inspect(job work.Job, space *graph.Space, chances bool) error {
	w := space.Weights
	if w == nil || w.Inspected {
		return nil
	}
	plain, err := space.Unweighed()
	if err != nil {
		return err
	}
	s := &inspector{job: job, weights: w, space: plain, chances: chances, multiples: map[int]*big.Int{}}
	s.isPrime = modular.IsPrime(w.Modulus)
	if err := s.forward(); err != nil {
		return err
	}
	for _, level := range slices.Sorted(maps.Keys(s.multiples)) {
		w.Divide(level, s.multiples[level])
	}
	w.SetInspected()
	return s.blame()
}

type inspector struct {
	job     work.Job
	weights *graph.Weights
	space   *graph.Space
	chances bool
	isPrime bool // the modulus is
	scratch graph.Scratch

	multiples map[int]*big.Int // for each level, the least common one of its divisors
	suspects  []suspect
	bytes     float64

	invertible                           big.Int // the last divisor that was
	over, under, product, quotient, rest big.Int // scratch space
}

// A suspect is a bad weight on the way into a state. It matters if a path goes on from there.
type suspect struct {
	u       []int
	effect  int32
	divisor *big.Int // nil if the weight is negative
}

// forward looks at the effect of every start, arc and end that paths reach.
func (s *inspector) forward() error {
	space := s.space
	pass := NewPass(space, cells.Reach(), space.Last)
	u, next := make([]int, space.Coordinates()), make([]int, space.Coordinates())
	starts, more := space.Starts()
	for point := slices.Clone(starts.Lo); more && s.job.Err() == nil; more = starts.Next(point) {
		for m, mode := range space.Modes {
			if mode.Starts && space.StartIn(&s.scratch, u, point, m) {
				s.look(mode.AtStart, u, u[0])
			}
		}
	}
	for level := pass.Next(); level <= space.Last; level = pass.Next() {
		if err := cmp.Or(pass.Advance(s.job, level), s.job.Afford(work.Cost{Bytes: garbageFactor * s.bytes})); err != nil {
			return err
		}
		for state := range pass.Layer().States(u) {
			effect := space.Modes[space.Mode(state)].AtEnd
			if s.weights.IsSuspect(effect, s.chances) && space.IsEnd(&s.scratch, state) {
				if bad := s.look(effect, state, space.Last+1); bad {
					return s.errorOf(s.suspects[len(s.suspects)-1])
				}
			}
			for arc := range space.Arcs(&s.scratch, next, state, 0) {
				if s.weights.IsSuspect(arc.Effect, s.chances) && space.Allows(&s.scratch, next) {
					s.look(arc.Effect, next, next[0])
				}
			}
		}
	}
	return s.job.Err()
}

// look notes the weight of an effect that leads to a state, and reports whether it is bad.
func (s *inspector) look(effect int32, u []int, level int) (bad bool) {
	w, own := s.weights, &s.weights.Each[effect]
	over, under := s.valueOf(own, s.space.Place(&s.scratch, effect, u))
	switch {
	case under.Sign() == 0 || w.Modulus != 0 && !s.hasInverse(under):
		s.suspects = append(s.suspects, suspect{slices.Clone(u), effect, new(big.Int).Set(under)})
	case s.chances && w.Sign(effect)*over.Sign()*under.Sign() < 0:
		s.suspects = append(s.suspects, suspect{slices.Clone(u), effect, nil})
	default:
		if own.Divides && w.Modulus == 0 {
			own.Bits = max(own.Bits, float64(over.BitLen()-under.BitLen()+1))
			s.include(level, over, under)
		}
		return false
	}
	s.bytes += float64(100 + 8*len(u))
	return true
}

// valueOf returns what varies of a weight. It is valid until the next call.
func (s *inspector) valueOf(weight *graph.Weight, place []int) (over, under *big.Int) {
	if weight.Varies == nil {
		return s.over.SetInt64(1), s.under.SetInt64(1)
	}
	if over, under, fit := weight.Varies.Words(); fit {
		return s.over.SetInt64(over(place)), s.under.SetInt64(under(place))
	}
	return weight.Varies.At(place)
}

func (s *inspector) hasInverse(divisor *big.Int) bool {
	if s.isPrime && divisor.IsInt64() {
		return divisor.Int64()%int64(s.weights.Modulus) != 0
	}
	if divisor.Cmp(&s.invertible) != 0 && !graph.HasInverse(divisor, s.weights.Modulus) {
		return false
	}
	s.invertible.Set(divisor)
	return true
}

// include makes a level's multiple one of a fraction's denominator too.
func (s *inspector) include(level int, over, under *big.Int) {
	multiple, z := s.multiples[level], &s.rest
	if multiple == nil {
		multiple = big.NewInt(1)
		s.multiples[level] = multiple
	}
	s.quotient.QuoRem(s.product.Mul(multiple, over), under, z)
	if z.Sign() == 0 {
		return
	}
	z.GCD(nil, nil, z, under)
	multiple.Mul(multiple, z.Abs(z.Quo(under, z)))
	s.bytes += 16 + float64(z.BitLen())/8
}

// blame returns the error of the first suspect from which a path goes on to an end.
func (s *inspector) blame() (first error) {
	if len(s.suspects) == 0 {
		return nil
	}
	pass, err := Begin(s.job, s.space.Reverse(), cells.Reach())
	slices.SortStableFunc(s.suspects, func(a, b suspect) int { return cmp.Compare(a.u[0], b.u[0]) })
	for i := len(s.suspects) - 1; i >= 0 && err == nil; i-- {
		reversed := vec.Difference(s.space.Centre, s.suspects[i].u)
		err = pass.Advance(s.job, reversed[0])
		if !cells.IsZero(pass.At(reversed)) {
			first = s.errorOf(s.suspects[i])
		}
	}
	return cmp.Or(err, first)
}

func (s *inspector) errorOf(bad suspect) error {
	place := s.space.Place(&s.scratch, bad.effect, bad.u)
	where := "a weight at " + vec.Format(place[:len(place)-1])
	switch {
	case bad.divisor == nil:
		return fault.Invalidf("%s is negative, so the weights can't be taken as chances", where)
	case bad.divisor.Sign() == 0:
		return graph.Undefined(s.space.Graph.Effects[bad.effect].Weight, place)
	}
	return graph.NoInverse(where, bad.divisor, s.weights.Modulus)
}
