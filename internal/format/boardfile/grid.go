package boardfile

import (
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// A grid turns rows of symbols into a bit for each cell, which is 1 for a wall.
type grid struct {
	src           *source
	legend        *legend
	width, height int
	stride        int // the words of a row; like width, it is 0 before the first row
	census

	// Rows go into blocks that are joined at the end, since growing one slice
	// would leave several times its size as garbage.
	full  [][]uint64
	block []uint64
}

// largestBlock, in words (1 MiB), bounds what the last block can leave unused.
const largestBlock = 1 << 17

// begin sets the width, and makes the first block large enough for the rows that
// are expected. If that is enough, the blocks never need to be joined.
func (g *grid) begin(width, rows int) {
	g.width, g.stride = width, (width+63)/64
	words := min(rows, mostReserved/g.stride) * g.stride
	if g.src.fits(words) {
		g.block = work.Table[uint64](words)[:0]
	}
}

// spare returns the words of the rows that the block still has room for: at least one.
func (g *grid) spare() []uint64 {
	if len(g.block) == cap(g.block) {
		if len(g.block) > 0 {
			g.full = append(g.full, g.block)
		}
		rows := max(min(g.height, largestBlock/g.stride), 1)
		g.src.afford(2 * (g.height + rows) * g.stride) // the blocks, and their copy when joined
		g.block = make([]uint64, 0, rows*g.stride)
	}
	return g.block[len(g.block):cap(g.block)]
}

// keep accepts the rows that were written to the front of spare.
func (g *grid) keep(rows int) {
	g.block = g.block[:len(g.block)+rows*g.stride]
	g.height += rows
}

// addPlain adds a row if it has the right width and only symbols that are plain.
func (g *grid) addPlain(cells []byte) bool {
	if len(cells) != g.width || g.width == 0 || !classify(g.spare(), cells, &g.tables) {
		return false
	}
	g.keep(1)
	return true
}

// addSymbols adds a row of width symbols.
func (g *grid) addSymbols(symbols string, row line) error {
	if g.addPlain([]byte(symbols)) {
		return nil
	}
	bits := g.spare()[:g.stride]
	clear(bits)
	x := 0
	for _, r := range symbols {
		m := g.legend.meaning(r)
		if m == unknown && '2' <= r && r <= '9' && g.legend.own == "" {
			return row.errorf("has the unknown symbol %s at %d,%d; a map is read as numbers only if some rule uses cell, "+
				`as the statistic "^|.: cell" does; otherwise remove any title, `+
				"or name the symbols with MapOptions.Walls and MapOptions.Open", fault.Quote(string(r)), x, g.height)
		}
		if m == unknown {
			return row.errorf("has the unknown symbol %s at %d,%d; the open ones are %q and the walls %q; "+
				"remove any title, or name the symbols with MapOptions.Walls and MapOptions.Open",
				fault.Quote(string(r)), x, g.height, g.legend.symbols[open], g.legend.symbols[wall])
		}
		if m == wall {
			bits[x/64] |= 1 << (x % 64)
		}
		if !g.isPlain(r) {
			if err := g.see(sighting{symbol: r, meaning: m, x: x, y: g.height, row: row}, g.legend); err != nil {
				return err
			}
		}
		x++
	}
	g.keep(1)
	return nil
}

func (g *grid) board() (Board, error) {
	ends, err := g.conclude(g.legend)
	if err != nil {
		return Board{}, err
	}
	bits := g.block
	if len(g.full) > 0 {
		bits = work.Table[uint64](g.height * g.stride)[:0]
		for _, block := range append(g.full, g.block) {
			bits = append(bits, block...)
		}
	}
	walls := &shape.Grid{Width: g.width, Height: g.height, Stride: g.stride, Bits: bits}
	if g.legend.own == "" { // nothing has said what the symbols mean
		walls.Binary = g.isBinary()
		if (ends[start] == nil) != (ends[target] == nil) {
			walls.LoneWall = g.loneWall()
		}
	}
	return Board{Width: g.width, Height: g.height, Start: ends[start], Target: ends[target], Blocked: walls}, nil
}
