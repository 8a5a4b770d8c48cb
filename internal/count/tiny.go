package count

import (
	"context"
	"math/big"
	"strconv"

	"github.com/latticepath/latticepath/internal/count/formula"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/sparse"
	"github.com/latticepath/latticepath/internal/count/sweep"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// This file counts the boxes that are so small that planning would take longer than counting.

// tinyResult is all that the result of a tiny count points to.
type tinyResult struct {
	count  big.Int
	word   [1]big.Word
	digits [20]byte
}

// isTiny reports whether counting a box takes less time than planning would.
func isTiny(box *graph.Box) bool {
	const tinyCells, slowTest = 2048, 1e-6 // so many take a microsecond or two
	return box.Steps.Unit && box.Region.TestSeconds() < slowTest && sweep.Cells(box, tinyCells) <= tinyCells
}

// Word is Count for a caller who has millions of problems, and wants only their numbers. It allocates
// nothing, but answers only a tiny board, from the origin to (x,y), whose count or residue fits a word.
func (c *Counter) Word(ctx context.Context, x, y int, blocked shape.Set, modulus uint64) (_ uint64, answered bool) {
	if !c.program.SetBoard(x, y, blocked) {
		return 0, false
	}
	count, method := c.word(ctx, modulus)
	return count, method != ""
}

// word counts a tiny box whose count fits a word, and names the method. For any other graph the name is empty.
func (c *Counter) word(ctx context.Context, modulus uint64) (count uint64, method string) {
	box := (*graph.Box)(&c.program.Graph) // as Graph.Box would, but without reading its features again
	fits := c.program.IsPlain && box.HasSides && isTiny(box)
	switch {
	case !fits:
	case box.Open():
		count, fits = formula.Word(box.Sides, modulus)
		method = formula.Method.Name
	case sparse.FitsWord(box):
		count, method = sparse.Word(box, modulus), sparse.Method.Name
	default:
		count, fits = c.scratch.CountWord(ctx, box, modulus)
		method = sweep.Method.Name
	}
	if !fits {
		return 0, ""
	}
	return count, method
}

// countTiny fills in the result of a tiny box whose count fits a word. For any other graph it returns false.
func (c *Counter) countTiny(ctx context.Context, o *Options, result *Result) bool {
	count, method := c.word(ctx, o.Modulus)
	if method == "" {
		return false
	}
	result.Method = method
	if len(c.unused) == 0 {
		c.unused = make([]tinyResult, 8) // few, since a result that is kept keeps them all
	}
	storage := &c.unused[0]
	storage.word[0], c.unused = big.Word(count), c.unused[1:]
	result.Count = storage.count.SetBits(storage.word[:])
	if o.Decimal {
		result.Decimal = strconv.AppendUint(storage.digits[:0], count, 10)
	}
	return true
}

// candidatesFor returns the methods to ask about a leg. For a tiny box that is only one, since asking them all would
// take longer than the count.
func candidatesFor(leg *graph.Graph, name string) []*method.Method {
	if box, isBox := leg.Box(); name == Auto && isBox && isTiny(box) && !box.Open() {
		name = sweep.Method.Name
		if sparse.FitsWord(box) {
			name = sparse.Method.Name
		}
	}
	return methodsFor(name)
}
