package extend

import (
	"cmp"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/poly"
)

// A matrix has whole entries over one denominator. It takes a window to a later one.
type matrix struct {
	rows  []poly.Poly
	under *big.Int
}

// stride moves an exact window on by so many steps at once.
func (w *window) stride(job work.Job, steps int) error {
	m, err := w.product(job, w.n+1, steps)
	if err != nil {
		return err
	}
	column := matrix{under: w.under}
	for _, x := range w.over {
		column.rows = append(column.rows, poly.Poly{x})
	}
	if column, err = m.times(job, column); err != nil {
		return err
	}
	for i, row := range column.rows {
		w.over[i] = row[0]
	}
	w.n, w.under = w.n+steps, column.under
	return w.reduce(job)
}

// product returns the matrix of so many steps, the first of which finds the term n.
func (w *window) product(job work.Job, n, steps int) (matrix, error) {
	const fewSteps = 16
	if steps <= fewSteps {
		return w.shortProduct(job, n, steps)
	}
	// The halves' errors are kept apart, so that the one reported is at the least n on any number of threads.
	var halves [2]matrix
	var errs [2]error
	bounds := [3]int{n, n + steps/2, n + steps}
	err := job.Each(2, func(_, i int) error {
		halves[i], errs[i] = w.product(job.WithThreads((job.Threads+i)/2), bounds[i], bounds[i+1]-bounds[i])
		return nil
	})
	if err := cmp.Or(err, errs[0], errs[1]); err != nil {
		return matrix{}, err
	}
	return halves[1].times(job, halves[0])
}

// shortProduct is product, one step at a time. A step puts a new row on top, and moves the others down.
func (w *window) shortProduct(job work.Job, n, steps int) (matrix, error) {
	order := len(w.over)
	m := matrix{make([]poly.Poly, order), big.NewInt(1)}
	for i := range m.rows {
		m.rows[i] = poly.Zeros(order)
		m.rows[i][i].SetInt64(1)
	}
	product := new(big.Int)
	for k := range steps {
		values, err := w.coefficients(n + k)
		if err != nil {
			return matrix{}, err
		}
		top := poly.Zeros(order)
		for i, row := range m.rows {
			for j, entry := range row {
				top[j].Sub(top[j], product.Mul(entry, values[i+1]))
				entry.Set(product.Mul(entry, values[0]))
			}
		}
		copy(m.rows[1:], m.rows)
		m.rows[0] = top
		m.under.Mul(m.under, values[0])
	}
	return m, job.Err()
}

// times returns the product m·other.
func (m matrix) times(job work.Job, other matrix) (z matrix, err error) {
	width := len(other.rows[0])
	columns := make([]poly.Poly, width)
	for _, row := range other.rows {
		for j, entry := range row {
			columns[j] = append(columns[j], entry)
		}
	}
	for range m.rows {
		z.rows = append(z.rows, make(poly.Poly, width))
	}
	entries := len(m.rows) * width
	err = job.Each(entries, func(_, k int) (err error) {
		i, j := k/width, k%width
		z.rows[i][j], err = poly.Dot(job.WithThreads(job.Threads/entries), m.rows[i], columns[j])
		return err
	})
	if err == nil {
		z.under, err = bignum.Mul(job, m.under, other.under)
	}
	return z, err
}
