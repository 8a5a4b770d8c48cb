package sweep

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
	"sync"

	"github.com/holiman/uint256"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// Setting up a Pass takes longer than counting a small box does. So a small box
// gets the textbook loop, in numbers of a fixed size: go through it row by row,
// add to each row the rows before it, and then take running sums along it.

// smallCells is the largest small box: about where a Pass has caught up. Tests force it to 0.
var smallCells = 1 << 15

// smallKind says what numbers a small box is counted in.
type smallKind uint8

const (
	notSmall smallKind = iota
	inWords
	inResidues
	inUint256
)

// Cells returns the number of points in a box, or any number above limit if there are more.
func Cells(box *graph.Box, limit int) int {
	volume := 1
	for _, side := range box.Sides {
		volume *= min(side, limit) + 1
		if volume > limit {
			break
		}
	}
	return volume
}

// smallKindOf picks numbers that no cell of the box can overflow.
func smallKindOf(box *graph.Box, modulus uint64) smallKind {
	if Cells(box, smallCells) > smallCells {
		return notSmall
	}
	steps := 0
	for _, side := range box.Sides {
		steps += side
	}
	if steps*bits.Len(uint(len(box.Sides)-1)) < 64 { // axes^steps is a bound that needs no logarithm
		return inWords
	}
	switch bound := box.Bits(); {
	case bound <= 64:
		return inWords
	case modulus != 0:
		return inResidues
	case bound <= 256:
		return inUint256
	}
	return notSmall
}

func planSmall(box *graph.Box, kind smallKind, modulus uint64) plan.Count {
	const setupSeconds, maskSeconds, cellBytes = 100e-9, 10e-9, 1 + 32
	how, seconds := "uint64", 0.5e-9 // for each cell and side
	switch kind {
	case inResidues:
		how, seconds = "residues", 0.8e-9
	case inUint256:
		how, seconds = "uint256", 2e-9
	}
	seconds *= float64(len(box.Sides))
	if !box.Region.OnlyPoints() {
		seconds += maskSeconds + box.Region.TestSeconds()
	}
	volume := float64(Cells(box, smallCells))
	return plan.Count{
		Estimate: plan.Estimate{Cost: work.Cost{Seconds: setupSeconds + volume*seconds, Bytes: volume * cellBytes}, How: how},
		Run:      func(job work.Job) (*big.Int, error) { return countSmall(job.Ctx, box, kind, modulus) },
	}
}

// Scratch is reusable storage for counting small boxes. The zero value is ready.
type Scratch struct {
	// blocked has an entry for each point, with the first side running fastest. A
	// blocked point has −1, which widens to a mask of all ones, so no loop branches.
	blocked []int8
	strides []int // entries between neighbours along each side, and then the volume
	weights []int // the same for each axis, with its sign
	point   []int
	words   []uint64
	wide    []uint256.Int
}

var scratches = sync.Pool{New: func() any { return new(Scratch) }}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func countSmall(ctx context.Context, box *graph.Box, kind smallKind, modulus uint64) (*big.Int, error) {
	s := scratches.Get().(*Scratch)
	defer scratches.Put(s)
	if err := s.block(ctx, box); err != nil {
		return nil, err
	}
	if kind != inUint256 {
		return new(big.Int).SetUint64(s.countWord(kind, modulus)), nil
	}
	s.wide = zeroed(s.wide, s.layerCells())
	s.wide[0].SetOne()
	return sweepSmall(s, s.wide, addWide, scanWide).ToBig(), nil
}

// CountWord counts a small box whose count, or residue, fits a word. It
// allocates nothing. For any other box of unit steps, or if cancelled, it returns false.
func (s *Scratch) CountWord(ctx context.Context, box *graph.Box, modulus uint64) (uint64, bool) {
	kind := smallKindOf(box, modulus)
	if kind != inWords && kind != inResidues || s.block(ctx, box) != nil {
		return 0, false
	}
	return s.countWord(kind, modulus), true
}

