package search

import (
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/model/walker"
)

// Suppose that a reflection turns the graph into itself, and leaves the path so far where it is. As many paths
// then go on by a step as by its image. In the open plane all four first steps are interchangeable, so the search takes
// R and counts each path 4 times. The mirror in the x-axis is left, until the path first turns: it takes D and not U,
// and from there on counts each path 8 times.

// A mirror exchanges two axes, perhaps with a change of sign, about the centre of the starts. If the two are
// the same axis, it turns that round.
type mirror struct {
	number  int
	axes    [2]int
	sign    int
	centres [2]int   // twice the centre, on each of the axes
	pairs   [][2]int // of steps that it exchanges
}

// reflect returns the image of a point.
func (m *mirror) reflect(point []int) []int {
	image := slices.Clone(point)
	for i, axis := range m.axes {
		image[axis] = (m.centres[i] + m.sign*(2*point[m.axes[1-i]]-m.centres[1-i])) / 2
	}
	return image
}

func (m *mirror) keepsStep(step []int) bool { return step[m.axes[0]] == m.sign*step[m.axes[1]] }

// mirrorsOf returns mirrors that turn a graph into itself. It may miss some.
func mirrorsOf(g *graph.Graph) (mirrors []*mirror) {
	const mostStarts, fewAxes = 1 << 16, 8
	starts := walker.Starts(g)
	var steps vec.Index
	for _, step := range g.Steps.Vectors() {
		if _, isNew := steps.Add(step); !isNew {
			return nil
		}
	}
	if g.Features() != graph.HasAvoidance|graph.HasSpread || g.Avoids.Via != nil || starts.IsEmpty() ||
		starts.Volume() > mostStarts {
		return nil
	}
	regions := []*region.Region{{Box: starts}, &g.Spread.Ends, &g.Region, &g.Avoids.Stops}
	for i := range g.Axes() {
		for j := i; j < g.Axes() && (j <= i+1 || g.Axes() <= fewAxes); j++ { // neighbours make all the other exchanges
			for _, sign := range []int{-1, 1} {
				m := &mirror{number: len(mirrors), axes: [2]int{i, j}, sign: sign}
				m.centres = [2]int{starts.Lo[i] + starts.Hi[i], starts.Lo[j] + starts.Hi[j]}
				isMirror := (i != j || sign < 0) && (m.centres[0]+m.centres[1])%2 == 0
				if isMirror && m.pairSteps(g.Steps.Vectors(), &steps) && !slices.ContainsFunc(regions, m.mayChange) {
					mirrors = append(mirrors, m)
				}
			}
		}
	}
	return mirrors
}

// pairSteps sets pairs, and reports whether the image of every step is a step.
func (m *mirror) pairSteps(steps [][]int, index *vec.Index) bool {
	aboutZero := mirror{axes: m.axes, sign: m.sign}
	for i, step := range steps {
		if m.keepsStep(step) {
			continue
		}
		image := index.Find(aboutZero.reflect(step))
		if image < 0 {
			return false
		}
		m.pairs = append(m.pairs, [2]int{i, image})
	}
	return true
}

// mayChange returns false if the mirror is seen to turn the open points of a region into themselves.
func (m *mirror) mayChange(r *region.Region) bool {
	const mostPoints = 1 << 16
	box := r.Bounds()
	if !box.Contains(m.reflect(box.Lo)) || !box.Contains(m.reflect(box.Hi)) {
		return true
	}
	slopes := func(f polytope.Fence) bool { return len(f.Terms) > 1 }
	if r.OnlyFences() && !slices.ContainsFunc(r.Fences, slopes) {
		return false
	}
	if box.Volume() > mostPoints {
		return true
	}
	blocks := r.Tester()
	for point, more := slices.Clone(box.Lo), true; more; more = box.Next(point) {
		if blocks(point) != blocks(m.reflect(point)) {
			return true
		}
	}
	return false
}

// A symmetry is the mirrors that leave a path where it is, and the number of paths that it stands for.
type symmetry struct {
	mirrors []*mirror
	times   *big.Int
	moves   []move // once they are known

	// These are the paths that have been found with this symmetry.
	unscored []counter // by their length
	scored   map[scoredLength]counter
}

// A move is a step that stands for all those that the mirrors turn it into.
type move struct {
	step int
	next *symmetry
}

// symmetries holds each symmetry that a searcher has met.
type symmetries struct {
	steps [][]int
	all   []*symmetry
	byKey map[string]*symmetry
}

// with returns the symmetry that stands for a given number of paths, and has the mirrors for which keeps is true.
func (s *symmetries) with(mirrors []*mirror, keeps func(*mirror) bool, times *big.Int) *symmetry {
	own := &symmetry{times: times, scored: map[scoredLength]counter{}}
	var numbers []int
	for _, m := range mirrors {
		if keeps(m) {
			own.mirrors, numbers = append(own.mirrors, m), append(numbers, m.number)
		}
	}
	key := fmt.Sprint(times, numbers)
	if s.byKey[key] == nil {
		s.byKey[key], s.all = own, append(s.all, own)
	}
	return s.byKey[key]
}

func (s *symmetries) movesOf(sym *symmetry) []move {
	if sym.moves == nil {
		s.findMoves(sym)
	}
	return sym.moves
}

func (s *symmetries) findMoves(sym *symmetry) {
	images := make([][]int, len(s.steps))
	for _, m := range sym.mirrors {
		for _, pair := range m.pairs {
			images[pair[0]] = append(images[pair[0]], pair[1])
		}
	}
	seen := make([]bool, len(s.steps))
	for step, vector := range s.steps {
		size := 0
		for todo := []int{step}; len(todo) > 0; todo = todo[1:] {
			if !seen[todo[0]] {
				seen[todo[0]], size, todo = true, size+1, append(todo, images[todo[0]]...)
			}
		}
		if size > 0 {
			keeps := func(m *mirror) bool { return m.keepsStep(vector) }
			times := new(big.Int).Mul(sym.times, big.NewInt(int64(size)))
			sym.moves = append(sym.moves, move{step, s.with(sym.mirrors, keeps, times)})
		}
	}
}

// starts yields one of each set of starts that the mirrors turn into each other, with its symmetry.
func (s *symmetries) starts(box polytope.Box, mirrors []*mirror) iter.Seq2[[]int, *symmetry] {
	return func(yield func([]int, *symmetry) bool) {
		var seen vec.Index
		for point, more := slices.Clone(box.Lo), !box.IsEmpty(); more; more = box.Next(point) {
			if seen.Find(point) < 0 && !yield(point, s.ofStart(point, mirrors, &seen)) {
				return
			}
		}
	}
}

// ofStart returns the symmetry of a start. If there are mirrors, it adds the start's images to those seen.
func (s *symmetries) ofStart(start []int, mirrors []*mirror, seen *vec.Index) *symmetry {
	keeps := func(m *mirror) bool { return slices.Equal(m.reflect(start), start) }
	size := 0
	for todo := [][]int{slices.Clone(start)}; len(todo) > 0 && mirrors != nil; todo = todo[1:] {
		if _, isNew := seen.Add(todo[0]); isNew {
			size++
			for _, m := range mirrors {
				todo = append(todo, m.reflect(todo[0]))
			}
		}
	}
	return s.with(mirrors, keeps, big.NewInt(int64(max(size, 1))))
}
