package oracle

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/model/doubt"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// Ruled is a small problem with any of the rules, and all its paths in order.
type Ruled struct {
	Case
	Paths []graph.Path
}

// GoString describes the case in a failure's report.
func (r Ruled) GoString() string {
	spec := r.Spec
	spec.Blocked = nil
	text, _ := json.Marshal(spec) // which holds only numbers and text
	return fmt.Sprintf("%s blocked:%s", text, r.Obstacles)
}

// ruleMaker makes a Ruled, and keeps its own meaning of each rule.
type ruleMaker struct {
	*maker
	starts    polytope.Box
	steps     [][]int
	names     string
	mostSteps int
	highest   int // without a length, no path goes further along the Grade
	statRange expr.Bounds
	wants     []func(w *walked) bool // of a whole path
}

func newRuleMaker(source *rand.Rand) *ruleMaker {
	m := &ruleMaker{maker: &maker{Rand: source}}
	m.drawSteps()
	m.drawEnds()
	m.block(Any | Via)
	m.drawPatterns()
	m.drawObstruction()
	return m
}

// WithRules draws problems that combine every kind of rule.
var WithRules = rapid.Custom(func(t *rapid.T) Ruled {
	source := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")))
	for {
		m := newRuleMaker(source)
		if doubt.Check(&m.Spec, false) != nil {
			continue
		}
		// Most random rules leave no path, and a search that finds none shows nothing.
		if paths := m.list(); len(paths) > 0 || !m.Shortest && m.IntN(16) == 0 {
			return Ruled{m.Case, paths}
		}
	}
})

// Words draws one pattern with many repeats, often nested, over all words of two letters.
var Words = rapid.Custom(func(t *rapid.T) Ruled {
	m := &ruleMaker{maker: &maker{Rand: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), repeatOdds: 2}, mostSteps: 8}
	m.steps, m.names, m.From = [][]int{{1}, {0}}, "AB", []int{0}
	m.Steps, m.Names, m.FreeEnd, m.Length, m.starts = m.steps, m.names, true, &m.mostSteps, polytope.Box{Lo: m.From, Hi: m.From}
	m.follow(m.steps)
	var match matcher
	for match == nil || doubt.Check(&m.Spec, false) != nil {
		m.Forbid = make([]string, 1)
		m.Forbid[0], match = m.pattern(m.names, m.between(2, 4))
	}
	m.wants = append(m.wants, func(w *walked) bool { return len(w.steps) == m.mostSteps && !match.finds(w) })
	return Ruled{m.Case, m.list()}
})

// drawSteps draws the steps, the starts, the length, and a path that they allow.
func (m *ruleMaker) drawSteps() {
	axes, timed := m.between(1, 3), m.IntN(2) == 0
	m.Grade = m.vector(axes, -1, 1)
	m.Grade[m.IntN(axes)] = 1
	from := m.vector(axes, -2, 2)
	m.starts = polytope.Box{Lo: from, Hi: from}
	if m.IntN(3) == 0 {
		m.starts.Hi = Add(from, m.vector(axes, 0, max(4-2*axes, 1)))
	}
	for len(m.steps) == 0 {
		for range m.between(2, 4) {
			step, name := m.vector(axes, -1, 2), "UDHh_"[m.IntN(5)]
			if m.IntN(2) == 0 {
				clear(step)
				step[m.IntN(axes)] = 2*m.IntN(2) - 1
			}
			repeated := false
			for i, other := range m.steps {
				repeated = repeated || slices.Equal(step, other) && (name == m.names[i] || m.IntN(2) == 0)
			}
			if rise := dot(step, m.Grade); !repeated && (timed || rise == 1 || rise == 2) {
				m.steps, m.names = append(m.steps, step), m.names+string(name)
			}
		}
	}
	if m.Slide = m.IntN(4) == 0; m.Slide && len(m.steps) < 4 {
		long := Add(m.steps[0], m.steps[0])
		if timed {
			long = Add(long, m.steps[0])
		}
		isNew := !slices.ContainsFunc(m.steps, func(step []int) bool { return slices.Equal(step, long) })
		if isNew && (timed || dot(long, m.Grade) == 2) {
			m.steps, m.names = append(m.steps, long), m.names+"H"
		}
	}
	m.Steps, m.Names, m.From = m.steps, m.names+"U", from
	order := make([][]int, m.between(1, 5))
	if !timed {
		order = order[:min(len(order), 3)]
	}
	for i := range order {
		order[i] = m.steps[m.IntN(len(m.steps))]
	}
	m.follow(order)
	m.mostSteps = math.MaxInt
	if !slices.Equal(m.starts.Lo, m.starts.Hi) {
		m.From, m.Starts = nil, &m.starts
	}
	if !timed {
		if least := m.between(0, len(order)+1); m.IntN(4) == 0 {
			m.MinLength = &least
			m.wants = append(m.wants, func(w *walked) bool { return len(w.steps) >= least })
		}
		return
	}
	least, most := len(order), len(order)
	switch m.IntN(4) {
	case 0:
		m.Shortest, least, most = true, 0, 5
	case 1:
		least = m.between(0, least)
		m.Length, m.MaxLength = &least, &most
	default:
		m.Length = &least
	}
	m.mostSteps = most
	m.wants = append(m.wants, func(w *walked) bool { return len(w.steps) >= least })
}

