package expr

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestARowAgreesWithItsPoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, err := bindCondition(drawCondition(t, pick(t, 0, 1, 2)), 3)
		if err != nil {
			t.Fatal(err)
		}
		lo, hi, points := drawBox(t)
		test, err := newCompiler(lo, hi).condition(c.normal)
		if err != nil {
			t.Fatal(err)
		}
		// The row goes from one point of the box toward another.
		row := &Row{First: points[0], N: pick(t, 1, 2, 7, 63, 64)}
		for axis, x := range points[1] {
			gain := (x - points[0][axis]) / max(row.N-1, 1)
			row.Along = append(row.Along, pick(t, gain, min(max(gain, -1), 1)))
		}
		if got, want := test.Along(row), row.Where(c.Holds); got != want {
			t.Fatalf("%v in %v..%v along %+v: got %b, want %b", c, lo, hi, row, got, want)
		}
	})
}

func TestRowsDivideAsPointsDo(t *testing.T) {
	const edge = 1<<30 - 1 // the greatest number that is divided by a reciprocal
	for _, divisor := range []int64{1, -1, 2, 3, -3, 7, 1 << 20, edge - 1, edge, edge + 1, 1 << 40} {
		dividends := []int64{0, 1, -1, edge, -edge, edge / divisor * divisor, edge/divisor*divisor - 1, -edge / divisor * divisor}
		quotients, remainders := slices.Clone(dividends), slices.Clone(dividends)
		divideRow(quotients, divisor, 30, false)
		divideRow(remainders, divisor, 30, true)
		for i, x := range dividends {
			if quotients[i] != floorDiv(x, divisor) || remainders[i] != floorMod(x, divisor) {
				t.Errorf("%d divided by %d gives %d, and leaves %d", x, divisor, quotients[i], remainders[i])
			}
		}
	}
}
