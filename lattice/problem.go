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
// [Count] picks among closed forms, inclusion-exclusion and several DPs, by their
// estimated cost, which [Explain] shows. [Paths] lists the paths, an [Index] ranks
// and samples them, [Table] gives the numbers at each point, [Tally] the count for
// each value of a statistic, and [Sequence] counts many problems at once.
//
// Paths and Table reuse what they yield, so copy whatever must outlive its turn:
//
//	for path, err := range lattice.Paths(ctx, p) {
//		if err != nil {
//			return err
//		}
//		kept = append(kept, path.Clone())
//	}
//
// A problem that could fairly be read two ways, such as one that requires the pattern
// "R*D*" or counts the matches of "R+", is an error that spells out each reading.
//
// Every function is safe for concurrent use, returns the context's error within
// a second of its cancellation, and reports bad input as an error, a nil context
// included. A panic in a caller's Set or callback is raised in the caller's goroutine.
// Results never depend on the method or on the number of threads.
package lattice

import (
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/doubt"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/valuemap"
	"github.com/latticepath/latticepath/obstacles"
)

// Problem describes a set of paths. It has at most 1,024 axes and 65,536 Steps,
// and every coordinate is within ±10^18.
type Problem struct {
	// From is the start; nil is the origin.
	From []int
	// Dims is the signed displacement from the start to the target. It is no
	// fence: steps other than the default ones may leave the box and come back.
	Dims []int
	// To, in place of Dims, is the target itself.
	To []int
	// FreeEnd, in place of Dims, lets paths end anywhere. It needs a Length or a bounded
	// region, and From or Steps to give the number of axes.
	FreeEnd bool
	// Length, unless nil, is the number of steps in every path.
	Length *int
	// Steps are the steps, in the order in which paths are listed. Nil is a unit
	// step on each axis, toward the target, or +1 with a free end. A long step
	// jumps over what lies between its ends, unless Slide is set. Steps that can bring
	// a path back to where it was need a Length, or SelfAvoiding, or one of the rules
	// in docs/values.md: no loop left, only the cheapest paths, or weights that are chances.
	Steps [][]int
	// Slide makes a step that is a multiple of a shorter vector move as a rook does: it
	// needs every lattice point on its way open, and no edge between them blocked.
	Slide bool
	// StepBox, unless nil, adds to Steps every vector of a box but zero, in descending
	// order. From 0 to 1 on each axis it is the set delannoy, and from −1 to 1 king. Such a box
	// may pass the limit on steps, in a count that a formula or a symmetry makes possible.
	StepBox *Box
	// Via are points that every path lands on, in any order.
	Via [][]int
	// Blocked, unless nil, is the points that no path lands on.
	Blocked obstacles.Set
	// Names has an ASCII letter for each of Steps, or _ for one with no name. Steps may
	// share a name, and the same vector under two names is two steps. Any further
	// letters are names that no step has. With no names, steps of ±1 in up to two
	// axes are R and L on x, and D and U on y.
	Names string

	// Starts, in place of From, lets a path start at any point of a box.
	Starts *Box
	// Start is conditions, as for obstacles.Where, that all hold where a path starts. They pick among the Starts.
	Start []string
	// Targets, in place of Dims, lets a path end at any point of a box. The default
	// steps then go from the starts toward it, which must be one way on each axis.
	Targets *Box
	// End is conditions, as for obstacles.Where, that all hold where a path ends. A
	// path may pass such a point and go on to another. With no target the default
	// steps are +1, and with no length something linear must bound the ends.
	End []string
	// Stop, unless empty, is like End, but a path ends at the first such point.
	Stop string
	// MaxLength, unless nil, lets a path have from Length, or 0, up to so many steps.
	MaxLength *int
	// MinLength, in place of Length and MaxLength, keeps the paths with at least so many steps.
	MinLength *int
	// Shortest, in place of a length, keeps the paths that have the fewest steps.
	Shortest bool
	// BlockedEdges are pairs of points between which no step goes, either way.
	BlockedEdges [][2][]int
	// Forbid is patterns that match nowhere in a path, and Require patterns that
	// each match somewhere in it. They are regular expressions over the names of the
	// steps, such as "RRR" or "U[x%2=0]D"; see docs/patterns.md.
	Forbid, Require []string

	// SelfAvoiding keeps the paths that land on no point twice. If Dims or To makes the start the target, a path of
	// three or more steps may return there with its last. Hamiltonian keeps those self-avoiding paths that land on
	// every open point. Trail keeps the paths that use no edge twice, in either direction. With any of the three, the
	// default steps are ±1 on each axis, and a bounded region needs no length. See docs/self-avoiding.md.
	SelfAvoiding, Hamiltonian, Trail bool

	// Weights are each "PATTERN: VALUE", such as "R: 1/3". At each point where a match
	// of the pattern ends, the path's weight is multiplied by the value
	// there. A count is then the sum of the weights. See docs/weights.md.
	Weights []string
	// Stats are each "PATTERN" or "PATTERN: VALUE". Each match adds the value, or 1, to
	// the path's one statistic. Tally, WithMeasure, MinStat and MaxStat make use of it.
	Stats []string
	// MinStat and MaxStat, unless nil, keep only the paths whose statistic is within them.
	MinStat, MaxStat *int
	// StatIs, in place of those, is a number or a range that may have fractions, as in "5/2" or "1/2..". It may also
	// be a condition on s, the statistic, as in "s%3=0". And "min" or "max" keeps the paths that have the least or the
	// greatest statistic; with Shortest, it keeps the shortest of those.
	StatIs string

	// Cells, unless nil, is the map of values that any condition or value reads as cell or cell(X,Y). It blocks
	// nothing: MapProblem also gives the map's walls and edges as Blocked. See docs/values.md.
	Cells *obstacles.Cells

	corners []mapCorner // nil unless MapProblem made the problem
}