func (s *Scratch) countWord(kind smallKind, modulus uint64) uint64 {
	s.words = zeroed(s.words, s.layerCells())
	s.words[0] = 1
	var count uint64
	if kind == inResidues {
		count = *sweepSmall(s, s.words, residues(modulus).add, residues(modulus).scan)
	} else {
		count = *sweepSmall(s, s.words, addWords, scanWords)
	}
	if modulus != 0 {
		count %= modulus
	}
	return count
}

// block marks the blocked cells.
func (s *Scratch) block(ctx context.Context, box *graph.Box) error {
	s.strides = append(s.strides[:0], 1)
	for i, side := range box.Sides {
		s.strides = append(s.strides, s.strides[i]*(side+1))
	}
	volume := s.strides[len(box.Sides)]
	for len(s.strides) < 3 { // a point or a line is a board with sides of 0
		s.strides = append(s.strides, volume)
	}
	s.blocked = zeroed(s.blocked, volume)
	s.weights = zeroed(s.weights, len(box.Origin))
	weights, origin := s.weights, 0
	for i, unit := range box.Steps.Units {
		weights[unit.Axis] = unit.Sign * s.strides[i]
		origin += weights[unit.Axis] * box.Origin[unit.Axis]
	}
	cell := func(point []int) int { // the products may wrap, but the sum is right
		index := -origin
		for axis, weight := range weights {
			index += weight * point[axis]
		}
		return index
	}
	for points := box.Region.Points; len(points) > 0; points = points[len(weights):] {
		s.blocked[cell(points)] = -1
	}
	if box.Region.OnlyPoints() {
		return nil
	}
	s.point = append(s.point[:0], box.Region.Box.Lo...)
	for more := true; more && ctx.Err() == nil; more = box.Region.Box.Next(s.point) {
		if box.Region.BlocksUnlisted(s.point) {
			s.blocked[cell(s.point)] = -1
		}
	}
	return ctx.Err()
}

// layerCells is the size of a layer: all but the last side.
func (s *Scratch) layerCells() int { return s.strides[len(s.strides)-2] }

// sweepSmall returns the target's cell. A row still holds the layer before, add
// brings in its other neighbours, and scan sums along it.
func sweepSmall[Cell any](
	s *Scratch, layer []Cell, add func(dst, src []Cell), scan func(row []Cell, blocked []int8),
) *Cell {
	n, inner := s.strides[1], s.strides[1:len(s.strides)-1]
	for blocked := s.blocked; len(blocked) > 0; blocked = blocked[len(layer):] {
		for row := 0; row < len(layer); row += n {
			for i := 1; i < len(inner); i++ {
				if row%inner[i] >= inner[i-1] { // it is not the first along side i
					add(layer[row:row+n], layer[row-inner[i-1]:])
				}
			}
			scan(layer[row:row+n], blocked[row:])
		}
	}
	return &layer[len(layer)-1]
}

func addWords(dst, src []uint64) {
	for i := range dst {
		dst[i] += src[i]
	}
}

func scanWords(row []uint64, blocked []int8) {
	blocked = blocked[:len(row)]
	var sum uint64
	for i := range row {
		sum = (sum + row[i]) &^ uint64(blocked[i])
		row[i] = sum
	}
}

// residues is a modulus below 2^63. A difference below 0 wraps to a huge number,
// so the lesser of a sum and the sum less the modulus is the residue.
type residues uint64

func (m residues) add(dst, src []uint64) {
	for i := range dst {
		sum := dst[i] + src[i]
		dst[i] = min(sum, sum-uint64(m))
	}
}

func (m residues) scan(row []uint64, blocked []int8) {
	var sum uint64
	for i := range row {
		sum += row[i]
		sum = min(sum, sum-uint64(m)) &^ uint64(blocked[i])
		row[i] = sum
	}
}

// uint256 wraps silently; smallKindOf has proven that these sums can't.
func addWide(dst, src []uint256.Int) {
	for i := range dst {
		dst[i].Add(&dst[i], &src[i])
	}
}

func scanWide(row []uint256.Int, blocked []int8) {
	for i := range row {
		if blocked[i] != 0 {
			row[i].Clear()
		} else if i > 0 {
			row[i].Add(&row[i], &row[i-1])
		}
	}
}
