package stencil

// vectorBytes is the size of a vector. Rows begin at multiples of it, and are added in whole vectors.
const vectorBytes = 32

// A layout says where the cells of a sheet lie. Each mode has a dense box of them. A margin of zeros, as wide as the
// longest step, follows each row, each plane, and so on. So a step out of the box reads 0, and needs no test.
type layout struct {
	stride []int // in lanes, for each coordinate; 0 for the level and the sheet
	corner int   // where the box begins, after a margin
	origin int   // where the state would be whose coordinates are 0; only its sums with distances are meaningful
	length int
	// sources has, for each arc into each mode, the index of the cell that the arc leads from to that mode's corner.
	sources [][]int
}

// maxLanes is the most lanes in a sheet. It is far beyond any memory, and keeps sizes from overflowing.
const maxLanes = 1 << 46

// layoutOf returns the layout for a window that has states. If it would be too large, its length is maxLanes.
func (c *course) layoutOf(w *window) layout {
	l, box := layout{stride: make([]int, c.space.Coordinates())}, w.boxes[0]
	// Rows begin at whole vectors, and at whole cells even across a gap.
	unit, inner := vectorBytes/c.laneBytes(), c.first
	if w.width%unit != 0 {
		unit *= w.width
	} else {
		unit = w.width
	}
	whole := func(lanes int) int { return (lanes + unit - 1) / unit * unit }
	if c.hasSheets() {
		inner++
	}
	size := w.width
	for i := len(l.stride) - 1; i >= inner; i-- {
		margin := max(c.down[i], c.up[i])
		cells := box.Hi[i] - box.Lo[i] + 1 + margin
		if float64(size)*float64(cells)*float64(len(c.into)) >= maxLanes {
			return layout{length: maxLanes}
		}
		l.stride[i], l.corner, size = size, l.corner+margin*size, whole(size*cells)
	}
	l.corner = whole(l.corner)
	if l.origin = l.corner - l.distance(box.Lo); len(c.into) > 1 {
		l.stride[1] = size
	}
	l.length = 2*l.corner + len(c.into)*size
	for _, arcs := range c.into {
		var sources []int
		for _, a := range arcs {
			sources = append(sources, l.modeCorner(a.from)-l.distance(a.step))
		}
		l.sources = append(l.sources, sources)
	}
	return l
}

// modeCorner returns where a mode's box begins. If there is only mode 0, coordinate 1 is another, which does no harm.
func (l *layout) modeCorner(mode int) int { return l.corner + mode*l.stride[1] }

// place returns the index in its sheet of a state's first lane.
func (l *layout) place(u []int) int { return l.origin + l.distance(u) }

// distance returns how many lanes a move goes.
func (l *layout) distance(move []int) (lanes int) {
	for i, x := range move {
		lanes += x * l.stride[i]
	}
	return lanes
}
