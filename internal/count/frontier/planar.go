package frontier

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// On a board, the pieces of a path can't cross. So a state is a word, with a bracket in each column that has a loose
// end, and mates are brackets that match. If the start is in the first row, the piece from there has one loose end,
// which is a closing bracket with no partner (Iwashita, Nakazawa, Kawahara, Uno and Minato, "Efficient computation
// of the number of paths in a grid graph with minimal perfect hash functions", 2013).
//
// The sweep goes along each row and back along the next. The word's letter in the column of the point that it has
// come to says what has reached that point. The letters behind it are edges that go down from this row, and those
// ahead are edges that come down into it. matrix.go holds the counts.

// A word has two bits for each column.
type word uint64

// The letters. Only the point that the sweep has come to can be passed, which is to have both its edges.
const (
	blank word = iota
	opening
	closing
	passed
)

func (w word) at(column int) word { return w >> (2 * column) & 3 }

func (w word) with(column int, letter word) word { return w&^(3<<(2*column)) | letter<<(2*column) }

// A junction is what the sweep may do at one point.
type junction struct {
	column, next int  // of the point, and of the next one in its row; the two are equal at a row's end
	down, on     bool // there is an edge to the row below, and to the next point
	required     bool
}

// A change is a word that another leads to. If two pieces have been joined, the far end of one may be in the
// other half of the word. That half must then turn the bracket at this depth.
type change struct {
	word  word
	depth int
}

// changes appends the words that one leads to at a point, of which there are at most two.
func (c *junction) changes(list []change, w word, columns int) []change {
	here, ahead := w.at(c.column), w.at(c.next)
	left := w.with(c.column, blank)
	switch {
	case here == passed || here == blank && !c.required:
		list = append(list, change{word: left})
	case here != blank && c.down:
		list = append(list, change{word: w})
	}
	switch low, high := min(c.column, c.next), max(c.column, c.next); {
	case !c.on || here == passed || here == blank && !c.down:
	case here == blank && ahead == blank: // a new piece
		list = append(list, change{word: w.with(low, opening).with(high, closing)})
	case here == blank: // a piece that comes down ahead goes back to this point, and down
		list = append(list, change{word: w.with(c.column, ahead).with(c.next, passed)})
	case ahead == blank:
		list = append(list, change{word: left.with(c.next, here)})
	case here == ahead:
		joined, depth := turnPartner(left.with(c.next, passed), c.column, here, 1, columns)
		list = append(list, change{joined, depth})
	case w.at(low) == closing: // and otherwise the two would close a loop
		list = append(list, change{word: left.with(c.next, passed)})
	}
	return list
}

// turnPartner turns round the partner of a bracket that has gone from a column, or at some depth that of one further
// out. It returns the depth that is left, which is 0 if the word has that partner.
func turnPartner(w word, column int, bracket word, depth, columns int) (word, int) {
	direction := 1
	if bracket == closing {
		direction = -1
	}
	for ; 0 <= column && column < columns; column += direction {
		switch w.at(column) {
		case bracket:
			depth++
		case opening + closing - bracket:
			if depth--; depth == 0 {
				return w.with(column, bracket), 0
			}
		}
	}
	return w, depth
}

// A grid is a board as the planar engine sweeps it.
type grid struct {
	columns     int
	junctions   []junction // in the order of the sweep
	first, last word       // the ends that lie above the first row, and below the last
}

// FewestColumns is the width below which the planar engine gains nothing. It is at least 3. Tests force it down.
var FewestColumns = 6

// grid returns the board's narrowest, or nil if it has none. The target must lie on one side, and the start on
// that or the opposite one.
func (b *board) grid() *grid {
	const mostColumns, mostPoints = 28, 1 << 18
	if !b.isPlanar() || len(b.axes) != 2 || b.graph.Steps.Len() != 4 || b.OfEdges || b.Closed || b.byLength ||
		b.starts.Volume()*b.ends.Volume() > 1 || b.starts.Meets(b.ends) || b.box.Volume() > mostPoints ||
		b.blocksEnd(b.ends.Lo) || !b.Stops.IsOpen() {
		return nil
	}
	for _, along := range b.axes {
		sides, columns := []int{b.box.Lo[along], b.box.Hi[along]}, b.side(1-along)
		if FewestColumns <= columns && columns <= mostColumns &&
			slices.Contains(sides, b.starts.Lo[along]) && slices.Contains(sides, b.ends.Lo[along]) {
			return b.gridAlong(along)
		}
	}
	return nil
}

