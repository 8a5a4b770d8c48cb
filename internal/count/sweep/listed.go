package sweep

import (
	"math/bits"
	"sort"

	"github.com/latticepath/latticepath/internal/model/graph"
)

// listedPoints holds points by level and then by sheet, so that a tile finds its
// own without a search.
type listedPoints struct {
	widths []int // the bits of each coordinate in a place
	points []listedPoint
}

// listedPoint carries its whole state, since looking that up would miss the cache.
type listedPoint struct {
	levelAndSheet [2]int
	place         int // the other coordinates, packed
	index         int // among the points as they were given
}

// canList reports whether the states of a space can be packed, as probe needs.
func canList(space *graph.Space) bool {
	total := 0
	for _, side := range space.Sides[2:] {
		total += bits.Len(uint(side))
	}
	return total < 64
}

// listPoints sorts those of some flat points that are no further than a level.
func listPoints(space *graph.Space, points []int, last int) listedPoints {
	axes, u := len(space.Frame.Origin), make([]int, len(space.Sides))
	l := listedPoints{points: make([]listedPoint, 0, len(points)/axes)}
	for _, side := range space.Sides[2:] {
		l.widths = append(l.widths, bits.Len(uint(side)))
	}
	for i := range len(points) / axes {
		space.BoxState(u, points[i*axes:][:axes])
		if u[0] > last {
			continue
		}
		place := 0
		for j, width := range l.widths {
			place = place<<(width&63) | u[j+2]
		}
		l.points = append(l.points, listedPoint{[2]int{u[0], u[1]}, place, i})
	}
	l.points = radixSort(l.points)
	return l
}

// at returns the points of one level.
func (l listedPoints) at(level int) listedPoints {
	from := func(level int) int {
		return sort.Search(len(l.points), func(i int) bool { return l.points[i].levelAndSheet[0] >= level })
	}
	return listedPoints{l.widths, l.points[from(level):from(level+1)]}
}

// has reports whether a point is left whose sheet is at least lo.
func (l *listedPoints) has(lo int) bool {
	return len(l.points) > 0 && l.points[len(l.points)-1].levelAndSheet[1] >= lo
}

// pop removes the last point, writes its state to u, and returns its index.
func (l *listedPoints) pop(u []int) int {
	point := &l.points[len(l.points)-1]
	l.points = l.points[:len(l.points)-1]
	u[0], u[1] = point.levelAndSheet[0], point.levelAndSheet[1]
	for j, place := len(l.widths)-1, point.place; j >= 0; j-- {
		u[j+2], place = place&(1<<l.widths[j]-1), place>>l.widths[j]
	}
	return point.index
}

// radixSort is several times as fast as a sort by comparisons, which would
// take a tenth of a sweep past 100,000 points.
func radixSort(points []listedPoint) []listedPoint {
	const digitBits = 10 // so that the table of starts stays in the nearest cache
	spare := make([]listedPoint, len(points))
	for field := 1; field >= 0; field-- {
		union := 0
		for i := range points {
			union |= points[i].levelAndSheet[field]
		}
		for shift := 0; union>>shift != 0; shift += digitBits {
			var starts [1<<digitBits + 1]int
			for i := range points {
				starts[points[i].levelAndSheet[field]>>shift&(1<<digitBits-1)+1]++
			}
			for digit := range 1 << digitBits {
				starts[digit+1] += starts[digit]
			}
			for i := range points {
				start := &starts[points[i].levelAndSheet[field]>>shift&(1<<digitBits-1)]
				spare[*start] = points[i]
				*start++
			}
			points, spare = spare, points
		}
	}
	return points
}
