package cells

// In a box with two sides, which is called a board, each level of the DP is
//
//	next[i] = (row[i] + row[i−1]), or 0 if place i is blocked.
//
// Done a level at a time, that is two reads and a write for each addition, and
// those take longer than it does. A cascade does seven levels for one read and one
// write, by keeping the levels between in registers.
//
// It reads the row from its last cell to its first, and remembers for each level the last cell
// that it saw there. On reading cell i, it has cell i+1 from the read before, and
// so can finish cell i+1 of level 1. It has cell i+2 of level 1 from the read
// before, and so can finish cell i+2 of level 2. And so on: each read finishes one
// cell of every level, along a slant. With three levels, reading d does this:
//
//	place      i    i+1   i+2   i+3
//	level 0    d     A
//	level 1         d+A    B
//	level 2              d+A+B   C
//	level 3                   d+A+B+C   written
//
// A, B and C are in registers, and the three values to their left replace them.
// Each sum is ANDed with a mask, which is 0 if its cell is blocked. The write goes
// to a place that has been read already, so the row is updated in place.
//
// No carry passes between words on the way, so each word of a cell is a problem
// of its own. The kernel takes one vector of four words past all 32 cells, then
// the next four words, and so on. Then the 32 cells that it wrote are carried.
const (
	// CascadeLevels is bounded twice. Each level doubles the words, and limbs of 56
	// bits leave room for 7 doublings (see Arith.MaxLoad). And the kernel needs two registers for each
	// level, and one more, of the 16 that AVX2 has. To use fewer levels, edit both
	// cascadeGo and the assembly, which spell them out; the sweep follows by itself.
	CascadeLevels = 7
	// CascadeCells is how many cells one call reads. Their masks take 7 KiB, which
	// stay in the nearest cache, and a call is too short to delay the scheduler.
	// The assembly spells it out too, and the sweep takes at most 64.
	CascadeCells = 32
)

// Cascade is the state of a cascade as it goes along a row. The zero value needs Reset.
type Cascade struct {
	// latest holds the registers between calls: for each four words of a cell, a
	// vector for each of the levels from 0 to 6.
	latest []uint64
	// open[k][t] is all ones if the cell of level t+1 that the kth read finishes is open.
	// It is a whole vector, so that the kernel needs one instruction to apply it.
	open    [CascadeCells][CascadeLevels][4]uint64
	blocked []*[4]uint64 // the masks that are 0, so that only those need restoring
}

const allOnes = ^uint64(0)

// CanCascade reports whether cells of a width suit a cascade. Without vectors
// it is slower than adding rows.
func (a Arith) CanCascade(width int) bool {
	return vectorised && a.Exact() && width%4 == 0
}

// Reset starts a row, beyond whose end every cell is 0.
func (c *Cascade) Reset(width int) {
	c.latest = append(c.latest[:0], make([]uint64, CascadeLevels*width)...)
	for k := range c.open {
		for t := range c.open[k] {
			c.open[k][t] = [4]uint64{allOnes, allOnes, allOnes, allOnes}
		}
	}
}

// Block marks, for the next Run, the cell of level t+1 that reading cell i finishes.
func (c *Cascade) Block(t, i int) {
	mask := &c.open[CascadeCells-1-i][t] // the top cell is read first
	*mask = [4]uint64{}
	c.blocked = append(c.blocked, mask)
}

// Run reads the first CascadeCells cells of a row, whose load is 1, and writes as
// many of the last level, carried, CascadeLevels cells further up. The next
// call must be given the row from CascadeCells cells lower.
func (c *Cascade) Run(a Arith, row []uint64, width int) {
	row = row[:(CascadeCells+CascadeLevels)*width]
	cascade(row, width, c.latest[:CascadeLevels*width], &c.open)
	a.Carry(row[CascadeLevels*width:], width)
	for _, mask := range c.blocked {
		*mask = [4]uint64{allOnes, allOnes, allOnes, allOnes}
	}
	c.blocked = c.blocked[:0]
}

// cascadeGo is the generic fallback of the cascade kernels. It takes one word of each cell at a time.
// The registers a to g are the levels from 0 to 6, and x follows the slant.
func cascadeGo(row []uint64, width int, latest []uint64, open *[CascadeCells][CascadeLevels][4]uint64) {
	for column := range width {
		state := (*[4*(CascadeLevels-1) + 1]uint64)(latest[column/4*4*CascadeLevels+column%4:])
		a, b, c, d, e, f, g := state[0], state[4], state[8], state[12], state[16], state[20], state[24]
		for k, at := 0, (CascadeCells-1)*width+column; k < CascadeCells; k, at = k+1, at-width {
			x, m := row[at], &open[k]
			a, x = x, (a+x)&m[0][0]
			b, x = x, (b+x)&m[1][0]
			c, x = x, (c+x)&m[2][0]
			d, x = x, (d+x)&m[3][0]
			e, x = x, (e+x)&m[4][0]
			f, x = x, (f+x)&m[5][0]
			g, x = x, (g+x)&m[6][0]
			row[at+CascadeLevels*width] = x
		}
		state[0], state[4], state[8], state[12], state[16], state[20], state[24] = a, b, c, d, e, f, g
	}
}
