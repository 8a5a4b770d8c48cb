package sweep

import (
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/model"
)

// listedPoints holds points by level and then by slice, so that a tile finds its
// own without a search.
type listedPoints struct {
	space  *model.Space
	points []int
	keys   []sortKey
}

// listPoints sorts those of some flat points that are no further than a level.
func listPoints(space *model.Space, points []int, last int) listedPoints {
	axes := len(space.Frame.Origin)
	keys := make([]sortKey, 0, len(points)/axes)
	u := make([]int, len(space.Sides))
	for i := range len(points) / axes {
		if space.BoxState(u, points[i*axes:][:axes]); u[0] <= last {
			keys = append(keys, sortKey{[2]int{u[0], u[1]}, i})
		}
	}
	return listedPoints{space, points, radixSort(keys)}
}

// at returns the points of one level.
func (l listedPoints) at(level int) listedPoints {
	from := func(level int) int {
		return sort.Search(len(l.keys), func(i int) bool { return l.keys[i].by[0] >= level })
	}
	l.keys = l.keys[from(level):from(level+1)]
	return l
}

// pop removes the last point if its slice is at least lo, and writes its state to u.
func (l *listedPoints) pop(u []int, lo int) (index int, found bool) {
	if len(l.keys) == 0 || l.keys[len(l.keys)-1].by[1] < lo {
		return 0, false
	}
	axes := len(l.space.Frame.Origin)
	index, l.keys = l.keys[len(l.keys)-1].index, l.keys[:len(l.keys)-1]
	l.space.BoxState(u, l.points[index*axes:][:axes])
	return index, true
}

type sortKey struct {
	by    [2]int // not negative
	index int
}

// radixSort is several times as fast as a sort by comparisons, which would
// take a tenth of a sweep past 100,000 points.
func radixSort(keys []sortKey) []sortKey {
	const digitBits = 10
	spare := slices.Clone(keys)
	for field := 1; field >= 0; field-- {
		union := 0
		for i := range keys {
			union |= keys[i].by[field]
		}
		for shift := 0; union>>shift != 0; shift += digitBits {
			var starts [1<<digitBits + 1]int
			for i := range keys {
				starts[keys[i].by[field]>>shift&(1<<digitBits-1)+1]++
			}
			for digit := range 1 << digitBits {
				starts[digit+1] += starts[digit]
			}
			for _, key := range keys {
				start := &starts[key.by[field]>>shift&(1<<digitBits-1)]
				spare[*start] = key
				*start++
			}
			keys, spare = spare, keys
		}
	}
	return keys
}
