package oracle

import (
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) { Main(m) }

func TestListingAgreesWithTheDP(t *testing.T) {
	cases, withPaths := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.OneOf(Boxes(40, Any|Via), Walks(6, Any|Via)).Draw(t, "case")
		listed := len(c.List())
		if count := c.Count(0); count.Int64() != int64(listed) {
			t.Fatalf("the DP gives %v, and %d are listed", count, listed)
		}
		if cases++; listed > 0 {
			withPaths++
		}
	})
	if withPaths < cases/2 {
		t.Errorf("only %d of %d random problems have a path, so they would test little", withPaths, cases)
	}
}
