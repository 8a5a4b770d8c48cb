package lattice

import "github.com/latticepath/latticepath/internal/model/problem"

// NamedSteps returns a step set for a problem with the displacement dims. For a
// free end, give 1 for each axis.
//
//	unit      one step on each axis, with the sign of dims; none where that is 0
//	delannoy  every non-empty sum of distinct unit steps
//	simple    ±1 on one axis
//	king      every non-zero vector of −1, 0 and 1
//	knight    the eight moves of a knight, in 2D
//
// Unit steps are in order of axis, and the others in descending order as vectors.
func NamedSteps(name string, dims []int) ([][]int, error) { return problem.NamedSteps(name, dims) }
