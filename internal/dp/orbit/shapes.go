package orbit

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/model/graph"
)

// In a graph that is Drifting, the same few orbits come round again and again, each time shifted.
// They are called shapes. A pass then finds the moves of each shape once, and from there on
// does nothing but their arithmetic.
type shapes struct {
	known     layer         // a state for each shape
	moves     [][]shapeMove // of each; nil until they are needed
	found     []shapeMove   // of the shape that the mover is at
	moveCount int
}

type shapeMove struct {
	to, rise int
	factor
}

const shapeMoveBytes = 64

// note adds a move from level 0 to those that are found, if it leads to a shape that is allowed.
func (p *pass) note(move *graph.Move, f factor) {
	s := p.shapes
	move.To.Lower()
	p.key = encode(p.key[:0], move.To, move.Mode)
	shape, known := s.known.find(p.key)
	if !known {
		s.moves = append(s.moves, nil)
		if p.mover.Allows(move.To, move.Mode, 0) {
			s.known.states[shape].cell = 0
		}
	}
	if f.large != nil {
		f.large = new(big.Int).Set(f.large)
	}
	if s.known.states[shape].cell != blocked {
		s.found, s.moveCount = append(s.found, shapeMove{shape, move.Level, f}), s.moveCount+1
	}
}

func (s *shapes) takeFound() []shapeMove {
	found := append([]shapeMove{}, s.found...)
	s.found = s.found[:0]
	return found
}

func (p *pass) movesOf(shape int) []shapeMove {
	if s := p.shapes; s.moves[shape] == nil {
		p.orbit, _ = decode(p.orbit[:0], s.known.key(shape), p.Groups)
		p.mover.From(p.orbit, 0, 0)
		s.moves[shape] = s.takeFound()
	}
	return p.shapes.moves[shape]
}

// replay makes a shape's moves from a level.
func (p *pass) replay(moves []shapeMove, level int) {
	for _, move := range moves {
		if level+move.rise > p.Last || !p.goesOn() {
			continue
		}
		l := p.layerAt(level + move.rise)
		if more := move.to + 1 - len(l.ofShape); more > 0 {
			l.ofShape = append(l.ofShape, make([]int, more)...)
		}
		if l.ofShape[move.to] == 0 {
			l.states, l.shapes = append(l.states, state{cell: l.addCell(p.width)}), append(l.shapes, move.to)
			l.ofShape[move.to] = len(l.states)
		}
		p.add(l, l.ofShape[move.to]-1, move.factor)
	}
}

// keyOf returns that of one of a layer's states.
func (p *pass) keyOf(l *layer, state int) []byte {
	if p.shapes != nil {
		return p.shapes.known.key(l.shapes[state])
	}
	return l.key(state)
}

// cellOf returns the cell of the state with a key, or nil if a layer has none.
func (p *pass) cellOf(l *layer, key []byte) []uint64 {
	state := -1
	if p.shapes == nil {
		state = *l.slot(key) - 1
	} else if shape := *p.shapes.known.slot(key) - 1; shape >= 0 && shape < len(l.ofShape) {
		state = l.ofShape[shape] - 1
	}
	if state < 0 || l.states[state].cell == blocked {
		return nil
	}
	return l.cell(l.states[state].cell, p.width)
}
