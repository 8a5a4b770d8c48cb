package strip

import (
	"testing"

	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestTheSearchForWallsAllocatesNothingForMostOfThem(t *testing.T) {
	const side = 200_000
	var stairs []obstacles.Set
	for x := side / 4; x < side; x++ {
		stairs = append(stairs, obstacles.Box([]int{x, 0}, []int{side, x - side/4}))
	}
	g := oracle.Case{Spec: problem.Spec{Dims: []int{side, side}, Blocked: obstacles.Union(stairs...)}}.Graph()
	allocations := testing.AllocsPerRun(1, func() {
		if _, err := narrowSpace(t.Context(), g); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > float64(len(stairs)) {
		t.Errorf("%v allocations for %d boxes", allocations, len(stairs))
	}
}
