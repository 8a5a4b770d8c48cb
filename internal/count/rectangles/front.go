package rectangles

import (
	"cmp"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// A front holds the paths that are about to enter each row, and each column. One that goes
// backward sees the board turned half round.
type front struct {
	*board
	*tables
	backward      bool
	rows, columns []uint64

	// Room for crossing.
	multiplier ntt.Multiplier
	leaving    [2][]uint64
	factor     []uint64
	spectra    map[int]*ntt.Spectrum // of the factorials, by their length
}

func newFront(job work.Job, b *board, t *tables, backward bool) *front {
	f := &front{board: b, tables: t, backward: backward}
	f.columns, f.rows = work.Table[uint64](b.Sides[0]), work.Table[uint64](b.Sides[1])
	f.multiplier, f.spectra = ntt.Multiplier{Ring: t.ring, Job: job}, map[int]*ntt.Spectrum{}
	f.rows[0] = 1
	return f
}

// pass passes pieces from its own end, until the two fronts have taken them all.
func (f *front) pass(taken *atomic.Int64) error {
	const secondsBetweenChecks = 1e-3
	seconds, job := 0.0, f.multiplier.Job
	for i := 0; taken.Add(1) <= int64(len(f.pieces)); i++ {
		p := f.pieces[i]
		if f.backward {
			p = f.pieces[len(f.pieces)-1-i]
		}
		columns, rows := f.part(f.columns, p.rectangle[0]), f.part(f.rows, p.rectangle[1])
		switch p.kind {
		case blocked:
			clear(columns)
			clear(rows)
		case mixed:
			f.sweepMixed(p.rectangle)
		case swept:
			sweep(columns, rows, f.M)
		case crossed:
			f.cross(columns, rows)
		}
		seconds += float64(p.seconds)
		if seconds > secondsBetweenChecks {
			if err := job.Advance(seconds / f.seconds); err != nil {
				return err
			}
			seconds = 0
		}
	}
	return cmp.Or(f.multiplier.Err, job.Advance(seconds/f.seconds))
}

// part returns the entries of some of the board's rows, or of its columns.
func (f *front) part(side []uint64, run region.Run) []uint64 {
	if f.backward {
		return side[len(side)-int(run.Hi) : len(side)-int(run.Lo)]
	}
	return side[run.Lo:run.Hi]
}

// inTurn returns which of n things comes at turn i.
func (f *front) inTurn(i, n int) int {
	if f.backward {
		return n - 1 - i
	}
	return i
}

// sweep passes an open rectangle cell by cell. It takes four columns at once, so that their sums stay in registers.
func sweep(columns, rows []uint64, m uint64) {
	if len(rows) < 4 {
		columns, rows = rows, columns
	}
	for ; len(columns) >= 4; columns = columns[4:] {
		a, b, c, d := columns[0], columns[1], columns[2], columns[3]
		for y, ways := range rows {
			a = modular.Add(a, ways, m)
			b = modular.Add(b, a, m)
			c = modular.Add(c, b, m)
			d = modular.Add(d, c, m)
			rows[y] = d
		}
		columns[0], columns[1], columns[2], columns[3] = a, b, c, d
	}
	for x := range columns {
		columns[x] = climb(columns[x], rows, m)
	}
}

// climb passes some open cells of one column, and returns the paths that leave the top one.
func climb(sum uint64, rows []uint64, m uint64) uint64 {
	for y, ways := range rows {
		sum = modular.Add(sum, ways, m)
		rows[y] = sum
	}
	return sum
}

func (f *front) sweepMixed(r rectangle) {
	slabs := f.profile.Slabs
	first, last := slabAt(slabs, r[0].Lo), slabAt(slabs, r[0].Hi-1)
	for i := range last - first + 1 {
		slab := first + f.inTurn(i, last-first+1)
		columns := f.part(f.columns, region.Run{Lo: max(slabs[slab].X, r[0].Lo), Hi: min(slabs[slab+1].X, r[0].Hi)})
		runs := f.profile.Runs(slab, r[1])
		// The rows are in bands: blocked ones with even numbers, and between those the runs.
		edge := func(band int) int32 {
			switch {
			case band == 0:
				return r[1].Lo
			case band > 2*len(runs):
				return r[1].Hi
			case band%2 == 1:
				return max(runs[band/2].Lo, r[1].Lo)
			}
			return min(runs[band/2-1].Hi, r[1].Hi)
		}
		for j := range 2*len(runs) + 1 {
			band := f.inTurn(j, 2*len(runs)+1)
			if rows := f.part(f.rows, region.Run{Lo: edge(band), Hi: edge(band + 1)}); band%2 == 1 {
				sweep(columns, rows, f.M)
			} else if len(rows) > 0 {
				clear(columns)
				clear(rows)
			}
		}
	}
}
