package plain

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/oracle"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func TestBothTraversalsAgreeWithTheDP(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.OneOf(oracle.Boxes(500, oracle.Any|oracle.Via), oracle.Walks(12, oracle.Any|oracle.Via)).Draw(t, "case")
		p, modulus := &c.Program().Problem, max(oracle.Moduli.Draw(t, "modulus"), 1)
		want := c.Count(modulus).Uint64()
		got := Tally{}
		if err := byLevels(oracle.Job(1), p, 0, modulus, func([]int, int) Tally { return got }); err != nil || got["0"] != want {
			t.Fatalf("by levels: got %v, %v; want %v", got, err, want)
		}
		if got, err := PlanTally(oracle.Job(1), p, Size{States: 1e9}, modulus).Run(oracle.Job(1)); err != nil || got["0"] != want {
			t.Fatalf("by rows, where they fit: got %v, %v; want %v", got, err, want)
		}
	})
}
