package relation

// An order basis (Beckermann and Labahn, "A uniform approach for the fast computation of matrix-type
// Padé approximants", 1994) describes every list of polynomials that satisfies the first t equations
// of a system. It has as many rows as a list has polynomials. Each row is itself a solution, and every
// solution is a sum of polynomial multiples of the rows.
//
// To take in the next equation, pick as the pivot the row of least degree that fails it. Add a multiple
// of the pivot to each other row that fails, which raises no degree. Then multiply the pivot by the
// linear factor that makes it pass. Here the lists (P, Q) are to satisfy P + Q·A = 0, one power of x
// at a time, for A = 1 + 2x + 4x² + ⋯. The residual of a row is its P + Q·A.
//
//	t   first row   residual    second row      residual
//	0   (1, 0)      1 0 0 0     (0, 1)          1 2 4 8
//	1   (x, 0)      0 1 0 0     (−1, 1)         0 2 4 8
//	2   (x+½, −½)   0 0 −2 −4   (−x, x)         0 0 2 4
//	3   …                       (½, x−½)        0 0 0 0     so A = 1/(1 − 2x)
//
// Only the residuals are kept up to date. The steps are recorded, and the one row that is wanted is
// rebuilt from the record.

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A basis is an order basis modulo a prime, part of the way through its equations.
type basis struct {
	prime     uint64
	residuals [][]uint64 // by how much each row fails each equation
	degrees   []int      // of the rows

	// If points is set, equation t is about the values of the polynomials at points[t]. Otherwise the
	// equations are about successive coefficients of a power series, and multiplying a row by the
	// variable moves its residual on by stride.
	points []uint64
	stride int

	steps     []step // one for each equation taken in
	exhausted bool   // there is no other row to look for
}

// A step records how an equation was taken in.
type step struct {
	pivot   int      // or −1, if every row satisfied the equation already
	factors []uint64 // the multiple of the pivot that was added to each row
}

// basisCost estimates the work of taking in all the equations.
func basisCost(rows, equations int) work.Cost {
	const perProduct, bytesPerEntry = 1.1e-9, 24
	entries := float64(rows+1) * float64(equations) // multiplying the pivot costs about one row more
	return work.Cost{Seconds: perProduct * entries * float64(equations) / 2, Bytes: bytesPerEntry * entries}
}

// equations returns how many equations the system has.
func (b *basis) equations() int { return len(b.residuals[0]) }

// least returns the first row of least degree among those that pass a test, or −1.
func (b *basis) least(test func(residual []uint64) bool) int {
	best := -1
	for i, residual := range b.residuals {
		if (best < 0 || b.degrees[i] < b.degrees[best]) && test(residual) {
			best = i
		}
	}
	return best
}

// next takes in equations until the least row satisfies the first required ones, and also the next
// ahead, which had no part in making it. It returns that row's polynomials, or nil if the equations run
// out. The least row is unique but for a constant factor, so every prime gives the same one.
func (b *basis) next(job work.Job, required, ahead int) (table, error) {
	for t := len(b.steps); t+ahead <= b.equations() && !b.exhausted; t++ {
		row := b.least(anyRow)
		passes := slices.IndexFunc(b.residuals[row][t:], isNonzero)
		if passes < 0 {
			passes = b.equations() - t
		}
		if passes >= ahead && t+passes >= required {
			return b.rebuild(job, row)
		}
		b.takeEquation()
		left, all := float64(b.equations()-t), float64(b.equations())
		if err := job.Advance(2 * left / (all * all)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// passOver takes in equations until the least row has changed, so that next can look for another.
func (b *basis) passOver(job work.Job) error {
	row := b.least(anyRow)
	failed := slices.IndexFunc(b.residuals[row], isNonzero)
	if failed < 0 { // the row will be the least for good
		b.exhausted = true
	}
	for len(b.steps) <= failed && job.Err() == nil {
		b.takeEquation()
	}
	return job.Err()
}

func anyRow([]uint64) bool { return true }

func isNonzero(residue uint64) bool { return residue != 0 }

// takeEquation makes every row satisfy one more equation.
func (b *basis) takeEquation() {
	t, p := len(b.steps), b.prime
	s := step{pivot: b.least(func(residual []uint64) bool { return residual[t] != 0 })}
	if s.pivot < 0 {
		b.steps = append(b.steps, s)
		return
	}
	pivot := b.residuals[s.pivot][t:]
	scale := p - modular.Inverse(pivot[0], p)
	s.factors = make([]uint64, len(b.residuals))
	for i, residual := range b.residuals {
		if i != s.pivot && residual[t] != 0 {
			s.factors[i] = modular.Mul(residual[t], scale, p)
			modular.AddTimes(residual[t:], pivot, s.factors[i], p)
		}
	}
	if b.points == nil {
		moved := min(b.stride, len(pivot))
		copy(pivot[moved:], pivot)
		clear(pivot[:moved])
	} else {
		for k, point := range b.points[t:] {
			pivot[k] = modular.Mul(pivot[k], modular.Sub(point, b.points[t], p), p)
		}
	}
	b.degrees[s.pivot]++
	b.steps = append(b.steps, s)
}

// rebuild returns the polynomials of a row, each with one more coefficient than the row's degree.
//
// The basis is the product of one matrix for each step, with the latest on the left. So a row of it is a
// unit vector times those matrices, from the latest back, and each changes only the pivot's entry.
func (b *basis) rebuild(job work.Job, row int) (table, error) {
	p, length := b.prime, b.degrees[row]+1
	vector := zeroTable(len(b.residuals), length)
	vector[row][0] = 1
	spare := make([]uint64, length)
	for t, s := range slices.Backward(b.steps) {
		if err := job.Err(); err != nil {
			return nil, err
		}
		if s.pivot < 0 {
			continue
		}
		old, entry := vector[s.pivot], spare
		entry[0] = 0
		copy(entry[1:], old)
		if b.points != nil {
			modular.AddTimes(entry, old, modular.Sub(0, b.points[t], p), p)
		}
		for i, factor := range s.factors {
			if factor != 0 {
				modular.AddTimes(entry, vector[i], factor, p)
			}
		}
		vector[s.pivot], spare = entry, old
	}
	return vector, nil
}
