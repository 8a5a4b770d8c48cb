package boardfile

import (
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// gridBuilder turns rows of symbols into a bit for each cell.
type gridBuilder struct {
	src           *source
	legend        *legend
	width, stride int // 0 before the first row
	height        int
	start, target []int

	// Rows go into blocks that are joined at the end, since growing one slice
	// would leave several times its size as garbage.
	full  [][]uint64
	block []uint64
}

// The sizes of blocks, in words.
const (
	largestBlock    = 1 << 17
	largestReserved = 1 << 26 // a file's length alone justifies no more
)

func (g *gridBuilder) setWidth(width int) { g.width, g.stride = width, (width+63)/64 }

// reserve makes the first block large enough for the rows that are expected.
func (g *gridBuilder) reserve(rows int) {
	if rows = min(rows, largestReserved/g.stride); g.src.fits(rows * g.stride) {
		g.block = work.Table[uint64](rows * g.stride)[:0]
	}
}

// spare returns the words of the rows that the block still has room for: at least one.
func (g *gridBuilder) spare() []uint64 {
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
func (g *gridBuilder) keep(rows int) {
	g.block = g.block[:len(g.block)+rows*g.stride]
	g.height += rows
}

// addPlain adds a row if it has the right width and only open cells and walls.
func (g *gridBuilder) addPlain(cells []byte) bool {
	if len(cells) != g.width || g.width == 0 || !classify(g.spare(), cells, &g.legend.tables) {
		return false
	}
	g.keep(1)
	return true
}

// add adds a row of width symbols.
func (g *gridBuilder) add(symbols string) error {
	if g.addPlain([]byte(symbols)) {
		return nil
	}
	row := g.spare()[:g.stride]
	clear(row)
	x := 0
	for _, r := range symbols {
		var err error
		switch g.legend.meaning(r) {
		case open:
		case wall:
			row[x/64] |= 1 << (x % 64)
		case start:
			err = g.mark(&g.start, "start", r, x)
		case target:
			err = g.mark(&g.target, "target", r, x)
		case unknown:
			err = g.unknownSymbol(symbols, r, x)
		}
		if err != nil {
			return err
		}
		x++
	}
	g.keep(1)
	return nil
}

func (g *gridBuilder) mark(marked *[]int, role string, symbol rune, x int) error {
	if first := *marked; first != nil {
		return fault.Invalidf("%s at %d,%d is a second %s, after the one at %d,%d; keep one, or name the walls with --walls",
			fault.Quote(string(symbol)), x, g.height, role, first[0], first[1])
	}
	*marked = []int{x, g.height}
	return nil
}

func (g *gridBuilder) unknownSymbol(symbols string, symbol rune, x int) error {
	if symbol == utf8.RuneError {
		return checkEncoding(symbols)
	}
	if symbol < ' ' || g.legend.walls != "" {
		return fault.Invalidf("the control character %s at %d,%d can't be a cell; remove it", fault.Quote(string(symbol)), x, g.height)
	}
	advice := "name the walls with --walls"
	if g.height == 0 && len(symbols) > 1 && !strings.ContainsAny(symbols, ".0") {
		advice += ", or remove the line if it is a title"
	}
	return fault.Invalidf("unknown symbol %s at %d,%d (%s); %s", fault.Quote(string(symbol)), x, g.height, g.legend.known, advice)
}

func (g *gridBuilder) board() (Board, error) {
	if g.height == 0 {
		return Board{}, errNoRows()
	}
	bits := g.block
	if len(g.full) > 0 {
		bits = work.Table[uint64](g.height * g.stride)[:0]
		for _, block := range append(g.full, g.block) {
			bits = append(bits, block...)
		}
	}
	grid := &shape.Grid{Width: g.width, Height: g.height, Stride: g.stride, Bits: bits}
	return Board{Width: g.width, Height: g.height, Start: g.start, Target: g.target, Blocked: grid}, nil
}

func errNoRows() error {
	return fault.Invalidf("the map has no cells; draw it as rows such as ..#.")
}
