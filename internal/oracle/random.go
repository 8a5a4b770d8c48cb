package oracle

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/obstacles"
)

// Moduli draws 0, which is exact, as often as all the awkward moduli together.
var Moduli = rapid.OneOf(rapid.Just[uint64](0), rapid.SampledFrom([]uint64{1, 2, 60, 97, 1 << 32, 1e9 + 7, 1<<61 - 1, 1<<63 - 1}))

// Threads draws a number of threads.
var Threads = rapid.SampledFrom([]int{1, 2, 3, 7})

// Kind is a kind of obstacle.
type Kind uint8

// The kinds, which may be combined.
const (
	Listed Kind = 1 << iota // points, boxes, horses and grids
	Fences                  // linear conditions
	Rules                   // sets that are tested point by point
	Via                     // points to pass through

	Any = Listed | Fences | Rules
)

// maker draws from a plain generator: rapid's own favour small values, which
// would make most problems trivial.
type maker struct {
	*rand.Rand
	Case
	path [][]int // one that the steps allow; obstacles lie near it, and mostly spare it

	repeatOdds int // one part of a pattern in so many is a repeat; 0 means 4
}

func generator(build func(m *maker), kinds Kind) *rapid.Generator[Case] {
	return rapid.Custom(func(t *rapid.T) Case {
		m := &maker{Rand: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")))}
		build(m)
		m.block(kinds)
		return m.Case
	})
}

func (m *maker) between(lo, hi int) int { return lo + m.IntN(hi-lo+1) }

func (m *maker) vector(axes, lo, hi int) []int {
	v := make([]int, axes)
	for i := range v {
		v[i] = m.between(lo, hi)
	}
	return v
}

// Boxes draws problems with the default steps, in a box of up to about so many points.
func Boxes(points int, kinds Kind) *rapid.Generator[Case] {
	return generator(func(m *maker) {
		axes := []int{1, 2, 2, 2, 2, 3, 3, 4, 5}[m.IntN(9)]
		m.From, m.Dims, m.Grade = m.vector(axes, -3, 3), make([]int, axes), make([]int, axes)
		left := float64(points)
		for i, axis := range m.Perm(axes) {
			side := int(min(math.Pow(left, 1/float64(axes-i))*(0.4+m.Float64()), left-1, math.Sqrt(float64(points))*3))
			if m.IntN(12) == 0 {
				side = m.IntN(3)
			}
			m.Grade[axis] = 2*m.IntN(2) - 1
			m.Dims[axis], left = max(side, 0)*m.Grade[axis], left/float64(max(side, 0)+1)
			if axes == 2 && m.IntN(2) == 0 { // where a grid can hold it
				m.From[axis] = m.IntN(3) + max(-m.Dims[axis], 0)
			}
		}
		var order [][]int
		for _, step := range m.Vectors() {
			order = append(order, slices.Repeat([][]int{step}, dot(step, m.Dims))...)
		}
		m.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		m.follow(order)
	}, kinds)
}

// Walks draws problems with other steps, whose paths have up to about so many.
func Walks(length int, kinds Kind) *rapid.Generator[Case] {
	return generator(func(m *maker) {
		axes, timed := m.between(1, 3), m.IntN(2) == 0
		length := m.between(length/3, length)
		if axes == 3 {
			length = min(length, 7)
		}
		m.From, m.Grade = m.vector(axes, -3, 3), m.vector(axes, -1, 2)
		m.Grade[m.IntN(axes)] = 1
		scale, reach := []int{1, 1, 1, 2, 1_000_000_007}[m.IntN(5)], m.between(1, 2)
		for wanted, tries := m.between(1, 5), 0; len(m.Steps) < wanted && (tries < 40 || m.Steps == nil); tries++ {
			step := m.vector(axes, -reach, reach)
			if rise := dot(step, m.Grade); !timed && (rise < 1 || rise > 2) {
				continue
			}
			for axis := range step {
				step[axis] *= scale
			}
			if timed && length < 10 {
				step[0] += m.IntN(min(scale, 2))
			}
			if !slices.ContainsFunc(m.Steps, func(other []int) bool { return slices.Equal(step, other) }) {
				m.Steps = append(m.Steps, step)
			}
		}
		if !timed {
			length = length*2/3 + 1
		}
		order := make([][]int, length)
		for i := range order {
			order[i] = m.Steps[m.IntN(len(m.Steps))]
		}
		if m.follow(order); timed {
			m.Length, m.FreeEnd = &length, m.IntN(3) == 0
		}
		if !m.FreeEnd {
			m.Dims = Add(m.path[length], negated(m.From))
			m.Dims[0] += m.IntN(8) / 7 // which may put it out of reach
		}
	}, kinds)
}

func negated(v []int) []int {
	opposite := make([]int, len(v))
	for i, x := range v {
		opposite[i] = -x
	}
	return opposite
}

func (m *maker) follow(steps [][]int) {
	m.path = [][]int{m.From}
	for i, step := range steps {
		m.path = append(m.path, Add(m.path[i], step))
	}
}

func (m *maker) near() []int {
	point := Add(m.path[m.IntN(len(m.path))], m.vector(len(m.path[0]), -1, 1))
	if steps := m.Vectors(); len(steps) > 0 {
		for range m.IntN(4) {
			point = Add(Add(point, steps[m.IntN(len(steps))]), negated(steps[m.IntN(len(steps))]))
		}
	}
	return point
}

func (m *maker) block(kinds Kind) {
	var sets []obstacles.Set
	for range m.IntN(5) {
		makers := map[Kind][]func() (obstacles.Set, string){
			Listed: {m.points, m.box, m.horse, m.grid, m.grid}, Fences: {m.fence, m.fence, m.within}, Rules: {m.random, m.rule},
		}[Kind(1<<m.IntN(3))&kinds]
		for try := 0; try < 4 && makers != nil; try++ {
			set, words := makers[m.IntN(len(makers))]()
			if set != nil && (m.IntN(16) == 0 || !slices.ContainsFunc(m.path, set.Contains)) {
				sets, m.Obstacles = append(sets, set), m.Obstacles+" "+words
				break
			}
		}
	}
	if sets != nil {
		m.Blocked = obstacles.Union(sets...)
	}
	for kinds&Via != 0 && !m.IsTimed() && m.IntN(3) == 0 {
		if m.Via = append(m.Via, m.path[m.IntN(len(m.path))]); m.IntN(8) == 0 {
			m.Via = append(m.Via, m.near())
		}
	}
}

func (m *maker) points() (obstacles.Set, string) {
	var points [][]int
	for range 1 + m.IntN(min(len(m.path), 30)) {
		if p := m.near(); !slices.ContainsFunc(m.path, func(on []int) bool { return slices.Equal(p, on) }) {
			points = append(points, p)
		}
	}
	return obstacles.Points(points...), fmt.Sprint("points", points)
}

func (m *maker) box() (obstacles.Set, string) {
	corner, size := m.near(), 1+len(m.path)/3
	lo, hi := slices.Clone(corner), slices.Clone(corner)
	for axis := range corner {
		other := corner[axis] + m.between(-size, size)
		lo[axis], hi[axis] = min(corner[axis], other), max(corner[axis], other)
	}
	return obstacles.Box(lo, hi), fmt.Sprint("box", lo, hi)
}

func (m *maker) horse() (obstacles.Set, string) {
	if len(m.path[0]) != 2 {
		return nil, ""
	}
	p := m.near()
	return obstacles.Horse(p[0], p[1]), fmt.Sprint("horse", p)
}

func (m *maker) bounds() (lo, hi []int) {
	lo, hi = slices.Clone(m.path[0]), slices.Clone(m.path[0])
	for _, p := range m.path {
		for axis, x := range p {
			lo[axis], hi[axis] = min(lo[axis], x), max(hi[axis], x)
		}
	}
	return Add(lo, m.vector(len(lo), -2, 0)), Add(hi, m.vector(len(hi), 0, 2))
}

func (m *maker) grid() (obstacles.Set, string) {
	lo, hi := m.bounds()
	if len(hi) != 2 || slices.Min(lo) < -2 || slices.Max(hi) > 2000 || slices.Min(hi) < 0 {
		return nil, ""
	}
	walls, density := make([][]bool, hi[1]+1), m.Float64()*0.3
	for y := range walls {
		walls[y] = make([]bool, hi[0]+1)
		for x := range walls[y] {
			walls[y][x] = m.Float64() < density
		}
	}
	for _, p := range m.path {
		if p[0] >= 0 && p[1] >= 0 {
			walls[p[1]][p[0]] = false
		}
	}
	return obstacles.Grid(walls), fmt.Sprint("grid to", hi)
}

func (m *maker) within() (obstacles.Set, string) {
	lo, hi := m.bounds()
	return obstacles.Outside(lo, hi), fmt.Sprint("within", lo, hi)
}

func where(condition string) (obstacles.Set, string) {
	return Where(condition), "where " + condition
}

// fence hugs the path, on one side or both. Some have coefficients beyond a word.
func (m *maker) fence() (obstacles.Set, string) {
	coef := m.vector(len(m.path[0]), -2, 2)
	var terms []string
	for axis, c := range coef {
		terms = append(terms, fmt.Sprintf("(%d)*x%d", c, axis+1))
	}
	sum := strings.Join(terms, "+")
	byHeight := func(a, b []int) int { return cmp.Compare(dot(coef, a), dot(coef, b)) }
	least, most := dot(coef, slices.MinFunc(m.path, byHeight))-m.IntN(2), dot(coef, slices.MaxFunc(m.path, byHeight))+m.IntN(2)
	switch m.IntN(5) {
	case 0:
		return where(fmt.Sprintf("10^30*(%s) + x1 <= 10^30*(%d) + 10^20", sum, most))
	case 1, 2:
		return where(fmt.Sprintf("%s <= %d", sum, most))
	}
	return where(fmt.Sprintf("%d <= %s <= %d", least, sum, most))
}

func (m *maker) random() (obstacles.Set, string) {
	probability, seed := m.Float64()*0.25, m.Int64()
	return obstacles.Random(probability, seed, m.path...), fmt.Sprint("random ", probability, seed)
}

func (m *maker) rule() (obstacles.Set, string) {
	if m.IntN(2) == 0 {
		return where(fmt.Sprintf("(x1*x%d + sum(*)) %% %d != %d", len(m.path[0]), 5+len(m.path), m.IntN(5)))
	}
	centre := m.near()
	ray := func(p []int) bool { return p[0] == centre[0] && p[len(p)-1] >= centre[len(p)-1] }
	return obstacles.Func(ray), fmt.Sprint("a ray from", centre)
}
