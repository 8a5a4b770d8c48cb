package table

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/oracle"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func TestTableAgreesWithTheListingAndTheDP(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		oracle.Set(t, &sectionBytes, rapid.SampledFrom([]float64{1000, sectionBytes}).Draw(t, "section bytes"))
		c, modulus := rapid.OneOf(oracle.Boxes(45, oracle.Any|oracle.Via), oracle.Walks(6, oracle.Any|oracle.Via)).Draw(t, "case"), oracle.Moduli.Draw(t, "modulus")
		wholeBox, want := c.Steps == nil && c.Via == nil, c.Landings(c.Length != nil)
		form := OnPaths
		if wholeBox {
			form = WholeBox
		}
		var rows [][]int
		err := Each(oracle.Job(2), c.Graph(), form, modulus, func(row *Row) error {
			rows = append(rows, append([]int{row.Step}, row.Point...))
			through := uint64(want[fmt.Sprint(row.Step, row.Point)])
			if through == 0 && !wholeBox {
				t.Fatalf("%+v is on no path", row)
			}
			if modulus != 0 {
				through %= modulus
			}
			upTo := c
			if upTo.Dims, upTo.FreeEnd = vec.Difference(row.Point, c.From), false; c.Length != nil {
				upTo.Length = &row.Step
			}
			if row.Through.Uint64() != through || c.Via == nil && row.FromStart.Cmp(upTo.Count(modulus)) != 0 {
				t.Fatalf("got %+v; want %v from the start and %d through", row, upTo.Count(modulus), through)
			}
			return nil
		})
		wantRows := len(want)
		if wholeBox {
			wantRows = int(c.Graph().Region.Box.Volume())
		}
		if err != nil || !slices.IsSortedFunc(rows, slices.Compare) || len(rows) != wantRows || len(slices.CompactFunc(rows, slices.Equal)) != wantRows {
			t.Fatalf("%v, and the rows %v; want %d in order", err, rows, wantRows)
		}
	})
}

func TestLargeTablesAgreeWithTheDP(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		oracle.Set(t, &sectionBytes, rapid.SampledFrom([]float64{50_000, sectionBytes}).Draw(t, "section bytes"))
		c, modulus := oracle.Boxes(3000, oracle.Any|oracle.Via).Draw(t, "case"), oracle.Moduli.Draw(t, "modulus")
		arith, levels := cells.For(modulus, 2), map[int]*big.Int{}
		err := Each(oracle.Job(2), c.Graph(), OnPaths, modulus, func(row *Row) error {
			level := 0
			for axis, x := range row.Point {
				level += x * c.Grade[axis]
			}
			levels[level] = arith.Reduce(new(big.Int).Add(cmp.Or(levels[level], new(big.Int)), row.Through))
			return nil
		})
		want := c.Count(modulus)
		if err != nil || want.Sign() > 0 && len(levels) == 0 {
			t.Fatalf("%v, and %d levels", err, len(levels))
		}
		for level, through := range levels { // every path lands once on each
			if through.Cmp(want) != 0 {
				t.Fatalf("level %d has %v paths, want %v", level, through, want)
			}
		}
	})
}
