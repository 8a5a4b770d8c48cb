package cells

// A cascade takes a board's row through several levels in registers, which spares
// most of the loads and stores. It runs down the row. On reading cell s, it can
// finish cell s+1 of the next level, and so cell s+2 of the one after, and so on.
const (
	CascadeLevels = 7  // as many as a board's rows go between carries
	CascadeCells  = 32 // that it reads at a time
)

// Cascade is the state of one as it goes down a row. The zero value needs Reset.
type Cascade struct {
	latest []uint64 // for each vector of a cell, that of the last cell of each level
	// open[k][t] is all ones, unless the cell of level t+1 that read k finishes is blocked.
	open    [CascadeCells][CascadeLevels][4]uint64
	blocked []*[4]uint64
}

const allOnes = ^uint64(0)

// CanCascade reports whether cells of a width suit a cascade. Without vectors
// it is slower than adding rows.
func (a Arith) CanCascade(width int) bool {
	return vectorised && a.Exact() && width%4 == 0
}

// Reset starts a row, above which every cell is 0.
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
	mask := &c.open[CascadeCells-1-i][t]
	*mask, c.blocked = [4]uint64{}, append(c.blocked, mask)
}

// Run reads the first CascadeCells cells of a row, whose load is 1, and writes as
// many of the last level, carried, CascadeLevels cells further up.
func (c *Cascade) Run(a Arith, row []uint64, width int) {
	row = row[:(CascadeCells+CascadeLevels)*width]
	cascade(row, width, c.latest[:CascadeLevels*width], &c.open)
	a.Carry(row[CascadeLevels*width:], width)
	for _, mask := range c.blocked {
		*mask = [4]uint64{allOnes, allOnes, allOnes, allOnes}
	}
	c.blocked = c.blocked[:0]
}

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
