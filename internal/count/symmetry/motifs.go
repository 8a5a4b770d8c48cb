package symmetry

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/polytope"
)

// In a graph that is drifting, the same few orbits come round again and again, each time shifted.
// They are called motifs. A pass then finds the moves of each motif once, and from there on
// does nothing but their arithmetic.
type motifs struct {
	known     layer         // a state for each motif
	moves     [][]motifMove // of each; nil until they are needed
	found     []motifMove   // of the motif that the mover is at
	moveCount int
}

type motifMove struct {
	to, rise int
	factor
}

const motifMoveBytes = 64

// note adds a move from level 0 to those that are found, if it leads to a motif that is allowed.
func (p *pass) note(move *Move, f factor) {
	s := p.motifs
	move.To.lower()
	p.key = encode(p.key[:0], move.To, move.Mode)
	motif, known := s.known.find(p.key)
	if !known {
		s.moves = append(s.moves, nil)
		if p.mover.Allows(move.To, move.Mode, 0) {
			s.known.states[motif].cell = 0
		}
	}
	if f.large != nil {
		f.large = new(big.Int).Set(f.large)
	}
	if s.known.states[motif].cell != blocked {
		s.found, s.moveCount = append(s.found, motifMove{motif, move.Level, f}), s.moveCount+1
	}
}

func (s *motifs) takeFound() []motifMove {
	found := append([]motifMove{}, s.found...)
	s.found = s.found[:0]
	return found
}

func (p *pass) movesOf(motif int) []motifMove {
	if s := p.motifs; s.moves[motif] == nil {
		p.orbit, _ = decode(p.orbit[:0], s.known.key(motif), p.Groups)
		p.mover.From(p.orbit, 0, 0)
		s.moves[motif] = s.takeFound()
	}
	return p.motifs.moves[motif]
}

// replay makes a motif's moves from a level.
func (p *pass) replay(moves []motifMove, level int) {
	for _, move := range moves {
		if level+move.rise > p.Last || !p.goesOn() {
			continue
		}
		l := p.layerAt(level + move.rise)
		if more := move.to + 1 - len(l.ofMotif); more > 0 {
			l.ofMotif = append(l.ofMotif, make([]int, more)...)
		}
		if l.ofMotif[move.to] == 0 {
			l.states, l.motifs = append(l.states, state{cell: l.addCell(p.width)}), append(l.motifs, move.to)
			l.ofMotif[move.to] = len(l.states)
		}
		p.add(l, l.ofMotif[move.to]-1, move.factor)
	}
}

// keyOf returns the key of one of a layer's states.
func (p *pass) keyOf(l *layer, state int) []byte {
	if p.motifs != nil {
		return p.motifs.known.key(l.motifs[state])
	}
	return l.key(state)
}

// cellOf returns the cell of the state with a key, or nil if a layer has none.
func (p *pass) cellOf(l *layer, key []byte) []uint64 {
	state := -1
	if p.motifs == nil {
		state = *l.slot(key) - 1
	} else if motif := *p.motifs.known.slot(key) - 1; motif >= 0 && motif < len(l.ofMotif) {
		state = l.ofMotif[motif] - 1
	}
	if state < 0 || l.states[state].cell == blocked {
		return nil
	}
	return l.cell(l.states[state].cell, p.width)
}

// drifting returns s without its bounds, if its axes make one group, and adding 1 to each changes nothing
// but the level. That is so in a band such as max(*)−min(*) ≤ 3. Its states are then the orbits whose least
// value is 0, which stand for all their shifts: the level tells which. s is Reversible.
func (s *quotient) drifting() (*quotient, bool) {
	r, axes := &s.graph.Region, len(s.Groups[0])
	ones := slices.Repeat([]int{1}, len(r.Box.Lo))
	drifts := func(fence polytope.Fence) bool { return fence.Dot(ones).Sign() != 0 }
	if s.timed || len(s.Groups) > 1 || !r.OnlyFences() || slices.ContainsFunc(r.Fences, drifts) {
		return nil, false
	}
	// An orbit that is wider than the region is on no path.
	width := r.Box.Hi[0] - r.Box.Lo[0]
	inside := polytope.New(polytope.Box{Lo: make([]int, axes), Hi: slices.Repeat([]int{width}, axes)}, s.sortedFences(r))
	d := *s
	d.bounds = polytope.Box{Lo: []int{-2 * polytope.MaxCoordinate}, Hi: []int{2 * polytope.MaxCoordinate}}
	d.blocks = func(sorted []int) bool { return !inside.Contains(sorted) }
	return &d, true
}
