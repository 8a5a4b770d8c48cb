package symmetry

import (
	"iter"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/model/graph"
)

// An Orbit says how many axes of each group have each value, ascending by group and by value.
type Orbit []Tie

// A Tie is Count axes of a Group, each with the same Value.
type Tie struct{ Group, Value, Count int }

// with adds some axes to an orbit, in place, and returns how many then have their value.
func (o Orbit) with(tie Tie) (Orbit, int) {
	i := len(o)
	for i > 0 && (o[i-1].Group > tie.Group || o[i-1].Group == tie.Group && o[i-1].Value > tie.Value) {
		i--
	}
	if i > 0 && o[i-1].Group == tie.Group && o[i-1].Value == tie.Value {
		o[i-1].Count += tie.Count
		return o, o[i-1].Count
	}
	return slices.Insert(o, i, tie), tie.Count
}

// lower shifts an orbit of one group, in place, so that its least value is 0.
func (o Orbit) lower() {
	for i := len(o) - 1; i >= 0; i-- {
		o[i].Value -= o[0].Value
	}
}

// Picks returns the choices that make one of the orbit's points. The product of their binomials is the orbit's size.
func (o Orbit) Picks() (picks []Pick) {
	for i, tie := range o {
		picks = append(picks, Pick{tie.Count, tie.Count})
		if i > 0 && tie.Group == o[i-1].Group {
			picks[i].N += picks[i-1].N
		}
	}
	return picks
}

// A Pick is a choice of K things among N. A product of their binomials counts the ways to make several.
type Pick struct{ N, K int }

// A Move leads from one state of a quotient to another, by one or more steps of one kind.
type Move struct {
	To          Orbit
	Mode        int
	From, Level int // the levels that it leaves and lands on
	Effect      int32
	// Out picks a step from one point of the old orbit into the new. In picks a step
	// from the old orbit to one point of the new.
	Out, In []Pick
}

// noLevel is the From of a move that begins a path.
const noLevel = -1

// A Mover finds the moves of a quotient, and is one goroutine's.
type Mover struct {
	*quotient
	visit func(*Move) bool
	ended bool // visit has returned false
	move  Move // its slices are reused

	left  Orbit // the axes that the step has not moved so far
	moved []Tie // the others, as they land
	arcs  []graph.Arc
	point []int // and t
}

// newMover returns a mover that gives its moves to visit, until that returns false.
func (s *quotient) newMover(visit func(*Move) bool) *Mover {
	return &Mover{quotient: s, visit: visit, point: make([]int, len(s.graph.Origin)+1)}
}

// Starts yields the ways to begin a path as moves, whose Out picks a point of the orbit.
func (s *quotient) Starts() iter.Seq[*Move] {
	return func(yield func(*Move) bool) {
		var move Move
		// fill gives values from least up to the axes of a group that are left.
		var fill func(group, least, left int) bool
		fill = func(group, least, left int) bool {
			if left == 0 && group+1 < len(s.Groups) {
				return fill(group+1, s.starts.Lo[group+1], len(s.Groups[group+1]))
			}
			if left == 0 {
				return s.startAt(&move, yield)
			}
			for value := least; value <= s.starts.Hi[group]; value++ {
				for count := left; count > 0 && (count == left || value < s.starts.Hi[group]); count-- {
					move.To, move.Out = append(move.To, Tie{group, value, count}), append(move.Out, Pick{left, count})
					if !fill(group, value+1, left-count) {
						return false
					}
					move.To, move.Out = move.To[:len(move.To)-1], move.Out[:len(move.Out)-1]
				}
			}
			return true
		}
		fill(-1, 0, 0)
	}
}

func (s *quotient) startAt(move *Move, yield func(*Move) bool) bool {
	move.From, move.Level = noLevel, 0
	for i := 0; i < len(move.To) && !s.timed; i++ {
		tie := move.To[i]
		lowest := s.starts.Lo[tie.Group]
		if s.grade[tie.Group] < 0 {
			lowest = s.starts.Hi[tie.Group]
		}
		move.Level += s.grade[tie.Group] * (tie.Value - lowest) * tie.Count
	}
	for mode := range s.graph.Modes {
		move.Mode, move.Effect = mode, s.graph.Modes[mode].AtStart
		if s.graph.Modes[mode].Starts && move.Level <= s.Last && !yield(move) {
			return false
		}
	}
	return true
}

