//go:build !amd64 || purego

package corridor

import "github.com/latticepath/latticepath/internal/base/work"

func (f *finder) passDigits(job work.Job, sums []int64, left, y, rows, direction int) error {
	return f.passDigitsGo(job, sums, left, y, rows, direction)
}
