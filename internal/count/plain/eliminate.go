package plain

import (
	"cmp"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
)

// addUp returns the sum of the paths from the beginning to the finish, of every length.
//
// It takes the states out one by one. A path that came to a state, looped there and went on gets a move of its own in
// place of those, as when an automaton is turned into a regular expression. That is Gaussian elimination. A state
// whose moves all lead to the finish is taken first, so that a list with no loops costs no more than a DP.
func (l *stateList) addUp(job work.Job) (paths, error) {
	out, in := l.usefulMoves()
	held := len(l.moves)
	var ready []int
	isReady := func(state int) bool { _, ends := out[state][finish]; return ends && len(out[state]) == 1 }
	for state := range out {
		if isReady(state) {
			ready = append(ready, state)
		}
	}
	for latest := len(out) - 1; latest > finish; {
		state := latest
		if n := len(ready); n > 0 {
			state, ready = ready[n-1], ready[:n-1]
		} else {
			latest--
		}
		if out[state] == nil || state == beginning {
			continue
		}
		loops, err := l.star(out[state][state])
		if err := cmp.Or(err, job.Err(), job.Afford(work.Cost{Bytes: float64(held) * moveBytes})); err != nil {
			return paths{}, err
		}
		delete(out[state], state)
		for _, from := range in[state] {
			arriving, found := out[from][state]
			if !found {
				continue
			}
			delete(out[from], state)
			arriving = l.then(arriving, loops)
			for to, leaving := range out[state] {
				old, found := out[from][to]
				if !found {
					in[to], held = append(in[to], from), held+1
				}
				out[from][to] = l.either(old, l.then(arriving, leaving))
			}
			if held--; isReady(from) {
				ready = append(ready, from)
			}
		}
		held, out[state], in[state] = held-len(out[state]), nil, nil
	}
	return out[beginning][finish], nil
}

// usefulMoves returns the moves from each state that can lead to the finish with some weight, and the states that have
// a move into each.
func (l *stateList) usefulMoves() (out []map[int]paths, in [][]int) {
	out, in = make([]map[int]paths, len(l.keys)), make([][]int, len(l.keys))
	into, isReached := l.movesInto(), l.reached()
	for todo := []int{finish}; len(todo) > 0; todo = todo[1:] {
		for _, m := range into[todo[0]] {
			if m.effect == (paths{}) || !isReached[m.from] {
				continue
			}
			if out[m.from] == nil {
				out[m.from], todo = map[int]paths{}, append(todo, m.from)
			}
			out[m.from][m.to], in[m.to] = l.either(out[m.from][m.to], m.effect), append(in[m.to], m.from)
		}
	}
	return out, in
}

// reached reports for each state whether some moves lead to it from the beginning.
func (l *stateList) reached() []bool {
	next, isReached := make([][]int, len(l.keys)), make([]bool, len(l.keys))
	for _, m := range l.moves {
		next[m.from] = append(next[m.from], m.to)
	}
	for todo := []int{beginning}; len(todo) > 0; todo = todo[1:] {
		if !isReached[todo[0]] {
			isReached[todo[0]], todo = true, append(todo, next[todo[0]]...)
		}
	}
	return isReached
}

// either returns the paths of one set or another.
func (l *leveller) either(a, b paths) paths {
	return paths{sum(a.weight, b.weight, l.modulus), sum(a.statistic, b.statistic, l.modulus)}
}

// then returns the paths of one set followed by those of another: their weights multiply, and their statistics add.
func (l *leveller) then(a, b paths) paths {
	times := l.scorer.product
	return paths{times(a.weight, b.weight), sum(times(a.weight, b.statistic), times(a.statistic, b.weight), l.modulus)}
}

// star returns any number of some loops in a row. With the weight w that is 1 + w + w² + …, which is 1/(1−w).
func (l *leveller) star(loops paths) (paths, error) {
	if loops == (paths{}) {
		return paths{weight: 1 % l.modulus}, nil
	}
	rest := new(big.Int).SetUint64(sum(1, (l.modulus-loops.weight)%l.modulus, l.modulus))
	if rest.ModInverse(rest, new(big.Int).SetUint64(l.modulus)) == nil {
		return paths{}, fault.Invalidf("the check can't divide modulo %d; use another modulus, or none", l.modulus)
	}
	all := rest.Uint64()
	return paths{all, l.scorer.product(l.scorer.product(all, all), loops.statistic)}, nil
}