func (m *ruleMaker) atEnd(holds func(p []int) bool) {
	m.wants = append(m.wants, func(w *walked) bool { return holds(w.points[len(w.steps)]) })
}

func (m *ruleMaker) drawEnds() {
	end, kind := m.path[len(m.path)-1], m.IntN(6)
	var terms []string
	for axis, c := range m.Grade {
		terms = append(terms, fmt.Sprintf("(%d)*x%d", c, axis+1))
	}
	height, top := strings.Join(terms, "+"), dot(m.Grade, end)
	m.highest = top
	text, holds := m.condition(end)
	switch {
	case kind == 0 && m.Length != nil:
		m.FreeEnd = true
	case kind == 1:
		m.End = []string{fmt.Sprintf("%s <= %d", height, top)}
		m.atEnd(func(p []int) bool { return dot(m.Grade, p) <= top })
	case kind == 2:
		m.Stop = fmt.Sprintf("%s >= %d or %s", height, top, text)
		stops := func(p []int) bool { return dot(m.Grade, p) >= top || holds(p) }
		m.wants = append(m.wants, func(w *walked) bool { return slices.IndexFunc(w.points, stops) == len(w.steps) })
	case kind == 3:
		m.Targets = &polytope.Box{Lo: Add(end, m.vector(len(end), -1, 0)), Hi: Add(end, m.vector(len(end), 0, 1))}
		m.atEnd(m.Targets.Contains)
		m.highest += len(end)
	default:
		m.Targets = &polytope.Box{Lo: end, Hi: end}
		m.atEnd(m.Targets.Contains)
		if m.From != nil {
			m.Dims, m.Targets = Add(end, negated(m.From)), nil
		}
	}
	if m.IntN(5) == 0 {
		text, holds := m.condition(end)
		m.End = append(m.End, text)
		m.atEnd(holds)
	}
}

func (m *ruleMaker) drawPatterns() {
	names := strings.ReplaceAll(m.Names, "_", "")
	for range m.IntN(3) {
		text, match := m.pattern(names, m.between(1, 3))
		required := m.IntN(3) == 0
		if required {
			m.Require = append(m.Require, text)
		} else {
			m.Forbid = append(m.Forbid, text)
		}
		m.wants = append(m.wants, func(w *walked) bool { return match.finds(w) == required })
	}
	for m.IntN(4) == 0 {
		p := m.near()
		q := Add(p, m.steps[m.IntN(len(m.steps))])
		m.BlockedEdges = append(m.BlockedEdges, [2][]int{p, q})
	}
	for _, via := range m.Via {
		m.wants = append(m.wants, func(w *walked) bool {
			return slices.ContainsFunc(w.points, func(p []int) bool { return slices.Equal(p, via) })
		})
	}
}

// drawObstruction may give the maps MovingAI's rule, and then has every step obey the obstacles on its way.
func (m *ruleMaker) drawObstruction() {
	for grid := range shape.Find[*shape.Grid](m.Blocked) {
		grid.MovingAI = m.IntN(2) == 0
	}
	m.wants = append(m.wants, func(w *walked) bool {
		for i, step := range w.steps {
			if !m.Passes(w.points[i], step) {
				return false
			}
		}
		return true
	})
}

// list tries every sequence of steps from every start.
func (m *ruleMaker) list() (paths []graph.Path) {
	var extend func(w walked, path []stepset.Index)
	extend = func(w walked, path []stepset.Index) {
		point := w.points[len(path)]
		if m.Blocked != nil && m.Blocked.Contains(point) {
			return
		}
		if !slices.ContainsFunc(m.wants, func(wanted func(*walked) bool) bool { return !wanted(&w) }) {
			paths = append(paths, graph.Path{From: w.points[0], Steps: slices.Clone(path)})
		}
		for i := 0; i < len(m.steps) && len(path) < m.mostSteps && (m.IsTimed() || dot(m.Grade, point) < m.highest); i++ {
			extend(walked{append(w.points, Add(point, m.steps[i])), append(w.steps, m.steps[i]), append(w.names, m.names[i])},
				append(path, stepset.Index(i)))
		}
	}
	for start, more := slices.Clone(m.starts.Lo), true; more; more = m.starts.Next(start) {
		extend(walked{points: [][]int{slices.Clone(start)}}, nil)
	}
	if m.Shortest && paths != nil {
		least := len(slices.MinFunc(paths, func(a, b graph.Path) int { return len(a.Steps) - len(b.Steps) }).Steps)
		paths = slices.DeleteFunc(paths, func(path graph.Path) bool { return len(path.Steps) > least })
	}
	return paths
}

// PointsOf returns the points that one of the paths lands on.
func (r Ruled) PointsOf(path graph.Path) [][]int {
	c := r.Case
	c.From = path.From
	return c.Points(path.Steps)
}
