package sparse

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A chain holds the origin, the blocked points and the target, in an order where no point
// lies below an earlier one. One point is below another if it is no greater on any axis, so
// that a path can lead from it to the other. Points are known by their index in the chain.
// Of such a pair, the lower is called the source and the upper the dest.
//
// The points are sorted lexicographically and cut into buckets, and each bucket is then
// sorted by the second axis. With buckets of three:
//
//	(0,0) (2,1) (1,3) | (3,0) (3,2) (4,4)
//
// No point is greater on the first axis than any point of a later bucket. So on the first
// two axes, the points of an earlier bucket that lie below a dest are a prefix of that
// bucket: for (3,2), the first two. With buckets of one, the order is simply lexicographic,
// and only the first axis needs no test.
type chain struct {
	columns [][]int // for each axis, every point's coordinate
	length  int     // the number of points, with the origin and the target
	bucket  int     // points in every bucket but the last

	// closedFrom has an entry for each end of a closed edge: the tails of those that lead to it.
	closedFrom map[int][]int
}

// A keyed is a point to be sorted. It carries its first sort key, so that most comparisons
// need not look the point up.
type keyed struct{ key, index int }

// sortedDistinct returns a copy of points in lexicographic order, without repeats.
func sortedDistinct(job work.Job, points []int, axes int) ([]int, error) {
	order := make([]keyed, len(points)/axes)
	for i := range order {
		order[i] = keyed{points[i*axes], i * axes}
	}
	// A sort can't be interrupted, so the comparison looks for cancellation, each time this
	// counter wraps round.
	var calls uint16
	var err error
	compare := func(a, b keyed) int {
		calls++
		if calls == 0 {
			err = job.Err()
		}
		if err != nil {
			return 0 // Equal elements end the sort quickly.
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

// newChain makes a chain with buckets of the given length. It needs p's points distinct and
// in lexicographic order, without the origin or the target.
func newChain(p problem, bucket int) *chain {
	axes := len(p.Sides)
	c := &chain{columns: make([][]int, axes), length: len(p.Points)/axes + 2, bucket: bucket}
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
	for points := range slices.Chunk(order, bucket) {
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
	if p.Edges != nil {
		c.addEdges(p.Edges)
	}
	return c
}

// addEdges sets closedFrom. Both ends of each edge are among the points.
func (c *chain) addEdges(edges []graph.Edge) {
	var points vec.Index
	for i := range c.length {
		point := make([]int, len(c.columns))
		c.displacement(point, 0, i)
		points.Add(point)
	}
	c.closedFrom = map[int][]int{}
	for _, edge := range edges {
		tail, head := points.Find(edge.From), points.Find(edge.To)
		c.closedFrom[head] = append(c.closedFrom[head], tail)
		c.closedFrom[tail] = slices.Clip(c.closedFrom[tail]) // which makes an entry
	}
}

// isBlocked reports whether no path may land on a point.
func (c *chain) isBlocked(point int) bool {
	_, isEdgeEnd := c.closedFrom[point]
	return !isEdgeEnd && point != 0 && point != c.length-1
}

// secondAxis is the axis by which buckets are sorted. A problem with one axis has to use
// that.
func (c *chain) secondAxis() int { return min(1, len(c.columns)-1) }

// below returns, in room, the points with lo ≤ index < hi that are no greater than dest on
// every axis from firstAxis on.
//
// A branch on the comparison would be mispredicted about half the time. So every point is
// copied, and the count moves on only if the point is to be kept: the shift gives −1 for a
// negative difference, and 0 otherwise.
func (c *chain) below(room []int, dest, lo, hi, firstAxis int) []int {
	sources := room[:hi-lo]
	for i := range sources {
		sources[i] = lo + i
	}
	for axis := len(c.columns) - 1; axis >= firstAxis && len(sources) > 0; axis-- {
		column := c.columns[axis]
		limit, kept := column[dest], 0
		for _, source := range sources {
			sources[kept] = source
			kept += 1 + (limit-column[source])>>63
		}
		sources = sources[:kept]
	}
	return sources
}

// displacement fills parts with dest − source.
func (c *chain) displacement(parts []int, source, dest int) {
	for axis, column := range c.columns {
		parts[axis] = column[dest] - column[source]
	}
}

// levels returns the sum of each point's coordinates, which must fit an int. The paths from
// a source to a dest have as many steps as the difference of their levels.
func (c *chain) levels() []int {
	levels := make([]int, c.length)
	for _, column := range c.columns {
		for i, x := range column {
			levels[i] += x
		}
	}
	return levels
}
