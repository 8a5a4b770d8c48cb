package cells

import (
	"iter"
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// Layer is the cells of one level, as runs of neighbours. A state u is in the
// row whose key is u without its first and last coordinates. A state that is in
// no run has the value 0.
type Layer struct {
	Level, Width int
	Load         int     // of every run, as Arith defines it
	Bits         float64 // the sum of all cells is below 2^Bits
	Runs         []Run   // by key, then by Lo; they don't overlap
	KeyLen       int

	keys     []int      // the newest block of the runs' keys; blocks are never copied, since keys may be most of a layer
	keyWords int        // the size of all those blocks
	blocks   [][]uint64 // the runs' storage
	used     int        // blocks in use
	free     []uint64   // the rest of the last of those
	words    int        // the size of blocks
}

// Run is consecutive cells of a row.
type Run struct {
	Lo    int // the first cell's last coordinate
	Words []uint64
	key   []int
}

// The memory that a layer and a run take, apart from keys and cells.
const (
	LayerBytes = 200
	runBytes   = 56
)

// growth says that a block is an eighth larger than what it is made for.
const growth = 8

// RowBytes returns the memory of a run, apart from its cells, if states have so many coordinates.
func RowBytes(coordinates int) float64 { return float64(runBytes + 8*(coordinates-2)) }

// Reset empties the layer, and keeps its storage.
func (l *Layer) Reset(level, width, keyLen int) {
	l.Level, l.Width, l.KeyLen, l.Load = level, width, keyLen, 1
	if l.keyWords > cap(l.keys) { // join the blocks into one
		clear(l.Runs[:cap(l.Runs)])
		l.keys = make([]int, 0, l.keyWords)
	}
	l.Runs, l.keys, l.used, l.free = l.Runs[:0], l.keys[:0], 0, nil
}

// Key returns a run's key.
func (l *Layer) Key(run *Run) []int { return run.key }

// Hi returns the last coordinate of a run's last cell.
func (l *Layer) Hi(run *Run) int { return run.Lo + len(run.Words)/l.Width - 1 }

// State writes the coordinates of a run's first cell to u.
func (l *Layer) State(u []int, run *Run) {
	u[0], u[len(u)-1] = l.Level, run.Lo
	copy(u[1:], l.Key(run))
}

// Cells returns the part of a run from lo to hi.
func (l *Layer) Cells(run *Run, lo, hi int) []uint64 {
	return run.Words[(lo-run.Lo)*l.Width : (hi+1-run.Lo)*l.Width]
}

// Append adds a run after the others, and returns its words, which hold anything.
func (l *Layer) Append(key []int, lo, hi int) []uint64 {
	need := (hi - lo + 1) * l.Width
	for len(l.free) < need {
		switch {
		case l.used == len(l.blocks):
			block := work.Table[uint64](max(need+need/growth, l.words/growth))
			l.blocks, l.words = append(l.blocks, block), l.words+len(block)
		case len(l.blocks[l.used]) < need:
			l.words -= len(l.blocks[l.used])
			l.blocks = slices.Delete(l.blocks, l.used, l.used+1)
		default:
			l.free = l.blocks[l.used]
			l.used++
		}
	}
	words := l.free[:need:need]
	if len(l.keys)+len(key) > cap(l.keys) {
		l.keys = make([]int, 0, max(growth*len(key), l.keyWords/growth))
		l.keyWords += cap(l.keys)
	}
	l.free, l.keys = l.free[need:], append(l.keys, key...)
	l.Runs = append(l.Runs, Run{lo, words, slices.Clip(l.keys[len(l.keys)-len(key):])})
	return words
}

// Part returns the part of a run from lo to hi, as a run.
func (l *Layer) Part(run *Run, lo, hi int) Run { return Run{lo, l.Cells(run, lo, hi), run.key} }

// Bytes returns the memory that the layer holds.
func (l *Layer) Bytes() float64 {
	return float64(LayerBytes + 8*(l.words+l.keyWords) + runBytes*cap(l.Runs))
}

// Points returns the number of cells.
func (l *Layer) Points() int {
	words := 0
	for i := range l.Runs {
		words += len(l.Runs[i].Words)
	}
	return words / l.Width
}

// Search returns the index of the first run that starts after a place in a row.
func (l *Layer) Search(key []int, place int) int {
	return sort.Search(len(l.Runs), func(i int) bool {
		order := slices.Compare(l.Key(&l.Runs[i]), key)
		return order > 0 || order == 0 && l.Runs[i].Lo > place
	})
}

// At returns the cell of a state of the level, or nil if it has none. The layer may be nil.
func (l *Layer) At(u []int) []uint64 {
	if l == nil {
		return nil
	}
	key, place := u[1:len(u)-1], u[len(u)-1]
	if i := l.Search(key, place); i > 0 {
		if run := &l.Runs[i-1]; place <= l.Hi(run) && slices.Equal(l.Key(run), key) {
			return l.Cells(run, place, place)
		}
	}
	return nil
}

// States yields the state of each cell that isn't 0, in the given storage. The layer may be nil.
func (l *Layer) States(u []int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for i := 0; l != nil && i < len(l.Runs); i++ {
			run := &l.Runs[i]
			l.State(u, run)
			for x := run.Lo; x <= l.Hi(run); x++ {
				u[len(u)-1] = x
				if !IsZero(l.Cells(run, x, x)) && !yield(u) {
					return
				}
			}
		}
	}
}

// Copy returns the cells that are in a polytope, at a width that is no less.
func (l *Layer) Copy(a Arith, within *polytope.Polytope, width int) *Layer {
	part := new(Layer)
	l.CopyTo(part, a, within, width)
	return part
}

// CopyTo is Copy into the storage of another layer.
func (l *Layer) CopyTo(part *Layer, a Arith, within *polytope.Polytope, width int) {
	part.Reset(l.Level, width, l.KeyLen)
	part.Bits = l.Bits
	u := make([]int, l.KeyLen+2)
	for i := range l.Runs {
		run := &l.Runs[i]
		l.State(u, run)
		lo, hi := within.Span(u)
		lo, hi = max(lo, run.Lo), min(hi, l.Hi(run))
		if lo <= hi {
			a.Widen(part.Append(l.Key(run), lo, hi), width, l.Cells(run, lo, hi), l.Width)
		}
	}
}

// Find returns the layer with the given level from an ascending list, or nil.
func Find(layers []*Layer, level int) *Layer {
	if i := After(layers, level-1); i < len(layers) && layers[i].Level == level {
		return layers[i]
	}
	return nil
}

// After returns the index of the first layer above a level in an ascending list.
func After(layers []*Layer, level int) int {
	if last := len(layers) - 1; last >= 0 && layers[last].Level-layers[0].Level == last { // no level is missing
		return min(max(level, layers[0].Level-1), layers[last].Level) - layers[0].Level + 1
	}
	return sort.Search(len(layers), func(i int) bool { return layers[i].Level > level })
}
