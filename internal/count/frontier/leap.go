package frontier

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/recur"
)

// Where the slices of a long board are all the same, each multiplies the counts by the same transfer matrix.
// Package recur then leaps to the end of them.

// A section is the slices from first up to end, which all have the same levels.
type section struct{ first, end int }

// The fewest slices in a section that is worth a leap, and the fewest for each state of an exact one. Tests
// force them down.
var leastLeap, leastExactLeap = 200, 8

// sections returns a board's sections, in order.
func (b *board) sections() (sections []section) {
	if b.byLength || b.graph.Obstruction != nil {
		return nil
	}
	axis, reach := b.axes[0], 0
	for _, step := range b.graph.Steps.Vectors() {
		reach = max(reach, step[axis])
	}
	changes := slices.Concat(b.Via, [][]int{b.starts.Lo, b.starts.Hi})
	for _, edge := range b.closedEdges {
		changes = append(changes, edge.From)
	}
	for _, r := range []*region.Region{&b.graph.Region, &b.graph.Spread.Ends, &b.Stops} {
		slopes := func(f polytope.Fence) bool { return len(f.Terms) > 1 && f.Reads(axis) }
		reads := func(c *expr.Condition) bool { return slices.Contains(c.Reads(), axis) }
		if !r.Transparent() || slices.ContainsFunc(r.Fences, slopes) || slices.ContainsFunc(r.Conditions, reads) {
			return nil
		}
		changes = append(changes, r.Bounds().Lo, r.Bounds().Hi)
		changes = slices.AppendSeq(changes, slices.Chunk(r.Points, len(b.axes)))
		for _, box := range r.Boxes {
			changes = append(changes, box.Lo, box.Hi)
		}
	}
	var places []int
	for _, point := range changes {
		places = append(places, min(max(point[axis], b.box.Lo[axis]), b.box.Hi[axis])-b.box.Lo[axis])
	}
	slices.Sort(places)
	for i, place := range places[1:] {
		if own := (section{places[i] + 2*reach + 2, place - 2*reach - 2}); own.end-own.first >= leastLeap {
			sections = append(sections, own)
		}
	}
	return sections
}

// leap takes the frontier and its counts through so many slices that all have the same levels. It returns
// false, and leaves the counts as they stand, if that would be slower than passing each.
func (f *frontier) leap(levels []level, c *counts, times int) (leapt bool, err error) {
	if len(f.states) == 0 { // no path has come so far
		return true, nil
	}
	matrix, err := f.transferMatrix(levels)
	c.words = append(c.words, make([]uint64, len(f.states)*c.width-len(c.words))...)
	if err != nil || c.modulus == 0 && times < leastExactLeap*len(f.states) {
		return false, err
	}
	if m := c.modulus; m != 0 {
		c.words, err = recur.Residues(f.job, m, times, c.words, func(_ int, v []uint64) error {
			copy(v, multiply(matrix, v, func(a, b uint64) uint64 { return modular.Add(a, b, m) }, 0))
			return f.job.Err()
		})
		return true, err
	}
	var numbers []*big.Int
	for i := range f.states {
		numbers = append(numbers, c.number(new(big.Int), int32(i), 0))
	}
	numbers, err = recur.Integers(f.job, times, numbers, func(_ int, v []*big.Int) error {
		copy(v, multiply(matrix, v, func(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }, new(big.Int)))
		return f.job.Err()
	})
	for _, n := range numbers {
		c.width = max(c.width, len(n.Bits()))
	}
	c.words = make([]uint64, len(numbers)*c.width)
	for i, n := range numbers {
		for j, word := range n.Bits() {
			c.words[i*c.width+j] = uint64(word)
		}
	}
	return true, err
}

// transferMatrix adds to the frontier every state that any number of slices lead to. It returns the
// layers that take those states through one slice, and back to their own numbers.
func (f *frontier) transferMatrix(levels []level) (layers []layer, _ error) {
	for held := f.held; ; f.held = held {
		before := slices.Clone(f.states)
		layers = nil
		for i := range levels {
			own, err := f.keep(&levels[i])
			if err != nil {
				return nil, err
			}
			layers = append(layers, own)
		}
		var all table
		all.reset(len(before) + len(f.states))
		for _, s := range before {
			all.add(s)
		}
		var back layer
		for _, s := range f.states {
			back.children = append(back.children, [2]int32{all.add(s), dead})
		}
		if f.states, back.states = all.states, len(all.states); len(all.states) == len(before) {
			return append(layers, back), nil
		}
	}
}

// multiply takes a vector through some layers.
func multiply[T any](layers []layer, v []T, add func(a, b T) T, zero T) []T {
	for _, l := range layers {
		next := slices.Repeat([]T{zero}, l.states)
		for i, children := range l.children {
			for _, child := range children {
				if child != dead {
					next[child] = add(next[child], v[i])
				}
			}
		}
		v = next
	}
	return v
}