// Box is the points from Lo to Hi, both included. It has none if Lo exceeds Hi on some axis.
type Box struct{ Lo, Hi []int }

// fill copies p to spec, and returns that. If p is likely meant as another problem, the
// spec holds the error.
func (p *Problem) fill(spec *problem.Spec) *problem.Spec { return p.fillTerm(spec, false) }

// fillTerm is fill for a problem that may be a term of a sequence. It goes field by field, as all
// that a tiny count passes through does: copying whole structs would add a tenth to its time.
func (p *Problem) fillTerm(spec *problem.Spec, isTerm bool) *problem.Spec {
	spec.From, spec.Dims, spec.FreeEnd, spec.Length = p.From, p.Dims, p.FreeEnd, p.Length
	spec.Steps, spec.Via, spec.Blocked, spec.Names = p.Steps, p.Via, p.Blocked, p.Names
	spec.StepBox, spec.Starts, spec.Targets = (*polytope.Box)(p.StepBox), (*polytope.Box)(p.Starts), (*polytope.Box)(p.Targets)
	spec.End, spec.Stop, spec.MaxLength, spec.Shortest = p.End, p.Stop, p.MaxLength, p.Shortest
	spec.BlockedEdges, spec.Forbid, spec.Require = p.BlockedEdges, p.Forbid, p.Require
	spec.Weights, spec.Stats, spec.MinStat, spec.MaxStat = p.Weights, p.Stats, p.MinStat, p.MaxStat
	spec.MinLength, spec.Slide, spec.StatIs = p.MinLength, p.Slide, p.StatIs
	spec.SelfAvoiding, spec.Hamiltonian, spec.Trail = p.SelfAvoiding, p.Hamiltonian, p.Trail
	spec.Start, spec.Cells, spec.Err = p.Start, (*valuemap.Map)(p.Cells), nil
	if p.Cells != nil && p.Cells.Denominator == nil {
		spec.Err = fault.Invalidf("Cells is of no map; take it from obstacles.ReadMap or obstacles.NumberMap")
	} else if p.Cells != nil {
		spec.Blocked = shape.WithCells(p.Blocked, spec.Cells)
	}
	if p.To != nil && spec.Err == nil {
		spec.SetTarget(p.To)
	}
	spec.SetDefaultSteps()
	if spec.Err == nil && p.corners != nil {
		spec.Err = p.checkCorners()
	}
	if spec.Err == nil {
		spec.Err = doubt.Check(spec, isTerm)
	}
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
func NamedSteps(name string, dims []int) ([][]int, error) { return stepset.ByName(name, dims) }