// From visits the moves from a state, apart from some of those that lead to no allowed one.
func (m *Mover) From(orbit Orbit, mode, level int) {
	m.left, m.move.From = append(m.left[:0], orbit...), level
	for i := range m.kinds {
		m.arcs = m.quotient.arcs[mode][i]
		if changes := m.kinds[i].changes; len(m.arcs) > 0 {
			m.distribute(changes, 0, 0, level)
		}
	}
}

// distribute shares the first change among the ties, from the given one on, in every way. It has
// moved so many axes already. Then it goes on to the other changes.
func (m *Mover) distribute(changes []change, first, moved, level int) {
	if len(changes) == 0 {
		m.land(level)
		return
	}
	c := changes[0]
	if c.count == anyCount && (len(changes) > 1 || len(m.moved) > 0) || c.count == moved {
		m.distribute(changes[1:], 0, 0, level)
	}
	most, rise := m.most(c)-moved, 0
	if !m.timed {
		rise = m.grade[c.group] * c.by
	}
	for i := first; i < len(m.left) && most > 0 && !m.ended; i++ {
		tie := m.left[i]
		value := tie.Value + c.by
		if tie.Group != c.group || value < m.bounds.Lo[c.group] || value > m.bounds.Hi[c.group] {
			continue
		}
		for count := 1; count <= min(tie.Count, most); count++ {
			m.left[i].Count = tie.Count - count
			m.moved, m.move.Out = append(m.moved, Tie{c.group, value, count}), append(m.move.Out, Pick{tie.Count, count})
			m.distribute(changes, i+1, moved+count, level+rise*count)
			m.moved, m.move.Out = m.moved[:len(m.moved)-1], m.move.Out[:len(m.move.Out)-1]
		}
		m.left[i].Count = tie.Count
	}
}

// land joins the axes that have moved to the others, and visits the result.
func (m *Mover) land(level int) {
	move := &m.move
	move.To, move.In, move.Level = move.To[:0], move.In[:0], level
	if m.timed {
		move.Level++
	}
	if move.Level > m.Last {
		return
	}
	for _, tie := range m.left {
		if tie.Count > 0 {
			move.To = append(move.To, tie)
		}
	}
	for _, tie := range m.moved {
		var total int
		move.To, total = move.To.with(tie)
		move.In = append(move.In, Pick{total, tie.Count})
	}
	for _, arc := range m.arcs {
		move.Mode, move.Effect = int(arc.To), arc.Effect
		m.ended = m.ended || !m.visit(move)
	}
}

// Point returns the point of an orbit that ascends within each group. It is reused.
func (m *Mover) Point(orbit Orbit) []int {
	var axes []int
	for _, tie := range orbit {
		if len(axes) == 0 {
			axes = m.Groups[tie.Group]
		}
		for _, axis := range axes[:tie.Count] {
			m.point[axis] = tie.Value
		}
		axes = axes[tie.Count:]
	}
	return m.point[:len(m.point)-1]
}

// pointAndTime is Point with t after it, for a state on a level.
func (m *Mover) pointAndTime(orbit Orbit, level int) []int {
	axes := len(m.Point(orbit))
	m.point[axes] = 0
	if m.timed {
		m.point[axes] = level
	}
	return m.point
}

// Allows reports whether a path may be in a state, unless it is plain that it can't go on to an end.
func (m *Mover) Allows(orbit Orbit, mode, level int) bool {
	if m.arrivals != nil {
		steps, sum, size := float64(m.Last-level), 0.0, 0.0
		for _, tie := range orbit {
			x := float64(tie.Value)
			if !m.arrivals[tie.Group].allows(x, steps, math.Abs(x)) {
				return false
			}
			sum, size = sum+x*float64(tie.Count), size+math.Abs(x)*float64(tie.Count)
		}
		if !m.arrivals[len(m.Groups)].allows(sum, steps, size) {
			return false
		}
	}
	at := m.pointAndTime(orbit, level)
	return !m.blocks(at[:len(at)-1]) && m.graph.InZone(mode, at)
}

// IsEnd reports whether a path may end in a state that is allowed, from the level First on.
func (m *Mover) IsEnd(orbit Orbit, mode int) bool {
	g := m.graph
	return g.Modes[mode].Ends && (g.IsCover || g.EndsAt(m.Point(orbit)))
}
