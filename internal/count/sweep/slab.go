package sweep

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// layout places the cells of a window of states in one array, whatever their
// level. Each row starts with a margin: a cell that is always 0, so that its first
// cell has a left neighbour like any other. A window of 2 rows of 3 cells is
//
//	0 a b c 0 d e f
//
// and the neighbours that e gains are d, one cell back, and b, one row back.
type layout struct {
	window polytope.Box
	width  int
	stride []int // words between neighbours along each coordinate; stride[0] is the whole size
}

func newLayout(window polytope.Box, width int) layout {
	last := len(window.Lo) - 1
	stride := make([]int, last+1)
	stride[last] = width
	stride[last-1] = width * (window.Hi[last] - window.Lo[last] + 2)
	for i := last - 1; i > 0; i-- {
		stride[i-1] = stride[i] * (window.Hi[i] - window.Lo[i] + 1)
	}
	return layout{window, width, stride}
}

// slabCells returns the size of a window's layout, in cells.
func slabCells(window polytope.Box) float64 {
	places := polytope.Box{Lo: window.Lo[1:], Hi: slices.Clone(window.Hi[1:])}
	places.Hi[len(places.Hi)-1]++
	return places.Volume()
}

func (l *layout) holds(u []int) bool {
	return polytope.Box{Lo: l.window.Lo[1:], Hi: l.window.Hi[1:]}.Contains(u[1:])
}

func (l *layout) offset(u []int) int {
	offset := l.width
	for i := 1; i < len(u); i++ {
		offset += (u[i] - l.window.Lo[i]) * l.stride[i]
	}
	return offset
}

// slab is a level's cells. It changes layout in place, so that a pass never
// holds two copies.
type slab struct {
	layout
	words []uint64
}

func (s *slab) cells(u []int, n int) []uint64 { return s.words[s.offset(u):][:n*s.width] }

// reshape moves to a new window and a width that is no less. Cells that leave
// the window are dropped, and those that enter it are 0.
func (s *slab) reshape(job work.Job, arith cells.Arith, window polytope.Box, width int) error {
	s.window.Lo[0], s.window.Hi[0] = window.Lo[0], window.Hi[0]
	kept, _ := s.window.Intersect(window) // both hold the current level's cells
	if !kept.Equal(s.window) {
		if err := s.crop(job, kept); err != nil {
			return err
		}
	}
	if kept.Equal(window) && width == s.width {
		return nil
	}
	return s.spread(job, arith, newLayout(window, width))
}

// rowsBetweenChecks is how often a long copy looks for cancellation.
const rowsBetweenChecks = 64

// crop moves every row down, so it takes them in ascending order.
func (s *slab) crop(job work.Job, window polytope.Box) error {
	to, last := newLayout(window, s.width), len(window.Lo)-1
	keys := polytope.Box{Lo: window.Lo[1:last], Hi: window.Hi[1:last]}
	u := slices.Clone(window.Lo)
	for row, more := 0, true; more; row, more = row+1, keys.Next(u[1:last]) {
		dst := s.words[row*to.stride[last-1]:][:to.stride[last-1]]
		copy(dst[s.width:], s.words[s.offset(u):])
		clear(dst[:s.width])
		if row%rowsBetweenChecks == 0 && job.Err() != nil {
			return job.Err()
		}
	}
	s.layout, s.words = to, s.words[:to.stride[0]]
	return nil
}

// spread moves every row up, so it takes them in descending order.
func (s *slab) spread(job work.Job, arith cells.Arith, to layout) error {
	old, last := *s, len(to.stride)-1
	if size := to.stride[0]; size > cap(s.words) {
		s.words = work.Table[uint64](size + size/4)
	}
	s.layout, s.words = to, s.words[:to.stride[0]]
	u, rowWords := slices.Clone(to.window.Hi), to.stride[last-1]
	u[last] = old.window.Lo[last]
	n := old.window.Hi[last] - u[last] + 1
	first := (1 + u[last] - to.window.Lo[last]) * to.width
	for row := len(s.words)/rowWords - 1; row >= 0; row-- {
		dst := s.words[row*rowWords:][:rowWords]
		if old.holds(u) {
			arith.Widen(dst[first:][:n*to.width], to.width, old.cells(u, n), old.width)
			clear(dst[first+n*to.width:])
			dst = dst[:first]
		}
		clear(dst)
		for i := last - 1; i > 0; i-- { // to the row before
			u[i]--
			if u[i] >= to.window.Lo[i] {
				break
			}
			u[i] = to.window.Hi[i]
		}
		if row%rowsBetweenChecks == 0 && job.Err() != nil {
			return job.Err()
		}
	}
	return nil
}
