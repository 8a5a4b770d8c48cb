// Package lattice counts, lists, ranks and samples lattice paths, exactly, in
// any number of dimensions.
//
// A path is a sequence of steps from the start to the target. It counts if no
// point that it lands on is blocked, the start and the target included. So a
// blocked start gives 0, and a free start that is the target gives 1.
//
//	p := lattice.Problem{Dims: []int{6, 6}, Blocked: obstacles.Horse(3, 3)}
//	n, err := lattice.Count(ctx, p) // 6
//
// [Count] picks among a closed form, inclusion-exclusion and two DPs, by their
// estimated cost, which [Explain] shows. [Paths] lists the paths, an [Index] ranks
// and samples them, [Table] gives the numbers at each point, and [Sequence] counts
// many problems at once.
//
// Every function is safe for concurrent use, returns the context's error within
// a second of its cancellation, and reports bad input as an error. Results never
// depend on the method or on the number of threads.
package lattice

import (
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/obstacles"
)

// Problem describes a set of paths. It has at most 1,024 axes and 65,536 steps,
// and every coordinate is within ±10^18.
type Problem struct {
	// From is the start; nil is the origin.
	From []int
	// Dims is the signed displacement from the start to the target. It is no
	// fence: steps other than the default ones may leave the box and come back.
	Dims []int
	// FreeEnd, in place of Dims, lets paths end anywhere. It needs a Length, and
	// From or Steps to give the number of axes.
	FreeEnd bool
	// Length, unless nil, is the number of steps in every path.
	Length *int
	// Steps are the steps, in the order in which paths are listed. Nil is a unit
	// step on each axis, toward the target, or +1 with a free end. A long step
	// jumps over what lies between its ends. Steps that can bring a path back to
	// where it was need a Length.
	Steps [][]int
	// Via are points that every path lands on, in any order. They don't go with a Length.
	Via [][]int
	// Blocked, unless nil, is the points that no path lands on.
	Blocked obstacles.Set

	_ struct{}
}

// fill copies p to spec, and returns that. It goes field by field, as all that a
// tiny count passes through does: copying whole structs would add a tenth to its time.
func (p *Problem) fill(spec *problem.Spec) *problem.Spec {
	spec.From, spec.Dims, spec.FreeEnd, spec.Length = p.From, p.Dims, p.FreeEnd, p.Length
	spec.Steps, spec.Via, spec.Blocked = p.Steps, p.Via, p.Blocked
	return spec
}

var (
	// ErrInvalid matches, with errors.Is, every error that bad input causes.
	ErrInvalid = fault.ErrInvalid
	// ErrLimit matches every refusal of a problem that is too large.
	ErrLimit = fault.ErrLimit
	// ErrMismatch matches the error of a count that failed its check, which means a
	// fault in this package or in the machine.
	ErrMismatch = count.ErrMismatch
)

// ResourceError is the refusal of a problem that needs more memory or time than
// is allowed. It matches ErrLimit. Its fields are:
//
//	Resource    ResourceMemory or ResourceTime
//	Need, Limit float64, in bytes or seconds
//	ModFits     true if the count modulo a prime would be within the limits
type ResourceError = fault.ResourceError

// The values of a ResourceError's Resource.
const (
	ResourceMemory = fault.Memory
	ResourceTime   = fault.Time
)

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
