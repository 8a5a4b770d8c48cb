package sweep

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
	"sync"

	"github.com/holiman/uint256"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/model"
)

// A small box is swept row by row in numbers of a fixed size, because setting up
// a Pass would take longer than that.

// smallCells is the largest small box. Tests force it to 0.
var smallCells = 1 << 15

type smallKind uint8

const (
	notSmall smallKind = iota
	inWords
	inResidues
	inUint256
)

// Cells returns the number of points in a Boxed problem's box, or any number
// above limit if there are more.
func Cells(p *model.Problem, limit int) int {
	volume := 1
	for _, side := range p.Sides {
		if volume *= min(side, limit) + 1; volume > limit {
			break
		}
	}
	return volume
}

func smallKindOf(p *model.Problem, modulus uint64) smallKind {
	if Cells(p, smallCells) > smallCells {
		return notSmall
	}
	steps := 0
	for _, side := range p.Sides {
		steps += side
	}
	if steps*bits.Len(uint(len(p.Sides)-1)) < 64 { // axes^steps is a bound that needs no logarithm
		return inWords
	}
	switch bound := p.Bits(); {
	case bound <= 64:
		return inWords
	case modulus != 0:
		return inResidues
	case bound <= 256:
		return inUint256
	}
	return notSmall
}

func estimateSmall(p *model.Problem, kind smallKind) model.Estimate {
	const setupSeconds, maskSeconds = 100e-9, 10e-9
	how, seconds := "uint64", 0.5e-9
	switch kind {
	case inResidues:
		how, seconds = "residues", 0.8e-9
	case inUint256:
		how, seconds = "uint256", 2e-9
	}
	seconds *= float64(len(p.Sides))
	if !p.Region.OnlyPoints() {
		seconds += maskSeconds + p.Region.TestSeconds()
	}
	volume := float64(Cells(p, smallCells))
	return model.Estimate{Cost: work.Cost{Seconds: setupSeconds + volume*seconds, Bytes: volume * 33}, How: how}
}

// Box is a reusable workspace for small boxes. The zero value is ready.
type Box struct {
	blocked        []int8 // -1 where blocked, the first side fastest
	strides, place []int
	words          []uint64
	wide           []uint256.Int
}

var smallBoxes = sync.Pool{New: func() any { return new(Box) }}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func countSmall(ctx context.Context, p *model.Problem, kind smallKind, modulus uint64) (*big.Int, error) {
	b := smallBoxes.Get().(*Box)
	defer smallBoxes.Put(b)
	if err := b.block(ctx, p); err != nil {
		return nil, err
	}
	if kind != inUint256 {
		return new(big.Int).SetUint64(b.countWord(p, kind, modulus)), nil
	}
	b.wide = zeroed(b.wide, b.layerCells())
	b.wide[0].SetOne()
	return sweepSmall(b, b.wide, addWide, scanWide).ToBig(), nil
}

// CountWord is Count for a small box whose count, or residue, fits a word. It
// allocates nothing. For any other Boxed problem, or if cancelled, it returns false.
func (b *Box) CountWord(ctx context.Context, p *model.Problem, modulus uint64) (uint64, bool) {
	kind := smallKindOf(p, modulus)
	if kind != inWords && kind != inResidues || b.block(ctx, p) != nil {
		return 0, false
	}
	return b.countWord(p, kind, modulus), true
}

func (b *Box) countWord(p *model.Problem, kind smallKind, modulus uint64) uint64 {
	b.words = zeroed(b.words, b.layerCells())
	b.words[0] = 1
	var count uint64
	switch {
	case kind == inResidues:
		count = *sweepSmall(b, b.words, residues(modulus).add, residues(modulus).scan)
	case len(p.Sides) <= 2:
		count = sweepBoard(b.words, b.blocked)
	default:
		count = *sweepSmall(b, b.words, addWords, scanWords)
	}
	if modulus != 0 {
		count %= modulus
	}
	return count
}

// sweepBoard is sweepSmall for words in 2D. It takes three rows at a time, which
// spares two in three loads and stores.
func sweepBoard(row []uint64, blocked []int8) uint64 {
	n := len(row)
	for ; len(blocked) >= 3*n; blocked = blocked[3*n:] {
		scanThree(row, blocked, blocked[n:], blocked[2*n:])
	}
	for ; len(blocked) > 0; blocked = blocked[n:] {
		scanWords(row, blocked)
	}
	return row[n-1]
}

func scanThree(row []uint64, first, second, third []int8) {
	first, second, third = first[:len(row)], second[:len(row)], third[:len(row)]
	var a, b, c uint64
	for i, above := range row {
		a = (a + above) &^ uint64(first[i])
		b = (b + a) &^ uint64(second[i])
		c = (c + b) &^ uint64(third[i])
		row[i] = c
	}
}

// block marks the blocked cells. strides[i] cells lie between neighbours along side i.
func (b *Box) block(ctx context.Context, p *model.Problem) error {
	b.strides = append(b.strides[:0], 1)
	for i, side := range p.Sides {
		b.strides = append(b.strides, b.strides[i]*(side+1))
	}
	volume := b.strides[len(p.Sides)]
	for len(b.strides) < 3 {
		b.strides = append(b.strides, volume)
	}
	b.blocked = zeroed(b.blocked, volume)
	axes, moves := len(p.From), p.Steps.Moves
	cell := func(point []int) int {
		index := 0
		for i, move := range moves {
			index += (point[move.Axis] - p.From[move.Axis]) * move.Sign * b.strides[i]
		}
		return index
	}
	for points := p.Region.Points; len(points) > 0; points = points[axes:] {
		b.blocked[cell(points)] = -1
	}
	if p.Region.OnlyPoints() {
		return nil
	}
	b.place = append(b.place[:0], p.Region.Box.Lo...)
	for more := true; more && ctx.Err() == nil; more = p.Region.Box.Next(b.place) {
		if p.Region.BlocksUnlisted(b.place) {
			b.blocked[cell(b.place)] = -1
		}
	}
	return ctx.Err()
}

// layerCells is the size of a layer: all but the last side.
func (b *Box) layerCells() int { return b.strides[len(b.strides)-2] }

// sweepSmall returns the target's cell. A row still holds the layer before, add
// brings in its other neighbours, and scan sums along it.
func sweepSmall[Cell any](b *Box, layer []Cell, add func(dst, src []Cell), scan func(row []Cell, blocked []int8)) *Cell {
	n, inner := b.strides[1], b.strides[1:len(b.strides)-1]
	for blocked := b.blocked; len(blocked) > 0; blocked = blocked[len(layer):] {
		for row := 0; row < len(layer); row += n {
			for i := 1; i < len(inner); i++ {
				if row%inner[i] >= inner[i-1] {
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