// gridAlong returns the grid whose rows follow each other along an axis, toward the target.
func (b *board) gridAlong(along int) *grid {
	across, rows := 1-along, b.side(along)
	g, start, target := &grid{columns: b.side(across)}, b.starts.Lo, b.ends.Lo
	from, to := start[across]-b.box.Lo[across], target[across]-b.box.Lo[across]
	if g.first, g.last = blank.with(from, closing), blank.with(to, closing); rows > 1 && start[along] == target[along] {
		g.first, g.last = blank, blank.with(min(from, to), opening).with(max(from, to), closing)
	}
	leadsOn := func(point []int, axis, sign int) bool {
		isStep := func(step []int) bool { return step[axis] == sign }
		return b.leadsOn(point, stepset.Index(slices.IndexFunc(b.graph.Steps.Vectors(), isStep)))
	}
	down, point := 1, slices.Clone(b.box.Lo)
	if target[along] == b.box.Lo[along] {
		down = -1
	}
	for row, column, on := 0, 0, 1; row < rows; {
		point[along], point[across] = target[along]-down*(rows-1-row), b.box.Lo[across]+column
		c := junction{column: column, next: min(max(column+on, 0), g.columns-1)}
		if b.isOpen(point) {
			c.down = leadsOn(point, along, down) || row == rows-1 && g.last.at(column) != blank
			c.on, c.required = leadsOn(point, across, on), b.isRequired(point)
		}
		if g.junctions, column = append(g.junctions, c), c.next; c.next == c.column {
			row, on = row+1, -on
		}
	}
	return g
}

// planPlanar offers the planar engine.
func (b *board) planPlanar(job work.Job, modulus uint64) plan.Plan[[]*big.Int] {
	const wordSeconds, rowSeconds, copies = 1.3e-9, 70e-9, 2.9 // of the matrix, as it is turned
	g := b.grid()
	if g == nil || !b.isOpen(b.starts.Lo) {
		return plan.Plan[[]*big.Int]{}
	}
	var e plan.Estimate
	var shares []float64
	loose, live, peak := make([]bool, g.columns), 0, 0.0
	for _, c := range g.junctions {
		if c.down && c.on {
			e.Bits++
		}
		if c.down && !loose[c.column] {
			live++
		} else if !c.down && loose[c.column] {
			live--
		}
		loose[c.column] = c.down
		states := motzkin(live+1) - motzkin(live)
		if g.first == blank {
			states = motzkin(live)
		}
		words := 1.3 * states * float64(g.width(int(e.Bits), modulus))
		if isSmall(modulus) {
			words /= 2
		}
		shares = append(shares, (words*wordSeconds+6*math.Sqrt(states)*rowSeconds)/work.Speedup(job.Threads))
		e.Seconds, e.Bytes, peak = e.Seconds+shares[len(shares)-1], max(e.Bytes, copies*8*words), max(peak, states)
	}
	for i := range shares {
		shares[i] /= e.Seconds
	}
	e.Bytes += 8 * chunkDigits * float64(2+job.Threads)
	e.Bits, e.How = e.Bits+1, fmt.Sprintf("words of %d brackets, with up to %.3g states", g.columns, peak)
	return plan.Plan[[]*big.Int]{Estimate: e, Run: func(job work.Job) ([]*big.Int, error) {
		count, err := g.count(job, shares, modulus)
		return []*big.Int{count}, err
	}}
}

// isSmall reports whether the sum of two residues fits in 32 bits.
func isSmall(modulus uint64) bool { return 0 < modulus && modulus <= 1<<31 }

func (g *grid) count(job work.Job, shares []float64, modulus uint64) (*big.Int, error) {
	if !isSmall(modulus) {
		return countByMatrix(job, g, shares, modulus, func(row, addends []uint64) { addRow(row, addends, modulus) })
	}
	return countByMatrix(job, g, shares, modulus, func(row, addends []uint32) {
		m := uint32(modulus)
		for i, x := range addends[:len(row)] {
			row[i] = min(row[i]+x, row[i]+x-m) // the second wraps round if it would be negative
		}
	})
}

// width returns the words in a count that will hold for another row of points. Only a point that has both its
// edges on gives a word two to lead to, so after so many forks all the counts together are at most 2^forks.
func (g *grid) width(forks int, modulus uint64) int {
	if modulus != 0 {
		return 1
	}
	return (forks+g.columns)/64 + 1
}
