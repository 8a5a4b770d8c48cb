package sparse

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// A chain holds the origin, the blocked points and the target, so that no
// point lies below an earlier one. They are cut into strips along the first
// axis, and each strip is sorted by the second. So the points of an earlier
// strip that lie below a point on those two axes are a prefix of that strip.
type chain struct {
	columns [][]int // for each axis, every point's coordinate
	length  int
	strip   int // points in every strip but the last
}

// A keyed point carries the coordinate that it is sorted by first.
type keyed struct{ key, index int }

// sortedDistinct returns a copy of points in lexicographic order, without repeats.
func sortedDistinct(job work.Job, points []int, axes int) ([]int, error) {
	order := make([]keyed, len(points)/axes)
	for i := range order {
		order[i] = keyed{points[i*axes], i * axes}
	}
	var calls uint16
	var err error
	compare := func(a, b keyed) int {
		if calls++; calls == 0 {
			err = job.Err()
		}
		if err != nil {
			return 0 // equal elements end the sort quickly
		}
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return slices.Compare(points[a.index:][:axes], points[b.index:][:axes])
	}
	slices.SortFunc(order, compare)
	order = slices.CompactFunc(order, func(a, b keyed) bool { return compare(a, b) == 0 })
	sorted := make([]int, 0, len(order)*axes)
	for _, point := range order {
		sorted = append(sorted, points[point.index:][:axes]...)
	}
	return sorted, err
}

// newChain needs p's points in lexicographic order.
func newChain(p Problem, strip int) *chain {
	axes := len(p.Sides)
	c := &chain{columns: make([][]int, axes), length: len(p.Points)/axes + 2, strip: strip}
	coordinate := func(i, axis int) int {
		switch i {
		case 0:
			return 0
		case c.length - 1:
			return p.Sides[axis]
		}
		return p.Points[(i-1)*axes+axis]
	}
	order := make([]keyed, c.length)
	for i := range order {
		order[i] = keyed{coordinate(i, c.secondAxis()), i}
	}
	for points := range slices.Chunk(order, strip) {
		slices.SortFunc(points, func(a, b keyed) int {
			return cmp.Or(cmp.Compare(a.key, b.key), a.index-b.index)
		})
	}
	all := make([]int, axes*c.length)
	for axis := range c.columns {
		c.columns[axis] = all[axis*c.length:][:c.length]
		for i, point := range order {
			c.columns[axis][i] = coordinate(point.index, axis)
		}
	}
	return c
}

func (c *chain) secondAxis() int { return min(1, len(c.columns)-1) }

// below returns, in room, the points from lo up to hi that are at most the
// target on every axis from firstAxis on. It doesn't branch on coordinates.
func (c *chain) below(room []int, target, lo, hi, firstAxis int) []int {
	sources := room[:hi-lo]
	for i := range sources {
		sources[i] = lo + i
	}
	for axis := len(c.columns) - 1; axis >= firstAxis && len(sources) > 0; axis-- {
		column := c.columns[axis]
		limit, kept := column[target], 0
		for _, source := range sources {
			sources[kept] = source
			kept += 1 + (limit-column[source])>>63
		}
		sources = sources[:kept]
	}
	return sources
}

// displacement fills parts with target − source.
func (c *chain) displacement(parts []int, source, target int) {
	for axis, column := range c.columns {
		parts[axis] = column[target] - column[source]
	}
}

// levels returns the sum of each point's coordinates, which must fit.
func (c *chain) levels() []int {
	levels := make([]int, c.length)
	for _, column := range c.columns {
		for i, x := range column {
			levels[i] += x
		}
	}
	return levels
}

// gates let a task wait for the result of one that started before it. They
// are nil on one thread, where that task has already finished.
type gates []chan struct{}

func newGates(job work.Job, n int) gates {
	if job.Threads <= 1 {
		return nil
	}
	g := make(gates, n)
	for i := range g {
		g[i] = make(chan struct{})
	}
	return g
}

func (g gates) open(i int) {
	if g != nil {
		close(g[i])
	}
}

// wait returns an error if the job is cancelled, even when the gate is open.
func (g gates) wait(job work.Job, i int) error {
	if g != nil {
		select {
		case <-g[i]:
		default:
			select {
			case <-g[i]:
			case <-job.Ctx.Done():
			}
		}
	}
	return job.Err()
}
