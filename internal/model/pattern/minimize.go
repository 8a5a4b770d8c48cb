package pattern

import (
	"slices"
)

// minimize returns a machine without the states from which no path can be accepted,
// and with one state for all those that have the same future.
//
// It starts by telling states apart only by what ending there does. Each round then
// also tells apart those whose moves lead to states that are told apart already,
// until a round finds no more.
func (m *machine) minimize(letters int) *machine {
	// A long chain of states needs a round for each, and so quadratic time. Past this
	// many moves it is left as it is, which is as right and seldom much larger.
	const budget = 1 << 22
	live := m.live()
	block := make([]move, len(m.states))
	for s := range block {
		if !live[s] {
			block[s] = dead
		}
	}
	roundMoves := len(m.states)*letters + len(m.decisions)
	for spent := 0; spent < budget; spent += roundMoves {
		merged, next, blockOf := m.renamed(block), slices.Clone(block), map[string]int32{}
		var first []state // of each block
		var key []byte
		for s, own := range merged.states {
			if live[s] {
				key = own.appendKey(appendKey(key[:0], own.moves...))
				next[s] = intern(blockOf, string(key), &first, own)
			}
		}
		if slices.Equal(next, block) {
			merged.states = first
			return merged
		}
		block = next
	}
	trimmed := *m
	trimmed.states = nil
	for s, own := range m.states {
		if live[s] {
			block[s], trimmed.states = move(len(trimmed.states)), append(trimmed.states, own)
		}
	}
	return trimmed.renamed(block)
}

// renamed returns a machine with the same list of states, in whose moves state s is called name[s].
func (m *machine) renamed(name []move) *machine {
	r := &machine{placeOf: map[string]int32{}}
	decided := make([]move, len(m.decisions))
	rename := func(moves ...move) []move {
		moves = slices.Clone(moves)
		for i, mv := range moves {
			if mv >= 0 {
				moves[i] = name[mv]
			} else if mv != dead {
				moves[i] = decided[dead-1-mv]
			}
		}
		return moves
	}
	for i, d := range m.decisions { // each comes after those that it leads to
		decided[i] = r.decide(d.question, rename(d.moves...))
	}
	r.start = rename(m.start)[0]
	for _, s := range m.states {
		r.states = append(r.states, state{rename(s.moves...), s.accepts, s.ending})
	}
	return r
}

// live reports for each state whether some moves lead from it to one that accepts.
func (m *machine) live() []bool {
	before := map[move][]move{} // what leads to each state or decision
	var todo []move
	for i, d := range m.decisions {
		for _, mv := range d.moves {
			before[mv] = append(before[mv], dead-1-move(i))
		}
	}
	for s, own := range m.states {
		for _, mv := range own.moves {
			before[mv] = append(before[mv], move(s))
		}
		if own.accepts {
			todo = append(todo, move(s))
		}
	}
	live := make([]bool, len(m.states))
	for len(todo) > 0 {
		mv := todo[len(todo)-1]
		todo = append(todo[:len(todo)-1], before[mv]...)
		delete(before, mv)
		if mv >= 0 {
			live[mv] = true
		}
	}
	return live
}
