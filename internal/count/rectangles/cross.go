package rectangles

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// tables is what both halves need for one modulus.
type tables struct {
	modular.Montgomery
	ring       *ntt.Ring
	factorials []uint64
	inverses   []uint64 // of the factorials, in Montgomery's form, so that a product with one isn't
}

func newTables(job work.Job, modulus uint64, width, height, longest int) (t *tables, err error) {
	t = &tables{Montgomery: modular.NewMontgomery(modulus)}
	err = job.Each(2, func(_, task int) (err error) {
		if task == 0 {
			t.ring, err = ntt.NewRing(job, modulus, longest)
			return err
		}
		t.factorials, t.inverses, err = modular.Factorials[uint64](job, width+height-2, max(width, height)-1, modulus)
		radix := t.Form(t.Form(1))
		for i, inverse := range t.inverses {
			t.inverses[i] = t.Mul(inverse, radix)
		}
		return err
	})
	return t, err
}

// A front holds the paths that are about to enter each row, and each column.
type front struct {
	*tables
	multiplier    ntt.Multiplier
	rows, columns []uint64
	// Room for crossing.
	leaving [2][]uint64
	factor  []uint64
}

// pass returns the paths that leave a half by each row.
func (h *half) pass(job work.Job, t *tables) ([]uint64, error) {
	const piecesBetweenChecks = 16
	f := &front{tables: t, multiplier: ntt.Multiplier{Ring: t.ring, Job: job}, columns: work.Table[uint64](h.Sides[0]), rows: work.Table[uint64](h.Sides[1])}
	f.multiplier.Reserve(h.longest)
	f.leaving, f.factor = [2][]uint64{work.Table[uint64](h.longest / 2), work.Table[uint64](h.longest / 2)}, work.Table[uint64](h.longest/2)
	f.rows[0] = 1
	for chunk := range slices.Chunk(h.pieces, piecesBetweenChecks) {
		seconds := 0.0
		for _, p := range chunk {
			columns, rows := f.columns[p.rectangle[0].Lo:p.rectangle[0].Hi], f.rows[p.rectangle[1].Lo:p.rectangle[1].Hi]
			switch p.kind {
			case blocked:
				clear(columns)
				clear(rows)
			case mixed:
				f.sweepMixed(h, p.rectangle)
			case swept:
				sweep(columns, rows, f.M)
			case crossed:
				f.cross(columns, rows)
			}
			seconds += float64(p.seconds)
		}
		if err := cmp.Or(f.multiplier.Err, job.Advance(seconds/h.seconds)); err != nil {
			return nil, err
		}
	}
	return f.rows, nil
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

func (f *front) sweepMixed(h *half, r rectangle) {
	slabs := h.profile.Slabs
	for i := slabAt(slabs, r[0].Lo); slabs[i].X < r[0].Hi; i++ {
		columns, y := f.columns[max(slabs[i].X, r[0].Lo):min(slabs[i+1].X, r[0].Hi)], r[1].Lo
		for _, run := range h.profile.Runs(i, r[1]) {
			if y < run.Lo {
				clear(columns)
				clear(f.rows[y:run.Lo])
			}
			y = min(run.Hi, r[1].Hi)
			sweep(columns, f.rows[max(run.Lo, r[1].Lo):y], f.M)
		}
		if y < r[1].Hi {
			clear(columns)
			clear(f.rows[y:r[1].Hi])
		}
	}
}

// cross passes an open rectangle by products. Its rows and its columns play the same part.
func (f *front) cross(columns, rows []uint64) {
	byColumns, byRows := f.leaving[0][:len(columns)], f.leaving[1][:len(rows)]
	f.leave(byColumns, columns, rows)
	f.leave(byRows, rows, columns)
	copy(columns, byColumns)
	copy(rows, byRows)
}

// leave finds the paths that leave by each row of a rectangle that is w columns wide. Row j gets
//
//	C(w−1 + j−k, w−1)    of each path that enters by row k ≤ j
//	C(w−1−i + j, j)      of each that enters by column i
//
// The first depends on j−k alone. The second is (w−1−i+j)! over a factor for i and one for j.
// So each sum is a product of two polynomials.
func (f *front) leave(out, rows, columns []uint64) {
	w, h := len(columns), len(rows)
	clear(out)
	if first, entering := trim(columns); len(entering) > 0 {
		for i, ways := range entering {
			f.factor[i] = f.Mul(ways, f.inverses[w-1-first-i])
		}
		n := len(entering)
		f.multiplier.Middle(out, n-1, f.factor[:n], f.factorials[w-first-n:][:n+h-1])
		for j, ways := range out {
			out[j] = f.Mul(ways, f.inverses[j])
		}
	}
	if first, entering := trim(rows); len(entering) > 0 {
		straight := f.factor[:h-first]
		for d := range straight {
			straight[d] = f.Mul(f.factorials[w-1+d], f.inverses[d])
		}
		f.multiplier.Middle(straight, 0, entering, straight)
		for d, ways := range straight {
			out[first+d] = modular.Add(out[first+d], f.Mul(ways, f.inverses[w-1]), f.M)
		}
	}
}

// trim returns a side without the zeros at its ends, and where that begins.
func trim(side []uint64) (first int, _ []uint64) {
	for len(side) > 0 && side[len(side)-1] == 0 {
		side = side[:len(side)-1]
	}
	for first < len(side) && side[first] == 0 {
		first++
	}
	return first, side[first:]
}
